"""What a rule can say of an HTML element. Each trait is a bit."""

import numpy as np

# Traits of the element itself.
VOID = 1
RAW, OPTIONAL_END, BREAKS, SEPARATES, LINK, NO_LINK = 1 << np.arange(1, 7)
IMAGE, HIDDEN, SHOWN = 1 << np.arange(7, 10)
# Traits that it hands down. Of the kinds of block, the highest that applies wins.
SKIPPED, ASIDE = 1 << 10, 1 << 11
FIRST_BLOCK = 12
PARAGRAPH, LIST_ITEM, OTHER_BODY, HEADING, INFOBOX, FOOTNOTE, NAVIGATION, HATNOTE = (
    1 << FIRST_BLOCK + np.arange(8)
)
BLOCKS = 2 * HATNOTE - PARAGRAPH
# The article is in the first element of the highest of these. A higher one starts the text again.
CONTENT, BETTER_CONTENT, BEST_CONTENT = 1 << np.arange(20, 23)
CONTENTS = CONTENT | BETTER_CONTENT | BEST_CONTENT
INHERITED = SKIPPED | ASIDE | BLOCKS | CONTENTS
# Each higher bit is a fact: the place of the first element that has it is noted for the caller.
FIRST_FACT, FACTS = 32, 16
