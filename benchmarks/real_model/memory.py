"""Extraction and updating, on conversations in English and Chinese."""

import json
import re
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path

import yaml

from lastlook import Model
from lastlook.host import Policy
from lastlook_hooks.plugins._learner import Unreadable
from lastlook_hooks.plugins.memory import Memory
from lastlook_hooks.storage.store import Store

HERE = Path(__file__).parent


def trial(memory, user, case):
    for name, value in case.get("known", {}).items():
        memory.set(user, name, value)
    asked = [{"role": "assistant", "content": case["asked"]}] if "asked" in case else []
    for said in case["said"]:
        with suppress(Unreadable):
            memory.learn(user, [*asked, {"role": "user", "content": said}])
    fields = memory.fields(user)
    held = json.dumps(list(fields.values()), ensure_ascii=False)
    right = all(re.search(word, held, re.I) for word in case.get("holds", ()))
    right &= not any(word in held for word in case.get("gone", ()))
    right &= "holds" in case or not fields
    print(" ", "right" if right else "wrong", case["said"], fields, flush=True)
    if "holds" not in case:
        return "nothing to keep", right
    return "tending" if "known" in case else "update" if case["said"][1:] else "extraction", right


def main(model=None):
    model = model or Model(**Policy.read(HERE / "policy.yaml").models["critic"])
    languages = yaml.safe_load((HERE / "conversations.yaml").read_text(encoding="utf-8"))
    with tempfile.TemporaryDirectory() as folder, Store(f"sqlite:///{folder}/store.db") as store:
        memory = Memory(model)._serve(store)
        for language, cases in languages.items():
            kinds, users = defaultdict(list), [f"{language} {at}" for at in range(len(cases))]
            with ThreadPoolExecutor(4) as pool:
                for kind, right in pool.map(partial(trial, memory), users, cases):
                    kinds[kind].append(right)
            print(language, *(f"{kind} {sum(each)} of {len(each)}" for kind, each in kinds.items()), sep="; ")


if __name__ == "__main__":
    main()
