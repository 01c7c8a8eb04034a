"""One wiki: its name, its address and the rules by which it spells titles."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Self
from urllib.parse import quote, unquote, unquote_plus

from sixhop.base.errors import InputError
from sixhop.base.typedefs import Json
from sixhop.mediawiki import site_names
from sixhop.mediawiki.titles import decoded, is_legal, prefix_of, tidy

_DOTTED_I_LANGUAGES = ("az", "kaa", "tr")

_PROJECT_SUFFIXES = "|".join(site_names.PROJECTS)
_PROJECT_DOMAINS = {domain: suffix for suffix, domain in site_names.PROJECTS.items()}
_LANGUAGE_CODE = re.compile(r"simple|[a-z]{2,3}(?:-[a-z]+)*")
_DATABASE = re.compile(rf"(?P<code>\w+?)(?P<suffix>{_PROJECT_SUFFIXES})")
_WIKIMEDIA_HOST = re.compile(
    rf"(?P<code>[a-z-]+)(?:\.m)?\.(?P<domain>{'|'.join(_PROJECT_DOMAINS)})\.org"
)
_ADDRESS = re.compile(
    r"(?P<scheme>https?://|//)?(?P<host>[\w.-]+(?::\d+)?|\[[\da-f:]+\](?::\d+)?)"
    r"(?P<path>/[^?#]*)?(?:\?(?P<query>[^#]*))?(?:#.*)?",
    re.IGNORECASE,
)
# Script variants have paths like /zh-tw/Title.
_ARTICLE_PATH = re.compile(r".*?/(?:wiki|index\.php)/|/(?:zh|sr)(?:-[a-z]+)?/")
_FARMS = (".fandom.com", ".wikia.com", ".wiki.gg")  # Their paths may start with a language.
_TITLE_PARAMETER = re.compile(r"(?:^|&)title=([^&]*)")
_SAME_HOST = re.compile(r"(?:^|(?<=\.))(?:www|m|mobile)\.(?=.+\.)")
# `Moon#Name` is a section of Moon. `C#`, `F#m`, `C# minor` and `Symphony #5` are other things.
_SECTION = re.compile(r"(?:[^#]+[^#\s]|[^\x00-\x7f])#\w")
_NUMBERED_NAMESPACE = re.compile(r"(?:(?P<number>\d+)(?:=|$))?(?P<name>.*?):?", re.DOTALL)


@dataclass(frozen=True)
class Site:
    """A wiki. `namespaces` holds its local names for namespaces other than the main one.

    `content_namespaces` has the number and name of each of those that hold articles too.

    >>> Site.named("fr").url("Éclair (pâtisserie)")
    'https://fr.wikipedia.org/wiki/%C3%89clair_(p%C3%A2tisserie)'
    """

    name: str
    language: str | None = None
    article_url: str | None = None
    capitalises: bool = True
    main_page: str | None = None
    namespaces: tuple[str, ...] = ()
    file_namespace: str = "File"
    category_namespace: str = "Category"
    content_namespaces: tuple[tuple[int, str], ...] = ()

    @classmethod
    def named(cls, name: str) -> Self:
        """Return the wiki with this language code, database name or URL.

        >>> [Site.named(name).name for name in ("simple", "zh-min-nan", "de.m.wiktionary.org")]
        ['simplewiki', 'zh_min_nanwiki', 'dewiktionary']
        >>> Site.named("nb").name
        'nowiki'
        >>> Site.named("my_wiki").article_url is None
        True
        """
        name = name.strip()
        if not re.fullmatch(r"[\w-]+", name):
            return cls._at(name)
        code = name.lower().replace("_", "-")
        if host := site_names.HOSTS_WITHOUT_LANGUAGE.get(code):
            return cls(code, "en", f"https://{host}/wiki/")
        if database := _DATABASE.fullmatch(code.replace("-", "_")):
            code = database["code"].replace("_", "-")
            known = code in site_names.LANGUAGES or code in site_names.DATABASE_CODES
            return cls._of_wikimedia(code, database["suffix"]) if known else cls(name)
        return cls._of_wikimedia(code, "wiki") if _LANGUAGE_CODE.fullmatch(code) else cls(name)

    @classmethod
    def _of_wikimedia(cls, code: str, suffix: str) -> Self:
        if code + suffix not in site_names.NEWER_DATABASES:
            code = site_names.DATABASE_CODES.get(code, code)
        name, code = code.replace("-", "_") + suffix, site_names.RENAMED_HOSTS.get(code, code)
        return cls(
            name,
            language="en" if code == "simple" else code,
            article_url=f"https://{code}.{site_names.PROJECTS[suffix]}.org/wiki/",
            capitalises=suffix != "wiktionary" and name not in site_names.UNCAPITALISED,
            content_namespaces=site_names.CONTENT_NAMESPACES.get(name, ()),
        )

    @classmethod
    def _at(cls, url: str) -> Self:
        address = _ADDRESS.fullmatch(url)
        if not address:
            raise InputError(
                f"{url!r} is not a wiki. Give a language (fr), a database name (frwiki) or a URL."
            )
        host = address["host"].lower()
        if (wikimedia := _WIKIMEDIA_HOST.fullmatch(host)) and wikimedia["code"] != "www":
            return cls._of_wikimedia(wikimedia["code"], _PROJECT_DOMAINS[wikimedia["domain"]])
        scheme = "http://" if url.lower().startswith("http://") else "https://"
        path = address["path"] or ""
        return cls(host, article_url=scheme + host + _article_path(host, path))

    @classmethod
    def of_page(cls, url: str, title: str | None = None) -> Self | None:
        """Return the wiki that has a page at this URL, or None if the URL is broken.

        >>> Site.of_page("https://example.org/doc/Linux/Disks", "Linux/Disks").article_url
        'https://example.org/doc/'
        """
        address = _ADDRESS.fullmatch(url)
        if not address or not address["scheme"]:
            return None
        path = address["path"] or ""
        if title and unquote(path).replace("_", " ").endswith(f"/{title}"):
            url = url[: address.start("path")] + path.rsplit("/", title.count("/") + 1)[0] + "/Page"
        return cls._at(url)

    def at(self, wiki: str) -> Self:
        """Return this wiki at the address that a user gives. Its own bare host changes nothing."""
        given, url = _ADDRESS.fullmatch(wiki.strip()), Site.named(wiki).article_url
        is_bare = given and given["path"] in (None, "/")
        if not url or (is_bare and _location(url) == _location(self.article_url or "")):
            return self
        return replace(self, article_url=url)

    def with_content(self, wanted: Iterable[str | int], listed: Mapping[int, str] | None) -> Self:
        """Return this wiki with more namespaces that hold articles.

        Each is a name or a number of `listed`, or else both. With `listed=None`, for rendered
        pages, the name is enough, and the number is recorded as 0.

        >>> Site("wiki").with_content(["quest", "114=Lore"], {112: "Quest"}).content_namespaces
        ((112, 'Quest'), (114, 'Lore'))
        """
        numbers = {name.lower(): number for number, name in (listed or {}).items()}
        spaces = {name.lower(): (number, name) for number, name in self.content_namespaces}
        for text in wanted:
            parts = _NUMBERED_NAMESPACE.fullmatch(tidy(str(text)))
            assert parts is not None
            number = int(parts["number"] or numbers.get(parts["name"].lower(), 0))
            name = (listed or {}).get(number) or parts["name"].strip()
            if name.lower() in spaces or parts[0] == "0":
                continue
            if not name or (number <= 0 and listed is not None):
                known = ", ".join(name for number, name in (listed or {}).items() if number > 0)
                advice = f"Choose from {known}" if known else "Give both, as in 104=Anexo"
                raise InputError(
                    f"The source has no number and name for namespace {text}. {advice}"
                )
            spaces[name.lower()] = number, name[0].title() + name[1:]
        return replace(self, content_namespaces=tuple(spaces.values()))

    def to_json(self) -> Json:
        return {
            **asdict(self),
            "namespaces": list(self.namespaces),
            "content_namespaces": [list(pair) for pair in self.content_namespaces],
        }

    @classmethod
    def from_json(cls, fields: Json) -> Self:
        known = {key: fields[key] for key in cls.__dataclass_fields__.keys() & fields}
        known["namespaces"] = tuple(fields.get("namespaces", ()))
        known["content_namespaces"] = tuple(map(tuple, fields.get("content_namespaces", ())))
        return cls(**known)

    def url(self, title: str) -> str | None:
        if self.article_url is None:
            return None
        return self.article_url + quote(title.replace(" ", "_"), safe=";@$!*(),/:")

    def article_title(self, link_target: str) -> str | None:
        """Return the title that a wikitext link means, or None if it cannot be an article here.

        >>> [Site.named("en").article_title(target) for target in ("new_York#Name", "Help:Me")]
        ['New York', None]
        """
        title = tidy(decoded(link_target))
        if ":" in title:
            if prefix_of(title) == self.own_prefix:
                title = title.partition(":")[2].lstrip()
            if self.in_other_namespace(title) or self._in_other_wiki(title):
                return None
        return self._capitalise(title) if is_legal(title) else None

    def category_name(self, link_target: str) -> str | None:
        """Return the name, without its prefix, of the category that a wikitext link means.

        >>> Site.named("en").category_name("category: living_people")
        'Living people'
        """
        name = tidy(decoded(link_target)).partition(":")[2].lstrip()
        return self._capitalise_first(name) if is_legal(name) else None

    def namespaced_title(self, link_target: str) -> str:
        """Return the normal form of a title in one of `namespaces`, and of any other nothing.

        >>> Site("wiki", namespaces=("User talk",)).namespaced_title(":user_talk: ann")
        'User talk:Ann'
        """
        title = tidy(link_target)
        space = self._namespace_names.get(prefix_of(title) or "")
        return (
            f"{space}:{self._capitalise_first(title.partition(':')[2].lstrip())}" if space else ""
        )

    def subpage_title(self, link_target: str, page: str) -> str | None:
        """Return what `[[/Part]]` or `[[../Other]]` means on a page, or None for other links.

        >>> [Site("wiki").subpage_title(link, "Book/One") for link in ("/A/", "../", "../Two")]
        ['Book/One/A', 'Book', 'Book/Two']
        """
        rest, parts = link_target.strip(), page.split("/")
        if not rest.startswith(("/", "../")) or self.is_wikipedia:
            return None
        while rest.startswith("../") and parts:
            rest, parts = rest.removeprefix("../"), parts[:-1]
        path = "/".join([*parts, rest.strip("/").strip()]).rstrip("/")
        return self.article_title(path) if parts else None

    def normal_title(self, title: str) -> str:
        """Return the normal form of a title as a wiki gives it, perhaps with a fragment."""
        return title and self._capitalise(tidy(title))

    def typed_title(self, text: str) -> str:
        """Return the normal form of a title or URL that someone typed or pasted.

        Text against which there is an `objection` comes back as it is, and so names no page.

        >>> Site.named("en").typed_title("https://en.m.wikipedia.org/wiki/AC%2FDC#Members")
        'AC/DC'
        """
        text = text.strip()
        if self.objection(text):
            return text
        return self.title_in_url(text) or self.normal_title(unquote(text))

    def objection(self, text: str) -> str | None:
        """Say why typed text means no page here, if the nearest title would be a different thing.

        >>> Site.named("en").objection("https://fr.wikipedia.org/wiki/Chat")
        'it is a page of fr.wikipedia.org, another wiki'
        """
        text = text.strip()
        title = self._raw_title_in_url(text) if "/" in text else None
        if title and not self._is_at(text):
            return f"it is a page of {_location(text).rstrip('/')}, another wiki"
        if not title:
            title = unquote(text)
        if "#" in title and not _SECTION.match(title):
            return "no title can hold a #, so the wiki spells it some other way"
        return None

    def title_in_url(self, text: str) -> str | None:
        """Return the normal form of the title in a page's URL, or None for any other text."""
        title = self._raw_title_in_url(text) if "/" in text else None
        return self.normal_title(title) if title else None

    def is_category(self, title: str) -> bool:
        return prefix_of(title) in ("category", self.category_namespace.lower())

    def in_content_namespace(self, title: str) -> bool:
        """Tell whether the title has the prefix of one of `content_namespaces`."""
        return prefix_of(title) in self.content_prefixes

    def in_other_namespace(self, title: str) -> bool:
        return prefix_of(title) in self.namespace_prefixes

    @cached_property
    def namespace_prefixes(self) -> frozenset[str]:
        local = self.namespaces or site_names.WIKIPEDIA_NAMESPACES
        names = site_names.NAMESPACES | {name.lower() for name in local}
        return names.difference(self.content_prefixes)

    @cached_property
    def _namespace_names(self) -> dict[str, str]:
        return {name.lower(): name for name in self.namespaces}

    @cached_property
    def interwiki_prefixes(self) -> frozenset[str]:
        """Those that count in any case. Outside Wikimedia, `V: The Series` may well be a title."""
        known = site_names.OTHER_WIKIS
        return frozenset(name for name in known if self.is_wikimedia or name.startswith("wik"))

    @cached_property
    def content_prefixes(self) -> dict[str, str]:
        return {name.lower(): name for _, name in self.content_namespaces}

    @cached_property
    def is_wikimedia(self) -> bool:
        return "wik" in self.name and bool(self._usual_url)

    @property
    def is_wikipedia(self) -> bool:
        """Of all kinds of wiki, only Wikipedia is sure to have no subpages among its articles."""
        return self.is_wikimedia and ".wikipedia.org/" in str(self._usual_url)

    @cached_property
    def _usual_url(self) -> str | None:
        """Where Wikimedia has the wiki of this name, of which this one may be a mirror."""
        return Site.named(self.name).article_url if self.name.isidentifier() else None

    @cached_property
    def own_prefix(self) -> str:
        return self.name.removesuffix("wiki").replace("_", "-")

    def _in_other_wiki(self, title: str) -> bool:
        is_lower = title[:1].islower()
        return prefix_of(title) in (site_names.OTHER_WIKIS if is_lower else self.interwiki_prefixes)

    def _is_at(self, url: str) -> bool:
        """Tell whether a page's URL is on this wiki. One without an address cannot know."""
        if self.article_url is None or _location(url) == _location(self.article_url):
            return True
        return self.is_wikimedia and Site._at(url).name == self.name

    def _capitalise(self, title: str) -> str:
        if self.content_namespaces and (space := self.content_prefixes.get(prefix_of(title) or "")):
            return f"{space}:{self._capitalise_first(title.partition(':')[2].lstrip())}"
        return self._capitalise_first(title)

    def _capitalise_first(self, title: str) -> str:
        first = title[:1]
        if not self.capitalises:
            return title
        if first == "i" and self.language in _DOTTED_I_LANGUAGES:
            return "İ" + title[1:]
        # Title case leaves Georgian alone. Wikimedia keeps letters such as ß, which would split.
        capital = first.title()
        return capital + title[1:] if len(capital) == 1 else title

    def _raw_title_in_url(self, text: str) -> str | None:
        address = _ADDRESS.fullmatch(text)
        if not address or not (address["scheme"] or "." in address["host"]):
            return None
        if parameter := _TITLE_PARAMETER.search(address["query"] or ""):
            return unquote_plus(parameter[1])
        path = address["path"] or ""
        articles = _ARTICLE_PATH.match(path)
        own = _ADDRESS.fullmatch(self.article_url or "")
        if own and own["path"] and path.startswith(own["path"]):
            # Under /w/ or at the root, the script lies among the articles.
            title = path.removeprefix(own["path"])
            is_script = articles and articles[0].endswith(".php/") and articles[0] != own["path"]
            if not is_script and _location(text) == _location(own[0]):
                return unquote(title)
        return unquote(path[articles.end() :]) if articles else None


def _article_path(host: str, path: str) -> str:
    """Return what comes before a title, given the path of a page, a folder or a script."""
    if articles := _ARTICLE_PATH.match(path):
        return articles[0]
    if path.endswith("/index.php"):
        return f"{path}?title="
    if host.endswith(_FARMS) and (language := re.match(r"/[a-z]{2}(?:-[a-z]+)?(?=/|$)", path)):
        return f"{language[0]}/wiki/"
    if path in ("", "/") or path.endswith(".php"):
        return "/wiki/"
    return f"{path}/" if re.fullmatch("/[a-z]+", path) else path[: path.rindex("/") + 1]


def _location(url: str) -> str:
    """Return the part of a page's URL that tells wikis apart: the host, and Fandom's language."""
    address = _ADDRESS.fullmatch(url)
    if not address:
        return url
    language = re.match(r"/[a-z]{2}(?:-[a-z]+)?/(?=wiki/|index\.php)", address["path"] or "")
    return _SAME_HOST.sub("", address["host"].lower()) + (language[0] if language else "")
