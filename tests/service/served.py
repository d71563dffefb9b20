"""Verifiers for the policies that the tests serve."""

from lastlook import Verdict


def halves():
    def verify(draft):
        cut = draft.text.find(". ") + 1
        return Verdict.unsure("this may be so", span=(cut + 1, len(draft.text)), proved=[(0, cut)])

    return verify
