import re

from playwright.sync_api import expect


def test_dragging_a_weight_beats_the_base_rate_and_python_agrees(visitor):
    box = visitor.open("training").locator(".lab-bars")
    visitor.hold("Weight: sex", 0.68)
    expect(box).to_contain_text("You beat")
    preview = box.inner_text()
    visitor.page.mouse.up()
    expect(box).to_have_attribute("data-source", "python")
    assert box.inner_text() == preview
    assert visitor.stored(lambda d: d.settings).settings["training.weights"]["sex"] > 0.9


def test_a_step_gives_the_loss_that_it_promised(visitor):
    page = visitor.open("training")
    promised = re.search(r"to (\d\.\d+)", page.get_by_text("takes the loss from").inner_text())[1]
    page.get_by_role("button", name="Take this step", exact=True).click()
    expect(page.locator(".loss")).to_have_text(f"{promised} nats")


def test_play_pause_step_and_scrub_need_no_server(visitor):
    page = visitor.open("training")
    messages = len(visitor.sent)
    for player in page.locator(".lab-player").all():
        moving = player.locator(".lab-plot > svg").first
        end = moving.inner_html()
        player.get_by_role("button", name="Play").click()
        expect(player.locator(".place")).to_have_text(re.compile(r"step [1-9]\d? of"))
        player.get_by_role("button", name="Pause").click()
        player.get_by_role("slider").fill("7")
        player.get_by_role("button", name="+ 1 step").click()
        expect(player.locator(".place")).to_have_text("step 8 of 150")
        assert moving.inner_html() != end
    assert len(visitor.sent) == messages


def test_an_experiment_is_one_click_and_survives_a_reload(visitor):
    page = visitor.open("training")
    page.get_by_text("Learning rate too high").click()
    visitor.stored(lambda d: d.settings.get("training.rate") == 30)
    page.reload()
    expect(page.get_by_test_id("stAlertContentWarning")).to_contain_text("oscillates")


def test_a_prediction_opens_in_the_bce_lesson(visitor):
    page = visitor.open("training")
    chance = page.locator(".lab-tiles dd").inner_text()
    page.get_by_role("button", name="Open this prediction").click()
    expect(visitor.cell(0, 0)).to_have_value(chance.rstrip("0"))
    expect(visitor.cell(1, 0)).to_have_value("0.51")
