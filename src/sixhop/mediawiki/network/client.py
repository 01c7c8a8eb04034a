"""The one HTTP client: it names its operator, keeps to a rate, and retries what may pass."""

import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from copy import copy
from email.utils import parsedate_to_datetime
from itertools import count
from threading import Lock
from typing import Self, TypeVar

import httpx

from sixhop import budget, progress
from sixhop.errors import InputError, OutsideError
from sixhop.mediawiki.network.contact import find_contact, is_wikimedia
from sixhop.version import __version__

Result = TypeVar("Result")

AGENT = "sixhop-bot"
ATTEMPTS = 7
ATTEMPTS_TO_CONNECT = 2  # Being offline rarely passes in seconds, so say so at once.
FIRST_PAUSE_SECONDS = 0.25
LONGEST_PAUSE_SECONDS = 300
TIMEOUT_SECONDS = 30
MAX_REDIRECTS = 5
MAX_REPLY_BYTES = 32 << 20
WIKIMEDIA_PER_MINUTE = 200
TOO_MANY_REQUESTS = 429
PASSING_STATUSES = {408, TOO_MANY_REQUESTS, 500, 502, 503, 504}


class TryAgainError(Exception):
    """A failure that may pass. `seconds` is how long the server asked to be left alone."""

    def __init__(self, cause: str, seconds: float = 0, status: int | None = None) -> None:
        super().__init__(cause)
        self.seconds, self.status = seconds, status


class UnavailableError(OutsideError):
    """The server cannot be reached or wants no more requests, so any other would fail too."""


class NotFoundError(OutsideError):
    """The server has no such page or file."""


class Throttle:
    """Spaces out the requests of all threads."""

    def __init__(self, per_minute: float) -> None:
        # A little slack, so that requests which reach the server closer together still comply.
        self._interval = 1.02 * 60 / per_minute
        self._lock = Lock()
        self._next = 0.0

    def wait(self) -> None:
        while True:
            with self._lock:
                now = time.monotonic()
                if now >= self._next:
                    self._next = now + self._interval
                    return
                remaining = self._next - now
            time.sleep(remaining)

    def hold(self, seconds: float) -> None:
        with self._lock:
            self._next = max(self._next, time.monotonic() + seconds)


_WIKIMEDIA = Throttle(WIKIMEDIA_PER_MINUTE)  # Its limit is common to all of its sites.


class Client:
    """Safe to share between threads. `advice` ends the message of any failure."""

    def __init__(self, contact: str | None, per_minute: float | None, advice: str) -> None:
        if per_minute is not None and not per_minute > 0:
            raise InputError(f"The rate must be above 0 requests a minute, not {per_minute}")
        self._contact, self._advice = find_contact(contact), advice
        self._own_throttle = Throttle(per_minute or WIKIMEDIA_PER_MINUTE)
        self._slower = bool(per_minute and per_minute < WIKIMEDIA_PER_MINUTE)
        self._http = self._connect(None)

    def through(self, transport: httpx.BaseTransport) -> Self:
        """Return a client that shares this one's rate, and has `transport` make each request."""
        other = copy(self)
        other._http = other._connect(transport)
        return other

    def _connect(self, transport: httpx.BaseTransport | None) -> httpx.Client:
        agent = f"{AGENT}/{__version__} ({self._contact or 'no contact given'})"
        return httpx.Client(
            transport=transport,
            headers={"User-Agent": f"{agent} httpx/{httpx.__version__}"},
            timeout=TIMEOUT_SECONDS,
            follow_redirects=True,
            max_redirects=MAX_REDIRECTS,
            event_hooks={"request": [self._before_sending]},  # Each hop of a redirect counts.
        )

    def close(self) -> None:
        self._http.close()

    def throttle(self, url: str) -> Throttle:
        return _WIKIMEDIA if is_wikimedia(url) and not self._slower else self._own_throttle

    def fetch(
        self,
        url: str,
        read: Callable[[httpx.Response], Result],
        parameters: Mapping[str, str] | None = None,
        headers: Mapping[str, str] | None = None,
    ) -> Result:
        """Return what `read` makes of a successful reply. It may raise TryAgainError too."""
        for attempt in count(1):
            try:
                with self._http.stream("GET", url, params=parameters, headers=headers) as reply:
                    self._check_status(reply)
                    return read(reply)
            except (httpx.InvalidURL, httpx.UnsupportedProtocol, UnicodeError) as error:
                raise InputError(f"{url!r} is not a usable address: {error}") from error
            except (TryAgainError, httpx.HTTPError) as error:
                self._pause_or_give_up(url, error, attempt)
        raise AssertionError("unreachable")

    def failure(self, url: str, cause: object, *, unavailable: bool = False) -> OutsideError:
        kind = UnavailableError if unavailable else OutsideError
        return kind(f"Cannot read {url}: {cause}. {self._advice}")

    def _before_sending(self, request: httpx.Request) -> None:
        if is_wikimedia(str(request.url)) and not self._contact:
            raise InputError(
                "Wikimedia requires your email address or URL with each request."
                " Give --contact, or set SIXHOP_CONTACT"
            )
        budget.current().spend()
        self.throttle(str(request.url)).wait()

    def _check_status(self, reply: httpx.Response) -> None:
        status = f"HTTP {reply.status_code} {reply.reason_phrase}"
        if reply.status_code in PASSING_STATUSES:
            raise TryAgainError(status, retry_after(reply), reply.status_code)
        if reply.status_code in (404, 410):
            raise NotFoundError(f"There is nothing at {reply.url} ({status})")
        if not reply.is_success:
            raise self.failure(str(reply.url), status)

    def _pause_or_give_up(self, url: str, error: Exception, attempt: int) -> None:
        offline = isinstance(error, httpx.ConnectError | httpx.ConnectTimeout | httpx.ProxyError)
        asked = error.seconds if isinstance(error, TryAgainError) else 0
        cause = str(error).rstrip(".") or type(error).__name__
        if asked > LONGEST_PAUSE_SECONDS:
            cause += f", and the server asks for a pause of {asked:.0f} s"
            raise self.failure(url, cause, unavailable=True)
        if attempt >= (ATTEMPTS_TO_CONNECT if offline else ATTEMPTS):
            refused = isinstance(error, TryAgainError) and error.status == TOO_MANY_REQUESTS
            raise self.failure(url, cause, unavailable=offline or refused) from error
        seconds = max(asked, FIRST_PAUSE_SECONDS * 2 ** (attempt - 1))
        self.throttle(url).hold(seconds)
        budget.current().check_time(seconds)
        with progress.task(f"Waiting {seconds:.0f} s after {cause}"):
            time.sleep(seconds)


def retry_after(reply: httpx.Response) -> float:
    """Return the seconds that a Retry-After header asks for, as a number or as a date."""
    value = reply.headers.get("Retry-After", "").strip()
    with suppress(ValueError):
        return (
            int(value)
            if value.isdigit()
            else parsedate_to_datetime(value).timestamp() - time.time()
        )
    return 0


def whole_body(reply: httpx.Response) -> bytes:
    body = bytearray()
    for chunk in reply.iter_bytes():
        body += chunk
        if len(body) > MAX_REPLY_BYTES:
            raise OutsideError(f"The reply from {reply.url} is over {MAX_REPLY_BYTES >> 20} MB")
    return bytes(body)
