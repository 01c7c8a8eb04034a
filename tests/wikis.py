"""Tiny XML dumps written on the spot."""

from xml.sax.saxutils import escape

from sixhop import Graph


def write_dump(path, pages, database="enwiki", case="first-letter"):
    body = "".join(
        f"<page><title>{escape(title)}</title><ns>0</ns><id>{number}</id>"
        f"<revision><text>{escape(text)}</text></revision></page>\n"
        for number, (title, text) in enumerate(pages.items(), 1)
    )
    site = f"<siteinfo><dbname>{database}</dbname><case>{case}</case></siteinfo>"
    path.write_text(f"<mediawiki>{site}\n{body}</mediawiki>\n", encoding="utf-8")
    return path


def wiki(folder, pages, **site):
    return Graph.from_files(write_dump(folder / "dump.xml", pages, **site), whole=True)
