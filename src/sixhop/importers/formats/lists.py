"""Read the formats that are little more than lists: Cytoscape's SIF, yEd's TGF and GUESS's GDF."""

import re

from sixhop.importers.formats.network import UNSAID, Network, direction
from sixhop.importers.links import TYPE

_GDF_SECTION = re.compile(r"(?i)\s*(node|edge)def\s*>")
_GDF_CELL = re.compile(
    r"""(?:^|,)\s*+(?:"((?:[^"]|""|"(?!\s*(?:,|$)))*+)"\s*|'((?:[^']|'(?!\s*(?:,|$)))*+)'\s*|([^,]*))"""
)
_GDF_DEFAULT = re.compile(r"(?i) default ")
_GDF_TYPE = re.compile(
    r"(?i) (?:varchar|boolean|double|float|(?:tiny|big)?int(?:eger)?|long)\b\S*$"
)


def read_sif(network: Network) -> None:
    """A line has a node, and perhaps a type and any number of targets."""
    text = network.text
    network.keep_types()
    if not network.begin():
        return
    separator = "\t" if any(b"\t" in block for block in text.blocks()) else None
    for number, line in text.lines():
        source, *more = filter(None, map(str.strip, line.split(separator)))
        if len(more) == 1:
            raise text.error("a link needs a source, a type and a target", number)
        if not more:
            network.add_node(source)
        for target in more[1:]:
            network.add_link(source, target, UNSAID, [(TYPE, more[0])])


def read_tgf(network: Network) -> None:
    """Nodes, a line with `#`, and links. What follows the ids in a line is a label."""
    network.labels_are_names, are_links = True, False
    if not network.begin():
        return
    for _, line in network.text.lines():
        if line.strip() == "#":
            are_links = True
        elif are_links:
            source, target, label = [*line.strip().split(maxsplit=2), "", ""][:3]
            network.add_link(source, target, UNSAID, [("label", label)] if label else ())
        else:
            node, label = [*line.strip().split(maxsplit=1), ""][:2]
            network.add_node(node, [("label", label)])


def read_gdf(network: Network) -> None:
    """Two tables, of nodes and of links, whose first columns have the ids."""
    titles: list[str] = []
    are_links, default_way = False, ""
    if not network.begin():
        return
    for number, line in network.text.lines():
        if section := _GDF_SECTION.match(line):
            are_links, titles = section[1].lower() == "edge", []
            for column in line[section.end() :].split(","):
                typed, *default_value = _GDF_DEFAULT.split(" ".join(column.split()), maxsplit=1)
                title = _GDF_TYPE.sub("", typed).strip("'\"")
                default = "".join(default_value).strip("'\"")
                titles.append("directed" if title.lower() == "directed" else title)
                if titles[-1] == "directed":
                    network.directed, default_way = False, default
                else:
                    (network.links if are_links else network.nodes).declare(title, title, default)
        elif not line.startswith("#") or "," in line or len(titles) == 1:
            cells = [
                double.replace('""', '"') or single or bare.strip()
                for double, single, bare in _GDF_CELL.findall(" " + line)
            ]
            if any(cells[len(titles) :]):
                problem = f"it has more than {len(titles)} cells. Quote those with a comma"
                raise network.text.error(problem, number)
            fields = dict(zip(titles[1 + are_links :], cells[1 + are_links :], strict=False))
            if are_links:
                way = direction(fields.pop("directed", "") or default_way)
                network.add_link(cells[0], "".join(cells[1:2]), way, fields.items())
            else:
                network.add_node(cells[0], fields.items())
    network.is_presumed_mutual = network.directed is None
