"""Extraction and updating, on conversations in English and Chinese."""

import json
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import yaml

from lastlook import Model
from lastlook._policy import read_policy
from lastlook_hooks.plugins._learner import Unreadable
from lastlook_hooks.plugins.memory import Memory
from lastlook_hooks.storage.store import Store

HERE = Path(__file__).parent


def trial(memory, case):
    user = case["said"][0]
    for said in case["said"]:
        with suppress(Unreadable):
            memory.learn(user, said)
    fields = memory.fields(user)
    held = json.dumps(list(fields.values()), ensure_ascii=False).casefold()
    right = all(word.casefold() in held for word in case.get("holds", ()))
    right &= not any(word.casefold() in held for word in case.get("gone", ()))
    right &= "holds" in case or not fields
    print(" ", "right" if right else "wrong", case["said"], fields, flush=True)
    return "nothing to keep" if "holds" not in case else "update" if case["said"][1:] else "extraction", right


def main():
    model = Model(**read_policy(HERE / "policy.yaml").models["critic"])
    with tempfile.TemporaryDirectory() as folder, Store(f"sqlite:///{folder}/store.db") as store:
        memory = Memory(model)._serve(store)
        for language, cases in yaml.safe_load(
            (HERE / "conversations.yaml").read_text(encoding="utf-8")
        ).items():
            kinds = defaultdict(list)
            with ThreadPoolExecutor(4) as pool:
                for kind, right in pool.map(lambda case: trial(memory, case), cases):
                    kinds[kind].append(right)
            print(
                f"{language}:",
                "; ".join(f"{kind} {sum(each)} of {len(each)}" for kind, each in kinds.items()),
            )


if __name__ == "__main__":
    main()
