"""What `Site` does to one link target, done to millions.

Most targets need a capital at most, which Arrow gives them. `Site` gets the others. All arrays are
of type `large_string`.
"""

from collections.abc import Callable

import pyarrow as pa
import pyarrow.compute as pc

from sixhop.mediawiki.site import Site
from sixhop.mediawiki.titles import MAX_TITLE_BYTES

# Latin, Cyrillic and Chinese letters that are in Unicode's composed form, and harmless signs.
_LETTER = r"[A-Za-z0-9(),.'!\x{2013}\x{c0}-\x{17f}\x{400}-\x{45f}\x{4e00}-\x{9fff}-]"
_PLAIN = rf"^{_LETTER}+(?: {_LETTER}+)*$"
# Its capital is the same on every wiki: ASCII but for Turkish i, or a letter that is not small.
_PLAIN_START = r"^[A-Za-hj-z0-9\p{Lu}\p{Han}]"


def article_titles(targets: pa.Array, site: Site) -> pa.Array:
    """Return `site.article_title` of each target, with an empty string for None."""
    return _normal_forms(targets, targets, site, site.article_title)


def category_names(targets: pa.Array, site: Site) -> pa.Array:
    """Return `site.category_name` of each target, with an empty string for None."""
    names = pc.replace_substring_regex(targets, r"(?s)^(?:\pL[^:%&#]*:(.*)|.*)$", r"\1")
    return _normal_forms(targets, names, site, site.category_name)


def _normal_forms(
    targets: pa.Array, names: pa.Array, site: Site, normal_form: Callable[[str], str | None]
) -> pa.Array:
    is_plain = pc.and_(*(pc.match_substring_regex(names, form) for form in (_PLAIN, _PLAIN_START)))
    is_odd = pc.invert(pc.and_(is_plain, pc.less_equal(pc.binary_length(names), MAX_TITLE_BYTES)))
    if site.capitalises:
        data = names.view(pa.large_binary())  # A dump may hold broken UTF-8.
        first = pc.ascii_upper(pc.binary_slice(data, 0, 1).view(names.type))
        rest = pc.binary_slice(data, 1, MAX_TITLE_BYTES).view(names.type)
        names = pc.binary_join_element_wise(first, rest, pa.scalar("", names.type))
    odd = targets.filter(is_odd).cast(pa.large_binary()).to_pylist()
    forms = [normal_form(target.decode(errors="replace")) or "" for target in odd]
    return pc.replace_with_mask(names, is_odd, pa.array(forms, names.type))
