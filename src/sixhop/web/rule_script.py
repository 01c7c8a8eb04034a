"""The table of rules as one of the page's modules, which it needs before it reads its address."""

import json
from dataclasses import asdict
from pathlib import Path

from sixhop.base.rule_table import RACE, RULES

PATH = "static/js/rule_table.js"
FILE = (Path(__file__).parent / PATH).resolve()  # Where the other modules look for it.
_TABLE = [asdict(rule) | {"is_list": rule.is_list, "in_races": RACE.obeys(rule)} for rule in RULES]
SOURCE = f"export const RULES = {json.dumps(_TABLE)};\n"
