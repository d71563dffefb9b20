"""Compare a coding agent's account of its work with the record of that work."""

from lastlook import Draft, Finding, Verdict, Verifier
from lastlook_verifiers.changes import _checks, _counts, _files
from lastlook_verifiers.changes._account import statements
from lastlook_verifiers.changes._record import Record

__all__ = ["changes"]
_MAX_TEXT = 200_000


def changes() -> Verifier:
    """Fail what a coding agent says of its work, where the record shows that it is plainly false.

    The agent's hook and `lastlook check --base` supply the record, as the fact `work`.
    """

    def verify(draft: Draft) -> Verdict:
        if "work" not in draft.facts:
            return Verdict.skipped("there is no record of an agent's work")
        if len(draft.text) > _MAX_TEXT:
            return Verdict.skipped(f"the account has more than {_MAX_TEXT:,} characters")
        record = Record(**draft.facts["work"])
        said = list(statements(draft.text, not record.files and _files.asks_for_words(draft.task)))
        faults = list(_files.untrue(said, record, draft))
        for one in said:
            faults += (
                (one, *fault) for fault in (*_counts.untrue(one, record), *_checks.untrue(one, record))
            )
        findings = []
        for statement, code, truth in dict.fromkeys(faults):
            quote = " ".join(draft.text[slice(*statement.span)].split())
            message = f'The account says "{quote}", but {truth}. Put right the work or the words.'
            findings.append(Finding(message, code=code, span=statement.span))
        if findings:
            return Verdict.failed(*findings)
        return Verdict.skipped("nothing in the account is plainly false, which verifies nothing")

    return verify
