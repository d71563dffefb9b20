"""What holds for any number and any text."""

from decimal import Decimal

import cn2an
import pytest
from babel.numbers import format_currency, format_decimal
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from lastlook_verifiers.figures import mask_markup, parse_number, read_figures, read_tables
from lastlook_verifiers.reading import LANGUAGES, words

LOCALES = "en_US en_GB en_IN de_DE de_CH de_AT fr_FR fr_CH fr_CA es_ES es_MX pt_BR pt_PT zh_CN ja_JP"
PIECES = (
    "0 1 5 12 000 2026 . , ' - − – ( ) $ € ¥ % k m CR EUR USD 万 亿 元 円 点 角 一 二 十 百 零 兆 ５ ， "
    "million and one a half cents dollars hundred point mil y <b> </b> <td> <tr> <table> </table> <!-- | * "
    "** _ ` [ ] &euro; &nbsp; &#0; &x; &amp; \\ / : # @ + e T € İ ² ٣ \u2060 January No. --- 百分之"
)
locales = st.sampled_from(LOCALES.split())
amounts = st.decimals(min_value=-(10**10), max_value=10**10, places=2)
soup = st.lists(st.sampled_from([*PIECES.split(" "), " ", " ", " ", "\n"]), max_size=14).map("".join)


@settings(max_examples=300)
@given(amounts, locales, st.sampled_from(["EUR", "USD", "GBP", "CHF", "BRL", "INR"]))
def test_money_as_cldr_writes_it_is_read_without_a_locale(amount, locale, currency):
    assume((locale, currency) != ("de_CH", "EUR"))  # Babel groups these wrongly
    (figure,) = read_figures(f"… {format_currency(amount, currency, locale=locale)} …")
    assert (figure.value, currency in figure.currencies) == (amount, True)


@given(st.decimals(min_value=-(10**7), max_value=10**7, places=3), locales)
def test_a_cell_is_read_in_its_locale(number, locale):
    assert parse_number(format_decimal(number, locale=locale), locale=locale).value == number


@given(amounts.map(abs), amounts.map(abs), locales)
def test_a_respelt_figure_reads_back(old, new, locale):
    text = format_decimal(old, "#,##0.00", locale=locale) + " €"
    (figure,) = read_figures(text)
    start, end = figure.number_span
    assert [one.value for one in read_figures(text[:start] + figure.respell(new) + text[end:])] == [new]


@given(st.decimals(min_value=1, max_value=10**11, places=2))
def test_an_amount_in_bankers_numerals(amount):
    assert [figure.value for figure in read_figures(cn2an.an2cn(str(amount), "rmb"))] == [amount]


@given(st.integers(1, 10**13))
def test_an_amount_in_japanese_numerals(number):
    def section(value):
        digits = zip(f"{value:04}", ("千", "百", "十", ""), strict=True)
        spelt = (
            "〇一二三四五六七八九"[int(d)] * (d != "1" or not unit) + unit for d, unit in digits if d != "0"
        )
        return "".join(spelt)

    parts = (
        (number // 10**power % 10**4, unit) for power, unit in ((12, "兆"), (8, "億"), (4, "万"), (0, ""))
    )
    text = "".join(section(value) + unit for value, unit in parts if value)
    assert [figure.value for figure in read_figures(f"残高は{text}円です")] == [number]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_listed_word_is_one_that_text2num_reads(language):
    only_after_another = {"hundred", "thousand", "cents", "vingts"}
    listed = set(words("numbers", language).phrases("words")) - only_after_another
    assert [word for word in listed if not read_figures(f"{word} euros", locale=language)] == []


@settings(max_examples=1000)
@given(soup)
def test_any_text_gives_figures_in_order_and_apart(text):
    masked, done = mask_markup(text), 0
    assert len(masked) == len(text)
    for figure in read_figures(masked):
        (start, end), (first, last) = figure.span, figure.number_span
        assert done <= start <= first < last <= end <= len(text)
        assert figure.value == (figure.readings[0] if len(figure.readings) == 1 else None)
        assert figure.step > 0
        assert bool(figure.currencies) == (figure.kind == "money")
        done = end
    cell = parse_number(text)
    assert cell is None or cell.text.strip()
    for table in read_tables(text):
        assert all(0 <= one.span[0] <= one.span[1] <= len(text) for row in table.rows for one in row)


def test_a_long_amount_is_not_rounded():
    assert read_figures(f"-${'9' * 50}.5 million")[0].value == Decimal(f"-{'9' * 50}500000")
