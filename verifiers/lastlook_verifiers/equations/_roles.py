"""What a word, a sign or a line break is, where only its neighbours can tell."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise

from lastlook_verifiers.equations._tokens import NOTHING, Token

_NUMBERS = ("number", "fraction", "spelt")
_STARTS = (*_NUMBERS, "open", "function", "pi", "boxed")
_OPERATORS = {"plus": "+", "minus": "-", "times": "*", "divided": "÷", "power": "^", "modulo": "mod"}
_POWERS = {"squared": 2, "cubed": 3}
# In "the sum of 3 and 4", the first word says which operator the later ones are.
_VERBS = {
    "sum": {"and": "+", "to": "+", ",": "+"},
    "mean": {"and": "mean", ",": "mean"},
    "product": {"and": "*", "by": "*"},
    "divide": {"by": "÷"},
    "subtract": {"from": "from"},
}
_LONGEST_PHRASE = 40


def with_roles(tokens: list[Token]) -> list[Token]:
    padded = [*_with_money(list(_joined(tokens))), NOTHING, NOTHING]
    known = [NOTHING, NOTHING]
    for token, after, later in zip(padded, padded[1:], padded[2:], strict=False):
        if "about" in token.cues and after.kind in _STARTS:
            known.append(token._replace(kind="hedge"))
        elif token.kind == "word" and not token.math:
            known += _word(token, known, after, later)
        else:
            known.append(_sign(token, known[-1], after))
    return _with_verbs(known)


def _joined(tokens: list[Token]) -> Iterator[Token]:
    """A line goes on only where it, or the next, is plainly unfinished. A display block never does."""
    last, gap = NOTHING, list[Token]()
    for token in tokens:
        if token.kind in ("line", "block"):
            gap.append(token)
            continue
        if gap and (any(one.kind == "block" for one in gap) or not _goes_on(last, token)):
            yield gap[0]._replace(kind="stop", text="\n")
        gap, last = [], token
        yield token


def _goes_on(last: Token, token: Token) -> bool:
    if token.kind == "relation":
        return token.text in "=≈"
    if token.math and last.math and token.kind == "operator":
        return True
    unfinished = (last.kind == "operator" and last.text in "+*/÷") or last.text in ("=", "≈")
    return unfinished and token.kind != "word"


def _with_money(tokens: list[Token]) -> list[Token]:
    """Each currency sign becomes a cue of its number."""
    kept, sign = [NOTHING], None
    for token, after in zip(tokens, [*tokens[1:], NOTHING], strict=False):
        if token.kind != "currency":
            if sign and token.kind == "number":
                token = token._replace(cues=frozenset(["money"]), start=sign.start, spaced=sign.spaced)
            kept.append(token)
            sign = None
        elif after.kind == "number" and not (after.spaced and kept[-1].kind == "number"):
            sign = token
        elif kept[-1].kind == "number":
            kept[-1] = kept[-1]._replace(cues=frozenset(["money"]), end=token.end)
    return kept


def _sign(token: Token, before: Token, after: Token) -> Token:
    if token.kind == "word":
        return token._replace(kind="symbol" if "function" in token.cues else "variable")
    if token.kind == "number" and before.kind == "word" and token.text.isdecimal():
        names = "numbered" in before.cues and after.text in ("-", "→", "=") and after.spaced
        is_joined = before.end == token.start and before.text.isascii() and "remainder" not in before.cues
        if (names and len(token.text) < 3) or is_joined:
            return token._replace(kind="word")
    if token.kind == "spelt":
        counts = before.kind in ("operator", "relation") or after.kind in ("operator", "percent")
        if not counts and after.cues.isdisjoint([*_OPERATORS, *_POWERS, "percent"]):
            return token._replace(kind="word")
    return token


def _word(token: Token, known: list[Token], after: Token, later: Token) -> list[Token]:
    before, cues = known[-1], token.cues
    operand = after.kind in _STARTS or (after.text == "-" and after.spaced and not later.spaced)
    between = operand and before.kind not in ("operator", "relation", "stop", "open")
    if token.text in "xX" and between and (token.spaced or after.kind == "number" or after.spaced):
        return [token._replace(kind="operator", text="*")]
    if "equals" in cues:
        return [token._replace(kind="relation", text="=")]
    if "gives" in cues and (operand or "about" in after.cues) and before.kind != "relation":
        if before.text == ",":
            known.pop()
        return [token._replace(kind="relation", text="is")]
    if operand and (sign := next((sign for cue, sign in _OPERATORS.items() if cue in cues), None)):
        return [token._replace(kind="operator", text=sign)]
    if "function" in cues and (after.kind == "number" or (after.kind == "open" and not after.spaced)):
        return [token._replace(kind="symbol")]
    return _of_numbers(token, known, after, later) if cues else [token]


def _of_numbers(token: Token, known: list[Token], after: Token, later: Token) -> list[Token]:
    """Words that act on a number: "12 squared", "two thirds of 90", "twice 45"."""
    before, cues = known[-1], token.cues
    if before.kind in _NUMBERS and "percent" in cues:
        return [token._replace(kind="percent", text="%")]
    if before.kind in _NUMBERS and (power := next((n for cue, n in _POWERS.items() if cue in cues), 0)):
        return [token._replace(kind="power", value=Fraction(power))]
    if "of" in after.cues and (parts := next((Fraction(cue) for cue in cues if "/" in cue), None)):
        return [token._replace(kind="fraction", value=parts)]
    if after.kind not in _STARTS:
        return [token]
    if "twice" in cues:
        return [token._replace(kind="fraction", value=Fraction(2)), token._replace(kind="operator", text="*")]
    if "root" in cues:
        return [token._replace(kind="function", text="sqrt")]
    share = before.kind in ("percent", "fraction") or before.text == "}" or known[-2].text == "/"
    if (share or later.kind == "percent") and not cues.isdisjoint(["of", "off"]):
        return [token._replace(kind="operator", text="off" if "off" in cues else "of")]
    return [token]


def _with_verbs(tokens: list[Token]) -> list[Token]:
    for index, token in enumerate(tokens):
        for verb in token.cues & _VERBS.keys():
            phrase = _phrase(tokens[index + 1 : index + _LONGEST_PHRASE], _VERBS[verb])
            tokens[index + 1 : index + 1 + len(phrase)] = phrase
    return [token for token in tokens if token.kind != "layout"]


def _phrase(tokens: list[Token], joints: dict[str, str]) -> list[Token]:
    """The tokens as far as the result, with their operators; none if they are not of that form."""
    phrase: list[Token] = []
    for token, after in pairwise(tokens):
        joint = next((sign for cue, sign in joints.items() if cue in (*token.cues, token.text)), None)
        if token.kind == "relation":
            return phrase
        if joint and phrase and phrase[-1].kind != "word" and after.kind == "number":
            phrase.append(token._replace(kind="operator", text=joint))
        elif token.text == "," and "and" in after.cues:
            phrase.append(token._replace(kind="layout"))
        elif token.kind in ("number", "percent") or (not phrase and "of" in token.cues):
            phrase.append(token)
        else:
            break
    return []
