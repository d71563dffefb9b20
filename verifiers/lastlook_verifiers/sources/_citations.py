"""Citations as models write them, and the passages that they point to."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from lastlook_verifiers.reading import Document, Span, words
from lastlook_verifiers.sources._passages import Passage
from lastlook_verifiers.sources._terms import address

_FILE = r"(?<![\w./-])[\w./-]{1,300}\.(?:md|pdf|txt|html?|docx?|csv|rst|pptx|xlsx)\b"
_PAGE = r"(?:†.*|,? (?:pp?\.|page|section|§) ?[\d.–-]+)?"


class Citation(NamedTuple):
    span: Span
    passages: tuple[Passage, ...] = ()
    missing: str = ""
    """What it names, if there is no such source."""


@cache
def _patterns() -> list[re.Pattern[str]]:
    label, heading = (words("sources_voice").pattern(kind) for kind in ("label", "heading"))
    number = rf"(?:{label}[ _:#-]{{0,2}}|\^|S)?\d{{1,3}}"
    numbers = rf"{number}(?:(?: ?[,;，、&–-] ?|,? and ){number})*"
    patterns = (
        r"\[\[?(?P<square>[^\[\]\n]{1,300}+)\]\]?(?:\((?P<target>[^()\s]{1,2000}+)\))?"
        r"|【(?P<wide>[^【】\n]{1,300}+)】|\((?P<round>[^()\[\]\n]{1,300}+)\)"
        r"|(?<![0-9])(?<!\bm)(?<!\b[kc]m)(?<!\bft)(?P<raised>[¹²³⁴-⁹])"
        rf"|\b(?P<prose>{label} \d{{1,3}}(?:(?:,|,? and) \d{{1,3}}(?=[,.:)]| and))*)\b(?![.,]\d)"
        rf"|(?P<file>{_FILE})",
        numbers + _PAGE,
        rf"(?:{label}[:：] ?|see |per |from )?(.*?){_PAGE}",
        rf"^(?P<heading>{heading} *(?:[:：]|$))"
        rf"|^[-*• ]*+(?:\[\^?(\d{{1,3}})\]:?|(\d{{1,3}})[.)])? *+(?P<name>.+)",
    )
    return [re.compile(pattern, re.IGNORECASE | re.MULTILINE) for pattern in patterns]


class Citations:
    def __init__(self, doc: Document, passages: Sequence[Passage]) -> None:
        self._doc, self._text = doc, "\n".join(one.content for one in passages).lower()
        self._numbered: dict[int, tuple[Passage, ...]] = {one.number: (one,) for one in passages}
        self._named = defaultdict[str, tuple[Passage, ...]](tuple)
        for passage in passages:  # by its name, or by the last part of its path
            name = address(passage.name)
            for key in {name, *re.findall(rf"{_FILE}\Z", name.replace("/", " ").replace("\\", " "))} - {""}:
                self._named[key] += (passage,)
        self.listed = list(self._read_list())
        """The lines of the answer's own list of sources."""
        self.marks: list[Citation] = []
        done, listed = 0, {one.span for one in self.listed}
        for mark in sorted(
            [*self.listed, *self._links(), *self._marks()], key=lambda m: (m.span[0], -m.span[1])
        ):
            if mark.span[0] >= done:
                done = mark.span[1]
                self.marks += [mark] * (mark.span not in listed)

    def find(self, name: str) -> tuple[Passage, ...]:
        return self._named.get(address(name.strip(" \"'.<>\r")), ())

    def _read_list(self) -> Iterator[Citation]:
        """It may number the sources afresh."""
        in_list = False
        for line in _patterns()[3].finditer(self._doc.text):
            in_list |= bool(line["heading"])
            number, name = line[2] or line[3], line["name"] or ""
            if line["heading"]:
                yield Citation(line.span())
            elif (in_list or line[2]) and (found := self._by_name(name, line.span())):
                if (
                    number
                    and found.passages
                    and not {*self._numbered.get(int(number), ())} & {*found.passages}
                ):
                    self._numbered[int(number)] = found.passages
                yield found

    def _links(self) -> Iterator[Citation]:
        for (start, end), target in self._doc.links:
            shown = self._doc.text[start:end]
            if passages := self.find(target):  # its words are part of the sentence, unless they only name it
                is_name = shown.isdecimal() or self.find(shown) or self._doc.text[start - 1 : start] == "("
                yield Citation((start if is_name else end, end), passages)

    def _marks(self) -> Iterator[Citation]:
        marks, numbers = _patterns()[:2]
        for mark in marks.finditer(self._doc.text):
            kind = next(name for name, text in mark.groupdict().items() if text)
            inner, span = unicodedata.normalize("NFKC", mark[kind]).strip(), mark.span()
            sentence = self._doc.sentence_at(span[0])
            if (sentence and sentence.kind == "code") or "`" in self._doc.written((span[0], span[1] + 1))[
                -2:
            ]:
                continue
            if mark["target"] and not inner.isdecimal():
                inner = mark["target"]
                span = span if self.find(mark[kind]) else mark.span("target")
            if numbers.fullmatch(inner) and not (kind == "round" and inner[0].isdigit()):
                found = self._by_number(inner, span)
            else:
                found = self._by_name(inner, span)
            # It may be an exponent, a file that is only spoken of, or copied from a passage.
            copied = (inner if inner[0].isalpha() else mark[0]).lower() if found and found.missing else ""
            if found and not (copied and (kind in ("raised", "file") or copied in self._text)):
                yield found

    def _by_number(self, inner: str, span: Span) -> Citation | None:
        ranges = re.findall(r"(\d+)(?: ?[-–] ?(\d+))?", re.sub(rf"{_PAGE}\Z", "", inner))
        numbers = dict.fromkeys(n for a, b in ranges for n in (int(a), *range(int(a), int(b or 0) + 1)))
        unknown = [number for number in numbers if number not in self._numbered]
        if 0 in unknown or (len(unknown) > 1 and inner[0].isdigit()):
            return None  # an index or an interval
        if unknown:
            return Citation(span, missing=f"[{unknown[0]}]")
        return Citation(span, tuple(passage for number in numbers for passage in self._numbered[number]))

    def _by_name(self, inner: str, span: Span) -> Citation | None:
        named = _patterns()[2].fullmatch(inner[:300])
        listed = named[1].strip() if named else ""
        names = [listed] if self.find(listed) else re.split(r"[,;] ?", listed)
        unknown = [name for name in names if not self.find(name)]
        if not unknown:
            return Citation(span, tuple(passage for name in names for passage in self.find(name)))
        is_file = re.fullmatch(_FILE, unknown[0], re.IGNORECASE) and unknown[0].lower() not in self._text
        return Citation(span, missing=unknown[0]) if is_file and self._named else None
