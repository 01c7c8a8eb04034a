"""Name the entries of a ZIM file by title, and follow the links between them by path.

A path is mostly the title with underscores. But older files end it in `.html` and replace the
slash of a subpage, and every link is relative to the folder of its page.
"""

import posixpath
import re
from collections.abc import Callable, Iterable

from sixhop.kernels.parse import marks
from sixhop.mediawiki.site import Site

_OPEN, _ASIDE, _LABEL = map(chr, (marks.OPEN, marks.OPEN_ASIDE, marks.LABEL))
_TARGET = re.compile(f"([{_OPEN}{_ASIDE}])([^{_LABEL}]*)")
_ABOVE_ROOT = re.compile(r"^(?:\.{0,2}/)+")
_FEW = 8  # To search a page for this many paths is quicker than to look up each of its links.


class Paths:
    """`prefix` and `suffix` are what the paths of all pages have, and `exists` takes them whole."""

    def __init__(self, prefix: str, suffix: str, exists: Callable[[str], bool]) -> None:
        self._prefix, self._suffix, self._exists = prefix, suffix, exists
        self._renamed: dict[str, str] = {}
        # What shows in an address from the top folder that is more than a path.
        self._signs_of_folders = [f"/{prefix}"] * bool(prefix) + ["./"] * bool(suffix or not prefix)

    def name(self, entries: Iterable[tuple[str, str, str | None]], site: Site) -> None:
        """Take each entry's path and title, and for a redirect the path that it leads to.

        An entry whose title is taken by another page is known by its path.
        """
        wanted, leading_to = [], {}
        for path, title, target in entries:
            key = self._key(path)
            is_path = title in (path, self._prefix + path)  # So it is for an entry without one.
            if (title := site.normal_title(key if is_path else title)) and title != key:
                wanted.append((target is not None, key, title))
            if target is not None and "/" in key:
                leading_to[key] = self._key(target)
        moving, taken = {key for _, key, _ in wanted}, set()
        for _, key, title in sorted(wanted):
            stays = title not in moving and leading_to.get(title) != key and self._is_path(title)
            if not stays and title not in taken:
                self._renamed[key] = title
                taken.add(title)

    def title(self, path: str) -> str:
        key = self._key(path)
        return self._renamed.get(key, key)

    def follow(self, page: str, marked: str) -> str:
        """Return a page's marked text with titles for targets, where it has relative addresses."""
        if "/" not in page and len(self._renamed) <= _FEW:
            plain = marked.replace(self._suffix + _LABEL, _LABEL) if self._suffix else marked
            signs = (*self._signs_of_folders, *(key + _LABEL for key in self._renamed))
            if not any(sign in plain for sign in signs):
                return plain
        folder = posixpath.dirname(f"/{self._prefix}{page}")
        return _TARGET.sub(lambda link: link[1] + self._title_at(folder, link[2]), marked)

    def _title_at(self, folder: str, address: str) -> str:
        path = _ABOVE_ROOT.sub("", address)
        if path != address or folder.strip("/") != self._prefix.strip("/"):
            whole = posixpath.normpath(posixpath.join(folder, address)).lstrip("/")
            inside = whole.removeprefix(self._prefix)
            # Some pages keep the addresses that they had on the wiki, which start from the root.
            if self._is_path(self._key(inside)) or not self._is_path(self._key(path)):
                path = inside
        return self.title(path)

    def _key(self, path: str) -> str:
        return path.removesuffix(self._suffix).replace("_", " ")

    def _is_path(self, key: str) -> bool:
        paths = {key, key.replace(" ", "_")}
        return any(self._exists(self._prefix + path + self._suffix) for path in paths)
