"""A document as the tokens of arithmetic. LaTeX that only lays it out is dropped."""

import unicodedata
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from typing import NamedTuple

import regex

from lastlook import Draft
from lastlook_verifiers.reading import Document, Figure, words

_PROSE_FENCES = ("", "text", "txt", "plaintext", "math", "latex", "tex", "markdown", "md", "json", "html")
_LAYOUT = "left|right|[bB]igg?[lr]?|displaystyle|fbox|mathbf|boldsymbol|underline|cancel|limits|bf"
_UNCOMPUTED = "log|ln|exp|sin|cos|tan|gcd|lcm|max|min|d?binom|[lr](?:floor|ceil)|[bp]?mod|[lc]?dots|pm"
_DIGITS = (
    r"(?:\d{1,3}(?:(?:[ '’]|\\[,; ])\d{3}(?![\d/]))++|\d++|(?<![\w.)])(?=\.\d))"
    r"(?:(?:[.,]|\{,\}|,\\!)\d++)*+(?:[eE][-+]?\d{1,3}(?!\w))?"
)
_ROW = r"[ \t]*+\p{Sc}?\d[\d,.]*+[^\n\d=]{0,40}+\n"
_COLUMN = regex.compile(rf"(?m)^{_ROW}(?:[ \t]*+[-+−×x*÷]{_ROW})++[ \t]*+(?:([-_=─—]{{3,}}+\s*+=?)|=)")
# Between two dollar signs is a formula only if neither can belong to an amount.
_DOLLAR_MATH = regex.compile(r"(?<![\w)])\$(?![\s$])[^$\n]{1,400}+(?<![\s=+*/×(-])\$(?![\d<.]?\d)")

# Kind, text and pattern. The first that fits wins. With no text given, a token's text is what matched.
_RULES = [
    ("symbol", "", r"\d{4}-\d\d-\d\d(?!\d)|\d\d?:\d\d(?::\d\d)?(?![\d.,]?\d)|0[xb][\da-fA-F]++\b"),
    ("symbol", "", r"\d*+\.\d*+\\(?:overline|bar|dot)\{?\d++\}?"),
    ("number", "", _DIGITS),
    ("line", "", r"(?:\A|\r?\n)[ \t>]*+(?:[-*+•]|\#++|\d{1,3}[.)]|\(?(?:[a-z]|\d\d?)\))[ \t]++|\r?\n"),
    ("operator", "^", r"(?<=[\d)])(?:\*\*(?=[\d(]|-\d)|\ \*\*\ (?=[-\d(]))|\^(?!\{?\\circ)"),
    ("layout", "", r"\s|\*\*++|[`&\"“”″\ufe0f]|<<[^<>\n]{1,200}+>>"),
    ("line", "", r"\\\\(?:\[\w+\])?|\\n(?![a-z])"),
    ("block", "", r"\\[\[\]]|\$\$|\\(?:begin|end)\{[\w*]++\}"),
    ("inline", "", r"\\[()]"),
    ("layout", "", rf"\\(?:{_LAYOUT})(?![a-z])|\\[,;:! ]"),
    ("stop", "", r"\\q?quad|https?://\S++"),
    ("boxed", "", r"\\boxed"),
    ("text", "", r"\\(?:text[a-z]*+|mathrm|mbox)\s*+\{[^{}\n]*+\}"),
    ("currency", "", r"(?:\b[A-Z]{1,2}|\\)?(?!¢)\p{Sc}|\b(?:USD|EUR|GBP|JPY|CNY|INR|CHF|Rs\.?)(?![a-z])"),
    ("power", "", r"⁻?[⁰¹²³⁴-⁹]++"),
    ("operator", "mod", r"(?<=[\d)]\ )%(?=\ \d++\ ?[-+=)])"),
    ("percent", "%", r"\\?%"),
    ("operator", ":", r"(?<=\d):(?=\d)|(?<=\d\ ):(?=\ \d)"),
    ("relation", "→", r"[-=]{1,3}>|[→⇒⟹]|\\(?:to|[rR]ightarrow|implies)(?![a-z])|:(?=\s)"),
    ("relation", "≈", r"[≈≃≅≒]|~=|=~|\\(?:approx|simeq)(?![a-z])"),
    ("relation", "≠", r"≠|!=(?<!\d!=)|\\neq?(?![a-z])"),
    ("relation", "≤", r"≤|<=|\\leq?(?![a-z])"),
    ("relation", "≥", r"≥|>=|\\geq?(?![a-z])"),
    ("stop", "", r"[-=]{3,}+"),
    ("relation", "=", r"==?"),
    ("symbol", "", r"<<|>>|\|[-−\d(][^|\n=]{0,30}[\d)]\||\.\.\.|…|_(?!__)"),
    ("relation", "", r"[<>]"),
    ("operator", "+", r"[+➕]"),
    ("operator", "-", r"[-−–➖]|(?<=\d )—(?= \d)"),
    ("operator", "*", r"[*×·⋅∙∗✕✖]|\\(?:times|cdot|ast)(?![a-z])|\\\*"),
    ("operator", "/", r"[/⁄∕]"),
    ("operator", "÷", r"[÷➗]|\\div(?![a-z])"),
    ("fraction", "", r"[¼-¾⅐-⅞]"),
    ("function", "frac", r"\\[dtc]?frac"),
    ("function", "sqrt", r"√|\\?sqrt"),
    ("pi", "π", r"π|\\pi(?![a-z])|\bpi\b"),
    ("factorial", "!", r"(?<=[\d)])!(?=\ ?(?:[=/×*+÷)}($]|\\[a-z)\]]|-\ \d))"),
    ("open", "", r"[(\[{]|\\\{"),
    ("close", "", r"[)\]}]|\\\}"),
    ("word", "", r"°[CF]?|\^\{?\\circ\}?|[¢@]|\b(?:sq|lbs?|oz|ft|hrs?|mins?)\.(?=\ ?[-+*/×=a-z])"),
    ("word", "", r"\p{Latin}++(?:(?:['’]|-(?=[a-z]{2})(?<=[a-z]{2}-))\p{Latin}*+)*+|(?!\p{Greek})\p{L}"),
    ("symbol", "", rf"\\(?:{_UNCOMPUTED})(?![a-z])"),
    ("variable", "", r"\p{Greek}|\?(?=\ ?=)|___++|\\[a-zA-Z]++"),
    ("symbol", "", r"\\\#|(?!~)[\p{Sm}⌈-⌋\u0305](?<!\|)"),
    ("stop", "", r"(?s:.)"),
]
_TOKEN = regex.compile("|".join(f"({pattern})" for _, _, pattern in _RULES))


class Token(NamedTuple):
    kind: str
    text: str
    start: int
    end: int
    spaced: bool = True
    """Whether white space comes before it."""
    math: bool = False
    """It stands in a LaTeX formula, where letters are unknowns."""
    cues: frozenset[str] = frozenset()
    """The lists of words that hold it."""
    value: Fraction = Fraction(0)
    step: Fraction = Fraction(0)
    """The place of a number's last digit; 0 for a fraction, which is exact."""
    multiplier: Fraction = Fraction(1)


NOTHING = Token("stop", "", 0, 0)


def tokens(doc: Document, draft: Draft) -> list[Token]:
    """All but those in blocks of program code."""
    scanner, found, start = _Scanner(doc), list[Token](), 0
    for block in draft.blocks():
        if block.language not in _PROSE_FENCES:
            first, last = doc.from_draft(block.span)
            found += [*scanner.scan(start, first), NOTHING]
            start = last
    return [*found, *scanner.scan(start, len(doc.text))]


class _Scanner:
    def __init__(self, doc: Document) -> None:
        # Markdown has dropped the backslash that tells an amount's \$ from a formula's $.
        text = regex.sub(r"\$", lambda sign: "¤" if "\\" in doc.written(sign.span()) else "$", doc.text)
        self._doc, self._text = doc, _COLUMN.sub(_in_one_line, text)
        self._numeral = cache(doc.numeral)
        self._figures = {figure.number_span[0]: figure for figure in doc.figures}
        found = words("equations").find(doc.tokens_in((0, len(doc.text))))
        self._cues = {cue.span[0]: cue for cue in found}

    def scan(self, at: int, end: int) -> Iterator[Token]:
        math, closes = False, -1
        while at < end and (match := _TOKEN.match(self._text, at, end)):
            token = self._token(match, math)
            if token.kind == "text":
                yield from self.scan(self._text.index("{", at) + 1, token.end - 1)
            elif token.text == "$" and (at == closes or (not math and _DOLLAR_MATH.match(self._text, at))):
                math = at != closes
                closes = self._text.find("$", at + 1) if math else -1
            elif token.kind in ("block", "inline"):
                math = not math if token.text == "$$" else token.text.startswith(("\\[", "\\(", "\\begin"))
                if token.kind == "block":
                    yield token._replace(kind="line" if math else "block")
            elif token.kind != "layout":
                yield token
            at = token.end

    def _token(self, match: regex.Match[str], math: bool) -> Token:
        kind, sign, _ = _RULES[(match.lastindex or 0) - 1]
        at = match.start()
        spaced = not at or self._text[at - 1].isspace() or self._text[max(at - 2, 0) : at] == "\\("
        token = Token(kind, sign or match[0], at, match.end(), spaced, math)
        figure, cue = self._figures.get(at), self._cues.get(at)
        if kind == "number":
            return self._number(token, figure)
        if kind in ("power", "fraction"):
            text = unicodedata.normalize("NFKC", token.text).replace("−", "-").replace("⁄", "/")
            return token._replace(value=Fraction(text)) if len(text) < 7 else token._replace(kind="symbol")
        if kind in ("word", "stop") and cue and cue.span[1] >= token.end:
            said = self._text[slice(*cue.span)]
            return token._replace(kind="word", text=said, end=cue.span[1], cues=cue.kinds)
        if kind == "word" and figure and figure.in_words and figure.value is not None:
            end, value = figure.number_span[1], abs(Fraction(figure.value))
            return token._replace(kind="spelt", end=end, value=value, step=Fraction(figure.step))
        return token

    def _number(self, token: Token, figure: Figure | None) -> Token:
        """The digits' value, and their multiplier if the reader sees one: "1.2 million"."""
        bare = self._numeral(regex.sub(r"\\[,; !]|[{}]", "", token.text))
        if bare is None:
            return token._replace(kind="symbol")
        value = Fraction(bare.readings[0])
        token = token._replace(
            value=value, step=Fraction(1, 10 ** -min(0, int(bare.readings[0].as_tuple().exponent)))
        )
        if value and figure and not token.math and figure.number_span[1] > token.end:
            suffix = self._text[token.end : figure.number_span[1]]
            if suffix.strip()[0].isalpha():
                multiplier = abs(Fraction(figure.readings[0])) / value
                return token._replace(
                    text=token.text + suffix, end=figure.number_span[1], multiplier=multiplier
                )
        return token


def _in_one_line(column: regex.Match[str]) -> str:
    """A sum set out in a column, as one line of the same length."""
    rule = column[1] or ""
    return column[0].removesuffix(rule).replace("\n", " ") + (rule and "=".ljust(len(rule)))
