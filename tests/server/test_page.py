"""The page in headless Chromium. The browser can resolve no host, so the test relays its requests to the server."""

import csv
import shutil

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from srl_neural.server import batcher

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
OFFLINE = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--hide-scrollbars",
    "--host-resolver-rules=MAP * ~NOTFOUND",
]

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs chromium on PATH")
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)


@pytest.fixture
def page(browser, url):
    faults = []

    def relay(route, request):
        if not request.url.startswith(f"{url}/"):
            faults.append(request.url)
            return route.abort()
        answer = httpx.request(request.method, request.url, content=request.post_data_buffer, trust_env=False)
        route.fulfill(status=answer.status_code, content_type=answer.headers["content-type"], body=answer.content)

    page = browser.new_page()
    page.route("**/*", relay)
    page.on("pageerror", faults.append)
    page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
    page.goto(f"{url}/")
    yield page
    page.close()
    assert faults == []


def test_the_keyboard_alone_labels_and_downloads(page):
    expect(page.get_by_label("Text")).to_be_focused()
    page.keyboard.insert_text("Lan mua cam.")
    page.keyboard.press("Control+Enter")
    expect(page.get_by_role("status")).to_have_text("1 event in 1 sentence")
    expect(page.locator(".srl-blue")).to_contain_text("Lan")
    expect(page.locator("td[data-column=what]")).to_have_text("cam")
    for _ in range(page.get_by_role("button").count()):  # the download is the last
        page.keyboard.press("Tab")
    with page.expect_download() as download:
        page.keyboard.press("Enter")
    content = download.value.path().read_text("utf-8")
    assert content.startswith("\ufeff")
    assert [(row["who"], row["predicate"]) for row in csv.DictReader(content.splitlines())] == [("Lan", "mua")]


def test_an_example_and_the_docs_fit_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 740})
    page.get_by_role("button", name="News").click()
    expect(page.locator("td[data-column=predicate]").first).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.get_by_role("link", name="the API").click()
    expect(page.get_by_role("heading", name="POST /label")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_markup_stays_text(page):
    text = 'Lan mua <img src=x onerror="alert(1)"> cam'
    page.get_by_label("Text").fill(text)
    page.get_by_role("button", name="Label").click()
    expect(page.locator("#results")).to_contain_text("<img src=x")
    assert page.locator("img").count() == 0


def test_waiting_and_errors_are_shown(page, monkeypatch):
    page.get_by_role("button", name="Label").click()
    expect(page.get_by_role("alert")).to_contain_text("Type or paste")
    monkeypatch.setattr(batcher, "MAX_WAITING", 0)
    page.get_by_role("button", name="Review").click()
    expect(page.get_by_role("alert")).to_contain_text("the server is busy")
    waiting = []
    page.route("**/view", lambda route: waiting.append(route))
    with page.expect_request("**/view"):
        page.get_by_role("button", name="Label").click()
    expect(page.get_by_role("status")).to_have_text("Labelling…")
    expect(page.get_by_role("alert")).to_have_text("")
    waiting[0].abort()
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
