"""A language is a file of words: Dutch has no line of code, and each verifier reads it."""

import re
from decimal import Decimal

import pytest

from lastlook import Gate, use
from lastlook_verifiers.figures import read
from tests.data import ROOT

FACTS = {"customer": "Sanne Visser", "invoice": "F-2041", "due_date": "2026-03-12", "today": "2026-03-26"}
LETTER = (
    "Onderwerp: Factuur F-2041\n\nGeachte mevrouw Visser,\n\n"
    "Factuur F-2041 verviel op {}. De factuur is nu 14 dagen te laat.\n\nMet vriendelijke groet"
)
INVOICE = (
    "| Omschrijving | Aantal | Prijs | Bedrag |\n|---|---|---|---|\n| Lamp | 2 | € 1.250,00 | € 2.500,00 |\n"
    "| Subtotaal | | | € 2.500,00 |\n| Btw 21% | | | € 525,00 |\n| Totaal | | | € {} |"
)


@pytest.mark.parametrize(
    ("name", "options", "facts", "draft", "right", "wrong"),
    [
        ("email", {}, FACTS, LETTER, "12 maart 2026", "13 maart 2026"),
        ("email", {}, FACTS, LETTER, "donderdag 12 maart", "vrijdag 12 maart"),
        ("equations", {}, {}, "Het totaal: drie keer 1,5 is gelijk aan {}.", "4,5", "5,5"),
        ("invoice", {}, {}, INVOICE, "3.025,00", "3.052,00"),
    ],
)
def test_dutch(name, options, facts, draft, right, wrong):
    gate = Gate(use(name, **options))
    statuses = [gate.check(draft.format(one), facts=facts).status for one in (right, wrong)]
    assert statuses == ["verified", "failed"]


def test_dutch_numbers_in_words():
    document = read("Wij hebben tweeëntwintig dozen en een factuur van 1,5 miljoen euro voor u.")
    assert (document.language, [one.value for one in document.figures]) == ("nl", [22, Decimal(1_500_000)])


def test_no_source_holds_chinese_or_japanese_words():
    sources = [path for name in ("verifiers", "hooks") for path in (ROOT / name).rglob("*.py")]
    holding = [path.name for path in sources if re.search("[ぁ-ヺ一-鿿]", path.read_text(encoding="utf-8"))]
    assert sources
    assert holding == []
