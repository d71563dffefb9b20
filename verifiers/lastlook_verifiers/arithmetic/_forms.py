"""The forms that a clause about money can have. They are in forms.toml."""

import tomllib
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from lastlook_verifiers.arithmetic._names import PERIODS
from lastlook_verifiers.arithmetic._words import DEBT, PAYMENT, ROLES, Kinds, kinds_of

LESSER = PERIODS | kinds_of("full partial more former each")
_MOODS = kinds_of("not if ask thanks will deadline done any we us outward loose risky waiver ending ignore")
_TELLING = ROLES | LESSER | _MOODS
_CHECKED = (ROLES | LESSER) - PAYMENT - DEBT - {"invoice"}
"""Beside an amount these need no form, since each is held against the quantity."""


class Form(NamedTuple):
    needs: list[Kinds]
    allows: Kinds
    amount: str | None
    when: str | None


@lru_cache(maxsize=4096)
def forms_of(kinds: Kinds, *, has_amount: bool) -> list[Form]:
    telling = kinds & _TELLING - _CHECKED if has_amount else kinds & _TELLING
    usable = (form for form in _forms() if (form.amount if has_amount else form.when) is not None)
    return [form for form in usable if telling <= form.allows and all(kinds & one for one in form.needs)]


@cache
def _forms() -> list[Form]:
    forms = []
    for row in tomllib.loads(Path(__file__).with_name("forms.toml").read_text(encoding="utf-8"))["forms"]:
        needs = [kinds_of(group) for group in row["needs"]]
        forms.append(Form(needs, kinds_of(row["allows"]).union(*needs), row.get("amount"), row.get("when")))
    return forms
