"""MediaWiki's Action API: finding it, asking it, and following its continuations."""

import html
import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from copy import copy
from functools import cached_property
from threading import Lock
from typing import Self
from urllib.parse import quote, urljoin, urlsplit

import httpx

from sixhop.errors import InputError
from sixhop.mediawiki.network.cache import Cache
from sixhop.mediawiki.network.client import (
    Client,
    NotFoundError,
    TryAgainError,
    retry_after,
    whole_body,
)
from sixhop.mediawiki.network.contact import is_wikimedia
from sixhop.mediawiki.site import Site
from sixhop.typedefs import Json

MAX_TITLES = 50
MAX_TITLES_BYTES = 3400  # Encoded. Two such lists still fit the usual 8 kB limit on a URL.
SLOW_SECONDS, PAUSE_AFTER_SLOW_SECONDS = 1, 5  # Wikimedia's robot policy.
_ALWAYS = {"action": "query", "format": "json", "formatversion": "2", "maxlag": "5"}
_PASSING_ERRORS = ("maxlag", "ratelimited", "readonly", "internal_api_error")
_EDIT_URI = re.compile(rb'<link rel="EditURI"[^>]*href="([^"?]+)')
_ONE_AT_A_TIME_ON_WIKIMEDIA = Lock()


def wiki_url(wiki: str) -> str:
    """Return an address on the wiki that a language, a database name or a URL means."""
    if url := Site.named(wiki).article_url:
        return wiki.strip() if "://" in wiki else url
    raise InputError(f"{wiki!r} is not a wiki. Give a language (fr) or a URL")


def title_batches(titles: Sequence[str]) -> Iterator[list[str]]:
    batch: list[str] = []
    size = 0
    for title in titles:
        length = len(quote(f"{title}|", safe=""))
        if batch and (len(batch) == MAX_TITLES or size + length > MAX_TITLES_BYTES):
            yield batch
            batch, size = [], 0
        batch.append(title)
        size += length
    if batch:
        yield batch


class Api:
    def __init__(self, address: str, client: Client, cache: Cache) -> None:
        self.client, self.cache, self._address = client, cache, address
        self._replies: dict[tuple[object, ...], Json] | None = None
        self.known: dict[str, str | None] = {}  # Where titles lead, as far as has been seen.
        self._turn = _ONE_AT_A_TIME_ON_WIKIMEDIA if is_wikimedia(address) else Lock()

    @property
    def site(self) -> Site:
        return self._description[1]

    def for_one_question(self) -> Self:
        """Return a copy that never repeats a request, since a search may start again."""
        _ = self.site  # Found once, for all copies.
        other = copy(self)
        other._replies, other.known = {}, {}
        return other

    def query(self, **parameters: str) -> Iterator[Json]:
        """Yield each part of the answer, asking for it only when it is wanted."""
        continuation: dict[str, str] = {}
        while True:
            reply = self._call(self._description[0], parameters | continuation)
            yield reply.get("query", {})
            if "continue" not in reply:
                return
            if reply["continue"] == continuation:
                raise self.client.failure(self._address, "the API repeats itself")
            continuation = reply["continue"]

    @cached_property
    def _description(self) -> tuple[str, Site]:
        stored = self.cache.get("site", [self._address]).get(self._address)
        if not stored:
            url, info = self._discover()
            stored = url, _site(url, info).to_json()
            self.cache.put("site", {self._address: stored})
        return stored[0], Site.from_json(stored[1])

    def _discover(self) -> tuple[str, Json]:
        for url in self._possible_urls():
            with suppress(NotFoundError, _NotAnApiError):
                reply = self._call(
                    url,
                    {"meta": "siteinfo", "siprop": "general|namespaces|namespacealiases"},
                    sure=False,
                )
                if "general" in reply.get("query", {}):
                    return url, reply["query"]
        raise InputError(f"Found no MediaWiki API at {self._address}. Give the URL of its api.php")

    def _possible_urls(self) -> Iterator[str]:
        if urlsplit(self._address).path.endswith("api.php"):
            yield self._address.partition("?")[0]
            return
        usual = urljoin(self._address, "/w/api.php")
        if is_wikimedia(usual) or urlsplit(self._address).path.partition("/wiki/")[0] in ("", "/"):
            yield usual
        with suppress(NotFoundError):
            if named := _EDIT_URI.search(self.client.fetch(self._address, whole_body)):
                yield urljoin(self._address, urlsplit(html.unescape(named[1].decode())).path)
        yield from (urljoin(f"{self._address.rstrip('/')}/", "api.php"), usual)

    def _call(self, url: str, parameters: dict[str, str], *, sure: bool = True) -> Json:
        memo, key = {} if self._replies is None else self._replies, (url, *parameters.items())
        if key not in memo:
            with self._turn:
                memo[key] = self.client.fetch(
                    url, lambda reply: self._read(url, reply, sure), _ALWAYS | parameters
                )
        return memo[key]

    def _read(self, url: str, reply: httpx.Response, sure: bool) -> Json:
        body = whole_body(reply)
        if is_wikimedia(url) and reply.elapsed.total_seconds() > SLOW_SECONDS:
            self.client.throttle(url).hold(PAUSE_AFTER_SLOW_SECONDS)
        if not sure and not body.lstrip().startswith(b"{"):
            raise _NotAnApiError
        try:
            answer = dict(json.loads(body))
        except (ValueError, TypeError, RecursionError):
            raise TryAgainError("the reply is not whole JSON") from None
        if isinstance(error := answer.get("error"), dict):
            cause = f"the API says {error.get('code')}: {error.get('info')}"
            if str(error.get("code")).startswith(_PASSING_ERRORS):
                raise TryAgainError(cause, retry_after(reply))
            raise self.client.failure(url, cause)
        if "batchcomplete" not in answer and "continue" not in answer:
            raise TryAgainError("the reply is not an answer") if sure else _NotAnApiError
        return answer


class _NotAnApiError(Exception):
    pass


def _site(url: str, info: Json) -> Site:
    general = info["general"]
    names = [space["name"] for space in info["namespaces"].values() if space["name"]]
    return Site(
        name=general.get("wikiid") or urlsplit(url).netloc,
        language=general.get("lang"),
        # Pages are fetched from the host that the user named, whatever the wiki calls itself.
        article_url=urljoin(
            url, urlsplit(general["articlepath"])._replace(scheme="", netloc="").geturl()
        ).partition("$1")[0],
        capitalises=general.get("case") != "case-sensitive",
        main_page=general.get("mainpage"),
        namespaces=(*names, *(alias["alias"] for alias in info.get("namespacealiases", ()))),
    )
