import csv
import io
from datetime import date
from decimal import Decimal

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lastlook import BadInput
from lastlook_verifiers.reading.sheets import Sheet, read_sheet, sheet_text

CLEAN = "name,due,total\nAna,2027-01-15,1250.50\nBo,2027-02-03,-3\n"


def values(sheet, column="total"):
    return [amount and amount.value for amount in (sheet.amount(row, column) for row in sheet.rows)]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " | "),
        CLEAN.replace("\n", ",,\n"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "Open items, January\n\n" + CLEAN,
        "Open items,,\nPrinted:,2027-03-01,\n,,\n" + CLEAN,
        "Printed,2027-03-01\n" + CLEAN,
        "# source: ledger, page 1, draft\n" + CLEAN,
        "Acme, Inc.\nOpen items, 2027\nname;due;total\n\nAna;15.01.2027;1.250,50\n;;\nBo;03.02.2027;3,00-\n",
        'name,due,total\nAna,1/15/27,"$1,250.50"\nname,due,total\nBo,2/3/27,(3.00)\n',
        'name, due, total\nAna, "Jan 15, 2027", 1 250.50 DR\nBo, 3 Feb 2027, 3.00 CR\n',
        ";name;due;total\n;Ana;15/01/2027 00:00;1'250.50\n;Bo;03/02/2027 00:00;−3\n",
        'name,due,total\n"Ana" ,2027-01-15,"1250,50 €"\nBo,2027-02-03,"-3,- €"\n',
    ],
)
def test_a_file_as_it_is_really_saved(text):
    sheet = Sheet(text)
    assert sheet.columns == ("name", "due", "total")
    assert [row["name"] for row in sheet.rows] == ["Ana", "Bo"]
    assert [sheet.date(row, "due") for row in sheet.rows] == [date(2027, 1, 15), date(2027, 2, 3)]
    assert values(sheet) == [Decimal("1250.50"), -3]


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("region,2025,2026\nNorth,1,2\n", ("region", "2025", "2026")),
        ("Sales\nregion,2025,2026\nNorth,1,2\n", ("region", "2025", "2026")),
        (",value\nNorth,1\nSouth,2\n", ("column 1", "value")),
        ("Sales,\ndate,value\n2027-01-01,2\n", ("date", "value")),
        ("Company,Acme\n\ndate,value\n2027-01-01,2\n", ("date", "value")),
        ("#,name\n1,Ana\n", ("#", "name")),
        ("a,a,b\n1,2,3\n", ("a", "a (2)", "b")),
        ("name,city\nAna,Rome\nBo,Oslo\n", ("name", "city")),
        ("name,mail\nAna,a@a.example;b@a.example\nBo,c@a.example;d@a.example\n", ("name", "mail")),
        ("name, first;total\nAna, B;1,5\n", ("name, first", "total")),
        ("total\n1\n2\n", ("total",)),
    ],
)
def test_the_header_is_found(text, columns):
    assert Sheet(text).columns == columns


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("n;total\na;1.250\nb;3,5\n", {}, ["1250", "3.5"]),
        ("n;total\na;1.250\nb;3.5\n", {}, ["1.25", "3.5"]),
        ("n;total;paid\na;1.250;3,50\n", {}, ["1250"]),
        ("n;total\na;1.250\n", {"decimal": ","}, ["1250"]),
        ('n,total\na,"1,250"\nb,1.250\n', {}, ["1250", "1.25"]),
        ('n,total\na,"12,34,567.50"\nb,1.5E+3\nc,12%\n', {}, ["1234567.5", "1500", "12"]),
    ],
)
def test_the_decimal_mark_is_decided_by_column(text, options, expected):
    assert values(Sheet(text, **options)) == list(map(Decimal, expected))


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("b;1.250", "line 3, column 'total': '1.250' can be 1.250 or 1250"),
        ("b;ask Bo", "is not a number"),
        ("b;INV-204", "is not a number"),
        ("b;-5 CR", "is not a number"),
        ("b;1.2.3", "is not a number"),
        ("b;5;6", "more cells than the header"),
        ('b;"5', "quotation mark"),
    ],
)
def test_a_bad_cell_names_its_cause_and_spoils_no_other(row, cause):
    sheet = Sheet(f"n;total\na;1\n{row}\nc;n/a\nd;4\n")
    first, bad, blank, last = sheet.rows
    with pytest.raises(BadInput, match=cause):
        sheet.amount(bad, "total")
    assert [sheet.amount(row, "total") for row in (first, blank, last)] == [(1, "", ""), None, (4, "", "")]


def test_a_date_that_can_be_read_in_two_ways():
    text = "n,due\na,03/04/2027\n"
    with pytest.raises(BadInput, match="date_order"):
        (sheet := Sheet(text)).date(sheet.rows[0], "due")
    for sheet in Sheet(text, date_order="MDY"), Sheet("issued,due\n02/20/2027,03/04/2027\n"):
        assert sheet.date(sheet.rows[0], "due") == date(2027, 3, 4)


@pytest.mark.parametrize(
    ("data", "encoding", "cause"),
    [
        (b"", "utf-8", "is empty"),
        (b"a,b\n", "utf-8", "no rows"),
        ("n,total\nMüller,1\n".encode("cp1252"), "utf-8", "set `encoding`"),
        ("Клиент,Сумма\nООО Ромашка,1\nИван Петров,2\n".encode("cp1251"), None, "may be in Windows-1251"),
        ("Klient,Kwota\nŁukasz Żak,1\nSpółka Świt,2\n".encode("cp1250"), None, "may be in Windows-1250"),
        (bytes(range(256)), None, "set `encoding`"),
        (b"a,b\n1,2\n", "klingon", "klingon"),
        (b"PK\3\4", "utf-8", "not a workbook that can be read"),
    ],
)
def test_a_file_that_cannot_be_read(tmp_path, data, encoding, cause):
    (tmp_path / "t.csv").write_bytes(data)
    with pytest.raises(BadInput, match=cause):
        read_sheet(tmp_path / "t.csv", encoding=encoding)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_the_usual_encodings_need_no_setting(tmp_path, encoding):
    (tmp_path / "t.csv").write_bytes("Kunde;Betrag\nWeiß & Söhne;1.200,50 €\nJosé;5,00 €\n".encode(encoding))
    assert [row["Kunde"] for row in read_sheet(tmp_path / "t.csv").rows] == ["Weiß & Söhne", "José"]


@pytest.mark.parametrize("last", ["Shop", "Café", "Żak", "店"])
@pytest.mark.parametrize("rows", [1, 100, 10_000])
def test_utf8_is_never_taken_for_anything_else(tmp_path, rows, last):
    lines = "".join(f"Shop{n},{n + 7}\n" for n in range(rows))
    (tmp_path / "t.csv").write_bytes(f"shop,revenue\n{lines}{last},1\n".encode())
    assert read_sheet(tmp_path / "t.csv").rows[-1]["shop"] == last


def test_a_chinese_or_japanese_export_needs_no_setting(tmp_path):
    (tmp_path / "t.csv").write_bytes("得意先,金額\n株式会社さくら食品,1200\n".encode("cp932"))
    assert read_sheet(tmp_path / "t.csv").columns == ("得意先", "金額")
    (tmp_path / "t.csv").write_bytes("客户,金额\n上海贸易有限公司,1200\n张三,5\n".encode("gb18030"))
    assert read_sheet(tmp_path / "t.csv").columns == ("客户", "金额")


@given(st.text(st.characters(categories=["L", "S"], max_codepoint=0x9FFF), min_size=1, max_size=12))
def test_valid_utf_8_is_never_read_as_anything_else(tmp_path_factory, name):
    (path := tmp_path_factory.getbasetemp() / "t.csv").write_text(f"n,total\n{name},1\n", encoding="utf-8")
    assert name in sheet_text(path, None, None, None)


def test_an_encoding_and_a_column_by_a_loose_name(tmp_path):
    (tmp_path / "t.csv").write_bytes("Fällig am;n\n1.2.2027;1\n".encode("cp850"))
    assert read_sheet(tmp_path / "t.csv", encoding="cp850").column("FÄLLIG_AM") == "Fällig am"


@given(
    st.lists(st.tuples(st.text('ab ,;"|\n', max_size=6), st.decimals(-9999, 9999, places=2)), min_size=1),
    st.sampled_from([(",", "."), (";", ","), ("\t", ","), (";", ".")]),
)
def test_what_a_csv_writer_saves_is_read_back(rows, marks):
    separator, decimal = marks
    file = io.StringIO()
    body = [(f"x{name}x", str(total).replace(".", decimal)) for name, total in rows]
    csv.writer(file, delimiter=separator).writerows([("name", "total"), *body])
    assert values(Sheet(file.getvalue())) == [total for _, total in rows]


@given(st.text('a1,;."\n\r\t#:- ', max_size=40))
def test_any_text_is_a_sheet_or_bad_input(text):
    try:
        sheet = Sheet(text)
    except BadInput as error:
        assert "the table" in str(error)
    else:
        assert all(set(row.cells) <= set(sheet.columns) for row in sheet.rows)


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


ITEMS = [["name", "due", "total"], ["Ana", date(2027, 1, 15), 0.1 + 0.2], ["Bo", date(2027, 2, 3), 7.125]]


@pytest.mark.parametrize("decimal", [None, ","])
def test_a_workbook_gives_its_values(tmp_path, decimal):
    path = workbook(tmp_path / "t.xlsx", Notes=[["Read me"], ["first"]], Items=[["Open items"], [], *ITEMS])
    sheet = read_sheet(path, decimal=decimal)
    assert (sheet.titles, [row.line for row in sheet.rows]) == (("Open items",), [4, 5])
    assert [sheet.date(row, "due") for row in sheet.rows] == [date(2027, 1, 15), date(2027, 2, 3)]
    assert values(sheet) == [Decimal("0.3"), Decimal("7.125")]


def test_one_of_several_sheets_must_be_named(tmp_path):
    path = workbook(tmp_path / "t.xlsx", January=ITEMS, February=ITEMS[:2])
    with pytest.raises(BadInput, match="set `sheet` to one of January, February"):
        read_sheet(path)
    with pytest.raises(BadInput, match="no sheet March"):
        read_sheet(path, sheet="March")
    assert len(read_sheet(path, sheet="february").rows) == 1
