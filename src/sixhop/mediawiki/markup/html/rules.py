"""What the elements of a wiki page mean. Most classes come from each wiki's own templates."""

from collections import defaultdict
from enum import IntEnum

from sixhop.kernels.parse import html_tags as traits
from sixhop.kernels.parse.html_tags import rule_table


class Fact(IntEnum):
    """An element that says something about the page as a whole."""

    CANONICAL = 0
    ONLINE_VERSION = 1
    API = 2
    HTML = 3
    BODY = 4
    TITLE = 5
    HEADING = 6
    NAMESPACE = 7
    REDIRECT = 8
    REDIRECT_NOTICE = 9
    REFRESH = 10
    FIRST_LINK = 11
    DISAMBIGUATION = 12
    DESCRIPTION = 13


_FACTS = {
    Fact.CANONICAL: "rel=canonical rel=dc:isVersionOf",
    Fact.ONLINE_VERSION: "#ca-current",  # Only static dumps have it.
    Fact.API: "rel=EditURI",
    Fact.HTML: "html",
    Fact.BODY: "body",
    Fact.TITLE: "title",
    Fact.HEADING: "#firstHeading .firstHeading",
    Fact.NAMESPACE: "property=mw:pageNamespace",
    Fact.REDIRECT: "rel=mw:PageProp/redirect",
    Fact.REDIRECT_NOTICE: ".redirectText",
    Fact.REFRESH: "http-equiv=refresh",
    Fact.FIRST_LINK: "a",
    Fact.DISAMBIGUATION: """property=mw:PageProp/disambiguation #disambig #disambigbox #homonymie
        #Vorlage_Begriffsklaerung""",
    Fact.DESCRIPTION: ".shortdescription",
}

_TRAITS = {
    traits.VOID: "area base br col embed hr img input link meta param source track wbr",
    traits.RAW: "script style textarea title",
    traits.OPTIONAL_END: "html head body p li dd dt tr td th thead tbody tfoot option rt rp",
    traits.BREAKS: """address blockquote body caption center dd details div dl dt figcaption figure
        h1 h2 h3 h4 h5 h6 hr li map ol p pre section summary table tr ul #coordinates""",
    traits.SEPARATES: "area br td th",
    traits.LINK: "a area",
    traits.NO_LINK: """.new .external .extiw .image .internal .mw-file-description .mw-selflink
        .mw-selflink-fragment .mw-magiclink-isbn .mw-kartographer-map .mw-kartographer-maplink
        rel=mw:ExtLink rel=mw:WikiLink/Interwiki rel=mw:MediaLink""",
    traits.IMAGE: "img",
    traits.HIDDEN: "style=display:none style=visibility:hidden",
    traits.SHOWN: ".mwe-math-mathml-a11y",  # The only form of a formula that is text.
    traits.CONTENT: ".mw-parser-output .parsoid-body",
    traits.BETTER_CONTENT: "#bodyContent",
    traits.BEST_CONTENT: "#mw-content-text",
    traits.CATEGORY: "rel=mw:PageProp/Category",
    traits.CATEGORIES: "#catlinks",
    traits.HIDDEN_CATEGORIES: "#mw-hidden-catlinks",
    traits.SKIPPED: """head script style textarea annotation audio video rp h1
        .reference .mw-ref .mw-cite-backlink rel=mw:referencedBy .mw-linkback-text
        .mw-editsection .editsection .mw-editsection-like #toc .toc .magnify .shortdescription
        .mwe-math-fallback-image-inline .mwe-math-fallback-image-display .sortkey
        #siteSub #contentSub #contentSub2 #jump-to-nav .mw-jump-link .printfooter #catlinks
        .mw-indicators .cite-accessibility-label""",
    traits.ASIDE: """i em cite var dfn style=font-style:italic .italique
        #coordinates .coordinates .geo-default .geo-nondefault .IPA .IPA-label .API
        .ext-phonos .haudio .prononciation .Inline-Template .need_ref_tag""",
    traits.PARAGRAPH: "p",
    traits.LIST_ITEM: "li dd dt",
    traits.OTHER_BODY: """table figure blockquote pre .thumb .gallery .quotebox .floatright
        .floatleft style=float:right style=float:left""",
    traits.HEADING: "h2 h3 h4 h5 h6",
    traits.INFOBOX: """.infobox .infobox_v2 .infobox_v3 .taxobox .taxobox_v3 .sinottico
        .portable-infobox #coordinates""",
    traits.FOOTNOTE: ".references .mw-references-wrap .reflist .refbegin .reference-cadre",
    traits.NAVIGATION: """role=navigation .navbox .navbox-container .vertical-navbox .sidebar
        .NavFrame .navigation-only .metadata .ambox .sistersitebox .side-box .portalbox .portal
        .bandeau-container .bandeau-portail .autres-projets #bandeau-portail
        .sisterproject .sister-project .interProject #interProject .messagebox .boilerplate .notice
        .mbox-small .ombox .stub #stub""",
    traits.HATNOTE: """role=note .hatnote .dablink .rellink .homonymie .bandeau-section
        .hauptartikel .sieheauch""",
}


def _by_selector() -> dict[str, int]:
    facts = {1 << traits.FIRST_FACT + fact: selectors for fact, selectors in _FACTS.items()}
    rules: dict[str, int] = defaultdict(int)
    for trait, selectors in (_TRAITS | facts).items():
        for selector in selectors.split():
            rules[selector.replace(".", "class=").replace("#", "id=")] |= int(trait)
    return rules


RULES = rule_table(_by_selector())
