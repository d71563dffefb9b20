"""Loading a table of 50 MB, and running a report's worth of queries on it. Each runs in a fresh process."""

import json
import random
import resource
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from datetime import date, timedelta
from multiprocessing import get_context
from pathlib import Path

from lastlook import Gate, use
from lastlook.testing import ScriptedModel

SIZE = 49_900_000
QUERIES = 30
STYLES = {
    "plain": lambda day, shop, units, cents: f"{day},{shop},{units},{cents / 100:.2f}\n",
    "German": lambda day, shop, units, cents: (
        f"{day:%d.%m.%Y};{shop};{units};{cents // 100},{cents % 100:02} €\n"
    ),
    "accounts": lambda day, shop, units, cents: (
        f'{day},{shop},{units},"{"(" * (units < 9)}USD {cents / 100:,.2f}{")" * (units < 9)}"\n'
    ),
    "American": lambda day, shop, units, cents: f'{day:%m/%d/%Y},{shop},{units},"${cents / 100:,.2f}"\n',
}


def write(path, style):
    chance, days = random.Random(0), [date(2025, 1, 1) + timedelta(n) for n in range(700)]
    rows = [
        STYLES[style](chance.choice(days), f"Shop {chance.randrange(200)}", n % 90, chance.randrange(10**6))
        for n in range(50_000)
    ]
    header = "day,shop,units,revenue\n".replace(",", ";" if style == "German" else ",")
    block = "".join(rows).encode()
    data = header.encode() + block * (SIZE // len(block) + 1)
    path.write_bytes(data[: data.rindex(b"\n", 0, SIZE) + 1])


def _measure(path):
    sql = "SELECT count(*) * 0 + 7 FROM data WHERE shop = 'Shop {}' AND revenue > 5"
    blanks = [
        {"blank": n + 1, "role": "value", "relation": "exact", "sql": [sql.format(n)]} for n in range(QUERIES)
    ]
    critic = ScriptedModel(json.dumps({"blanks": blanks, "sentences": [{"sentence": 1, "claims": []}]}))
    start, cpu = time.perf_counter(), time.process_time()
    with Gate(use("table", file=path), critic=critic) as gate:
        loaded, cpu = time.perf_counter(), time.process_time() - cpu
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
        status = gate.check("It went " + "7 then " * QUERIES).status
    return f"{loaded - start:.1f} ({cpu:.1f}) | {peak} | {time.perf_counter() - loaded:.1f} ({status})"


def main():
    print(f"| File | Seconds to load (CPU) | MB | Seconds for {QUERIES} queries |\n|---|---|---|---|")
    for style in STYLES:
        with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(1, get_context("spawn")) as pool:
            write(path := Path(folder, "sales.csv"), style)
            print(f"| {style} | {pool.submit(_measure, path).result()} |", flush=True)
