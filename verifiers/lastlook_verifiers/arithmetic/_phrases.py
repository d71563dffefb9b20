"""Cutting a sentence into phrases, each with at most one amount and the words that say what it is."""

from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, field
from itertools import islice, pairwise, takewhile

from lastlook_verifiers.arithmetic._facts import Row
from lastlook_verifiers.arithmetic._ledger import Quantity
from lastlook_verifiers.arithmetic._names import PERIODS, singular
from lastlook_verifiers.arithmetic._words import (
    DEBT,
    EXTRAS,
    NET,
    PAYMENT,
    ROLES,
    VAGUE,
    Word,
    kinds_in,
    kinds_of,
)
from lastlook_verifiers.reading import Sentence, WrittenDate

LABELS = ROLES | PERIODS | kinds_of("each former risky waiver not own label")
_JOINTS = kinds_of("joint within without minus if")
_ACTS = kinds_of("us outward unknown loose done")
_DENIED = kinds_of("pronoun any more within you us will ask unknown topic own")
"""A denial with none of these, and no word of money, is about something else."""
_LISTED = 50
"""How many rows one phrase can be about."""


@dataclass(eq=False)
class Phrase:
    sentence: Sentence
    words: list[Word]
    crowded: bool = False
    """Another amount stands in its clause, so its label may be the other's."""
    rows: list[Row] = field(default_factory=list)
    implied: set[str] = field(default_factory=set)
    """Kinds of word that its place gives it."""
    lent: bool = False
    """It is the label of an amount in another phrase, and says nothing by itself."""
    quantity: Quantity | None = None
    """What its amount proved to be."""
    around: Set[str] = frozenset()
    """The kinds of word in its sentence."""

    def __post_init__(self) -> None:
        self.kinds = kinds_in(self.words)
        self.names_a_row = any(kind[0] == "@" for kind in self.kinds)
        self.first = self.words[0]
        self.figure = next((word.token.figure for word in self.words if "figure" in word.kinds), None)
        self.lead = list(takewhile(lambda word: "figure" not in word.kinds, self.words))
        """The words before its amount."""
        self.is_entry = bool(self.sentence.cell) or any(word.token.text == ":" for word in self.lead[-1:])
        """Whether its amount fills a cell, or follows a colon."""

    def imply(self, kinds: Set[str]) -> None:
        self.implied |= kinds
        self.kinds |= kinds

    def borrow(self, *labels: "Phrase") -> None:
        for label in labels:
            self.words = [word for word in label.words if not word.token.figure] + self.words
            self.kinds |= label.kinds - {"rate"}
            self.implied |= label.implied
            self.rows = self.rows or label.rows
            self.names_a_row |= label.names_a_row
            self.is_entry |= label.words[-1].token.text == ":"
            label.lent = True

    @property
    def texts(self) -> set[str]:
        return {singular(word.token.text) for word in self.words}

    @property
    def dates(self) -> list[WrittenDate]:
        own = [word.token.date for word in self.words if word.token.date]
        return own or (self.sentence.dates if len(self.sentence.figures) == 1 else [])

    @property
    def is_negative(self) -> bool:
        """Brackets are a minus sign in a table, and an aside elsewhere."""
        sign = self.figure.sign if self.figure else ""
        return sign in ("minus", "credit") or (sign == "parentheses" and self.is_entry)

    @property
    def is_reversed(self) -> bool:
        """Whether it is we who pay, or the customer who receives; for a refund, the customer who pays."""
        person, place = frozenset[str](), 0
        for at, word in enumerate(self.words):
            person, place = (word.kinds, at) if word.kinds & {"we", "you", "ask"} else (person, place)
            if "refund" in self.kinds:
                is_wrong = "pay" in word.kinds and "we" not in person
            else:
                is_wrong = "we" in person and bool(word.kinds & {"pay", "paid", "sending"})
                is_wrong |= "you" in person and "received" in word.kinds and at - place <= 3
            if is_wrong:
                return True
        return False

    def is_idle(self, around: Set[str], *, is_near: bool) -> bool:
        """Whether it has nothing to do with money. `around` is its sentence, which `is_near` an amount."""
        kinds = self.kinds
        strong = kinds_in(word for word in self.words if "weak" not in word.kinds) & NET - {"pronoun"}
        if not kinds & ROLES and (kinds & {"if", "past"} or not kinds & _DENIED):
            strong.discard("not")
        is_cell = self.rows and (self.sentence.cell or any(word.token.figure for word in self.words))
        is_weak = bool(kinds & (ROLES | PERIODS | {"risky"}))
        is_tied = kinds & {"full", "any"} or (kinds & PAYMENT and around & {"balance", "due"})
        is_tied = is_tied or (kinds & {"risky"} and around & (ROLES | {"figure", "topic", "own"}))
        # "It" may be the amount, if anyone does anything with it.
        is_offer = "if" in kinds or ("if" in around and not around & (ROLES | {"figure"}))
        is_it = "pronoun" in kinds and is_near and (is_weak or (kinds & _ACTS and not is_offer))
        return not (strong or self.lent or is_cell or is_it or (is_weak and is_tied))


def cut(sentence: Sentence, found: list[Word], rows: Sequence[Row]) -> list[Phrase]:
    phrases: list[Phrase] = []
    starts = {clause.span[0] for clause in sentence.clauses}
    opens = (at for at, word in enumerate(found) if word.token.span[0] in starts or word.kinds & _JOINTS)
    cuts = [at for at in opens if at and not (found[at].kinds and found[at].kinds is found[at - 1].kinds)]
    for start, end in pairwise([0, *cuts, len(found)]):
        pieces = list(_one_amount_each(found[start:end]))
        for piece in pieces:
            phrase = Phrase(sentence, piece, crowded=len(pieces) > 1)
            phrase.rows = [rows[index] for index in sorted(int(k[1:]) for k in phrase.kinds if k[0] == "@")]
            lead, last = kinds_in(phrase.lead), kinds_in(phrase.lead[-1:] if phrase.figure else ())
            if last & {"at", "times"} and any(word.token.figure for word in phrase.lead):
                phrase.imply({"each"})  # "150 bags at €8.40"
            elif "link" in last and lead & LABELS == {"invoice"} and not phrase.kinds & (PERIODS | {"each"}):
                phrase.imply({"billed"})  # "invoice 12 for $1,000", whatever else is said of that amount
            runs_on = phrases and phrases[-1].words[-1].token.kind != "mark"
            if "if_after" in phrase.kinds or (runs_on and "if" in phrases[-1].kinds):
                phrase.imply({"if"})
            phrases.append(phrase)
    _lend(phrases)
    return phrases


def _one_amount_each(found: list[Word]) -> Iterator[list[Word]]:
    """Two amounts part at the first "of" or mark between them, unless it joins the second to a label."""
    places, cuts = [at for at, word in enumerate(found) if "figure" in word.kinds], []
    for one, other in pairwise(places):
        is_rate = bool(kinds_in(found[one + 1 : one + 2]) & (PERIODS | {"each"}))
        follows = PERIODS | kinds_of("each goods own unknown") if is_rate else ROLES | {"goods", "own"}
        own = next((at for at in range(one + 1, other) if not found[at].kinds & follows), 0)
        own = own if own and found[own].token.text != ":" else one + 1
        joints = (
            at for at in range(own, other) if "part" in found[at].kinds or found[at].token.text in "|=/+−:"
        )
        joint = next(joints, own)
        is_link = "link" in found[joint].kinds or found[joint].token.text == ":"
        is_label = is_link and kinds_in(found[own:joint]) & (ROLES - DEBT - {"paid"})
        is_verb = "verb" in found[own].kinds and "article" in found[own + 1].kinds  # "brings the total to"
        cuts.append(own if is_label or is_verb else joint)
    pieces = [found[start:end] for start, end in pairwise([0, *cuts, len(found)])]
    if len(pieces) == 2 and "part" in pieces[1][0].kinds:
        # In "$600 of the $1,000 total is still due", the end of the clause is about the first amount.
        nouns = takewhile(lambda word: word.kinds & {"total", "invoice", "sum"}, found[places[1] + 1 :])
        end = places[1] + 1 + len(list(nouns))
        if not kinds_in(pieces[0]) & ROLES:
            pieces = [pieces[0] + found[end:], found[cuts[0] : end]]
        pieces[1][0] = Word(pieces[1][0].token, pieces[1][0].kinds | {"whole"})
    yield from pieces


def _lend(phrases: list[Phrase]) -> None:
    """An amount with no label of its own takes the last free one, as in "a late fee ($40)", or the next."""
    free: list[Phrase] = []
    for before, phrase, after in zip([None, *phrases], phrases, [*phrases[1:], None], strict=False):
        labels = phrase.kinds & LABELS
        if not phrase.figure:
            free = [*free[-3:], phrase] if not phrase.lent and (labels or phrase.rows) else free
            continue
        labels |= phrase.kinds & {"thanks"}
        is_aside = phrase.first.token.text == "("
        named = (
            [word.kinds & ROLES for word in before.words if word.kinds & (ROLES | {"figure"})]
            if before
            else []
        )
        is_of_bill = named[-1:] == [{"invoice"}] and (is_aside or phrase.kinds & {"link", "past"})
        if before and is_of_bill and labels <= {"amount", "cost", "gross"}:
            phrase.imply({"billed"})
            phrase.rows = phrase.rows or before.rows
            before.lent = before.kinds & NET <= {"invoice", "pronoun"}
        elif free and (not labels or (labels <= VAGUE and free[-1].kinds & LABELS <= {"invoice"})):
            main = [one for one in free if not one.first.kinds & (_JOINTS | {"conjunctions"})] or free
            phrase.borrow(free[-1] if is_aside or free[-1].rows else main[-1])
        elif not labels and after and not after.figure and after.kinds & (DEBT | PAYMENT | EXTRAS):
            is_gross = "tax" in after.kinds and after.first.kinds & {"joint", "within"}
            phrase.imply({"gross"}) if is_gross else phrase.borrow(after)
        elif not labels and before and before.figure and "conjunctions" in phrase.first.kinds:
            phrase.imply(before.kinds & (PAYMENT | {"not", "if", "thanks", "risky", "will"}))
            phrase.crowded = True
        free = [one for one in free if not one.lent and not one.rows]


def connect(sentences: Sequence[list[Phrase]]) -> None:
    """Give each amount the label and the row that stand elsewhere: in its table, or on a line above."""
    cells: dict[tuple[int, int], dict[int, list[Phrase]]] = defaultdict(dict)
    heading: list[Phrase] = []
    for phrases in sentences:
        if place := phrases[0].sentence.cell:
            cells[id(place.table), place.row].setdefault(place.column, []).extend(phrases)
    for above, phrases in zip([[], *sentences], sentences, strict=False):
        sentence, is_alone = phrases[0].sentence, len(phrases[0].sentence.tokens) == 1 and phrases[0].figure
        named = heading if heading and heading[0].sentence.paragraph == sentence.paragraph else []
        if place := sentence.cell:
            line = cells[id(place.table), place.row]
            named = [
                phrase for cell in islice(line.values(), _LISTED) for phrase in cell if phrase.names_a_row
            ]
            head = _head(phrases[0], cells[id(place.table), 0], place.column, named) if place.head else []
            _label_cell(phrases, head, line[min(line)] if min(line) < place.column else [])
        elif is_alone and above and not above[0].sentence.figures:
            phrases[0].borrow(*above)
        _spread_rows(phrases, list(dict.fromkeys(row for phrase in named for row in phrase.rows)))
        if any(phrase.names_a_row for phrase in phrases):
            is_heading = sentence.ends_line and sentence.kind not in ("subject", "cell")
            heading = phrases if is_heading and not any(phrase.figure for phrase in phrases) else []


def _head(phrase: Phrase, heads: dict[int, list[Phrase]], column: int, named: list[Phrase]) -> list[Phrase]:
    """Beside "Paid" or "Balance", a column "Amount" is the total. Alone, it leaves the label to the row."""
    head = heads.get(column, [])
    roles = head[0].kinds & ROLES if head and phrase.figure and not phrase.is_negative else set()
    if not roles or roles - VAGUE:
        return head
    if any(one.kinds & (PAYMENT | {"balance"}) for cell in islice(heads.values(), _LISTED) for one in cell):
        phrase.imply({"billed"})
        return head
    return [] if roles == {"amount"} and not named else head


def _label_cell(phrases: list[Phrase], head: list[Phrase], left: list[Phrase]) -> None:
    sentence = phrases[0].sentence
    assert sentence.cell
    table, row, column = sentence.cell
    for phrase in phrases:
        phrase.lent |= not row and table.rows[0][column].header and not phrase.figure
        if phrase.figure and not phrase.kinds & LABELS:
            phrase.borrow(*head, *([] if any(one.figure for one in left) else left))
        elif left and not (sentence.dates or phrase.names_a_row or phrase.kinds & ROLES):
            phrase.borrow(*head)  # "Yes", under "Paid"


def _spread_rows(phrases: Sequence[Phrase], rows: list[Row]) -> None:
    """A phrase is about the row that was last named, and about those that are listed right after it."""
    run: list[Row] = []
    are_several = len({row for phrase in phrases for row in phrase.rows}) > 1
    for phrase in phrases:
        if are_several and phrase.figure and "sum" in phrase.kinds and not (phrase.rows or run):
            rows = []  # "$200 on A-1 and $300 on A-2, which makes $500"
        is_list = bool(phrase.rows) and not phrase.figure
        run = [*run[-_LISTED:], *phrase.rows] if is_list else [] if phrase.rows else run
        rows = phrase.rows = list(run) if is_list else phrase.rows or rows
    for after, phrase in pairwise(reversed(phrases)):
        is_list = after.names_a_row and not (after.figure or after.lent or after.kinds & ROLES - {"invoice"})
        ends_in_a_row = "row" in kinds_in(phrase.words[-2:])
        if is_list and (ends_in_a_row or not phrase.figure or after.first.token.text == "("):
            phrase.rows = list(dict.fromkeys([*phrase.rows[:_LISTED], *after.rows[:_LISTED]]))
