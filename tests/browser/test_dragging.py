from dataclasses import replace

import pytest
from playwright.sync_api import expect
from scipy.special import log_softmax

from ce_core.examples import EXAMPLE
from ce_core.link import Document
from tests.ui.examples import EDGES

SHARES = Document(replace(EXAMPLE, kind="probabilities", values=((0.5, 0.3, 0.2),) * 4))


def test_everything_moves_during_a_drag_and_the_server_hears_only_of_the_end(visitor):
    page = visitor.open()
    moving = [page.locator(part).first for part in (".p .value", ".push .value", ".loss", ".lab-plot circle[r='7']")]
    before, messages = [part.evaluate("e => e.outerHTML") for part in moving], len(visitor.sent)
    visitor.hold("Logit of cat", 0.2)
    page.wait_for_timeout(400)
    logit = float(page.get_by_role("slider", name="Logit of cat").input_value())
    assert all(part.evaluate("e => e.outerHTML") != old for part, old in zip(moving, before, strict=True))
    expect(page.locator(".loss")).to_have_text(f"{-log_softmax([logit, 1, 0.1])[0]:.4f} nats")
    assert logit < -3 and len(visitor.sent) == messages
    page.mouse.up()
    expect(visitor.cell(0, 0)).to_have_value(f"{logit:g}")


@pytest.mark.parametrize(
    ("address", "document", "slider"),
    [
        ("", EDGES["default"], "Logit of dog"),
        ("", EDGES["every option"], "Logit of dog"),
        ("", EDGES["extreme"], "Logit of dog"),
        ("", SHARES, "Probability of dog"),
        ("softmax", EDGES["default"], "Logit of dog"),
        ("binary", EDGES["every option"], "Male, 3rd"),
    ],
)
def test_the_preview_is_what_python_then_says(visitor, address, document, slider):
    bars = visitor.open(address, document).locator(".lab-bars")
    for to in (0.13, 0.83, 0.999):
        visitor.hold(slider if address != "binary" else f"chance: {slider}", to)
        expect(bars).to_have_attribute("data-source", "preview")
        preview = bars.inner_text()
        visitor.page.mouse.up()
        expect(bars).to_have_attribute("data-source", "python")
        assert bars.inner_text() == preview


def test_the_keyboard_moves_a_bar_and_picks_the_class(visitor):
    page = visitor.open()
    page.get_by_role("slider", name="Logit of dog").focus()
    for _ in range(5):
        page.keyboard.press("ArrowRight")
    page.keyboard.press("Shift+Tab")
    page.get_by_role("radio", name="True class: bird").press("Space")
    visitor.stored(lambda d: d.example.values[0] == (2, 1.5, 0.1) and d.example.labels[0] == 2)


def test_a_finger_drags_a_bar(new_visitor):
    visitor = new_visitor(width=390, height=800, has_touch=True, is_mobile=True)
    box = visitor.open().get_by_role("slider", name="Logit of bird").bounding_box()
    screen = visitor.page.context.new_cdp_session(visitor.page)
    for step in range(9):
        finger = {"x": box["x"] + box["width"] * (0.5 + step * 0.05), "y": box["y"] + box["height"] / 2}
        screen.send(
            "Input.dispatchTouchEvent", {"type": "touchMove" if step else "touchStart", "touchPoints": [finger]}
        )
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    visitor.stored(lambda d: d.example.values[0][2] > 4)


def test_a_late_reply_does_not_undo_the_next_drag(visitor):
    held, slow = [], []

    def relay(browser):
        server = browser.connect_to_server()
        server.on_message(lambda message: held.append((browser, message)) if slow else browser.send(message))

    visitor.page.route_web_socket("**/stream", relay)
    page = visitor.open()
    slow.append(True)
    visitor.hold("Logit of cat", 0.1)
    page.mouse.up()
    page.wait_for_timeout(500)
    visitor.hold("Logit of dog", 0.9)
    shown = page.locator(".lab-bars .main").inner_text()
    slow.clear()
    for browser, message in held:
        browser.send(message)
    visitor.stored(lambda d: d.example.values[0][0] < -4)
    assert page.locator(".lab-bars .main").inner_text() == shown
    page.mouse.up()
    visitor.stored(lambda d: d.example.values[0][0] < -4 and d.example.values[0][1] > 4)
