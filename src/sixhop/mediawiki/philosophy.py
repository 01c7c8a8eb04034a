"""The title of the article on philosophy in the larger Wikipedias. The table is model-written."""

from sixhop.mediawiki.site import Site

_LANGUAGES = {
    "Philosophy": "en",
    "Philosophie": "de fr lb nds",
    "Filosofia": "ca eu fi it oc pt scn",
    "Filosofía": "ast es gl",
    "Filosofie": "af nl",
    "Filosofi": "da no nn sv",
    "Filozofia": "pl sk sq",
    "Filozofie": "cs ro",
    "Filozofija": "bs hr lv sh sl",
    "Filosofeja": "ltg",
    "Filozófia": "hu",
    "Filozofio": "eo",
    "Filosoofia": "et",
    "Filosofija": "lt mt",
    "Filsafat": "id",
    "Falsafah": "ms",
    "Falsafa": "sw uz",
    "Felsefe": "tr",
    "Fəlsəfə": "az",
    "Philosophia": "la",
    "Pilosopiya": "ceb tl war",
    "Athroniaeth": "cy",
    "Triết học": "vi",
    "Φιλοσοφία": "el",
    "Философия": "bg kk ru",
    "Філософія": "uk",
    "Філасофія": "be",
    "Филозофија": "mk sr",
    "Փիլիսոփայություն": "hy",
    "ფილოსოფია": "ka",
    "פילוסופיה": "he",
    "فلسفة": "ar",
    "فلسفه": "arz fa",
    "فلسفہ": "ur",
    "दर्शनशास्त्र": "hi",
    "দর্শন": "bn",
    "மெய்யியல்": "ta",
    "ปรัชญา": "th",
    "철학": "ko",
    "哲学": "ja zh",
}
_TITLES = {code: title for title, codes in _LANGUAGES.items() for code in codes.split()}


def philosophy(site: Site | None) -> str:
    return _TITLES.get((site and site.language) or "", "Philosophy")
