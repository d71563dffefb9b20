import os
from decimal import Decimal

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lastlook import Gate, PolicyError, use
from lastlook.testing import check_verifier
from tests.data import cases

ROWS = [
    ["region", "quarter", "revenue", "units"],
    ["North", "Q1", 12000, 40],
    ["North", "Q2", 15000, 50],
    ["South", "Q1", 8000, 32],
    ["South", "Q2", 7000, 25],
]
SALES = "".join(",".join(map(str, row)) + "\n" for row in ROWS)
TICKETS = "date,queue,opened\n2025-10-03,Billing,70\n2025-10-06,Billing,140\n2025-10-10,Billing,144\n"
BOOKINGS = "rep,booked,target\nDana,215100,220000\nEli,110,100\n"


@pytest.fixture
def check(tmp_path):
    def run(draft, csv=SALES, **options):
        (file := tmp_path / "data.csv").write_text(csv, encoding="utf-8")
        with Gate(use("table", file=file, **options)) as gate:
            return gate.check(draft)

    return run


@pytest.mark.parametrize("case", cases("table"), ids=lambda case: case["id"])
def test_cases(case, check):
    result = check(case["draft"], case.get("csv") or next(iter(case["files"].values())))
    assert (result.status, result.attempt.checks[0].error) == (case["status"], "")


@pytest.mark.parametrize(
    ("csv", "draft", "outcome"),
    [
        (TICKETS, "# October 6–10\n\nBilling opened 284 tickets.", "unsure"),
        (BOOKINGS, "Dana booked $215,100 against a target of $220,000.", "passed"),
        (BOOKINGS, "Dana booked $215,100 against a target of $210,000.", "failed"),
        (BOOKINGS, "Dana booked $215,100 and beat her target.", "unsure"),
        (BOOKINGS, "Dana booked $215,100, against $190,000.", "unsure"),
        (BOOKINGS, "Eli booked fewer than 110.", "failed"),
        (SALES, "Total revenue was 42,000. Every region grew.", "unsure"),
        (SALES, "Every region grew.", "unsure"),
        (SALES, "Revenue was 15,000.", "unsure"),
        (SALES, "North did not reach revenue of 15,000 in Q2.", "unsure"),
        (SALES, "We expect revenue of 42,000.", "unsure"),
        (SALES, "Total goodwill was 42,000.", "unsure"),
        (SALES, "Globex had total revenue of 42,000.", "unsure"),
        (SALES, "## North, Q2\n\nA year ago it was another story. Revenue was 9,000.", "unsure"),
        (SALES, "## Forecast\n\n| Region | Q2 revenue |\n|---|---|\n| North | 19,000 |", "unsure"),
        (
            SALES,
            "We hit our target.\n\n## Detail\n\n| Region | Q2 revenue |\n|---|---|\n| North | 19,000 |",
            "failed",
        ),
        (SALES, '<p>Total revenue was <span style="display:none">42,000</span>45,000.</p>', "failed"),
        ("month,sales\n2026-02,5\n2026-03,7\n", "Sales were 7 in March.", "passed"),
        ("month,sales\nFeb,5\nMar,7\n", "Sales were 5 in March.", "failed"),
        ("shop,sales_last_week\nMill,5\nQuay,7\n", "Total sales last week were 12.", "passed"),
        ("shop,sales\nMill,5\nQuay,6\nYard,pending\n", "Quay had sales of 6.", "passed"),
        ("shop,sales\nMill,5\nQuay,6\nYard,pending\n", "Yard had sales of 0.", "unsure"),
        ("shop,sales\nMill,51\nQuay,44\n", "Mill had sales of £51k.", "unsure"),
        ("shop,sales\nMill,51\nQuay,44\n", "Mill had sales of £58k.", "failed"),
        ("item,cost\nRent,5\nFood,6\nTotal outgoings,11\n", "Total cost was 22.", "unsure"),
    ],
)
def test_only_what_is_plain_is_decided(check, csv, draft, outcome):
    assert check(draft, csv).attempt.checks[0].outcome == outcome


def test_the_finding_gives_the_true_value(check):
    (finding,) = check("South had revenue of 12,000 in Q1.").findings
    assert finding.message == "line 1: '12,000' does not fit the table: revenue for South, Q1 is 8,000"
    assert (finding.span, finding.expected) == ((21, 27), Decimal(8000))


@pytest.mark.parametrize(
    "csv",
    [
        'day,shop,sales\n2026-03-01,Mill,"1,200.50"\n2026-03-13,Mill,800\n2026-03-13,Quay,99.50\n',
        "Sales in March\n\nDay;Shop;Sales\n"
        "01.03.2026;Mill;1.200,50\n;;\n13.03.2026;MILL;800\n13.03.2026;Quay;99,50\n",
        "DAY\tSHOP\tSALES\r\n3/1/2026\tMill\t$1,200.50\r\n3/13/2026\tMill\t$800\r\n3/13/2026\tQuay\t$99.50\r\n",
        "date,shop,sales\n46082,Mill,1200.5\n46094,Mill,800\n46094,Quay,99.5\nSource: the tills\n",
        "day,shop,sales\n1 Mar 2026,Mill,1200.5\n13 Mar 2026,Mill,800\n13 Mar 2026,Quay,99.5\nTotal,,2100\n",
    ],
)
def test_a_table_however_it_was_saved(check, csv):
    right = "Sales totalled 2,100. On 13 March, sales were 899.50. On 1 March, Mill made 1,200.50."
    assert check(right, csv).status == "verified"
    assert check(right.replace("899.50", "880"), csv).status == "failed"


@pytest.mark.parametrize("rows", [ROWS, [dict(zip(ROWS[0], row, strict=True)) for row in ROWS[1:]]])
def test_the_table_as_a_fact(rows):
    drafts = ("Total revenue was 42,000.", "Total revenue was 43,500.")
    assert [Gate("table").check(one, facts={"table": rows}).status for one in drafts] == [
        "verified",
        "failed",
    ]


@pytest.mark.parametrize("facts", [{}, {"table": "a,b"}, {"table": [1, 2]}, {"table": [{}]}])
def test_without_a_table_the_report_is_not_blamed(facts):
    result = Gate("table").check("Total revenue was 5.", facts=facts)
    assert (result.status, "table" in result.attempt.checks[0].error) == ("unverified", True)


def test_the_table_as_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    for row in [["Sales"], [], *ROWS]:
        book.active.append(row)
    book.save(path := tmp_path / "sales.xlsx")
    assert Gate(use("table", file=path)).check("North had revenue of 15,000 in Q2.").status == "verified"


@pytest.mark.parametrize(
    "cells",
    [
        ["$1,204.50", "($200.25)", "", "$0.75"],
        ["1 204,50 €", "-200,25 €", "-", "0,75 €"],
        ["USD 1204.5", "200.25-", "n/a", "0.75"],
        ["1.2045k", "200.25 CR", "pending", "0.75"],
    ],
)
def test_amounts_however_they_are_spelt(check, cells):
    csv = "shop;sales\n" + "".join(f"Shop{n};{cell}\n" for n, cell in enumerate(cells))
    assert check("Total sales were 1,005.00.", csv).status == "verified"


def test_rows_past_the_first_thousands_count(check):
    csv = "shop,sales\n" + "Mill,1\n" * 12_000 + 'Quay,"$1,000.50"\nYard,pending\n'
    assert check("Total sales were 13,000.50.", csv).status == "verified"


@pytest.mark.parametrize(
    ("csv", "cause"),
    [
        ("", "is empty"),
        ("name\nAda\n", "only one column"),
        ("day,sales\n01/02/2026,5\n03/04/2026,6\n", "date_order"),
        ("shop,sales\nMill,5\nQuay,6\nYard,7 or 8\n", "line 4"),
        ("shop,sales\nMill,5\nQuay,6\nYard,approx 7\n", "line 4"),
        ("shop,sales\nMill,$5\nQuay,€6\n", "mixes"),
    ],
)
def test_a_table_that_cannot_be_read_names_the_cause(check, csv, cause):
    with pytest.raises(PolicyError, match=cause):
        check("Sales were 5.", csv)


def test_a_changed_file_is_read_again(tmp_path):
    (path := tmp_path / "sales.csv").write_text(SALES)
    with Gate(use("table", file=path)) as gate:
        assert gate.check("Total revenue was 42,000.").status == "verified"
        path.write_text(SALES.replace("7000", "9000"))
        os.utime(path, (0, 0))
        assert gate.check("Total revenue was 42,000.").status == "failed"
        path.unlink()
        assert gate.check("Total revenue was 42,000.").status == "unverified"


def test_it_keeps_the_protocol():
    check_verifier(
        "table", facts={"table": ROWS}, good=["Total revenue was 42,000."], bad=["Total revenue was 4,200."]
    )


PIECES = (
    "North South Q1 Q2 Q3 revenue units profit 12,000 25% 2024 0 twice half from to by and , ( ) "
    ". : | \n ; the of than more grew fell highest total average per region quarter "
    "between each excluding since over peak 's - # in March 31"
)


@given(st.lists(st.sampled_from(PIECES.split(" ")), max_size=25))
def test_any_words_get_a_verdict(pieces):
    (checked,) = Gate("table").check(" ".join(pieces), facts={"table": ROWS}).attempt.checks
    assert checked.outcome != "error", checked.reason
