"""Digits that are no figure: dates, times, ids, phone numbers, accounts, versions, links and ordinals.

A figure that is passed over goes unchecked, so whatever is in doubt stays a figure.
"""

import re

_LINK = re.compile(
    r"(?:://|\bwww\.)[!#-&*-;=?-Z\\^-z~]++|(?<![\w.+-])[A-Za-z0-9_.+-]{1,64}+@[A-Za-z0-9-]++\.[A-Za-z0-9.-]++"
)

# Whatever mark stands beside these, it belongs to another number.
_SURELY = re.compile(
    r"""
    (?: (?:19|20)\d\d(?P<a>[-/.])[01]?\d(?P=a)[0-3]?\d (?:T\d\d:[\d:.]++(?:Z|[-+][\d:]++)?)?
      | [0-3]?\d(?P<b>[-/]|\.[ ]?)[0-3]?\d(?P=b)(?:(?:19|20)\d\d|\d\d(?![.,]\d))
      | [0-2]?\d:[0-5]\d(?::[0-5]\d(?:\.\d++)?)?(?![.,]\d)
      | (?<=\b[A-Z]{2})\d\d(?:[ ][A-Z\d]{4}){2,7}(?:[ ]\d{1,3}(?![.,]\d))?
      | \d{4}(?:[ -]\d{4}){3}
    )(?!\d)
    """,
    re.VERBOSE | re.ASCII,
)
_MONTHS = (
    "january february march april may june july august september october november december "
    "jan feb mar apr jun jul aug sep sept oct nov dec januar jänner februar märz mai juni juli "
    "oktober dezember okt dez janvier février mars avril juin juillet août septembre octobre novembre "
    "décembre janv févr déc enero febrero marzo abril mayo junio julio agosto septiembre setiembre octubre "
    "noviembre diciembre janeiro fevereiro março maio junho julho setembro outubro novembro dezembro"
)
_MONTH = frozenset(_MONTHS.split())
_DAY = re.compile(
    r"[0-3]?\d(?:\.?[ ]?(?:[-–]|to|and|bis|au|al?)[ ]?[0-3]?\d)?(?:st|nd|rd|th|er|\.?º|\.)?"
    r"(?:[ -]|\r?\n)?(?:(?:of|de)[ ])?(?P<month>[^\W\d]{3,10}+)(?:-\d\d(?:\d\d)?\b)?"
)
_YEAR = r"(?:19|20)\d\d(?![\d%]|[.,]\d)"
_AFTER_MONTH = re.compile(
    rf"{_YEAR}|[0-3]?\d(?:[-–][0-3]?\d)?(?:st|nd|rd|th)?(?![\d%]|[.,]\d{{1,3}}\b)(?:,[ ]?{_YEAR}|[ ]{_YEAR})?"
)
_ONLY_YEAR = re.compile(_YEAR)
_PARTS_OF_YEAR = ("Q1 ", "Q2 ", "Q3 ", "Q4 ", "H1 ", "H2 ")
_GERMAN_ORDINAL = re.compile(r"\d\d?(?:\.[01]?\d\.(?!\d)|(?=\. \w))")
_SHAPES = re.compile(
    r"""
      (?<=\+)\d{1,3}(?:[ .-]?\(\d{1,4}\))?(?=(?:[ .-]?\d){7})
        (?!(?>(?:[ .]\d{3})+)(?![ .-]?\d))(?>(?:[ .-]?\d++)+)
    | (?<=\+)\d{2}(?:[ ]\d{3}){3}
    | (?<=\()\d{2,5}\)[ ]?\d{3,5}[ -]\d{3,4}
    | \d{3}[ .]\d{3}[ .]\d{4} | \d{3}[ ]\d{4}[ ]\d{4}
    | 0\d++(?![.,]\d\d?(?![.\d]))(?>(?:(?:[./-]|[ ](?=\d\d++(?![.,]\d)))\d++)*)
    | \d++(?:-\d++){2,} | \d++[-/]0\d++ | \d{13,}+(?![.,]\d)
    | (?:[12]?\d|3[01])/(?:[12]?\d|3[01]|(?:19|20)\d\d)(?![\d%]|[.,]\d)
    | (?:19|20)\d\d[-/](?:1[0-2]|Q[1-4])(?!\d)
    | [0-3]\d\.[01]\d\.(?=[ ][a-zü]|,)
    | (?:\d{4}[ ]?年度?|\d\d?[ ]?年(?=[ ]?\d\d?[ ]?月))(?![间間]) | \d\d?[ ]?月(?:[ ]?\d\d?[ ]?[日号號]?)?
    | \d++[ ]?[号號] | \d\d?[时時点](?![间間])(?:\d\d?分)?
    | \d\d?(?:[.:]\d\d)?[ ]?(?:[ap]\.?m\b|[AP]\.?M\b|Uhr\b|o'clock) | \d\d?h\d\d\b
    | \d++(?:(?:st|nd|rd|th|er|re|ère|e|ème|eme)\b|\.?[ºª]|(?<=0)s\b)
    | \d++(?!x\d|e-?\d\d?\b)-?[A-Za-z]++-?\d[A-Za-z\d-]*+ | \d++-[A-Z]++\b | \d{3,}+[A-JLN-UX-Z]\b
    """,
    re.VERBOSE | re.ASCII,
)
_ID_TAIL = re.compile(r"[A-Za-z0-9_]++(?>(?:[-/.][A-Za-z0-9_]++)*)")
_ID_IN_GROUPS = re.compile(r"\d++(?>(?:[-/.]\d++|[ ]\d{2,}+(?![.,]\d))*)(?!,\d)")
_LONG_ID = re.compile(rf"(?=(?:[ ./-]?\d){{5}}){_ID_IN_GROUPS.pattern}")
_PLAIN_ID = re.compile(
    r"\d++(?>(?:[-/]\d++)*)(?![.,']\d|(?<!\d{4})[ ]\d{3}\b|[ -]?(?:days?|months?|items?|units?|times)\b)"
)
_LIST_ITEM = re.compile(r"\d\d?(?:[.)][ ]+[^\s\d]|、)")
_GROUPED = re.compile(r"\d{1,3}(?:,\d{3})+(?!\d)")
_BEFORE = re.compile(
    r"(?P<gap>[ ]{0,3}(?P<colon>:)?[ ]{0,3})(?P<word>[#§©№]|\.?[º°]\.?[nN]|\.?[^\W\d]{1,24})"
)

# What follows: the words that say so.
_CUES = {
    _ID_IN_GROUPS: "# § № no. nr nr. nº n° n.º núm núm. ref ref. id ext ext. version iban bsb zip plz siret "
    "cnpj cpf nif cep",
    # "Mobile: 450" is a line of a report.
    _LONG_ID: "tel tel. phone telephone telefon téléphone tél tél. teléfono telefone fax mobile reference "
    "référence referencia referência",
    # Not after a colon, as "Invoice: 500" may be an amount.
    _PLAIN_ID: "invoice invoices inv inv. order po account acct ticket contract number page p. pp. section "
    "chapter article art. clause step suite room box figure fig. table iso rfc call code extension rechnung "
    "auftrag bestellung konto seite kapitel facture commande compte numéro factura pedido cuenta número "
    "página fatura conta nota",
    _ONLY_YEAR: "© fy",
    _GERMAN_ORDINAL: "der die das dem den am im zum zur vom bis seit unsere unserer ihre ihrer",
}
_FOLLOWS = {word: pattern for pattern, words in _CUES.items() for word in words.split()}
_NAMING_ENDS = re.compile(r"(?:第|[编編单账帐][号號]|番号|号码|电话|電話|手机|发票号|〒|nummer|nr\.)\Z")
_NUMBER_OF = re.compile(
    r"(?i:invoice|order|account|customer|reference|phone|tracking|po|vat|routing) number[: ]*\Z"
)


def links(text: str) -> list[tuple[int, int]]:
    """The spans of web and mail addresses."""
    if "://" in text or "@" in text or "www." in text:
        return [link.span() for link in _LINK.finditer(text)]
    return []


def surely_other(text: str, start: int) -> int | None:
    """The end of the date, time or account number that starts here."""
    match = _SURELY.match(text, start)
    return match.end() if match else None


def part_of_name(text: str, start: int) -> int | None:
    """The end of an id whose letters run into these digits: "A-101", "v1.2"."""
    before = text[max(0, start - 2) : start].rjust(2)
    joined = before[1] in "-/_" and before[0].isascii() and before[0].isalpha()
    glued = before[1].isascii() and before[1].isalpha() and not (before[1] == "x" and not before[0].isalpha())
    if (joined or glued) and not _GROUPED.match(text, start) and (tail := _ID_TAIL.match(text, start)):
        return tail.end()
    return None


def probably_other(text: str, start: int) -> int | None:
    """The end of what these digits are instead, if no currency mark says that they are an amount."""
    day = _DAY.match(text, start)
    if day and day["month"].lower() in _MONTH and day["month"] not in ("may", "march", "mar"):
        return day.end()
    if match := _SHAPES.match(text, start) or _by_word_before(text, start):
        return match.end()
    before = text[max(0, start - 8) : start]
    starts_line = before.rstrip(" \t").endswith("\n") or (start < 8 and not before.strip())
    return start + 1 + text[start + 1].isdigit() if starts_line and _LIST_ITEM.match(text, start) else None


def _by_word_before(text: str, start: int) -> re.Match[str] | None:
    window = text[max(0, start - 32) : start]
    cue = _BEFORE.match(window[::-1])
    if not cue:
        return _ONLY_YEAR.match(text, start) if window[-3:] in _PARTS_OF_YEAR else None
    written = cue["word"][::-1].lower()
    word = written.rstrip(".")
    if word in ("de", "del", "of"):
        word = "".join(window.lower().split()[-2:-1])
        return _ONLY_YEAR.match(text, start) if word in _MONTH else None
    if word in _MONTH and not cue["colon"] and (written == word or len(word) <= 4):
        return _AFTER_MONTH.match(text, start)
    if _NAMING_ENDS.search(written) or (word == "number" and _NUMBER_OF.search(window)):
        return _ID_IN_GROUPS.match(text, start)
    follows = _FOLLOWS.get(written)
    return follows.match(text, start) if follows and not (follows is _PLAIN_ID and cue["colon"]) else None
