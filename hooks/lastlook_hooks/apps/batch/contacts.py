"""Where and in which language to write to a customer."""

import re
import unicodedata
from collections import defaultdict
from email.utils import getaddresses
from functools import cache

from babel import Locale, UnknownLocaleError

from lastlook_hooks.apps.batch.columns import Table
from lastlook_verifiers.figures import LANGUAGES, Row

_MAILBOX = re.compile(
    r"(?!.*=\?)[\w!#$%&'*+/=?^`{|}~-]+(?:\.[\w+'-]+)*@[a-z0-9-]+(?:\.[a-z0-9-]+)+", re.A | re.I
)
_DATEV_LANGUAGES = {"1": "de", "4": "fr", "5": "en", "10": "es", "19": "it"}


class Contacts:
    """The rows of a second file, by a customer's id or name."""

    def __init__(self, table: Table) -> None:
        table.need("customer", "customer_id", advice="Head it 'Customer' or 'Customer ID'")
        table.need("email", advice="Head it 'Email'")
        self.table = table
        self._by_id: dict[str, list[Row]] = defaultdict(list)
        self._by_name: dict[str, list[Row]] = defaultdict(list)
        for row in table.sheet.rows:
            self._by_id[fold(table.text(row, "customer_id"))].append(row)
            for name in set(map(fold, self.names(row))):
                self._by_name[name].append(row)

    def names(self, row: Row) -> list[str]:
        """A list may have a company's name, a person's and the one that the ledger shows."""
        return [self.table.text(row, "customer"), *(row[one] for one in self.table.headed("customer"))]

    def find(self, name: str, own_id: str = "") -> list[Row]:
        if own_id and fold(own_id) in self._by_id:
            return self._by_id[fold(own_id)]
        named = self._by_name.get(fold(name), []) if name else []
        # A namesake with another id is another customer.
        return [row for row in named if not (own_id and self.table.text(row, "customer_id"))]

    def addresses(self, name: str) -> set[str]:
        return {self.table.text(row, "email").lower() for row in self.find(name)} - {""}


def fold(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()


def mailboxes(cell: str) -> list[str]:
    """The addresses in a cell; none, if any part of it is not one."""
    if len(cell) > 2_000 or not cell.isprintable():
        return []
    addresses = [address for _, address in getaddresses([cell.replace(";", ",").strip(", ")])]
    return addresses if all(map(_MAILBOX.fullmatch, addresses)) else []


@cache
def language_of(name: str) -> str:
    """The tag for "de", "de_CH", "German" or "Deutsch". Raises ValueError."""
    code = _DATEV_LANGUAGES.get(name) or _language_names().get(fold(name), name)
    try:
        locale = Locale.parse(code.replace("-", "_"))
    except (ValueError, UnknownLocaleError):
        raise ValueError(f"'{name[:40]}' is no language; write a code such as de or en-US") from None
    return "-".join(filter(None, [locale.language, locale.territory]))


@cache
def _language_names() -> dict[str, str]:
    names = {fold(name): code for own in LANGUAGES for code, name in Locale(own).languages.items()}
    return names | {code: code for code in names.values()}
