"""The note in a graph's origin, which says how the graph differs from its source."""

import re
from dataclasses import replace

import numpy as np

from sixhop.edit.edits import Edits
from sixhop.store.columns.tags import Tags
from sixhop.store.info import TAGS
from sixhop.store.names.strings import UNKNOWN
from sixhop.store.origin import PART, Origin

_NAMING = re.compile(rf"(?s)({PART}|crawl) ((?:around|tagged|from) .*)")


def is_subgraph(origin: Origin) -> bool:
    return any(note.startswith(PART) for note in origin.notes)


def with_note(origin: Origin, note: str) -> Origin:
    """Mark a graph that is no longer as its source was, and so cannot stand in for a wiki."""
    return replace(origin, note="; ".join(dict.fromkeys([*origin.notes, note])), wiki_state=None)


def origin_after(edits: Edits) -> Origin:
    """`a part around Moon` becomes `a part`, once the graph has no such node."""
    if not edits.origin.note:
        return edits.origin
    notes = edits.origin.notes
    for at, naming in enumerate(map(_NAMING.fullmatch, notes)):
        choices = re.split(" or (?=around |tagged )", naming[2]) if naming else []
        if naming and not all(_is_there(edits, *each.split(" ", 1)) for each in choices):
            notes[at] = naming[1]
    return replace(edits.origin, note="; ".join(dict.fromkeys(notes)))


def _is_there(edits: Edits, how: str, name: str) -> bool:
    if how != "tagged":
        site = edits.origin.site
        return bool(edits.nodes([site.typed_title(name) if site else name])[0] != UNKNOWN)
    if TAGS not in edits.file.info.columns:
        return False
    tags, given = Tags(edits.file), edits.values[TAGS]
    members = tags.members(tags.spellings(name), len(tags))
    return not (edits.gone[members] | np.isin(members, [*given])).all()
