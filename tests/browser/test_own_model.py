import numpy as np
from playwright.sync_api import expect

from ce_core.link import Document

PETS = "Results\n\nid;label;prob_dog;prob_cat\n7;Cat;0,1;0,9\n8;dog;0,6;0,4\n9;cat;0,5;0,5\n"
PETS_LOSS = f"{-np.log([0.9, 0.6, 0.5]).mean():.4f}"


def upload(page, text, box=0, name="secret-results.csv"):
    page.locator("input[type=file]").nth(box).set_input_files(
        {"name": name, "mimeType": "text/csv", "buffer": text.encode()}
    )


def test_an_upload_is_scored_downloaded_and_seen_by_nobody_else(visitor, new_visitor):
    page = visitor.open("score")
    upload(page, PETS)
    expect(page.locator(".lab-tiles")).to_contain_text(PETS_LOSS)
    expect(page.locator(".st-key-steps-row")).to_contain_text("0.6931")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download every row").click()
    assert download.value.path().read_text("utf-8-sig").splitlines()[1].startswith("4,7,")
    assert visitor.stored(bool) == Document()
    other = new_visitor()
    other.page.goto(page.url)
    expect(other.ready().locator(".lab-tiles")).to_have_count(0)
    visitor.go("Softmax")
    expect(visitor.go("Score it").locator(".lab-tiles")).to_contain_text(PETS_LOSS)


def test_labels_in_a_second_file_are_joined_by_id(visitor):
    page = visitor.open("score")
    upload(page, "id,prob_dog,prob_cat\n7,0.1,0.9\n8,0.6,0.4\n9,0.5,0.5\n")
    expect(page.locator(".st-key-reading")).to_be_visible()
    upload(page, "id,label\n8,dog\n9,cat\n7,cat\n", box=1)
    expect(page.locator(".lab-tiles")).to_contain_text(PETS_LOSS)


def test_a_paste_with_labels_from_one_is_fixed_in_a_click(visitor):
    page = visitor.open("score")
    page.get_by_text("Paste", exact=True).click()
    visitor.paste(
        page.get_by_role("textbox", name="Predictions"), "tensor([[0.7, 0.2, 0.1],\n        [0.1, 0.1, 0.8]])"
    )
    visitor.paste(page.get_by_role("textbox", name="Labels"), "[1, 3]")
    page.get_by_role("button", name="Score it").click()
    page.locator(".st-key-reading button").click()
    expect(page.locator(".lab-tiles")).to_contain_text(f"{-np.log([0.7, 0.8]).mean():.4f}")


def test_pickers_settle_a_file_that_reads_two_ways(visitor):
    page = visitor.open("score")
    upload(page, "label,model_a,model_b\n1,0.9,0.6\n0,0.2,0.3\n1,0.7,0.9\n")
    expect(page.get_by_test_id("stAlertContentError")).to_contain_text("model_b")
    page.get_by_role("combobox", name="Prediction columns").click()
    page.get_by_role("option", name="model_b").click()
    expect(page.locator(".lab-tiles")).to_contain_text(f"{-np.log([0.6, 0.7, 0.9]).mean():.4f}")


def test_a_pasted_number_is_explained(visitor):
    page = visitor.open("diagnose")
    for name, text in (
        ("Predictions", "[[0., 1., 0.]]"),
        ("Labels", "tensor([1])"),
        ("The number", "tensor(0.5514, grad_fn=<Nll>)"),
    ):
        page.get_by_role("textbox", name=name).fill("")
        visitor.paste(page.get_by_role("textbox", name=name), text)
    page.get_by_role("button", name="Explain it").click()
    expect(page.locator(".lab-tiles")).to_contain_text("0.5514")
    expect(page.locator("h3").first).to_contain_text("twice")
    page.get_by_text("Sum, not mean").click()
    page.get_by_role("button", name="Back to my own numbers").click()
    expect(page.get_by_role("textbox", name="Predictions")).to_have_value("[[0., 1., 0.]]")


def test_an_uploaded_file_is_diagnosed(visitor):
    page = visitor.open("diagnose")
    page.get_by_text("Upload", exact=True).click()
    upload(page, PETS)
    expect(page.locator(".st-key-reading")).to_be_visible()
    page.get_by_role("textbox", name="The number").fill(f"{-np.log2([0.9, 0.6, 0.5]).mean():.4f}")
    page.get_by_role("button", name="Explain it").click()
    expect(page.locator("h3").first).to_contain_text("its")  # bits
