"""The gestures of a person at the page."""

import time
from urllib.parse import parse_qs, urlparse

from playwright.sync_api import expect

from ce_core import link


class Visitor:
    def __init__(self, page, url):
        self.page, self.url, self.sent = page, url, []
        page.on("websocket", lambda socket: socket.on("framesent", lambda frame: self.sent.append(frame)))

    def open(self, address="", document=None):
        self.page.goto(f"{self.url}/{address}" + (f"?s={link.encode(document)}" if document else ""))
        return self.ready()

    def ready(self):
        """Wait until the script has ended, and the widgets and formulas are drawn."""
        expect(self.page.locator("h1")).to_be_visible()
        expect(self.page.locator("[data-test-script-state=notRunning]")).to_be_attached()
        for pending in (
            "[data-testid=stBidiComponentRegular]:not(:has(div *, style))",
            "[data-testid=stSkeleton]",
            "code.language-math",
        ):
            expect(self.page.locator(pending)).to_have_count(0)
        expect(self.page.locator("[data-testid=stException]")).to_have_count(0)
        return self.page

    def go(self, title):
        self.page.get_by_test_id("stSidebarNav").get_by_role("link", name=title, exact=True).click()
        expect(self.page).to_have_title(f"{title} · Cross-Entropy Lab")
        return self.ready()

    def cell(self, row, column, part="values"):
        return self.page.locator(f'[data-id="{part},{row},{column}"]').first

    def type(self, row, column, text, part="values"):
        self.cell(row, column, part).fill(text)
        self.page.keyboard.press("Tab")

    def keys(self, text):
        for key in text:
            self.page.keyboard.press("Tab" if key == "\t" else key)

    def paste(self, field, text):
        self.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        self.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        field.click()
        self.page.keyboard.press("ControlOrMeta+v")

    def hold(self, name, to):
        """Press on a slider and move `to` a fraction of its width, without letting go."""
        slider = self.page.get_by_role("slider", name=name)
        slider.scroll_into_view_if_needed()
        box = slider.bounding_box()
        y = box["y"] + box["height"] / 2
        self.page.mouse.move(box["x"] + box["width"] / 2, y)
        self.page.mouse.down()
        self.page.mouse.move(box["x"] + box["width"] * to, y, steps=8)

    def stored(self, holds):
        """What the address bar holds, once `holds` is true of it."""
        deadline, document = time.monotonic() + 20, None
        while time.monotonic() < deadline:
            token = parse_qs(urlparse(self.page.evaluate("location.href")).query).get("s")
            if token and holds(document := link.decode(token[0])):
                return document
            self.page.wait_for_timeout(50)
        raise AssertionError(f"The address holds {document}")
