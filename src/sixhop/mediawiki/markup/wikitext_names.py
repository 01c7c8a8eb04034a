"""The tags and templates that the wikitext reader knows. Names are in lower case, between bars."""

# Tags whose content is not wikitext, or is not shown where it stands.
VERBATIM_TAGS = "nowiki|math|chem|ce"
HIDDEN_TAGS = (
    "ref|pre|syntaxhighlight|source|score|hiero|timeline|graph|mapframe|maplink|templatedata"
    "|includeonly"
)

INLINE_TAGS = (
    "abbr|b|bdi|bdo|big|cite|code|data|del|dfn|font|ins|kbd|mark|noinclude|onlyinclude|q|rb|rp|rt"
    "|ruby|s|samp|section|small|span|strike|strong|sub|sup|templatestyles|time|tt|u|var|wbr"
)
ITALIC_TAGS = "i|em"
BREAK_TAGS = "br"
BLOCK_TAGS = (
    "caption|center|dd|dl|dt|h1|h2|h3|h4|h5|h6|hr|li|ol|p|poem|references|tbody|td|th|tr|ul"
)
BOX_TAGS = "blockquote|gallery|imagemap|inputbox|table"  # What they hold is not prose.

DIVISION_TAGS = "div"  # Its class says whether it is a box.

LINK_OPTIONS = (
    "link|lien|verweis|enlace|vínculo|ligação|koppeling|länk|odkaz|ссылка|链接|連結|リンク"
)
ALT_OPTIONS = "alt|alternatif|alternativtext|альт|替代|代替画像"
IMAGE_EXTENSIONS = "gif|jpeg|jpg|png|svg|tif|tiff|webp|xcf"

# A name that ends in a space or a hyphen stands for every name that starts with it.
INFOBOXES = (
    "infobox|infobox |taxobox|taxobox |automatic taxobox|speciesbox|chembox|drugbox|geobox"
    "|ficha |infocaseta |infotaula |карточка |картка "
)

_CENTURIES = "I II III IV V VI VII VIII IX X XI XII XIII XIV XV XVI XVII XVIII XIX XX XXI".split()  # noqa: SIM905
_AFTER_NUMERAL = ("", "e", "e siècle", "e siècle av. J.-C.")

# What inline templates show. $1 is the first value, and $# is a quantity with its unit.
ENGLISH_TEMPLATES = {
    "nowrap|nobr|nobold|noitalic|small|smaller|big|larger|sc|smallcaps|small caps|sub|sup|abbr"
    "|tooltip|vanchor|visible anchor|unicode|polytonic|linktext|math|mvar|var|code|keypress"
    "|formatnum|nts|val|flag|flagcountry|ill|interlanguage link|lang-|ipa|date|railgauge": "$1",
    "lang|transl|transliteration|langx|native name|script|color|rtl-lang": "$2",
    "em": "''$1''",
    "convert|cvt": "$#",
    "nihongo": "$1 ($2, $3)",
    "chem": "$1$2$3$4$5$6$7$8$9",
    "sortname|oldstyledate": "$1 $2",
    "frac|sfrac": "$1/$2",
    "angbr": "⟨$1⟩",
    "as of": "As of $1",
    "circa|c.": "c. $1",
    "us$": "US&#36;$1",
    "isbn": "ISBN $1",
    "birth date|birth date and age|death date|death date and age|start date|end date": "$1-$2-$3",
    "quote|blockquote|cquote|quotation": "<table>$1</table>",
    "nbsp|spaces|space|thinsp": " ",
    "ndash": "\N{EN DASH}",
    "snd|spnd|spaced ndash": " \N{EN DASH} ",
    "mdash|mdashb": "—",
    "·|•|dot": " · ",
    "!": "&#124;",
    "=": "&#61;",
    "'": "&#39;",
    "'s": "&#39;s",
}
LOCAL_TEMPLATES = {
    "fr": {
        "lien|latin|grec ancien|japonais|petites capitales|pc|abréviation|abréviation discrète"
        "|api|msapi|exp|ind|souverain|souverain2|souverain3|noble|référence nécessaire|refnec"
        "|référence souhaitée|référence insuffisante|pas clair|smn": "$1",
        "langue|lang|en langue": "$2",
        "date|date-|date de naissance|date de décès|date sport": "$1 $2 $3",
        "unité|nombre|nb": "$1 $2 $3",
        "citation": "« $1 »",
        "citation étrangère": "« $2 »",
        "citation bloc": "<table>$1</table>",
        "incise": "— $1 —",
        "heure": "$1 h $2",
        "euro": "$1 €",
        "tmp": "$1 °C",
        "s|s-|siècle": "$1e siècle",
        "-s|-s-": "$1e siècle av. J.-C.",
        "s2|s2-": "$1e $3 $4e siècles",
        "av jc|avjc": "av. J.-C.",
        "numéro|n°": "no $1",
        "p.": "p. $1",
        **{
            text.lower(): text
            for text in (
                *("e", "er", "re", "1er", "1re", "Ier", "Ire", "etc.", "Mme", "Mgr", "Dr"),
                *("1er janvier", "1er mai", "1er juillet", "1er novembre"),
                *(f"{number}e" for number in range(2, 101)),
                *(numeral + end for numeral in _CENTURIES[1:] for end in _AFTER_NUMERAL),
            )
        },
    },
}

DESCRIPTION_TEMPLATES = "short description|shortdesc|short desc"

DISAMBIGUATION_SWITCHES = "disambig"
HIDING_SWITCHES = (
    "hiddencat|catcachee|versteckte_kategorie|wartungskategorie|categoriaoculta|categoría_oculta"
    "|verborgencat|kategoriaukryta|doldkat|СКРЫТАЯ_КАТЕГОРИЯ|隐藏分类|カテゴリ非表示"
)
# Templates that hold `__HIDDENCAT__`.
HIDING_TEMPLATES = (
    "hidden category|hiddencat|hidden cat|tracking category|monthly clean-up category"
    "|catégorie cachée|categoría oculta|categoria oculta|categoria nascosta|скрытая категория"
)

# Templates that hold `__DISAMBIG__`. The English ones are tried on every wiki.
ENGLISH_DISAMBIGUATION = (
    "disambiguation|disambig|disamb|dab|hndis|geodis|numberdis|mathdab|disambiguation cleanup"
    "|human name disambiguation|place name disambiguation|number disambiguation"
    "|letter-number combination disambiguation|school disambiguation|hospital disambiguation"
    "|airport disambiguation|station disambiguation|road disambiguation|call sign disambiguation"
    "|mathematical disambiguation|genus disambiguation|species latin name disambiguation"
)
LOCAL_DISAMBIGUATION = {
    "ar": "توضيح",
    "bg": "пояснение",
    "ca": "desambiguació",
    "cs": "rozcestník",
    "de": "begriffsklärung",
    "es": "desambiguación|desambig|des",
    "fa": "ابهام\u200cزدایی",
    "fi": "täsmennyssivu",
    "fr": "homonymie|patronymie|toponymie|sigle",
    "he": "פירושונים",
    "hu": "egyért",
    "it": "disambigua",
    "ja": "aimai|曖昧さ回避|人名の曖昧さ回避|地名の曖昧さ回避",
    "ko": "동음이의",
    "nl": "dp|dpintro",
    "pl": "ujednoznacznienie",
    "pt": "desambiguação|desambig",
    "ru": "неоднозначность|многозначность",
    "sv": "förgrening|gren",
    "tr": "anlam ayrımı",
    "uk": "неоднозначність",
    "vi": "trang định hướng|định hướng",
    "zh": "消歧义|消歧義",
}

# The variables that stand for the page's own title. None is shorter than `SHORTEST_VARIABLE`.
PAGE_NAME = (
    "PAGENAME|PAGENAMEE|SEITENNAME|NOMPAGE|NOMBREDEPAGINA|NOMEPAGINA|NOMEDAPAGINA|PAGINANAAM"
    "|NAZWASTRONY|НАЗВАНИЕ_СТРАНИЦЫ"
)
FULL_PAGE_NAME = "FULLPAGENAME|FULLPAGENAMEE"
BASE_PAGE_NAME = "BASEPAGENAME|BASEPAGENAMEE"
ROOT_PAGE_NAME = "ROOTPAGENAME|ROOTPAGENAMEE"
SUBPAGE_NAME = "SUBPAGENAME|SUBPAGENAMEE"
