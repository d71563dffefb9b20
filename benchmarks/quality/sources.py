"""The `sources` verifier on RAGTruth, in the copy that Vectara's FaithJudge publishes as `eval_data`."""

import json
import re
from collections import Counter

from lastlook import Draft
from lastlook_verifiers.sources import sources
from tests.data import public, read_lines

OUTCOMES = ("passed", "failed", "unsure")


def answers(task, held_out=True):
    """The verifier was tuned on the sources with an even number. The odd ones are held out."""
    for row in read_lines(public("faithjudge") / f"ragtruth_{task}.jsonl"):
        if int(row["source_id"]) % 2 != held_out:
            continue
        source, question = row["source"], ""
        if task == "qa":
            question, passages = source["question"], re.split(r"passage \d:", source["passages"])[1:]
        else:
            passages = [source if task == "summary" else json.dumps(source, ensure_ascii=False)]
        for answer in row["responses"]:
            yield Draft(answer["response"], task=question, facts={"sources": passages}), not answer["labels"]


def main():
    verify = sources()
    print(f"| Answers | Count | {' | '.join(OUTCOMES)} |\n|---|---|---|---|---|")
    for task in ("qa", "summary", "data2txt"):
        counts = Counter((right, verify(draft).outcome) for draft, right in answers(task))
        for right in (True, False):
            row = [counts[right, outcome] for outcome in OUTCOMES]
            print(f"| {task}, {'right' if right else 'wrong'} | {sum(row)} | {' | '.join(map(str, row))} |")
