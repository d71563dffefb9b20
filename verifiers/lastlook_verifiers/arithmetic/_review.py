"""Going through a draft. Each sentence about money ends as proved, as a doubt or as a fault."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from lastlook_verifiers.arithmetic._amounts import Amounts
from lastlook_verifiers.arithmetic._faults import Fault, fault_in
from lastlook_verifiers.arithmetic._ledger import Ledger, Quantity
from lastlook_verifiers.arithmetic._numbers import Numbers
from lastlook_verifiers.arithmetic._phrases import LABELS, Phrase, connect, cut
from lastlook_verifiers.arithmetic._rows import Rows
from lastlook_verifiers.arithmetic._spelling import listed, plain, short
from lastlook_verifiers.arithmetic._statements import shown_by
from lastlook_verifiers.arithmetic._words import EXTRAS, NET, PAYMENT, Vocabulary
from lastlook_verifiers.reading import Document, Figure, Sentence

_ITEMS = {"line", "price", "net"}
_MENTIONS = {"invoice", "topic", "own", "row"}


@dataclass(eq=False)
class Reading:
    """What came of one sentence."""

    sentence: Sentence
    phrases: list[Phrase]
    stated: list[Quantity] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)

    @property
    def kinds(self) -> set[str]:
        return set[str]().union(*(phrase.kinds for phrase in self.phrases))


class Review:
    def __init__(self, document: Document, ledger: Ledger, rows: Rows) -> None:
        self._document, self._ledger, self._rows = document, ledger, rows
        self._amounts, self._numbers = Amounts(ledger, rows, document.figures), Numbers(ledger)
        self._stated: list[Quantity] = []
        self._last: Phrase | None = None
        self._currencies = ledger.currencies
        self._was_asked = False
        vocabulary = Vocabulary(ledger, rows.words)
        read = ((one, vocabulary.read(one)) for one in document.sentences if one.kind != "header")
        self.readings = [Reading(one, cut(one, found, ledger.facts.rows)) for one, found in read if found]
        connect([reading.phrases for reading in self.readings])
        for reading in self.readings:
            self._judge(reading)

    def _judge(self, reading: Reading) -> None:
        sentence, around, last = reading.sentence, reading.kinds, self._last
        is_near = "figure" in around or (
            last is not None and last.sentence.paragraph >= sentence.paragraph - 1
        )
        phrases = reading.phrases = [
            one for one in reading.phrases if not one.is_idle(around, is_near=is_near)
        ]
        # "Already paid?" is a condition, and so holds for the next sentence.
        is_question = sentence.question and "paid" in around and "figure" not in around
        is_conditional = self._was_asked or any("if" in p.kinds and p.kinds & PAYMENT for p in phrases)
        self._was_asked = is_question
        for phrase in phrases:
            phrase.imply({"if"} if is_question else set())
            phrase.around = around
            for at, word in enumerate(phrase.words):
                if (figure := word.token.figure) and figure is not phrase.figure:
                    self._judge_number(reading, phrase, at, figure, around)
            if phrase.figure:
                self._judge_amount(reading, phrase, phrase.figure)
                self._last = phrase
            elif not phrase.lent or (phrase.kinds & {"risky", "waiver"} and sentence.cell):
                shown = shown_by(phrase, self._ledger, self._last, is_conditional=is_conditional)
                reading.doubts += [] if shown else ["the facts do not show this"]
                reading.stated += self._ledger.having("pay") if "settled" in shown and not phrase.rows else []
        # Words that we lack may describe an item. Said of a debt, a payment or a fee, they may undo it.
        items = [one for one in phrases if one.quantity and one.quantity.roles <= _ITEMS]
        items += (one for one in phrases if one.kinds & {"if", "thanks"} and one.kinds & NET <= _MENTIONS)
        described = {word.token.span for one in items for word in one.words}
        unknown = (
            w for one in phrases for w in one.words if "unknown" in w.kinds and w.token.span not in described
        )
        if told := listed((f"'{word.token.text}'" for word in unknown), 3):
            reading.doubts.append(f"this check cannot tell what {told} means for the money")
        if around & {"within", "without", "minus"} and not self._adds_up(phrases):
            reading.doubts.append("the rules do not show what it says the amount includes or leaves out")

    def _adds_up(self, phrases: Sequence[Phrase]) -> bool:
        """After "including the fee", an amount must hold the fee; before "plus the fee", it must not."""
        includes, previous = self._ledger.includes, None
        amounts = [phrase.quantity for phrase in phrases if phrase.quantity][:20]
        for phrase in phrases:
            parts = phrase.kinds & EXTRAS | ({"paid"} if phrase.kinds & PAYMENT else set())
            if "within" in phrase.kinds and not all(
                any(part in includes(q) for q in amounts) for part in parts
            ):
                return False
            parts |= {phrase.quantity.name} if phrase.quantity else set()
            is_added = "without" in phrase.kinds and not (phrase.figure or phrase.lent)
            if phrase.kinds & {"without", "minus"} and (
                parts & includes(previous) if previous else parts and is_added
            ):
                return False
            previous = phrase.quantity or previous
        return True

    def _judge_number(
        self, reading: Reading, phrase: Phrase, at: int, figure: Figure, around: set[str]
    ) -> None:
        if self._numbers.is_true(phrase, at, figure, around):
            return
        if right := self._numbers.contradicting(phrase, figure):
            reading.faults.append(
                Fault(figure, "wrong-rate", f"gives {figure.text}, but the facts have {right}")
            )
        else:
            reading.doubts.append(f"the facts do not show what {short(figure.text)} stands for")

    def _judge_amount(self, reading: Reading, phrase: Phrase, figure: Figure) -> None:
        ledger, text, same = self._ledger, short(figure.text), self._ledger.sized(figure)
        quantity = self._amounts.quantity(phrase, self._stated) or self._said_again(phrase, same)
        wanted = (quantity and quantity.currencies) or self._currencies
        if figure.currencies and wanted and not figure.currencies & wanted:
            says = f"gives {text}, but the currency is {listed(sorted(wanted), 3, ' or ')}"
            reading.faults += (
                [Fault(figure, "currency", says)] if same and wanted == ledger.currencies else []
            )
            reading.doubts.append(f"it {says}")
        elif hedge := self._document.hedge(figure):
            reading.doubts.append(f"it says '{hedge}' of an amount that is known exactly")
        elif quantity and figure.value is None:
            ways = " or ".join(plain(Fraction(value)) for value in figure.readings)
            reading.doubts.append(f"{text} can be read as {ways}, unless `locale` is set")
        elif quantity:
            phrase.quantity = quantity
            reading.stated.append(quantity)
            self._stated.append(quantity)
        elif fault := fault_in(phrase, ledger, self._rows, heads_a_sum=self._heads_a_sum(phrase)):
            reading.faults.append(fault)
        elif names := listed((quantity.name for quantity in same), 3, " or "):
            reading.doubts.append(f"{text} is {names}, and these words do not clearly say so")
        else:
            reading.doubts.append(f"{text} is neither a fact nor a rule's result")
        self._currencies = self._currencies or figure.currencies

    def _said_again(self, phrase: Phrase, same: Sequence[Quantity]) -> Quantity | None:
        """An amount needs no label if it is the whole answer, repeats the last, or is denied in its place."""
        last, labels = self._last, phrase.kinds & LABELS
        if len(self._document.sentences) == len(phrase.words) == 1:
            return next((result for result in self._ledger.results if result in same), None)
        if not (last and last.quantity and last.sentence is phrase.sentence and same):
            return None
        is_apart = last.quantity.is_price or phrase.rows != last.rows
        is_repeated = not (labels or is_apart) and not phrase.kinds & {
            "conjunctions",
            "without",
            "whole",
            "more",
            "deadline",
        }
        is_denied = labels == {"not"} and len(phrase.words) <= 4
        return last.quantity if (is_repeated if last.quantity in same else is_denied) else None

    def _heads_a_sum(self, phrase: Phrase) -> bool:
        """As "Amount due: $1,000" does, above "Paid: $400"."""
        end = phrase.sentence.span[1]
        following = (
            q for one in self._document.figures_in((end, end + 200))[:1] for q in self._ledger.sized(one)
        )
        return (
            phrase.is_entry
            and phrase.sentence.kind != "subject"
            and any(map(self._ledger.is_deducted, following))
        )
