"""Marked text: the one record of an article that the HTML and wikitext readers both write.

It is UTF-8, one block of the page to a line, in page order. A line opens with a letter that says
what kind of block it is, and ends in a newline. Inside a line, a link is

    OPEN target LABEL visible words CLOSE

The target is a title, perhaps not in normal form, without a fragment. Nothing else in the text is
a control character. Links, sentences, plain text, counts and the first link all derive from this.
"""

PARAGRAPH = ord("p")
LIST_ITEM = ord("l")
HEADING = ord("h")  # What comes before the first heading is the lead.
OTHER_BODY = ord("t")  # A table cell, a caption, a quotation: in the body, but not its prose.
INFOBOX = ord("i")
TEMPLATE = ord("v")  # A value given to any other template, in wikitext.
HATNOTE = ord("n")
FOOTNOTE = ord("f")
NAVIGATION = ord("b")  # Navigation boxes, sidebars and maintenance banners.
IMAGE = ord("g")  # The line holds the image's URL or, from wikitext, its file name.
CATEGORY = ord("c")  # The line holds the name of one of the page's categories, without a prefix.
HIDDEN_CATEGORY = ord("x")
DESCRIPTION = ord("d")  # The short description.

OPEN, LABEL, CLOSE = 1, 2, 3
OPEN_ASIDE = 4  # In place of OPEN: in italics, a pronunciation or coordinates, so never first.
NEWLINE = ord("\n")
