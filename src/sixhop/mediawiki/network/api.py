"""MediaWiki's Action API: finding it, asking it, and following its continuations."""

import html
import json
import re
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from copy import copy
from itertools import chain
from threading import Lock
from typing import Self
from urllib.parse import quote, urljoin, urlsplit

import httpx2

from sixhop.base.errors import InputError, OutsideError
from sixhop.base.typedefs import Json
from sixhop.mediawiki.network.cache import Cache
from sixhop.mediawiki.network.client import (
    Client,
    ForbiddenError,
    NotFoundError,
    TryAgainError,
    retry_after,
    whole_body,
)
from sixhop.mediawiki.network.contact import is_wikimedia
from sixhop.mediawiki.network.status import ASK_STATUS, Status
from sixhop.mediawiki.site import Site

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
    """A cached status is taken on trust for `trusted_seconds`, and the cache's values with it."""

    def __init__(
        self, address: str, client: Client, cache: Cache, trusted_seconds: float = 0
    ) -> None:
        self.client, self._address, self._trusted_seconds = client, address, trusted_seconds
        self._cache, self.lasting = cache, cache.of("any")  # For what edits do not change.
        self._replies: dict[tuple[object, ...], Json] | None = None
        self._current: Cache | None = None
        self._first: Status | None = None
        self._status: Status | None = None
        self.trusted: Status | None = None  # The status, if the wiki was not asked for it.
        self.known: dict[str, str | None] = {}  # Where titles lead, as far as has been seen.
        self._turn = _ONE_AT_A_TIME_ON_WIKIMEDIA if is_wikimedia(address) else Lock()

    @property
    def identity(self) -> Status:
        """Any status, for what stays the same: the wiki's name and addresses."""
        self._first = self._first or self.status
        return self._first

    @property
    def site(self) -> Site:
        return self.identity.site

    @property
    def namespaces(self) -> list[int]:
        """The numbers of those that hold articles."""
        return [0, *(number for number, _ in self.site.content_namespaces)]

    def of_articles(self, *prefixes: str) -> dict[str, str]:
        """Return the parameters for the longest lists, of articles alone, from these modules."""
        values = {"namespace": "|".join(map(str, self.namespaces)), "limit": "max"}
        return {prefix + name: value for prefix in prefixes for name, value in values.items()}

    @property
    def status(self) -> Status:
        """The status at the start of the question. It is asked for when it is first needed."""
        self._status = self._status or self.check()
        return self._status

    @property
    def cache(self) -> Cache:
        """What may be reused. Outside a question, that is nothing."""
        return self._current or self._cache

    @property
    def cached_at(self) -> float | None:
        """When the oldest data used so far was true, unless all was fetched for this question."""
        oldest = self.cache.oldest
        return oldest if self._current and (self.trusted or oldest < self.status.asked) else None

    def for_one_question(self) -> Self:
        """Return a copy that never repeats a request, since a search may start again."""
        other = copy(self)
        other._replies, other.known = {}, {}
        last = self._last_status() if self._trusted_seconds else None
        is_recent = last and time.time() - last.asked < self._trusted_seconds
        other._status = other.trusted = last if is_recent else None
        other._current = self._cache.of(other.status.edition, other.status.asked)
        self._first = other.identity
        return other

    def check(self) -> Status:
        """Ask the wiki how it stands now, in one request once its API has been found."""
        last = self._last_status()
        if known := self._first:
            status = Status.read(known.api_url, self._call(known.api_url, ASK_STATUS)["query"])
        else:
            status = self._discover([last.api_url] if last else [])
        status = status.after(last)
        self.lasting.put("status", {self._address: status.to_json()})
        return status

    def parse(self, **parameters: str) -> Json:
        return self._call(self.identity.api_url, {"action": "parse", **parameters})["parse"]

    def query(self, **parameters: str) -> Iterator[Json]:
        """Yield each part of the answer, asking for it only when it is wanted."""
        continuation: dict[str, str] = {}
        while True:
            reply = self._call(self.identity.api_url, parameters | continuation)
            yield reply.get("query", {})
            if "continue" not in reply:
                return
            if reply["continue"] == continuation:
                raise self.client.failure(self._address, "the API repeats itself")
            continuation = reply["continue"]

    def _last_status(self) -> Status | None:
        stored = self.lasting.get("status", [self._address]).get(self._address)
        return Status.from_json(stored) if stored else None

    def _discover(self, likely: list[str]) -> Status:
        refusal = None
        for url in chain(likely, self._possible_urls()):
            try:
                info = self._call(url, ASK_STATUS, sure=False).get("query", {})
            except ForbiddenError as error:
                refusal = error
            except (NotFoundError, _NotAnApiError):
                continue
            else:
                if "general" in info:
                    return Status.read(url, info)
        raise refusal or InputError(
            f"Found no MediaWiki API at {self._address}. Give the URL of its api.php"
        )

    def _possible_urls(self) -> Iterator[str]:
        path = urlsplit(self._address).path
        if path.endswith("api.php"):
            yield self._address.partition("?")[0]
            return
        usual, root = urljoin(self._address, "/w/api.php"), path.partition("/wiki/")[0].rstrip("/")
        if is_wikimedia(usual):
            yield usual
            return
        if not root:
            yield usual
        with suppress(NotFoundError, ForbiddenError):
            if named := _EDIT_URI.search(self.client.fetch(self._address, whole_body)):
                yield urljoin(self._address, urlsplit(html.unescape(named[1].decode())).path)
        # Fandom has it beside /wiki/, after the language if there is one.
        yield urlsplit(usual)._replace(path=f"{root}/api.php").geturl()
        if root:
            yield from (usual, urljoin(usual, "/api.php"))

    def _call(self, url: str, parameters: dict[str, str], *, sure: bool = True) -> Json:
        memo, key = {} if self._replies is None else self._replies, (url, *parameters.items())
        if key not in memo:
            with self._turn:
                memo[key] = self.client.fetch(
                    url, lambda reply: self._read(url, reply, sure), _ALWAYS | parameters
                )
        return memo[key]

    def _read(self, url: str, reply: httpx2.Response, sure: bool) -> Json:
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
            kind = NotFoundError if error.get("code") == "missingtitle" else OutsideError
            raise self.client.failure(url, cause, kind)
        if answer.keys().isdisjoint(("batchcomplete", "continue", "parse")):
            raise TryAgainError("the reply is not an answer") if sure else _NotAnApiError
        return answer


class _NotAnApiError(Exception):
    pass
