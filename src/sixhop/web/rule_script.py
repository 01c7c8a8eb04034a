"""The table of rules as one of the page's modules, which it needs before it reads its address."""

import json
from dataclasses import asdict
from pathlib import Path

from sixhop.base.rule_table import AMONG, INDEPENDENT, RACE, RULES, SEARCH

PATH = "static/js/rule_table.js"
FILE = (Path(__file__).parent / PATH).resolve()  # Where the other modules look for it.
_WORKS = {"in_races": RACE, "in_nearest": SEARCH, "in_independent": INDEPENDENT, "in_among": AMONG}
_TABLE = [
    asdict(rule)
    | {"is_list": rule.is_list}
    | {key: work.obeys(rule) for key, work in _WORKS.items()}
    for rule in RULES
]
SOURCE = f"export const RULES = {json.dumps(_TABLE)};\n"
