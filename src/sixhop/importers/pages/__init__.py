"""Read rendered pages, which show every link and so fill both link sets."""

from sixhop.importers.pages.saved import holds_pages, is_page, read_saved
from sixhop.importers.pages.zim import is_zim, read_zim

__all__ = ["holds_pages", "is_page", "is_zim", "read_saved", "read_zim"]
