"""The review page in a real Chromium. With SCREENSHOTS=FOLDER, it also takes pictures, one for the manual."""

import json
import os
import shutil
import uuid
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.hosts.scenarios import FACTS, POLICY, RIGHT
from tests.service.running import KEYS, on_sqlite, serve

WRONG = "Please pay $86,400."
LETTER = (
    "Dear Ms Okafor,\n\nThank you for your payment of $40,000.\nPlease pay ${}.\n\nKind regards,\nAccounts"
)
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=chromium) as browser:
        yield browser


@pytest.fixture
def visit(browser):
    """Opens a page as a person with a browser of her own."""
    opened, asked = [], []

    def visit(server, path, name="Accounts", **settings):
        opened.append(page := browser.new_page(base_url=server.url, **settings))
        page.set_default_timeout(60_000)
        page.on("request", lambda request: asked.append(request.url))
        page.goto(path)
        log_in(page, name)
        return page

    yield visit
    for page in opened:
        page.close()
    assert all(url.startswith("http://127.0.0.1:") for url in asked)


def log_in(page, name="Accounts", key=KEYS["acme"]):
    page.get_by_label("Your name").fill(name)
    page.get_by_label("Key").fill(key)
    press(page, "Log in")


def press(page, button, text=None, note=None):
    for label, typed in (("Text", text), ("Note", note)):
        if typed is not None:
            page.get_by_label(label, exact=True).fill(typed)
    with page.expect_navigation():
        page.get_by_role("button", name=button, exact=True).click()


def held(api, text=WRONG, **more):
    return api.post("/v1/check", json={"policy": "reminder", "text": text, "facts": FACTS, **more}).json()[
        "id"
    ]


def decision(api, id):
    return api.get(f"/v1/runs/{id}").json()["decision"]


def look(page, name):
    """At both widths, nothing may stick out to the side."""
    for width in (390, 1280):
        page.set_viewport_size({"width": width, "height": 800})
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        if folder := os.environ.get("SCREENSHOTS"):
            page.screenshot(path=f"{folder}/{name}-{width}.png", full_page=True)


@on_sqlite
def test_a_held_run_is_read_corrected_and_approved(server, api, models, visit):
    models.script(*(LETTER.format(amount) for amount in ("86,400", "45,400")))
    facts = {"customer": "Okafor Freight", "invoice_number": "INV-2041", **FACTS}
    body = {"policy": "reminder", "question": "Remind the customer of the open invoice.", "facts": facts}
    id = api.post("/v1/reflect", json={**body, "rounds": 1}).json()["id"]
    page = visit(server, "/")
    look(page, "queue")
    page.get_by_role("link", name="Okafor Freight").click()
    expect(page.locator("mark.wrong")).to_contain_text("45,400")
    expect(page.locator("del, ins")).to_contain_text(["$86,400", "$45,400"])
    expect(page.locator("#facts")).to_contain_text("Invoice number")
    look(page, "review")
    page.get_by_role("link", name="line 4").click()
    expect(page.locator(":target")).to_have_text("Please pay $45,400.")

    page.get_by_label("Note").press_sequentially("Rang her\n")
    press(page, "Check again", LETTER.format("46,000"))
    expect(page.get_by_role("status")).to_contain_text("is failed. It is not approved yet")
    expect(page.get_by_label("Note")).to_have_value("Rang her")
    assert page.locator("main").inner_text().count("Kind regards") <= 2  # the text, and around one change
    press(page, "Approve", LETTER.format("46,400"))
    expect(page.get_by_role("status")).to_have_text("Okafor Freight: approved after an edit.")
    expect(page.locator(f"a[href$='{id}']")).to_have_count(0)
    made = decision(api, id)
    assert (made["by"], made["note"], made["override"]) == ("Accounts", "Rang her", False)
    assert made["text"] == LETTER.format("46,400")
    page.get_by_role("link", name="All runs").click()
    expect(page.locator("li", has_text="Okafor Freight")).to_contain_text(
        "approved after an edit by Accounts"
    )
    page.get_by_role("link", name="Report").click()
    expect(page.locator("tr", has_text="Approved after an edit")).not_to_contain_text("0")
    look(page, "report")


@on_sqlite
def test_an_override_is_confirmed_and_is_no_example_to_learn_from(server, api, visit):
    page = visit(server, f"/review/runs/{(id := held(api))}")
    press(page, "Approve", note="Agreed by phone")
    expect(page.get_by_role("alert")).to_contain_text("Not approved yet: this text did not pass")
    look(page, "override")
    press(page, "Override and approve", "Please pay $1.")  # not the text whose verdict she saw
    assert decision(api, id) is None
    press(page, "Override and approve")
    expect(page.get_by_role("status")).to_contain_text("approved by an override")
    assert (decision(api, id)["override"], decision(api, id)["note"]) == (True, "Agreed by phone")
    assert id not in api.get("/v1/exports/pairs").text + api.get("/v1/exports/tasks").text


@pytest.mark.parametrize("database", ["postgresql"], indirect=True)
def test_two_people_on_two_replicas(tmp_path, database, visit):
    (tmp_path / "reminder.yaml").write_text(POLICY)
    with serve(tmp_path, database) as one, serve(tmp_path, database) as other:
        id = held(api := one.client())
        first, second = visit(one, f"/review/runs/{id}", "Ana"), visit(one, "/review", "Bo")
        second.goto(f"{other.url}/review/runs/{id}")  # the login holds on both
        press(first, "Check again", RIGHT)
        press(second, "Approve", "Please pay $2.", "mine")
        expect(second.get_by_role("alert")).to_contain_text("Someone else has changed this run")
        expect(second.locator(".unsaved")).to_have_text("Please pay $2.")
        expect(second.locator("#status")).to_have_text("verified")
        expect(second.locator(".draft")).to_have_text(RIGHT)
        look(second, "conflict")
        press(second, "Approve")
        assert [decision(api, id)[key] for key in ("text", "by", "note")] == [RIGHT, "Bo", "mine"]
        press(first, "Reject", note="too late")
        expect(first.locator("#decision")).to_contain_text("Approved after an edit, by Bo")
        expect(first.locator("main")).to_contain_text("too late")


@on_sqlite
def test_an_edit_outlives_the_login(server, api, visit):
    page = visit(server, f"/review/runs/{(id := held(api))}")
    page.context.clear_cookies()
    press(page, "Approve", f"Hello,\n\n{RIGHT}", "kept")
    log_in(page, key="wrong")
    expect(page.get_by_role("alert")).to_contain_text("not one of this service's keys")
    log_in(page)
    assert [decision(api, id)[key] for key in ("text", "note")] == [f"Hello,\n\n{RIGHT}", "kept"]

    cookies = page.context.cookies()
    press(page, "Log out")
    page.context.add_cookies(cookies)
    page.goto("/review")
    expect(page.get_by_role("heading")).to_have_text("Log in")


@on_sqlite
def test_runs_are_found_and_dated_in_the_readers_zone(server, api, visit):
    word = uuid.uuid4().hex
    held(api, user=f"Müller {word}", run_id="RE-77")
    held(api, RIGHT, user=f"Tanaka {word}")
    page = visit(server, "/review", timezone_id="Etc/GMT-14", locale="en-GB")
    expect(page.locator("time").first).to_contain_text("GMT+14")
    for words, names in ((word, ["Tanaka", "Müller"]), (f"re-77 MÜLLER {word}", ["Müller"])):
        page.get_by_role("searchbox").fill(words)
        press(page, "Search")
        expect(page.locator(".runs a")).to_have_text([f"{name} {word}" for name in names])

    created = api.get("/v1/runs", params={"user": f"Tanaka {word}"}).json()[0]["created"]
    day = (datetime.fromtimestamp(created, UTC) + timedelta(hours=14)).date()
    page.get_by_role("searchbox").fill(word)
    page.get_by_text("Filters").click()
    page.get_by_label("Decision").select_option("passed")
    for label, date, count in (("To", day, 1), ("From", day, 1), ("To", day - timedelta(1), 0)):
        page.get_by_label(label, exact=True).fill(str(date))
        press(page, "Search")
        expect(page.locator(".runs a")).to_have_count(count)


@on_sqlite
def test_the_critics_scores_and_a_hold_for_lack_of_one(server, api, models, visit):
    models.script("unused", critic=[json.dumps({"findings": [], "scores": {"consistency": 3}})])
    body = {"policy": "answers", "question": "When?", "draft": "30 days.", "documents": ["Terms: 30 days."]}
    id = api.post("/v1/reflect", json={**body, "dimensions": "consistency"}).json()["id"]
    page = visit(server, f"/review/runs/{id}")
    expect(page.locator("#scores")).to_contain_text("Consistency 0.50")
    expect(page.locator(".why")).to_contain_text("score is low")
    look(page, "scores")
    press(page, "Approve", "Within 30 days.")
    assert decision(api, id)["text_status"] == "reviewed"

    page.goto(f"/review/runs/{held(api, 'Half right. Half open.', policy='marks')}")
    expect(page.locator("mark.proved")).to_have_text("Half right.")
    expect(page.locator("mark.open")).to_have_text("Half open.")
    expect(page.locator(".why")).to_contain_text("critic")
    look(page, "open")


@on_sqlite
def test_a_draft_is_text_wherever_it_is_shown(server, api, visit):
    markup = (
        f"\n</textarea><img src=x><script>1</script> {{{{ 7 * 7 }}}} http://a.example/{'x' * 300} Pay $1."
    )
    id = held(api, markup, task=markup, user=markup[:200], facts={**FACTS, "note": [{markup: markup}]})
    page = visit(server, "/review")
    for path in ("/review", f"/review/runs/{id}"):
        page.goto(path)
        expect(page.locator("main")).to_contain_text("<img src=x>")
        expect(page.locator("body img, body script")).to_have_count(0)
        look(page, "markup")
    expect(page.get_by_label("Text", exact=True)).to_have_value(markup)
    press(page, "Reject")
    assert decision(api, id)["action"] == "reject"
    for path in ("/review/runs/none", "/review?first=yesterday", "/review/no/such"):
        page.goto(path)
        expect(page.get_by_role("alert")).not_to_contain_text("{")
