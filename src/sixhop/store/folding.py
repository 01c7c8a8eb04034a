"""Compare names without regard to case or accents."""

import unicodedata


def caseless(name: str) -> str:
    return unicodedata.normalize("NFD", unicodedata.normalize("NFD", name).casefold())


def fold(name: str) -> str:
    """Return the form by which names are sorted in a graph file.

    >>> fold("Éclair au Café"), fold("Straße")
    ('eclair au cafe', 'strasse')
    """
    if name.isascii():
        return name.lower()
    letters = unicodedata.normalize("NFKD", caseless(name)).casefold()
    return "".join([letter for letter in letters if not unicodedata.combining(letter)])
