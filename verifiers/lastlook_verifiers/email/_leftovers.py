"""What should never reach a recipient: placeholders, template syntax, nulls and a model's chatter."""

import re

from lastlook_verifiers.email._facts import plain
from lastlook_verifiers.email._layout import Layout, is_running_text
from lastlook_verifiers.email._review import Review
from lastlook_verifiers.reading import Sentence, Span
from lastlook_verifiers.reading.lazy import regex

_TEMPLATE = regex(
    r"""\{\{[^{}\n]{0,100}\}\}? | \{%[^\n]{0,100}?%\} | <%[^\n]{0,100}?%> | <<[^<>\n]{1,60}>>
    | [$\#]?\{(?:[^\W\d][\w.\[\]' -]{0,60}|\d)?(?:[:!|][^{}\n]{0,20})?\}
    | \|[A-Z_]{4,40}\| | (?P<mark>@@|\#\#|\$\$)[A-Za-z][\w.]{2,40}(?P=mark) | \[\[[^][\n]{1,60}\]\]
    | %{1,2}[A-Za-z][A-Za-z_]{2,40}%{1,2}(?![0-9A-F]{2}) | %\(\w{1,40}\)[.\d]*[sdf]
    | (?<![\w%/])%(?:s|d|\.\df)(?![A-Za-z0-9]) | (?<![\w$])\$(?:[a-z][A-Za-z_]{2,40}|[A-Z][A-Z_]{3,40})\b""",
    re.VERBOSE,
)
_STAND_IN = regex(
    r"""(?<![A-Za-z0-9])(?:X{2,}+(?:[.,/-]X+)*+|x{3,}+(?:[.,/-]x+)*+|[Xx][.,][Xx]{2,}|20XX)
        (?![A-Za-z0-9]|(?:[ -][Xx]{2,4}){0,3}[ -]\d{2,4}\b)
    | (?<=[$€£¥])[Xx]+\b | \bX(?=[ ]days\b) | [X×](?=<dates.year_sign>|<dates.month_sign>|<dates.day_sign>)
    | \b(?:TB[DAC]|TODO|FIXME|PLACEHOLDER)\b | \b(?:[A-Z]{2,20}[_ ])?NAME\b(?!:|[ ][A-Z]{2})
    | \b(?:[A-Z]{2,20}_){1,3}(?:DATE|NUMBER|AMOUNT|NAME|URL|LINK|HERE|ID)\b
    | (?i:\b(?:dd|tt|jj|mm)[./-](?:mm|dd)[./-](?:yy|jj|aa){1,2}\b | \byyyy-mm-dd)
    | (?<!<numbers.digits>)[\u3007○◯●△×]{2,4}+(?![\u3007○◯●△×]|<numbers.digits>)
    | (?<=[^\s_][ ])_{3,}+ | (?<=[$€£¥:])_{2,}+ | (?<!\S)\?{3,}+""",
    re.VERBOSE,
)
_BRACKETED = regex(
    r"\[([^][\n]{1,100})\]|【([^【】\n]{1,40})】|<([^<>\n@/]{1,60})>|«(\w{1,40})»|\(([^()[<\n]{1,60})\)"
)
_PAIRS = ("[]", "()", "<>")
_LINK_DEFINITION = regex(r"(?m)^ *\[([^][\n]{1,100})\]: *\S")
_NULL = regex(
    r"""(?<![A-Za-zà-ÿ0-9_/.=@-])(?:(?P<word>None|null|NULL|nil|N/A)|undefined|NaN|nan|NaT)(?![A-Za-zà-ÿ0-9_@-])
    | (?<=[/=-])(?:None|null|undefined|NaN)(?![\w/-]) | \[object[ ]Object\] | Invalid[ ][Dd]ate
    | <(?:nil|NA|no[ ]value)> | \#(?:N/A|REF!|VALUE!|NAME\?|DIV/0!)
    | \b(?:Decimal\('|datetime\.date(?:time)?\()[^()\n]{1,40}\)""",
    re.VERBOSE,
)
_MODEL_MARK = regex(r"</?think(?:ing)?>|<\|\w{1,30}\|>|\[/?INST\]")

_CHATTER = 'has the writer\'s own remark "{}"; send the message alone'
_PLACEHOLDER = 'has the placeholder "{}"; fill it in from the facts, or leave it out'
_MISSING = 'has "{}" where a value is missing; put the value there, or leave it out'


def check_leftovers(review: Review) -> None:
    for span in [*(mark.span() for mark in review.search(_MODEL_MARK)), *review.cues.get("chatter", ())]:
        review.fail(span, "chatter", _CHATTER)
    for sentences in review.bodies.values() if not review.is_hidden else ():
        _check_frame(review, Layout(review, sentences), sentences)
    for match in review.search(_TEMPLATE):
        review.fail(match.span(), "template", "has the unfilled template field {}; put the value there")
    for match in review.search(_NULL):
        _check_null(review, match)
    for span in [*(match.span() for match in review.search(_STAND_IN)), *review.cues.get("stand_in", ())]:
        if not review.is_taken(span) and review.written(span) not in review.facts.prose.text:
            is_bracketed = review.text[span[0] - 1 : span[0]] + review.text[span[1] : span[1] + 1] in _PAIRS
            review.fail((span[0] - is_bracketed, span[1] + is_bracketed), "placeholder", _PLACEHOLDER)
    labels = {label.lower() for label in _LINK_DEFINITION.findall(review.text)}
    for match in review.search(_BRACKETED):
        following = review.text[match.end() : match.end() + 100]
        if labels.isdisjoint([match[0][1:-1].lower(), following[1:].partition("]")[0].lower()]):
            _check_brackets(review, match)


def _check_frame(review: Review, layout: Layout, sentences: list[Sentence]) -> None:
    """Before a greeting and after a signature, a writer speaks to whoever asked for the message."""
    first, greeted = sentences[0], layout.greeted
    if first.kind == "code":
        review.fail(first.span, "chatter", "is in a code fence; send the message alone")
    if greeted and review.text[greeted[0] - 1 : greeted[0] + 1] == " ,":
        review.fail((greeted[0], greeted[0] + 1), "null", "greets nobody: a name is missing")
    opening = [] if layout.has_opening else [one for one in sentences[:2] if one.paragraph == first.paragraph]
    for sentence in opening:
        is_bare = all(
            review.kinds[n] or review.tokens[n].kind == "mark" for n in review.within(sentence.span)
        )
        if (
            review.has("of_draft", sentence.span)
            and sentence.ends_line
            and (is_bare or sentence.text[-1] == ":")
        ):
            review.doubt(sentence.span, _CHATTER, is_open=True)
    footers = {one.paragraph for one in sentences if review.has("footer", one.span)}
    for sentence in layout.before + layout.after:
        if review.is_taken(sentence.span) or sentence.paragraph in footers or sentence.kind == "cell":
            continue
        if review.has("of_draft", sentence.span):
            review.fail(sentence.span, "chatter", _CHATTER)
        elif is_running_text(review, sentence) and sentence.text not in review.facts.prose.text:
            review.doubt(sentence.span, 'has "{}" outside its greeting and signature', is_open=True)


def _check_brackets(review: Review, match: re.Match[str]) -> None:
    span, inner, mark = match.span(), match[0][1:-1].strip(), match[0][0]
    numbers = [n for n in review.within(span) if review.tokens[n].kind != "mark"]
    kinds = [review.kinds[n] for n in numbers]
    names_a_field = any("field" in one for one in kinds)
    is_only_that = names_a_field and all(one & {"field", "filler", "your"} for one in kinds)
    line = review.text[max(0, span[0] - 60) : span[0]].rpartition("\n")[2].strip(" -*・■●")
    if any("to_fill" in one for one in kinds[:1] + kinds[-1:]) or (is_only_that and "your" in kinds[0]):
        review.fail(span, "placeholder", _PLACEHOLDER)
    elif mark == "(":  # an aside, unless it stands where a value should
        at = review.at(span[0])
        if is_only_that and (
            not line or review.kinds[at - 1] & {"filler", "greeting", "by"} or line[-1] == ":"
        ):
            review.doubt(span, _PLACEHOLDER)
    elif mark == "【" and (not line or line.endswith(":")):  # a heading or a label, unless it is a name
        if any("name_field" in one for one in kinds) and not review.text[span[1] : span[1] + 2].strip():
            review.fail(span, "placeholder", _PLACEHOLDER)
    elif re.search(r"[\d@]|://", inner) or not numbers or (inner in "xX" and not line):
        return
    elif names_a_field and not any("tag" in one for one in kinds):
        review.fail(span, "placeholder", _PLACEHOLDER)
    elif mark == "[" and not ("tag" in kinds[0] or review.facts.words.issuperset(plain(inner))):
        review.doubt(span, "has {}, which may be a placeholder; write it without brackets")


def _check_null(review: Review, match: re.Match[str]) -> None:
    span: Span = match.span()
    word, at = match["word"], review.at(span[0] + 1) - 1
    if any(" " in fact.text and match[0] in fact.text.split() for fact in review.facts.of("text")[:1_000]):
        return  # Ms Null
    if word is None:
        review.fail(span, "null", _MISSING)
        return
    starts_sentence = review.sentence_span(span)[0] == span[0] and re.match(
        r" [a-z]", review.text[span[1] :][:2]
    )
    label = review.label(span, ["may_be_none"])
    is_answer = not label.gap and word in ("None", "nil", "N/A")
    is_zero = review.tokens[at].figure  # in German
    if not (
        "no_null" in review.kinds[at] or starts_sentence or is_answer or (is_zero and is_zero.currencies)
    ):
        review.report(word not in ("nil", "N/A") and not is_zero, span, "null", _MISSING)
