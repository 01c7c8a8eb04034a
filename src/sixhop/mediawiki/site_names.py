"""The names by which Wikimedia's wikis and MediaWiki's namespaces are known."""


def _names(text: str) -> frozenset[str]:
    return frozenset(name.replace("_", " ") for name in text.split())


# A language that is missing here still works when it is given by its code or its URL.
LANGUAGES = _names("""
    aa ab ace ady af ak als alt am ami an ang ann anp ar arc ary arz as ast atj av avk awa ay az azb
    ba ban bar bat-smg bbc bcl bdr be be-tarask be-x-old bew bg bh bi bjn blk bm bn bo bpy br bs btm
    bug bxr ca cbk-zam cdo ce ceb ch cho chr chy ckb co cr crh cs csb cu cv cy da dag de dga din diq
    dsb dtp dty dv dz ee el eml en eo es et eu ext fa fat ff fi fiu-vro fj fo fon fr frp frr fur fy
    ga gag gan gcr gd gl glk gn gom gor got gpe gu guc gur guw gv ha hak haw he hi hif ho hr hsb ht
    hu hy hyw hz ia iba id ie ig igl ii ik ilo inh io is it iu ja jam jbo jv ka kaa kab kbd kbp kcg
    kg kge ki kj kk kl km kn knc ko koi kr krc ks ksh ku kus kv kw ky la lad lb lbe lez lfn lg li
    lij lld lmo ln lo lrc lt ltg lv mad mai map-bms mdf mg mh mhr mi min mk ml mn mni mnw mos mr mrj
    ms mt mus mwl my myv mzn na nah nap nds nds-nl ne new ng nia nl nn no nov nqo nr nrm nso nup nv
    ny oc olo om or os pa pag pam pap pcd pcm pdc pfl pi pih pl pms pnb pnt ps pt pwn qu rki rm rmy
    rn ro roa-rup roa-tara rsk ru rue rw sa sah sat sc scn sco sd se sg sh shi shn si simple sk skr
    sl sm smn sn so sq sr srn ss st stq su sv sw syl szl szy ta tay tcy tdd te tet tg th ti tig tk
    tl tly tn to tok tpi tr trv ts tt tum tw ty tyv udm ug uk ur uz ve vec vep vi vls vo wa war wo
    wuu xal xh xmf yi yo za zea zgh zh zh-classical zh-min-nan zh-yue zu
""")

# Language codes whose Wikipedia has its database under an older code.
DATABASE_CODES = {
    "be-tarask": "be-x-old",
    "bho": "bh",
    "cbk": "cbk-zam",
    "egl": "eml",
    "gsw": "als",
    "lzh": "zh-classical",
    "nan": "zh-min-nan",
    "nb": "no",
    "nrf": "nrm",
    "rup": "roa-rup",
    "sgs": "bat-smg",
    "vro": "fiu-vro",
    "yue": "zh-yue",
}
NEWER_DATABASES = _names("yuewiktionary")  # These were made after their language got its code.
RENAMED_HOSTS = {"be-x-old": "be-tarask"}

# The end of a database name, and the domain of the project that it stands for.
PROJECTS = {
    "wiki": "wikipedia",
    "wikibooks": "wikibooks",
    "wikinews": "wikinews",
    "wikiquote": "wikiquote",
    "wikisource": "wikisource",
    "wikiversity": "wikiversity",
    "wikivoyage": "wikivoyage",
    "wiktionary": "wiktionary",
}

HOSTS_WITHOUT_LANGUAGE = {
    "commonswiki": "commons.wikimedia.org",
    "mediawikiwiki": "www.mediawiki.org",
    "metawiki": "meta.wikimedia.org",
    "specieswiki": "species.wikimedia.org",
    "wikidatawiki": "www.wikidata.org",
}

# Every Wiktionary keeps the first letter of a title as it is, and so do these.
UNCAPITALISED = _names("jbowiki pwnwiki szywiki taywiki tokwiki")

FILE_NAMESPACE, CATEGORY_NAMESPACE = 6, 14

# Where Wikipedias keep articles besides namespace 0. Their XML and SQL do not say.
CONTENT_NAMESPACES = {
    "eswiki": ((104, "Anexo"),),
    "hrwiki": ((102, "Dodatak"),),
    "ltwiki": ((104, "Sąrašas"),),
}

# These work on every wiki, beside the local names.
NAMESPACES = _names("""
    media special talk user user_talk project project_talk file file_talk image image_talk
    mediawiki mediawiki_talk template template_talk help help_talk category category_talk
""")

# These are assumed for a wiki whose own namespaces are unknown.
WIKIPEDIA_NAMESPACES = _names("""
    wikipedia wikipedia_talk wp portal portal_talk draft draft_talk module module_talk
""")

# What large Wikipedias call two namespaces that offline copies hold, some without saying so.
CATEGORIES_AND_PORTALS = _names("""
    catégorie portail kategorie categoría categoria portale categorie portaal kategoria kategori
    luokka kategória категория портал категорія категорија تصنيف بوابة رده درگاه קטגוריה פורטל
    분류 포털 thể_loại
""")

# More of their namespaces, which count only in a copy that has a page in them. Model-written.
LOCAL_NAMESPACES = _names("""
    wikibooks wikinews wikiquote wikisource wikiversity wikivoyage wiktionary wikiproject timedtext
    wikipédia projet aide modèle fichier utilisateur utilisatrice discussion référence spécial
    hilfe vorlage datei benutzer benutzerin diskussion spezial modul wikiproyecto ayuda plantilla
    archivo usuario usuaria discusión módulo progetto aiuto utente discussione bozza modulo ajuda
    predefinição ficheiro arquivo usuário utilizador discussão sjabloon bestand gebruiker overleg
    wikiprojekt pomoc szablon plik wikipedysta dyskusja moduł mall hjälp användare viquipèdia
    viquiprojecte wikipedie nápověda šablona soubor portál wikiprojekti ohje malline tiedosto
    teemasivu vikipedi vikiproje yardım şablon dosya proiect ajutor bantuan templat berkas
    википедия проект справка шаблон файл участник обсуждение модуль инкубатор арбитраж вікіпедія
    довідка користувач обговорення википедија ويكيبيديا مساعدة قالب ملف مستخدم نقاش ویکی‌پدیا الگو
    راهنما پرونده ויקיפדיה עזרה תבנית קובץ プロジェクト ファイル 利用者 ノート 위키백과 위키프로젝트
    도움말 틀 파일 사용자 bản_mẫu trợ_giúp cổng_thông_tin
""")

# The common prefixes only. A link with a rarer one is read as a link to a missing article.
OTHER_WIKIS = (
    LANGUAGES
    | frozenset(PROJECTS.values())
    | _names("b c commons d doi m meta mw n q rfc s species v voy w wikidata wikispecies wikt")
)
