"""The service on SQLite: its rate on two cores against one, and a tenant's wait beside large drafts.

Needs Linux, two cores and wrk.
"""

import json
import os
import re
import statistics
import subprocess
import tempfile
import threading
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psutil

from tests.hosts.scenarios import FACTS, POLICY
from tests.service.running import KEYS, serve

EMAIL = "Dear customer,\n\nThank you for your payment of $40,000. Please pay the remaining $46,400 by Friday."
SMALL = {"text": EMAIL, "facts": FACTS}


@contextmanager
def service(cores):
    """With as many workers as it chooses by default on these cores."""
    allowed = os.sched_getaffinity(0)
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        Path(folder, "reminder.yaml").write_text(POLICY)
        os.sched_setaffinity(0, sorted(allowed)[:cores])
        try:
            server = stack.enter_context(serve(Path(folder), f"sqlite:///{folder}/store.db", workers=None))
        finally:
            os.sched_setaffinity(0, allowed)
        server.client().get("/healthz").raise_for_status()
        yield server


def rate(server, cores):
    """wrk shares the service's cores, so that the one core gets no help from the other."""
    (script := server.log.with_name("request.lua")).write_text(
        f'wrk.method = "POST"\nwrk.body = [[{json.dumps(SMALL)}]]\n'
        'wrk.headers["Content-Type"] = "application/json"\n'
        f'wrk.headers["Authorization"] = "Bearer {KEYS["acme"]}"\n'
        "function request()\n"  # to another person each time, so that each draft is read afresh
        '  local name = "M" .. string.char(math.random(97, 122), math.random(97, 122))\n'
        '  return wrk.format(nil, nil, nil, (wrk.body:gsub("customer", name)))\nend'
    )
    command = ["taskset", "-c", ",".join(map(str, sorted(os.sched_getaffinity(0))[:cores]))]
    command += ["wrk", "-t1", "-c64", "-d5", "--timeout", "60", "--script", script, f"{server.url}/v1/check"]
    report = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    if re.search("Non-2xx|Socket errors", report):
        raise RuntimeError(report)
    return float(re.search(r"Requests/sec: +(\S+)", report)[1])


def median_wait(server, seconds):
    waits, end = [], time.monotonic() + seconds
    with server.client("zenith") as api:
        while (start := time.monotonic()) < end:
            assert api.post("/v1/check", json=SMALL).json()["status"] != "failed"
            waits.append(time.monotonic() - start)
            time.sleep(0.02)
    return statistics.median(waits)


def beside_large_drafts(server, size):
    """The median wait while four drafts of this size are always under way, and the most MB used."""
    over, peak = threading.Event(), 0

    def send(number):
        text = f"{number}\n" + f"{EMAIL}\n" * (size // (len(EMAIL) + 1))
        with server.client() as api:
            while not over.is_set():
                api.post("/v1/check", json={**SMALL, "text": text}, timeout=None).raise_for_status()

    senders = [threading.Thread(target=send, args=[number]) for number in range(4)]
    for sender in senders:
        sender.start()
    wait = median_wait(server, 15)
    over.set()
    while any(sender.is_alive() for sender in senders):
        peak = max(peak, memory(server))
        time.sleep(0.5)
    return wait, peak


def memory(server):
    root, total = psutil.Process(server.process.pid), 0
    for process in [root, *root.children(recursive=True)]:
        with suppress(psutil.Error):
            total += process.memory_full_info().pss
    return total / 1e6


def main():
    rates = {}
    for cores in (1, 2):
        with service(cores) as server:
            rates[cores] = statistics.median([rate(server, cores) for _ in range(4)][1:])
    print(f"checks a second: {rates[1]:,.0f} on one core, {rates[2]:,.0f} on two; {rates[2] / rates[1]:.2f}")
    for size in (2_000_000, 290_000):  # the first is refused, and the second is about the most that is read
        with service(2) as server:
            alone, idle = [median_wait(server, 4) for _ in range(2)][1], memory(server)
            beside, peak = beside_large_drafts(server, size)
        print(f"median wait: {alone * 1e3:.1f} ms alone, {beside * 1e3:.1f} ms beside drafts of {size:,}")
        print(f"ratio {beside / alone:.2f}; memory of all its processes: {idle:,.0f} MB, then {peak:,.0f} MB")


if __name__ == "__main__":
    main()
