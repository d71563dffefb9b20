"""Markup is blanked in place, and tables are read with their places."""

import pytest

from lastlook_verifiers.figures import mask_markup, read_figures, read_tables


@pytest.mark.parametrize(
    ("text", "seen"),
    [
        ('<p style="width:600px" title="a > b">Pay <b>now</b></p>', "Pay now"),
        ("<style>p { margin: 10px }</style><script>x = 1 < 2</script>Due<!-- $5 -->", "Due"),
        ("## Total\n**Due**: _now_, `soon`, ***today***", "Total Due : now , soon , today"),
        ("[the invoice](https://example.com/5) is due", "the invoice is due"),
        ("f&auml;llig &amp; offen", "fällig & offen"),
        ("3 * 4 * 5 and 2*3*4 and unit_price_net", "3 * 4 * 5 and 2*3*4 and unit_price_net"),
        ("a < 5 and b > 3, <name>, AT&T", "a < 5 and b > 3, <name>, AT&T"),
        ("&lt;b&gt;", "< b>"),
    ],
)
def test_what_is_left(text, seen):
    masked = mask_markup(text)
    assert (len(masked), " ".join(masked.split())) == (len(text), seen)


def test_a_block_ends_a_line():
    assert [line.strip() for line in mask_markup("a<br>b</p><p>c").split("\n") if line.strip()] == list("abc")


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("<td>&pound;12,000</td><td>3</td><td>400</td>", [("£12,000", 12000), ("3", 3), ("400", 400)]),
        ("4&nbsp;640&nbsp;&euro;", [("4\xa0640\xa0€", 4640)]),
        ('<span class="c">$</span><b>46</b>,400', [("$46,400", 46400)]),
        ("-<b>$200</b>", [("-$200", -200)]),
        ("&minus;200 <b>EUR</b>", [("−200 EUR", -200)]),
        ("**4.64**万元", [("4.64万元", 46400)]),
        ("$46<sup>1</sup>", [("$46", 46)]),
        (r"\$5", [("$5", 5)]),
    ],
)
def test_figures_are_read_through_markup(text, values):
    assert [(figure.text, figure.value) for figure in read_figures(mask_markup(text))] == values


def test_a_number_that_markup_cuts_is_not_respelt():
    (figure,) = read_figures(mask_markup("$<b>46</b>,400"))
    assert figure.respell(figure.value + 1) is None


def grid(text):
    return [[[cell.text for cell in row] for row in table.rows] for table in read_tables(text)]


@pytest.mark.parametrize(
    ("text", "tables"),
    [
        ("| a | b |\r\n|:-|-:|\r\n| **x** | 1 |\r\n", [[["a", "b"], ["x", "1"]]]),
        ("a | b\n--|--\nx | 1\n\nText | with a bar", [[["a", "b"], ["x", "1"]]]),
        ("| # | a \\| b |\n|-|-|\n| | 1 |", [[["#", "a | b"], ["", "1"]]]),
        ("| a | b |\n|-|-|\n| - | - |\n| x | 1 |", [[["a", "b"], ["-", "-"], ["x", "1"]]]),
        ("| a | 1 |\n| b | 2 |", [[["a", "1"], ["b", "2"]]]),
        ("a | b\nc | d", []),
        ("<TABLE><tr><th>a<th>b<tr><td>x&amp;y<td><b>1</b></TABLE>", [[["a", "b"], ["x&y", "1"]]]),
        ('<table><tr><td colspan="2">Total</td><td>5</td></tr></table>', [[["Total", "", "5"]]]),
        ("<table><tr><td rowspan=2>a<td>1<tr><td>2</table>", [[["a", "1"], ["", "2"]]]),
        ("<table><tr><td>out<table><tr><td>in</table></td></tr></table>", [[["out"]], [["in"]]]),
        ("<!-- <table><tr><td>1</table> -->", []),
    ],
)
def test_tables(text, tables):
    assert grid(text) == tables


def test_a_cell_knows_its_place_and_whether_it_is_a_header():
    text = "Dear Ann,\n\n| Item | Due |\n|---|---|\n| Desk |  **$5** |\n"
    ((head, row),) = (table.rows for table in read_tables(text))
    assert (text[slice(*row[1].span)], head[1].header, row[1].header) == ("$5", True, False)
