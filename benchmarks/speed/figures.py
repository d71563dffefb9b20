"""The reader on a 2 KB email, and how its time grows up to its limit, on usual and on awkward texts."""

import re
import time

from benchmarks.timing import medians
from lastlook_verifiers.reading import MAX_TEXT, Document
from lastlook_verifiers.reading.document import MAX_NUMBERS

EMAIL = (
    "Dear Ms Okafor,\n\nInvoice INV-2026-0412 of 3 November 2026 came to $86,400.00. We received $40,000.00 "
    "on 20 November, thank you. The balance of $46,400.00 is now 30 days overdue. Please pay it by "
    "15 January 2027, or call +1 555 010 4640.\n\n"
    + "If the payment is already on its way, please accept our thanks and disregard this letter. "
    * 20
)
REPEATED = [
    EMAIL,
    "| A-101 | **1.250,00 €** | 19 % |\n",
    '<table><tr><td style="x">&euro;4&nbsp;000</td>',
    "请于2027年1月15日前支付四万六千元。",
    "one hundred and ",
    *(
        "<a *[_$(",
        "1,",
        "1 ",
        "1",
        "1.",
        "$1 ",
        "1/2 ",
        "1 May ",
        "about 5 ",
        "-",
        "- ",
        ". ",
        "a",
        "a ",
        "a@",
    ),
    *(
        " ",
        "\n",
        "|",
        "|\n",
        "a  b  c\n",
        "*",
        "*a",
        "`",
        "[a](",
        "<",
        "<b>",
        "<p hidden>",
        "</p>",
        "一",
        "a. B",
    ),
]


def read(text):
    document = Document(text)
    for sentence in document.sentences:
        _ = sentence.negated, sentence.clauses, sentence.foreign
    return [document.hedge(figure) for figure in document.figures], document.links, document.hidden


def _seconds(piece, share):
    numbers = len(re.findall(r"\d+", piece * 2)) - len(re.findall(r"\d+", piece))
    text = piece * int(min(MAX_TEXT / len(piece), (MAX_NUMBERS - 1) / (numbers or 1e-9)) * share)
    start = time.process_time()
    read(text)
    return time.process_time() - start


def main():
    seconds = medians({"email": lambda: read(EMAIL)}, 200)["email"]
    print(f"An email of {len(EMAIL):,} characters, read whole: {seconds * 1000:.2f} ms\n")
    print("| Text | Seconds at the limit | Against a tenth of it |\n|---|---|---|")
    for piece in REPEATED:
        _, small, large = (_seconds(piece, share) for share in (0.001, 0.1, 1))
        print(f"| {piece[:24]!r} | {large:.2f} | {large / max(small, 1e-3):.1f} |", flush=True)
