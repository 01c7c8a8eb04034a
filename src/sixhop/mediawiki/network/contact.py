"""The operator's contact, which Wikimedia requires in the User-Agent of every request."""

import os
import re
from pathlib import Path
from urllib.parse import urlsplit

from sixhop import home
from sixhop.errors import InputError
from sixhop.mediawiki.site_names import PROJECTS

_WIKIMEDIA_DOMAINS = {*PROJECTS.values(), "wikimedia", "wikidata", "mediawiki"}
_CONTACT = re.compile(r"[ -~]{3,200}")


def is_wikimedia(url: str) -> bool:
    """
    >>> is_wikimedia("https://fr.wikipedia.org/w/api.php"), is_wikimedia("http://wiki.example")
    (True, False)
    """
    domain = (urlsplit(url).hostname or "").rstrip(".").split(".")[-2:]
    return domain[-1] == "org" and domain[0] in _WIKIMEDIA_DOMAINS


def _file() -> Path:
    return home.data_folder() / "contact"


def find_contact(given: str | None) -> str | None:
    """Return the contact that is given, else `SIXHOP_CONTACT`, else the one remembered."""
    contact = given or os.environ.get("SIXHOP_CONTACT")
    if not contact and _file().is_file():
        contact = _file().read_text(encoding="utf-8")
    return _checked(contact) if contact else None


def remember_contact(contact: str) -> None:
    _file().parent.mkdir(parents=True, exist_ok=True)
    _file().write_text(_checked(contact), encoding="utf-8")


def _checked(contact: str) -> str:
    if not _CONTACT.fullmatch(contact.strip()):
        raise InputError(
            f"{contact!r} cannot be sent as a contact. Give an email address or a URL, in ASCII"
        )
    return contact.strip()
