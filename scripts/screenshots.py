"""Retake the pictures in the docs: python -m scripts.screenshots"""

import shutil

from playwright.sync_api import sync_playwright

from benchmarks import servers

IMAGES = servers.ROOT / "docs" / "images"

if __name__ == "__main__":
    with servers.running() as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1366, "height": 540})
        page.goto(server.url)
        page.wait_for_selector(".lab-plot circle")
        page.wait_for_timeout(1000)
        page.screenshot(path=IMAGES / "playground.png")
