"""Give the nodes of an edge list their text, from one plain-text file each."""

import re
from pathlib import Path
from urllib.parse import unquote

import numpy as np

from sixhop.base.errors import InputError
from sixhop.importers import bundles
from sixhop.importers.bundles import File
from sixhop.kernels.arrays import UInt32s
from sixhop.kernels.parse import marks
from sixhop.kernels.spans import Spans
from sixhop.kernels.store.names import MISSING
from sixhop.mediawiki.site import Site
from sixhop.store.builder import Builder
from sixhop.store.columns import texts

MAX_TEXT_BYTES = 32 << 20

_EXTENSION = re.compile(r"\.(?:txt|text|md)(?:\.gz)?$", re.IGNORECASE)
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1b]")


def read_texts(path: Path, builder: Builder, site: Site | None) -> None:
    """Each file is named after its node, percent-encoded or not."""
    if not path.exists():
        raise InputError(f"There is no file or folder {path}")
    matched = 0
    for batch in bundles.batches(bundles.files(path, MAX_TEXT_BYTES + 1)):
        entries = _entries(batch, builder, site)
        known = np.flatnonzero(entries != MISSING)
        builder.tally["texts of names that are not in the graph"] += len(batch) - len(known)
        if len(known):
            builder.add_texts(entries[known], texts.pack(Spans.of(_mark(batch[i]) for i in known)))
        matched += len(known)
    if not matched:
        raise InputError(f"No file in {path} is named after a node. Name them like Zebra.txt")


def _entries(files: list[File], builder: Builder, site: Site | None) -> UInt32s:
    names = [_EXTENSION.sub("", file.name.rpartition("/")[2]) for file in files]
    as_written = builder.names.find(Spans.of(names))
    decoded = builder.names.find(Spans.of(map(site.typed_title if site else unquote, names)))
    return np.where(as_written != MISSING, as_written, decoded)


def _mark(file: File) -> str:
    content = file.content(MAX_TEXT_BYTES + 1)
    if len(content) > MAX_TEXT_BYTES:
        raise InputError(f"The text {file.name} is larger than {MAX_TEXT_BYTES >> 20} MB")
    return mark(content.decode("utf-8-sig", "replace"))


def mark(plain: str) -> str:
    """Return marked text that has a paragraph for each run of lines."""
    text = _CONTROLS.sub("", plain)
    paragraphs = (" ".join(lines.split()) for lines in _BLANK_LINE.split(text))
    return "".join(f"{marks.PARAGRAPH:c}{paragraph}\n" for paragraph in paragraphs if paragraph)
