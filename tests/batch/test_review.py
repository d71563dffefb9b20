"""From a workbook to a released reminder, in a real Chromium."""

import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.batch.samples import ANA, BO, HEADER, LINE, RIGHT, letters, workbook

expect.set_options(timeout=60_000)
OTHERS = "Cy,cy@c.example,C-301,2027-01-20,70,,EUR\nDi,,D-401,2027-01-20,20,,EUR\n"


@contextmanager
def review_page():
    """Runs `lastlook batch --review`, with no other argument."""
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("Chromium is not installed")
    program = [sys.executable, "-c", "from lastlook_hooks.hosts.cli import main; exit(main())"]
    with subprocess.Popen(
        [*program, "batch", "--review", "--json"],
        env={**os.environ, "BROWSER": "true"},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as command:
        try:
            url = next(found[0] for line in command.stderr if (found := re.search(r"http://\S+", line)))
            with (
                sync_playwright() as playwright,
                playwright.chromium.launch(executable_path=chromium) as browser,
            ):
                yield browser.new_page(), url
        finally:
            command.terminate()
        assert len(json.loads(command.communicate(timeout=60)[0])["customers"]) == 4


def test_from_a_workbook_to_a_released_reminder(batch, serve):
    model = serve(RIGHT.replace("pay €460", "pay €860"))
    ledger = workbook(HEADER + ANA + BO + OTHERS)
    assert {row["status"] for row in batch(ledger, template=False)[1].values()} == {"held"}
    calls = len(model.requests)

    with review_page() as (page, url):

        def decide(customer, button, text=None):
            page.goto(url)
            page.get_by_role("link", name=customer, exact=True).click()
            if text:
                page.get_by_label("Text", exact=True).fill(text)
            page.get_by_role("button", name=button, exact=True).click()

        # Right for Ana, so wrong for Bo.
        decide("Bo", "Approve", RIGHT)
        expect(page.get_by_role("button", name="Override and approve")).to_be_visible()
        assert letters() == []
        page.get_by_label("Text", exact=True).fill("Subject: As agreed\n\nPlease pay €90.00 for B-201.")
        page.get_by_label("Note").fill("Discount agreed by phone")
        page.get_by_role("button", name="Approve", exact=True).click()
        page.get_by_role("button", name="Override and approve").click()
        expect(page.get_by_role("status")).to_contain_text("override")

        decide("Ana", "Approve", RIGHT)
        expect(page.get_by_role("status")).to_contain_text(re.compile("approved", re.I))
        decide("Cy", "Reject")
        expect(page.get_by_role("status")).to_contain_text(re.compile("rejected", re.I))
        decide("Di", "Approve", "Please pay €20.00 for D-401.")
        page.get_by_role("button", name="Override and approve").click()
        expect(page.locator("body")).to_contain_text("correct the ledger first")

    code, report = batch(ledger, template=False)
    assert (code, [row["status"] for row in report.values()]) == (1, ["ready", "ready", "rejected", "held"])
    assert [report[name]["decision"]["override"] for name in ("Ana", "Bo")] == [False, True]
    assert report["Bo"]["decision"]["note"] == "Discount agreed by phone"
    ana, bo = letters()
    assert (ana["To"], bo["To"], bo["Subject"]) == ("ana@a.example", "bo@b.example", "As agreed")
    assert f"{LINE}\n\nPlease pay €460.00." in ana.get_content().replace("\r", "")
    assert len(model.requests) == calls
