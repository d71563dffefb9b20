"""Each reader on a usual draft and on ten times that, in a process that may use 1 GB; and on awkward text."""

import tempfile
from functools import partial

from lastlook import Draft
from tests.verifiers.readers import AWKWARD, DRAFTS, FACTS, gate, seconds, under_the_cap


def _worst(look):
    growth = {}
    for piece in AWKWARD:
        small, large = (seconds(lambda size=size, piece=piece: look(piece * size)) for size in (1000, 10_000))
        growth[piece] = large / max(small, 0.002)
    piece = max(growth, key=growth.get)
    return f"{growth[piece]:.1f} ({piece!r})"


def main():
    print("| Reader | At ten times the size | Time grows by | On awkward text, at worst |\n|---|---|---|---|")
    for name in DRAFTS:
        (_, small), (status, large) = under_the_cap(name)
        with tempfile.TemporaryDirectory() as folder, gate(name, folder) as checker:
            worst = _worst(partial(checker.check, facts=FACTS))
        print(f"| {name} | {status} | {large / small:.1f} | {worst} |", flush=True)
    print(f"| fences | | | {_worst(lambda text: Draft(text).blocks())} |")
