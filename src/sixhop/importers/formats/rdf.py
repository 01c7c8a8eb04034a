"""Read N-Triples and Turtle through pyoxigraph. Things are called by the ends of their IRIs."""

import hashlib
import io
import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import Any
from unicodedata import normalize
from urllib.parse import unquote

from sixhop.base import extras
from sixhop.importers.formats.network import ONE_WAY, Network, strings
from sixhop.importers.links import TYPE
from sixhop.store.info import LABEL, TAGS

RDF_TYPE = "http://www.w3.org/1999/02/22-rdf-syntax-ns#type"
RDFS_LABEL = "http://www.w3.org/2000/01/rdf-schema#label"
_LABEL, _BLANK = "label", "_:"
_DIVIDER = re.compile("[/#]")


def read_rdf(network: Network) -> None:
    oxigraph = extras.require("pyoxigraph", "rdf", "Reading N-Triples or Turtle")
    network.keep_types()
    network.directed = True
    network.fill(LABEL, _LABEL)
    network.fill(TAGS, TYPE)
    if not network.begin():
        return
    stream = io.BufferedReader(_Joined(network.text.blocks()))
    # N-Triples is a part of Turtle. Real dumps have IRIs that a strict parser refuses.
    parser = oxigraph.parse(stream, oxigraph.RdfFormat.TURTLE, base_iri="file:///", lenient=True)
    reader = _Reader(network, oxigraph, parser)
    try:
        for subject, predicate, value, _ in parser:
            reader.add(subject, predicate.value, value)
    except SyntaxError as error:
        raise network.text.error(error.msg.split(": ", 1)[-1], error.lineno) from None
    reader.finish()


class _Reader:
    def __init__(self, network: Network, oxigraph: Any, parser: Any) -> None:
        self._network, self._oxigraph, self._parser = network, oxigraph, parser
        self._language = (network.options.language or "en").lower()
        self._tag_titles = {str(title).casefold() for title in network.options.tag_columns}
        self._label_titles = {str(title).casefold() for title in network.options.label_columns}
        self._label_titles.add(_LABEL)
        self._blanks: dict[str, str] = {}
        self._nodes: dict[str, list[tuple[str, str]]] = {}
        self._labels: dict[tuple[str, str], tuple[int, str]] = {}
        self._terms: dict[tuple[str, str], str] = {}
        for iri in (RDF_TYPE, RDFS_LABEL):  # No other predicate may take their names.
            self._term("predicate", iri)

    def add(self, subject: Any, predicate: str, value: Any) -> None:
        network, oxigraph = self._network, self._oxigraph
        if oxigraph.Triple in (type(subject), type(value)):
            network.dropped["statements about statements"] += 1
            return
        node, title = self._id(subject), self._term("predicate", predicate)
        if isinstance(value, oxigraph.Literal):
            self._add_literal(node, title, value.value, value.language)
        elif predicate != RDF_TYPE:
            network.add_link(node, self._id(value), ONE_WAY, [(TYPE, title)])
        elif isinstance(value, oxigraph.NamedNode):
            self._nodes.setdefault(node, []).append((TYPE, self._term("class", value.value)))
        else:
            self._nodes.setdefault(node, [])
            network.dropped["types without a name"] += 1

    def finish(self) -> None:
        network = self._network
        for (node, title), (_, label) in self._labels.items():
            self._nodes[node].append((title, label))
        for node, fields in self._nodes.items():
            network.add_node(node, fields)
        iris = network.ids().to_pylist()
        names = network.known.node_names(iris)
        # A node that the graph has already keeps its label.
        last_labels = [name or short_name(iri) for name, iri in zip(names, iris, strict=True)]
        for spell in (short_name, self._prefixed, str):
            spelt = [spell(iri) for iri in iris]
            uses, taken = Counter([*spelt, *iris]), network.known.node_names(spelt)
            uses.update(filter(None, names))
            names = [
                name or (new if new == iri or (uses[new] == 1 and not holder) else None)
                for name, new, iri, holder in zip(names, spelt, iris, taken, strict=True)
            ]
            if all(names):
                break
        network.names, network.last_labels = strings(names), strings(last_labels)

    def _add_literal(self, node: str, title: str, text: str, language: str | None) -> None:
        network, fields = self._network, self._nodes.setdefault(node, [])
        network.nodes.found[title] = None
        # The language itself is best, then a variety of it, and then text of no language.
        tag, wanted = (language or "").lower(), self._language
        fits = [tag == wanted, tag.split("-")[0] == wanted.split("-")[0], not tag]
        if title.casefold() not in self._label_titles and title.casefold() not in self._tag_titles:
            network.dropped["literals"] += 1
        elif not any(fits):
            network.dropped["labels in other languages"] += 1
        elif title.casefold() in self._tag_titles:
            fields.append((title, text))
        else:
            held, rank = self._labels.get((node, title)), fits.index(True)
            network.dropped["second labels of ids"] += bool(held)
            if not held or rank < held[0]:
                self._labels[node, title] = rank, text

    def _id(self, term: Any) -> str:
        """The parser names some blank nodes at random, and another file's `_:a` is another node."""
        if isinstance(term, self._oxigraph.NamedNode):
            return term.value
        number = len(self._blanks) + 1
        return self._blanks.setdefault(term.value, f"{_BLANK}{self._file_digest}-{number}")

    @cached_property
    def _file_digest(self) -> str:
        with self._network.text.path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()[:10]

    def _term(self, kind: str, iri: str) -> str:
        """Rules match types in any letter case. Of two that are alike, the first is short."""
        if (kind, iri) not in self._terms:
            owners, own = self._network.known.terms, _digest(iri)
            names = short_name(iri), self._prefixed(iri), iri
            keys = {_digest(f"{kind} {name.casefold()}"): name for name in names}
            usable = [key for key in keys if owners.get(key, own) == own] or [_digest(iri)]
            key = max(usable, key=owners.__contains__)
            owners[key], self._terms[kind, iri] = own, keys.get(key, iri)
        return self._terms[kind, iri]

    def _prefixed(self, iri: str) -> str:
        for prefix, start in self._parser.prefixes.items():
            if prefix and iri.startswith(start) and iri != start:
                return f"{prefix}:{iri.removeprefix(start)}"
        return iri


def short_name(iri: str) -> str:
    """
    >>> [*map(short_name, ["http://a.org/b#Zo%C3%AB", "http://a.org/b/", "urn:isbn:1", "_:a"])]
    ['Zoë', 'b', '1', '_:a']
    """
    parts = _DIVIDER.split(iri.rstrip("/#"))
    last = parts[-1] if parts[1:] or iri.startswith(_BLANK) else parts[0].rpartition(":")[2]
    return normalize("NFC", unquote(last)).strip() or iri


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


class _Joined(io.RawIOBase):
    """Blocks of bytes as a file."""

    def __init__(self, blocks: Iterator[bytes]) -> None:
        self._blocks, self._block = blocks, io.BytesIO()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        if not (size := self._block.readinto(buffer)):
            self._block = io.BytesIO(next(self._blocks, b""))
        return size or self._block.readinto(buffer)
