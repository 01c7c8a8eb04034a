"""The operator's contact, which Wikimedia requires in the User-Agent of every request."""

import os
import re
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from sixhop.base import home
from sixhop.base.errors import InputError
from sixhop.mediawiki.site_names import PROJECTS

_WIKIMEDIA_DOMAINS = {*PROJECTS.values(), "wikimedia", "wikidata", "mediawiki"}
_SENDABLE = re.compile(r"[ -~]{3,200}")
_DOMAIN = re.compile(r"(?:[\w+-]@|https?://)([a-z\d-]+(?:\.[a-z\d-]+)+)", re.IGNORECASE)
_EXAMPLE = re.compile(r"(?:^|\.)(?:example(?:\.(?:com|net|org))?|invalid|test)$", re.IGNORECASE)


def is_wikimedia(url: str) -> bool:
    """
    >>> is_wikimedia("https://fr.wikipedia.org/w/api.php"), is_wikimedia("http://wiki.example")
    (True, False)
    """
    domain = (urlsplit(url).hostname or "").rstrip(".").split(".")[-2:]
    return domain[-1] == "org" and domain[0] in _WIKIMEDIA_DOMAINS


def _file() -> Path:
    return home.data_folder() / "contact"


def given_contact(given: str | None) -> str | None:
    """Return the contact that is given, else `SIXHOP_CONTACT`."""
    contact = given or os.environ.get("SIXHOP_CONTACT")
    return _checked(contact) if contact else None


def wikimedia_contact(given: str | None) -> str | None:
    """Return the contact for Wikimedia, which alone may have the one that is remembered."""
    if contact := given_contact(given):
        return _own(contact)
    with suppress(FileNotFoundError, InputError):  # One that will not do is asked for again.
        return _own(_checked(_file().read_text(encoding="utf-8")))
    return None


def remember_contact(contact: str) -> None:
    _file().parent.mkdir(parents=True, exist_ok=True)
    _file().write_text(_own(_checked(contact)), encoding="utf-8")


def _checked(contact: str) -> str:
    """Wikimedia allows 10 requests a minute to a client that gives anything else."""
    if not (_SENDABLE.fullmatch(contact.strip()) and _DOMAIN.search(contact)):
        raise InputError(
            f"{contact!r} cannot be sent as a contact. Give an email address or a full URL,"
            " in ASCII"
        )
    return contact.strip()


def _own(contact: str) -> str:
    if any(map(_EXAMPLE.search, _DOMAIN.findall(contact))):
        raise InputError(
            f"{contact!r} is an example, and all who send it to Wikimedia share one rate limit."
            " Give your own email address or URL"
        )
    return contact
