"""One wiki: its name, its address and the rules by which it spells titles."""

import html
import re
import unicodedata
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Self
from urllib.parse import quote, unquote, unquote_plus

from sixhop.errors import InputError
from sixhop.mediawiki import site_names
from sixhop.typedefs import Json

MAX_TITLE_BYTES = 255

_DOTTED_I_LANGUAGES = ("az", "kaa", "tr")
_DIRECTION_MARKS = re.compile("[\u200e\u200f\u202a-\u202e]")
_SPACES = re.compile("[ \u00a0\u1680\u180e\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]+")
_ENTITY = re.compile(r"&#?\w+;")
_ILLEGAL = re.compile(r"[<>\[\]{}|\x00-\x1f\x7f\ufffd\ud800-\udfff]")
_ESCAPE = re.compile("%[0-9A-Fa-f]{2}")
_DOT_PATH = re.compile(r"(?:^|/)\.\.?(?:/|$)")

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
_TITLE_PARAMETER = re.compile(r"(?:^|&)title=([^&]*)")


@dataclass(frozen=True)
class Site:
    """A wiki. `namespaces` holds its local names for namespaces other than the main one.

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

    @classmethod
    def named(cls, name: str) -> Self:
        """Return the wiki with this language code, database name or URL.

        >>> [Site.named(name).name for name in ("simple", "zh-min-nan", "de.m.wiktionary.org")]
        ['simplewiki', 'zh_min_nanwiki', 'dewiktionary']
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
            known = code in site_names.LANGUAGES
            return cls._of_wikimedia(code, database["suffix"]) if known else cls(name)
        return cls._of_wikimedia(code, "wiki") if _LANGUAGE_CODE.fullmatch(code) else cls(name)

    @classmethod
    def _of_wikimedia(cls, code: str, suffix: str) -> Self:
        name = code.replace("-", "_") + suffix
        return cls(
            name,
            language="en" if code == "simple" else code,
            article_url=f"https://{code}.{site_names.PROJECTS[suffix]}.org/wiki/",
            capitalises=suffix != "wiktionary" and name not in site_names.UNCAPITALISED,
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
        if articles := _ARTICLE_PATH.match(path):
            prefix = articles[0]
        else:
            prefix = f"{path}?title=" if path.endswith("/index.php") else "/wiki/"
        return cls(host, article_url=scheme + host + prefix)

    def to_json(self) -> Json:
        return {**asdict(self), "namespaces": list(self.namespaces)}

    @classmethod
    def from_json(cls, fields: Json) -> Self:
        known = {key: fields[key] for key in cls.__dataclass_fields__.keys() & fields}
        known["namespaces"] = tuple(fields.get("namespaces", ()))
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
        if "%" in link_target or "&" in link_target:
            link_target = _ENTITY.sub(lambda entity: html.unescape(entity[0]), unquote(link_target))
        title = _tidy(link_target)
        if ":" in title:
            if _prefix(title) == self.own_prefix:
                title = title.partition(":")[2].lstrip()
            if self.in_other_namespace(title) or _prefix(title) in site_names.OTHER_WIKIS:
                return None
        return self._capitalise(title) if _is_legal(title) else None

    def typed_title(self, text: str) -> str:
        """Return the normal form of a title or URL that someone typed or pasted.

        >>> Site.named("en").typed_title("https://en.m.wikipedia.org/wiki/AC%2FDC#Members")
        'AC/DC'
        """
        text = text.strip()
        return self.title_in_url(text) or self._capitalise(_tidy(unquote(text)))

    def title_in_url(self, text: str) -> str | None:
        """Return the normal form of the title in a page's URL, or None for any other text."""
        title = self._raw_title_in_url(text)
        return self._capitalise(_tidy(title)) if title else None

    def in_other_namespace(self, title: str) -> bool:
        return _prefix(title) in self.namespace_prefixes

    @cached_property
    def namespace_prefixes(self) -> frozenset[str]:
        local = self.namespaces or site_names.WIKIPEDIA_NAMESPACES
        return site_names.NAMESPACES | {name.lower() for name in local}

    @cached_property
    def own_prefix(self) -> str:
        return self.name.removesuffix("wiki").replace("_", "-")

    def _capitalise(self, title: str) -> str:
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
        if self.article_url and text.startswith(self.article_url):
            return unquote(text.removeprefix(self.article_url).partition("?")[0])
        articles = _ARTICLE_PATH.match(address["path"] or "")
        return unquote(address["path"][articles.end() :]) if articles else None


def _tidy(text: str) -> str:
    """Normalise accents and spaces, and drop the fragment and a leading colon."""
    text = unicodedata.normalize("NFC", text.partition("#")[0]).replace("_", " ")
    # An import brings millions of titles here, and few have anything for the patterns to find.
    if "  " in text or not text.isprintable():
        text = _SPACES.sub(" ", _DIRECTION_MARKS.sub("", text))
    return text.strip(" ").removeprefix(":").lstrip(" ")


def _prefix(title: str) -> str | None:
    prefix, colon, _ = title.partition(":")
    return prefix.rstrip().lower() if colon else None


def _is_legal(title: str) -> bool:
    return not (
        title[:1] in ("", ":")
        or _ILLEGAL.search(title)
        or "~~~" in title
        or ("%" in title and _ESCAPE.search(title))
        or ("." in title and _DOT_PATH.search(title))
        or len(title.encode()) > MAX_TITLE_BYTES
    )
