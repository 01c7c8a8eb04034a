"""The one HTTP client: it names its operator, keeps to a rate, and retries what may pass."""

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import copy_context
from copy import copy
from email.utils import parsedate_to_datetime
from itertools import count
from threading import Event, Lock, Thread
from typing import Any, Self, TypeVar
from urllib.parse import urlsplit

import httpx2

from sixhop.base import budget, progress
from sixhop.base.errors import InputError, OutsideError
from sixhop.base.version import __version__
from sixhop.mediawiki.network.contact import given_contact, is_wikimedia, wikimedia_contact

Result = TypeVar("Result")

AGENT = "sixhop-bot"
ATTEMPTS = 7
ATTEMPTS_TO_CONNECT = 2  # Being offline rarely passes in seconds, so say so at once.
ATTEMPTS_IN_SILENCE = 2  # Together they end within a minute.
FIRST_PAUSE_SECONDS = 0.25
LONGEST_PAUSE_SECONDS = 300
TIMEOUT_SECONDS = 25
NOTICE_SECONDS = 4  # A silence is told of after once to twice as long.
MAX_REDIRECTS = 5
MAX_REPLY_BYTES = 32 << 20
WIKIMEDIA_PER_MINUTE = 200
FORBIDDEN, TOO_MANY_REQUESTS = 403, 429
PASSING_STATUSES = {408, TOO_MANY_REQUESTS, 500, 502, 503, 504}


class TryAgainError(Exception):
    """A failure that may pass. `seconds` is how long the server asked to be left alone."""

    def __init__(self, cause: str, seconds: float = 0, status: int | None = None) -> None:
        super().__init__(cause)
        self.seconds, self.status = seconds, status


class UnavailableError(OutsideError):
    """The server cannot be reached or wants no more requests, so any other would fail too."""


class SilenceError(OutsideError):
    """The server took the request, and did not answer in time."""


class ForbiddenError(OutsideError):
    """The server refuses this address to programs."""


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
    """Safe to share between threads. `advice` ends the message of any failure.

    `contact` goes to the host of `address` and to Wikimedia, and not where a redirect leads.
    """

    def __init__(
        self, address: str, contact: str | None, per_minute: float | None, advice: str
    ) -> None:
        if per_minute is not None and not per_minute > 0:
            raise InputError(f"The rate must be above 0 requests a minute, not {per_minute}")
        self._address, self._contact, self._advice = address, given_contact(contact), advice
        self._own_throttle = Throttle(per_minute or WIKIMEDIA_PER_MINUTE)
        self._slower = bool(per_minute and per_minute < WIKIMEDIA_PER_MINUTE)
        self._http = self._connect(None)

    def through(self, transport: httpx2.BaseTransport) -> Self:
        """Return a client that shares this one's rate, and has `transport` make each request."""
        other = copy(self)
        other._http = other._connect(transport)
        return other

    def _connect(self, transport: httpx2.BaseTransport | None) -> httpx2.Client:
        return connect(
            transport=transport,
            follow_redirects=True,
            max_redirects=MAX_REDIRECTS,
            event_hooks={"request": [self._sign], "response": [self._before_redirect]},
        )

    def close(self) -> None:
        self._http.close()

    def throttle(self, url: str) -> Throttle:
        return _WIKIMEDIA if is_wikimedia(url) and not self._slower else self._own_throttle

    def fetch(
        self,
        url: str,
        read: Callable[[httpx2.Response], Result],
        parameters: Mapping[str, str] | None = None,
        headers: Mapping[str, str] | None = None,
    ) -> Result:
        """Return what `read` makes of a successful reply. It may raise TryAgainError too."""
        silences = 0
        for attempt in count(1):
            try:
                return self._try(url, read, parameters, headers)
            except (httpx2.InvalidURL, httpx2.UnsupportedProtocol, UnicodeError) as error:
                raise InputError(f"{url!r} is not a usable address: {error}") from error
            except (TryAgainError, httpx2.HTTPError) as error:
                budget.current().check_time()
                silences += isinstance(error, httpx2.ReadTimeout)
                if silences >= ATTEMPTS_IN_SILENCE:
                    cause = f"no answer in {TIMEOUT_SECONDS} s"
                    raise self.failure(url, cause, SilenceError) from error
                self._pause_or_give_up(url, error, attempt)
        raise AssertionError("unreachable")

    def failure(
        self, url: str, cause: object, kind: type[OutsideError] = OutsideError
    ) -> OutsideError:
        return kind(f"Cannot read {url}: {cause}. {self._advice}")

    def _try(
        self,
        url: str,
        read: Callable[[httpx2.Response], Result],
        parameters: Mapping[str, str] | None,
        headers: Mapping[str, str] | None,
    ) -> Result:
        self._wait_for_turn(url)
        timeout = min(TIMEOUT_SECONDS, max(budget.current().seconds_left(), FIRST_PAUSE_SECONDS))
        with (
            _telling_of_silence(url) as watch,
            self._http.stream(
                "GET", url, params=parameters, headers=headers, timeout=timeout
            ) as reply,
        ):
            watch(reply)
            self._check_status(reply)
            return read(reply)

    def _wait_for_turn(self, url: str) -> None:
        budget.current().spend()
        self.throttle(url).wait()

    def _before_redirect(self, reply: httpx2.Response) -> None:
        if reply.has_redirect_location:
            self._wait_for_turn(str(reply.url.join(reply.headers["Location"])))

    def _sign(self, request: httpx2.Request) -> None:
        contact = self._contact_for(request.url) or "no contact given"
        request.headers["User-Agent"] = (
            f"{AGENT}/{__version__} ({contact}) httpx2/{httpx2.__version__}"
        )

    def _contact_for(self, url: httpx2.URL) -> str | None:
        if not is_wikimedia(str(url)):
            named = httpx2.URL(self._address)
            return self._contact if (url.host, url.port) == (named.host, named.port) else None
        if contact := wikimedia_contact(self._contact):
            return contact
        raise InputError(
            "Wikimedia requires your email address or URL with each request."
            " Give --contact, or set SIXHOP_CONTACT"
        )

    def _check_status(self, reply: httpx2.Response) -> None:
        status = f"HTTP {reply.status_code} {reply.reason_phrase}"
        if reply.status_code in PASSING_STATUSES:
            raise TryAgainError(status, retry_after(reply), reply.status_code)
        if reply.status_code in (404, 410):
            raise NotFoundError(f"There is nothing at {reply.url} ({status})")
        if not reply.is_success:
            kind = ForbiddenError if reply.status_code == FORBIDDEN else OutsideError
            raise self.failure(str(reply.url), status, kind)

    def _pause_or_give_up(self, url: str, error: Exception, attempt: int) -> None:
        offline = isinstance(error, httpx2.ConnectError | httpx2.ConnectTimeout | httpx2.ProxyError)
        asked = error.seconds if isinstance(error, TryAgainError) else 0
        cause = str(error).rstrip(".") or type(error).__name__
        if asked > LONGEST_PAUSE_SECONDS:
            cause += f", and the server asks for a pause of {asked:.0f} s"
            raise self.failure(url, cause, UnavailableError)
        if attempt >= (ATTEMPTS_TO_CONNECT if offline else ATTEMPTS):
            refused = isinstance(error, TryAgainError) and error.status == TOO_MANY_REQUESTS
            kind = UnavailableError if offline or refused else OutsideError
            raise self.failure(url, cause, kind) from error
        seconds = max(asked, FIRST_PAUSE_SECONDS * 2 ** (attempt - 1))
        self.throttle(url).hold(seconds)
        budget.current().check_time(seconds)
        with progress.task(f"Waiting {seconds:.0f} s after {cause}"):
            time.sleep(seconds)


def connect(**options: Any) -> httpx2.Client:
    """Return an HTTP client that goes through the proxy in the environment, if there is one."""
    try:
        return httpx2.Client(timeout=TIMEOUT_SECONDS, **options)
    except (ValueError, httpx2.InvalidURL):  # Whose message would show the proxy's password.
        raise InputError(
            "The proxy in ALL_PROXY, HTTPS_PROXY or HTTP_PROXY cannot be used."
            " Give an http://, https://, socks5:// or socks5h:// URL"
        ) from None


@contextmanager
def _telling_of_silence(url: str) -> Iterator[Callable[[httpx2.Response], None]]:
    """Say so when nothing arrives. The context takes the reply, once that has begun."""
    ended, replies = Event(), list[httpx2.Response]()

    def watch() -> None:
        received = 0
        while not ended.wait(NOTICE_SECONDS):
            before, received = received, sum(reply.num_bytes_downloaded for reply in replies)
            if received == before:
                progress.say(f"Waiting for {urlsplit(url).hostname}, which does not answer")
                return

    Thread(target=copy_context().run, args=[watch], daemon=True).start()
    try:
        yield replies.append
    finally:
        ended.set()


def retry_after(reply: httpx2.Response) -> float:
    """Return the seconds that a Retry-After header asks for, as a number or as a date."""
    value = reply.headers.get("Retry-After", "").strip()
    with suppress(ValueError):
        return (
            int(value)
            if value.isdigit()
            else parsedate_to_datetime(value).timestamp() - time.time()
        )
    return 0


def whole_body(reply: httpx2.Response) -> bytes:
    body, deadline = bytearray(), time.monotonic() + TIMEOUT_SECONDS
    for chunk in reply.iter_bytes():
        body += chunk
        if time.monotonic() > deadline:  # A trickle never trips the timeout of a single read.
            raise httpx2.ReadTimeout("the reply does not end")
        if len(body) > MAX_REPLY_BYTES:
            raise OutsideError(f"The reply from {reply.url} is over {MAX_REPLY_BYTES >> 20} MB")
    return bytes(body)
