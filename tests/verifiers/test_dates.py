from datetime import date, datetime

import pytest
from babel.dates import format_date
from hypothesis import given, settings
from hypothesis import strategies as st

from lastlook_verifiers.reading.dates import date_order, parse_date, read_dates

DAY = date(2027, 1, 15)
SPELLINGS = """2027-01-15|2027/1/15|2027.01.15|15.01.2027|15. 1. 2027|15/01/27|1/15/2027|15-01-2027|15-Jan-27
15JAN2027|2027-Jan-15|15 January 2027|15th of January, 2027|Jan. 15th, 2027|January 15 2027|15. Jänner 2027
fifteenth of January 2027|15 janv. 2027|15 de enero del 2027|15 de janeiro de 2027|2027年1月15日|R9.1.15
２０２７年１月１５日|二〇二七年一月十五日|令和9年1月15日|2027 年 1 月 15 号|15\u00a0January\u00a02027"""


@pytest.mark.parametrize("spelt", SPELLINGS.replace("\n", "|").split("|"))
def test_spellings(spelt):
    (written,) = read_dates(f"Due {spelt}. Thanks")
    assert (written.text, written.readings, written.doubtful) == (spelt, ((2027, 1, 15),), False)
    assert parse_date(f" {spelt} ") == DAY


@pytest.mark.parametrize(
    ("text", "weekday"),
    [
        ("by Friday, Jan 15th", 4),
        ("by Monday the 15th of January", 0),
        ("15 January 2027 (Tue)", 1),
        ("15 January 2027, a Friday.", 4),
        ("bis Freitag, den 15.01.2027", 4),
        ("mardi 15 janvier", 1),
        ("miércoles, 15 de enero", 2),
        ("sexta-feira, dia 15 de janeiro", 4),
        ("1月15日（金）まで", 4),
        ("1月15日木曜日までに", 3),
        ("2027年1月15日（星期日）前", 6),
        ("1月15日周五前", 4),
        ("So 15 January it is", None),
        ("from 15 January, Monday to Friday", None),
    ],
)
def test_weekdays(text, weekday):
    (written,) = read_dates(text)
    assert written.fits(DAY)
    assert written.weekday == weekday


@pytest.mark.parametrize(
    "text",
    ["INV-2026-04-12", "3 out of 4", "2 may be late", "10.0.0.12", "€12.10.", "2027-01-15-003", "May 20%"],
)
def test_not_dates(text):
    assert read_dates(text) == []


def test_what_is_open_stays_open():
    two, no_year, none, maybe = read_dates("03/04/2027, 1er mai, 31 February 2027 and 24/7")
    assert two.readings == ((2027, 4, 3), (2027, 3, 4))
    assert no_year.readings == ((None, 5, 1),)
    assert none.readings == ()
    assert maybe.doubtful


def test_months_only_on_request():
    assert read_dates("in March 2027") == []
    assert [w.readings for w in read_dates("March 2027, 2027年3月", months=True)] == [((2027, 3, None),)] * 2


@pytest.mark.parametrize(
    "cell",
    [DAY, datetime(2027, 1, 15, 9), 20270115, "2027-01-15T09:30:00Z", "1/15/27 12:00 AM", "15 Jan 27"],
)
def test_cells(cell):
    assert parse_date(cell) == DAY


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ("03/04/2027", "can be 2027-04-03 or 2027-03-04"),
        ("15 January", "no year"),
        ("2027-02-30", "not a day of the calendar"),
        ("after 15 January 2027", "not a date"),
        ("", "not a date"),
    ],
)
def test_a_bad_cell_names_the_cause(cell, cause):
    with pytest.raises(ValueError, match=cause):
        parse_date(cell)


def test_a_column_shows_its_order():
    assert date_order(["03/04/2027", "15/04/2027", "2027-01-01", ""]) == "DMY"
    assert date_order(["03/04/2027", "04/15/2027"]) == "MDY"
    assert date_order(["03/04/2027"]) is None
    assert date_order(["15/04/2027", "04/15/2027"]) is None
    assert parse_date("03/04/2027", order="MDY") == date(2027, 3, 4)


@given(
    st.dates(date(1990, 1, 1), date(2060, 1, 1)),
    st.sampled_from(["en_US", "en_GB", "zh", "ja", "de", "fr", "es", "pt"]),
    st.sampled_from(["medium", "long", "full"]),
)
@settings(max_examples=300)
def test_reads_what_cldr_writes(day, locale, width):
    text = format_date(day, width, locale)
    assert parse_date(text) == day
    assert read_dates(text)[0].weekday == (day.weekday() if width == "full" else None)


@given(
    st.lists(st.sampled_from([*"0123/.- 年月日十元(", "2027", "May", "令和", "Fri", "ſept", "fırst"])).map(
        "".join
    )
)
def test_spans_hold_on_any_text(text):
    for written in read_dates(text, months=True):
        assert text[slice(*written.span)] == written.text
