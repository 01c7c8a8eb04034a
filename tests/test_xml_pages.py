"""The page splitter, against lxml."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from sixhop.base.errors import InputError
from sixhop.importers.xml.pages import page_blocks, parse_pages
from sixhop.mediawiki.site import Site

PAGE = (
    b'<page><title>A &amp; B</title><ns>0</ns><redirect title="C&#39;s"/>'
    b'<revision><minor/><text bytes="5">[[D]]</text></revision></page>'
)
escaped = st.lists(
    st.sampled_from(["a", "é", " ", ">", "&lt;", "&gt;", "&amp;", "&quot;", "&apos;", "&amp;lt;"])
    | st.characters(min_codepoint=32, exclude_categories=["C", "So"]).flatmap(
        lambda character: st.sampled_from(["&#{};", "&#x{:x};", "&#x{:X};"]).map(
            lambda form: form.format(ord(character))
        )
    ),
    min_size=1,
).map("".join)
content = st.lists(escaped | st.sampled_from(["<![CDATA[<a>&]]>", "<!-- <b> -->", "\n"]))


def parse(block):
    return parse_pages(block, Path("dump.xml"), Site("wiki"))


def assert_read_like_lxml(block):
    ours = parse(block)
    pages = etree.fromstring(b"<pages>" + block + b"</pages>").findall("page")
    assert ours.titles.strings() == [page.xpath("string(title)") for page in pages]
    assert ours.texts.strings() == [page.xpath("string(revision[last()]/text)") for page in pages]
    for page, target in zip(pages, ours.redirects.strings(), strict=True):
        assert page.xpath("string(redirect/@title)") in (target, "")


@pytest.mark.parametrize("pattern", ["smallwiki-*", "enwiki-latest-*", "bgwiki-*", "frwiki-*"])
def test_real_dumps(data, pattern):
    [path] = (data / "xml").glob(pattern)
    assert_read_like_lxml(b"".join(page_blocks(path)).replace(b"\r\n", b"\n"))


@given(escaped, escaped, content.map("".join), st.sampled_from("\"'"))
def test_every_way_to_write_text(title, target, text, quote):
    page = (
        f"<!-- <page> --><page ><title>{title}</title ><redirect title={quote}{target}{quote} />"
        f"<revision><text>old</text></revision><revision><text a='>\"'>{text}</text></revision>"
        "</page>"
    )
    assert_read_like_lxml(page.encode() + PAGE)


@pytest.mark.parametrize(
    "block",
    [
        *(PAGE[:size] + PAGE for size in range(1, len(PAGE), 9)),
        *(PAGE.replace(b"&amp;", bad) for bad in (b"&", b"&#;", b"&#x110000;", b"\xff", b"<i/>")),
        b"<!--" + PAGE,
        b"</page>",
        b"<page/>" * 100 + PAGE,
        PAGE + b"</mediawiki><mediawiki>" + PAGE,
    ],
)
def test_malformed_blocks_are_refused(block):
    with pytest.raises(InputError, match=r"dump\.xml is cut off or damaged"):
        parse(block)


@given(st.integers(0, len(PAGE)), st.integers(0, 9), st.text("<>/&#;\"'![-]=a", max_size=5))
def test_damage_gives_an_error_or_spares_the_next_page(position, removed, inserted):
    try:
        pages = parse(PAGE[:position] + inserted.encode() + PAGE[position + removed :] + PAGE)
    except InputError:
        return
    assert pages.titles.strings()[1:] == ["A & B"]
