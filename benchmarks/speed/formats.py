"""`schema`, `compose`, `nginx` and `invoice` on drafts at their limits: CPU time and peak memory."""

import resource
import time
from concurrent.futures import ProcessPoolExecutor

from lastlook import Gate, use

ITEMS = {"items": {"anyOf": [{"type": "null"}, {"type": "string"}, {"type": "integer"}, {"required": ["a"]}]}}
HEADER = "| Item | Qty | Price | VAT | Amount |\n|---|---|---|---|---|\n"
XML_LINE = "<InvoiceLine><LineExtensionAmount>#</LineExtensionAmount></InvoiceLine>"
XML_END = "<LegalMonetaryTotal><PayableAmount>1</PayableAmount></LegalMonetaryTotal></Invoice>"
# The verifier, the size in characters, then the start, the part to repeat (# is its number) and the end.
DRAFTS = {
    "numbers": ("schema", 200_000, "[", "1,", "1]"),
    "faults": ("schema", 300_000, "[", "{},", "1]"),
    "brackets in prose": ("schema", 1_000_000, "", "a[1] [ {x ", ""),
    "code blocks": ("schema", 1_000_000, "[1, 2]\n", "```sh\nx\n```\n", ""),
    "services": ("compose", 100_000, "services:\n", "  s#: {image: redis, ports: ['#:6379']}\n", ""),
    "dependencies": ("compose", 100_000, "services:\n", "  s#: {image: x, depends_on: [s1, t#]}\n", ""),
    "port ranges": (
        "compose",
        100_000,
        "services:\n",
        "  s#: {image: x, ports: ['1-60000:1-60000/udp']}\n",
        "",
    ),
    "list items": ("compose", 100_000, "services:\n  a:\n    image: x\n    ports: [", "a,", "1]"),
    "overrides": (
        "compose",
        100_000,
        "",
        "```yaml\nservices:\n  s#: {image: x}\n```\n```yaml\na:\n  image: x\n```\n",
        "",
    ),
    "snippets": (
        "compose",
        100_000,
        "```yaml\nservices:\n  s: {image: x}\n```\n",
        "```yaml\na#:\n  image: x\n```\n",
        "",
    ),
    "aliases": (
        "compose",
        4_900,
        "x-a: &a [" + "a," * 900 + "a]\nservices:\n",
        "  s#: {image: x, ports: *a}\n",
        "",
    ),
    "locations": ("nginx", 500_000, "server {\n", "location /# { proxy_pass http://h#; }\n", "}"),
    "upstreams": (
        "nginx",
        500_000,
        "",
        "upstream u# { server a; }\nserver { listen #; location / { proxy_pass http://v#; } }\n",
        "",
    ),
    "includes": ("nginx", 500_000, "server {\n", "include f#.conf;\n", "}"),
    "rows": ("invoice", 200_000, HEADER, "| a# | 2 | 5.00 | 19% | 10.00 |\n", "| Total | | | | 1.00 |"),
    "wrong rows": ("invoice", 200_000, HEADER, "|a#|2|5|#%|9|\n", "| Total | | | | 1.00 |"),
    "tables": ("invoice", 200_000, "", HEADER + "| a | 2 | 5 | 0% | 10 |\n\nTotal: $10\n\nPay $1. ", "\n"),
    "JSON lines": ("invoice", 200_000, '{"items":[', '{"qty":#,"price":5},', '{"price":1}],"total":1}'),
    "XML lines": ("invoice", 740_000, "<Invoice>", XML_LINE, XML_END),
    "XML elements": ("invoice", 800_000, "<Invoice>", "<a/>", XML_END),
}


def measure(name):
    verifier, size, start, part, end = DRAFTS[name]
    parts, room = [], size - len(start + end)
    while (room := room - len(piece := part.replace("#", str(len(parts) + 1)))) >= 0:
        parts.append(piece)
    with Gate(use(verifier, **({"schema": ITEMS} if verifier == "schema" else {}))) as gate:
        began = time.process_time()
        result = gate.check(start + "".join(parts) + end)
    seconds, megabytes = (
        time.process_time() - began,
        resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024,
    )
    return (
        f"| {verifier} | {name} | {result.status}: {result.reason[:50]} | {seconds:.1f} | {megabytes:.0f} |"
    )


def main():
    print("| Verifier | Draft | Result | Seconds | MB |\n|---|---|---|---|---|")
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        for row in pool.map(measure, DRAFTS):
            print(row, flush=True)
