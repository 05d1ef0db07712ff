"""The web page, in Chromium, against a real server."""

import re
import shutil
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import quote

import pytest
import requests
from playwright.sync_api import expect, sync_playwright

from bot.evaluation.client import served
from knowledge import wording
from knowledge.store import Store
from knowledge.tables import read_rows

CHROMIUM = shutil.which("chromium")
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]
pytestmark = pytest.mark.skipif(
    not CHROMIUM, reason="There is no `chromium` on the PATH; `apt-get install chromium` adds it."
)

CURIE = "/?persona=marie-curie"
BORN = "I was born in Warsaw on 7 November 1867."
BORN_FACT = "Marie Curie was born in Warsaw on 7 November 1867."
BORN_SOURCE = "https://en.wikipedia.org/wiki/Marie_Curie"
MESSAGES = "**/messages"

HTML_NAME = "Zoë <img src=x onerror=alert(1)> Łuk"
HTML_FACT = "She keeps a pet goat called <b>Bold</b> <script>alert(2)</script>."
HTML_SOURCE = "<a href=x>notes</a>"
SCRIPT_SOURCE = "javascript:alert(3)"

SITE_STYLE = """
html { font-size: 40px }
body { letter-spacing: 9px; text-transform: uppercase; visibility: hidden }
* { color: red !important; margin: 30px !important }
button, iframe { display: none !important }
"""


@contextmanager
def another_site():
    """A site with overbearing styles and a strict policy, whose body the test sets."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            is_style = self.path == "/site.css"
            head = "<!doctype html><title>Site</title><link rel=stylesheet href=site.css>"
            self.send_response(200)
            self.send_header("Content-Type", "text/css" if is_style else "text/html")
            self.send_header("Content-Security-Policy", "style-src 'self'")
            self.end_headers()
            self.wfile.write((SITE_STYLE if is_style else head + site.body).encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as site:
        site.origin = f"http://127.0.0.1:{site.server_port}"
        threading.Thread(target=site.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield site
        finally:
            site.shutdown()


@pytest.fixture(scope="module")
def site():
    with another_site() as site:
        yield site


@pytest.fixture(scope="module")
def origin(tmp_path_factory, site):
    folder = tmp_path_factory.mktemp("web")
    url = f"sqlite:///{folder}/store.db"
    facts = folder / "facts.csv"
    facts.write_text(
        "persona,pronouns,fact,source\n"
        f"{HTML_NAME},she,{HTML_FACT},{HTML_SOURCE}\n"
        f"{HTML_NAME},she,She was born in Delft.,{SCRIPT_SOURCE}\n"
    )
    with served(url, GREENROOM_ORIGINS=site.origin) as client:
        store = Store(url)
        store.import_rows(read_rows(facts))
        store.close()
        yield f"http://{client.address}"


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        yield browser
        browser.close()


@pytest.fixture
def page(origin, site, browser):
    """A fresh tab. Its test fails on a dialog, a request to another host or an unexpected error."""
    context = browser.new_context(base_url=origin, reduced_motion="reduce")
    context.set_default_timeout(15_000)
    expect.set_options(timeout=15_000)
    page = context.new_page()
    page.origins, page.expected_errors = [origin, site.origin], []
    errors, addresses = [], []
    page.on("console", lambda line: line.type == "error" and errors.append(line.text))
    page.on("pageerror", lambda error: errors.append(str(error)))
    page.on("dialog", lambda dialog: (errors.append(f"dialog {dialog.message}"), dialog.dismiss()))
    context.on("request", lambda request: addresses.append(request.url))
    yield page
    context.close()
    assert [e for e in errors if not any(part in e for part in page.expected_errors)] == []
    assert [a for a in addresses if not any(a.startswith(f"{o}/") for o in page.origins)] == []


def message_box(page):
    return page.get_by_role("textbox", name="Your message")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def suggestions(page):
    return page.get_by_role("group", name="Suggested questions").get_by_role("button")


def replies(page):
    return page.locator(".reply .bubble")


def wait_until_ready(page):
    expect(button(page, "Send")).to_be_enabled()


def open_chat(page, address=CURIE):
    """Gives the id of the conversation that the page starts."""
    with page.expect_response("**/v1/conversations") as started:
        page.goto(address)
    wait_until_ready(page)
    return started.value.json()["id"]


def submit(page, text):
    wait_until_ready(page)
    message_box(page).fill(text)
    message_box(page).press("Enter")


def say(page, text):
    wait_until_ready(page)
    before = replies(page).count()
    submit(page, text)
    expect(replies(page)).to_have_count(before + 1)
    return replies(page).last


def tab_to(page, target, key="Tab"):
    for _ in range(20):
        page.keyboard.press(key)
        if target.evaluate("node => node.matches(':focus-visible')"):
            return
    pytest.fail(f"{key} does not reach {target}.")


@contextmanager
def deleting(page, conversation):
    with page.expect_response(lambda answer: answer.request.method == "DELETE") as deleted:
        yield
    assert deleted.value.url.endswith(conversation) and deleted.value.status == 204


def test_from_the_gallery_to_a_source_by_keyboard_alone(page):
    page.goto("/")
    cards = page.get_by_role("list", name="Personas").get_by_role("link")
    expect(cards).to_have_count(15)
    expect(page.get_by_text("unofficial bot")).to_be_visible()
    tab_to(page, page.get_by_role("searchbox", name="Find a persona"))
    page.keyboard.type("CURIE")
    expect(page.get_by_role("status")).to_have_text("1 persona")
    tab_to(page, cards)
    page.keyboard.press("Enter")

    expect(page).to_have_url(CURIE)
    wait_until_ready(page)
    expect(message_box(page)).to_be_focused()
    page.keyboard.type("where were you born?\n")
    expect(replies(page).last).to_have_text(BORN)
    expect(page.get_by_text(BORN_FACT)).to_be_hidden()
    tab_to(page, page.get_by_text("Fact and source"), "Shift+Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_text(BORN_FACT)).to_be_visible()
    source = page.get_by_role("link", name=BORN_SOURCE)
    expect(source).to_have_attribute("href", BORN_SOURCE)
    expect(source).to_have_attribute("rel", "noopener noreferrer")


def test_roles_and_names(page):
    open_chat(page)
    say(page, "where were you born?")
    expect(page).to_have_title("Marie Curie · Greenroom")
    expect(page.get_by_role("main")).to_match_aria_snapshot(f"""
        - main:
          - link "All personas"
          - heading "Marie Curie" [level=1]
          - button "New chat"
          - region "Conversation":
            - log "Messages":
              - text: "You:"
              - paragraph: where were you born?
              - text: "Marie Curie:"
              - paragraph: {BORN}
            - group "Suggested questions"
          - textbox "Your message"
          - button "Send"
    """)
    notice = "This is an unofficial bot, not the real Marie Curie."
    expect(page.get_by_text(notice)).to_be_in_viewport()
    expect(message_box(page)).to_have_accessible_description(re.compile("unofficial bot"))


def test_suggestions_get_facts_and_are_offered_once(page):
    open_chat(page)
    asked = set()
    for count in (1, 2, 3):
        asked.add(suggestions(page).first.inner_text())
        suggestions(page).first.press("Enter")
        expect(page.locator(".evidence")).to_have_count(count)
        expect(page.locator(".suggestions :focus, #message:focus")).to_have_count(1)
    assert len(asked) == 3


def test_a_reload_keeps_the_conversation_and_new_chat_deletes_it(page):
    conversation = open_chat(page)
    say(page, "where were you born?")
    transcript = page.get_by_role("log").text_content()
    page.reload()
    wait_until_ready(page)
    assert page.get_by_role("log").text_content() == transcript
    expect(say(page, "say that again")).to_contain_text("Warsaw")

    with deleting(page, conversation):
        button(page, "New chat").click()
    expect(page.locator(".entry")).to_have_count(1)
    expect(message_box(page)).to_be_focused()
    assert "Warsaw on 7" not in page.evaluate("JSON.stringify(sessionStorage)")


def test_it_works_with_storage_blocked(page):
    page.add_init_script(
        "Object.defineProperty(window, 'sessionStorage', {get() { throw new Error('blocked') }})"
    )
    open_chat(page)
    expect(say(page, "where were you born?")).to_have_text(BORN)


def test_it_works_under_a_path_prefix(page, origin):
    def proxy(route):
        assert route.request.url.startswith(f"{origin}/bots/")
        route.fulfill(response=route.fetch(url=route.request.url.replace("/bots/", "/", 1)))

    page.route("**/*", proxy)
    open_chat(page, f"/bots{CURIE}")
    expect(say(page, "where were you born?")).to_have_text(BORN)
    expect(page).to_have_url(f"/bots{CURIE}")


def test_the_page_follows_a_handover(page):
    open_chat(page)
    say(page, "let me talk to Einstein")
    expect(page.get_by_role("heading")).to_have_text("Albert Einstein")
    expect(page).to_have_url("/?persona=albert-einstein")
    link = page.get_by_role("link", name="Link to this persona")
    expect(link).to_have_attribute("href", "?persona=albert-einstein")
    his = page.request.get("/v1/personas/albert-einstein").json()["suggestions"]
    expect(suggestions(page)).to_have_text(his[:3])
    page.reload()
    expect(say(page, "where were you born?")).to_contain_text("Ulm")
    expect(replies(page)).to_have_count(3)


def test_html_stays_text(page):
    markup = page.locator("main :is(b, i, script, [src=x], [href=x], [href^=javascript])")
    page.goto("/")
    page.get_by_role("searchbox").fill("zoe")
    card = page.get_by_role("link")
    expect(card).to_contain_text(HTML_NAME)
    expect(markup).to_have_count(0)
    card.click()
    expect(page.get_by_role("heading")).to_have_text(HTML_NAME)
    expect(say(page, "do you have a pet?")).to_contain_text("<b>Bold</b>")
    say(page, "where were you born?")
    message = "<i>hello</i> <img src=x onerror=alert(4)>"
    say(page, message)
    for _ in ("as it arrived", "as it was stored"):
        for text in (HTML_FACT, HTML_SOURCE, SCRIPT_SOURCE, message):
            expect(page.get_by_role("log")).to_contain_text(text)
        expect(markup).to_have_count(0)
        page.reload()


def test_an_expired_conversation_is_replaced(page, origin):
    page.expected_errors.append("404")
    requests.delete(f"{origin}/v1/conversations/{open_chat(page)}")
    with page.expect_response("**/v1/conversations") as restarted:
        say(page, "where were you born?")
    expect(page.locator(".entry")).to_contain_text(
        ["Hello", "a new one has started", "where were you born?", BORN]
    )
    expect(page.locator(".entry")).to_have_count(4)

    requests.delete(f"{origin}/v1/conversations/{restarted.value.json()['id']}")
    page.reload()
    expect(page.locator(".entry").last).to_contain_text("a new one has started")


def test_a_refusal_is_shown_and_keeps_what_was_typed(page):
    page.expected_errors += ["413", "502", "ERR_FAILED"]
    open_chat(page)
    for text, handler, sentence in [
        ("x" * 2001, lambda route: route.continue_(), wording.TOO_LONG),
        ("hello", lambda route: route.fulfill(status=502, body="<h1>"), "could not answer"),
        ("hello again", lambda route: route.abort(), "could not be reached"),
    ]:
        page.route(MESSAGES, handler, times=1)
        submit(page, text)
        expect(page.get_by_role("main").get_by_role("alert")).to_contain_text(sentence)
        expect(message_box(page)).to_have_value(text)
        expect(page.locator(".entry")).to_have_count(1)
    say(page, "hello")
    expect(page.get_by_role("main").get_by_role("alert")).to_be_empty()


def test_an_unknown_persona_leads_to_the_gallery(page):
    page.expected_errors.append("404")
    page.goto(f"/?persona={quote('<b>nobody')}")
    expect(page.get_by_role("main").get_by_role("alert")).to_contain_text("no such persona")
    expect(page.get_by_role("link", name="Marie Curie")).to_be_visible()


@pytest.mark.parametrize("mode", ["", "kiosk"])
def test_a_narrow_phone_does_not_scroll_sideways(page, mode):
    overflowing = """() => [...document.querySelectorAll('html, .stage')]
        .some(node => node.scrollWidth > node.clientWidth)"""
    page.set_viewport_size({"width": 320, "height": 568})
    page.goto(f"/?{mode}")
    expect(page.get_by_text("Marie Curie")).to_be_visible()
    assert not page.evaluate(overflowing)
    page.get_by_text("Marie Curie").click()
    say(page, "w" * 200)
    expect(say(page, "where were you born?")).to_be_in_viewport()
    page.get_by_text("Fact and source").last.click()
    expect(page.get_by_text(BORN_SOURCE).last).to_be_in_viewport()
    expect(button(page, "Send")).to_be_in_viewport(ratio=1)
    assert not page.evaluate(overflowing)


def test_an_idle_kiosk_warns_and_then_resets(page):
    page.clock.install()
    conversation = open_chat(page, f"{CURIE}&kiosk")
    say(page, "where were you born?")
    page.get_by_text("Fact and source").click()
    expect(page.get_by_text(BORN_SOURCE)).to_be_visible()
    expect(page.get_by_role("link")).to_have_count(0)
    say(page, "let me talk to Einstein")
    assert page.evaluate("sessionStorage.length + localStorage.length") == 0

    warning = page.get_by_text("Still there?")
    page.clock.fast_forward(80_000)
    expect(warning).to_be_visible()
    message_box(page).fill("my name is")
    expect(warning).to_be_hidden()
    page.clock.fast_forward(80_000)
    expect(message_box(page)).to_have_value("my name is")
    with deleting(page, conversation):
        page.clock.fast_forward(10_000)
    expect(page.get_by_role("heading")).to_have_text("Marie Curie")
    expect(page.locator(".entry")).to_have_count(1)
    expect(message_box(page)).to_be_empty()
    expect(warning).to_be_hidden()


def test_finish_returns_to_the_gallery_and_drops_a_late_reply(page):
    page.expected_errors.append("404")
    page.goto("/?kiosk=600")
    marie = page.get_by_role("button", name="Marie Curie")
    with page.expect_response("**/v1/conversations") as started:
        marie.click()
    held = []
    page.route(MESSAGES, lambda route: held.append(route), times=1)
    submit(page, "a secret")
    with deleting(page, started.value.json()["id"]):
        button(page, "Finish").click()
    marie.click()
    wait_until_ready(page)
    with page.expect_response(MESSAGES):
        held[0].continue_()
    say(page, "hello")
    expect(page.locator(".entry")).to_have_count(3)
    expect(page.get_by_text("a secret")).to_have_count(0)
    expect(page).to_have_url("/?kiosk=600")


def test_one_script_tag_embeds_it(page, origin, site):
    site.body = f'<script src="{origin}/embed.js" data-persona="marie-curie" defer></script>'
    page.goto(site.origin)
    launcher = button(page, "Chat")
    expect(launcher).to_be_in_viewport(ratio=1)
    expect(launcher).to_have_css("color", "rgb(251, 245, 230)")
    expect(launcher).to_have_css("font-size", "16px")
    assert page.evaluate("[document.styleSheets.length, document.body.offsetHeight]") == [1, 0]
    assert len(page.frames) == 1

    tab_to(page, launcher)
    page.keyboard.press("Enter")
    chat = page.get_by_title("Greenroom chat").content_frame
    expect(message_box(chat)).to_be_focused()
    expect(say(chat, "where were you born?")).to_have_text(BORN)
    expect(chat.get_by_role("link", name="All personas")).to_have_count(0)
    expect(button(page, "Close chat")).to_have_attribute("aria-expanded", "true")

    page.keyboard.press("Escape")
    expect(launcher).to_be_focused()
    expect(page.get_by_title("Greenroom chat")).to_be_hidden()
    page.keyboard.press("Enter")
    expect(message_box(chat)).to_be_focused()
    expect(replies(chat).last).to_have_text(BORN)


def test_an_embedded_gallery_can_be_returned_to(page):
    page.goto("/?embed")
    page.get_by_role("link", name="Marie Curie").click()
    page.get_by_role("link", name="All personas").click()
    expect(page).to_have_url("/?embed")


def test_an_unlisted_site_cannot_frame_it(page, origin):
    page.expected_errors += ["frame-ancestors"]
    with another_site() as stranger:
        page.origins.append(stranger.origin)
        stranger.body = f'<script src="{origin}/embed.js" data-persona="marie-curie"></script>'
        page.goto(stranger.origin)
        with page.expect_console_message(lambda line: "frame-ancestors" in line.text):
            button(page, "Chat").click()
        assert not any(frame.url.startswith(origin) for frame in page.frames)
