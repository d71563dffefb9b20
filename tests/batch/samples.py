import csv
import io
import re
from datetime import datetime
from email import message_from_bytes, policy
from pathlib import Path

from openpyxl import Workbook

LEDGERS = Path(__file__).with_name("ledgers")
TODAY = "2027-02-01"
HEADER = "Customer,Email,Invoice,Due date,Total,Paid,Currency\n"
ANA = "Ana,ana@a.example,A-101,2027-01-15,860.00,400.00,EUR\n"
BO = "Bo,bo@b.example,B-201,2027-01-20,100.00,,EUR\n"
TEMPLATE = "Subject: Reminder for $customer\n\nHello,\n\n$invoices\n\nThe amount due is $amount.\n"
LINE = "- Invoice A-101, due 15 January 2027: €460.00"
RIGHT = f"Subject: Reminder from Müller\n\nHello,\n\n{LINE}\n\nPlease pay €460.00.\n.\nFrom us " + "= " * 60


def letters(folder="outbox"):
    paths = sorted(Path(folder).glob("*.eml"))
    return [message_from_bytes(path.read_bytes(), policy=policy.default) for path in paths]


def outcomes(report):
    return {name: (row["status"], row["amount"]) for name, row in report.items()}


def workbook(text, name="ledger.xlsx"):
    """A CSV text as a spreadsheet keeps it, with numbers and dates as such."""
    book = Workbook()
    for row in csv.reader(io.StringIO(text)):
        book.active.append([_typed(cell) for cell in row])
    book.save(name)
    return Path(name)


def _typed(cell):
    if re.fullmatch(r"-?\$?[\d,]+(\.\d+)?", cell):
        return float(re.sub("[$,]", "", cell))
    if re.fullmatch(r"\d{4}-\d\d-\d\d", cell):
        return datetime.fromisoformat(cell)
    return cell or None
