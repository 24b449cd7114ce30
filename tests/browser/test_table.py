from playwright.sync_api import expect

from ce_core.examples import EXAMPLE


def test_quick_edits_all_arrive(visitor):
    visitor.open()
    for row in range(4):
        visitor.cell(row, 0).click()
        visitor.keys(f"{row}.5\t-{row + 1}\t7\t")
    visitor.type(0, 2, "0")
    visitor.stored(lambda d: d.example.values == ((0.5, -1, 0), (1.5, -2, 7), (2.5, -3, 7), (3.5, -4, 7)))


def test_probabilities_typed_in_turn_stay_as_typed(visitor):
    page = visitor.open()
    page.get_by_text("Probabilities", exact=True).click()
    expect(visitor.cell(0, 0)).to_have_value("0.659001")
    for keys, row in (("0.7\t0.2\t0.1\t", (0.7, 0.2, 0.1)), ("0.7\t0.25\t", (0.7, 0.25, 0.05))):
        visitor.cell(0, 0).click()
        visitor.keys(keys)
        visitor.stored(lambda d, row=row: d.example.values[0] == row)


def test_bad_input_is_named_and_nothing_else_is_lost(visitor):
    page = visitor.open()
    visitor.type(1, 1, "two")
    visitor.type(0, 0, "5")
    visitor.type(0, 2, "cat", "classes")
    expect(page.locator(".messages")).to_contain_text("Row 2, “dog”: “two” is not a number")
    expect(page.locator(".messages")).to_contain_text("already called “cat”")
    visitor.go("Softmax")
    visitor.go("Playground")
    expect(visitor.cell(1, 1)).to_have_value("two")
    expect(visitor.cell(0, 0)).to_have_value("5")


def test_a_pasted_row_can_be_normalised_in_one_click(visitor):
    page = visitor.open()
    page.get_by_text("Probabilities", exact=True).click()
    expect(visitor.cell(0, 0)).to_have_value("0.659001")
    visitor.paste(visitor.cell(3, 0), "0.7\t0.2\t0.1\n0.9\t0.6\t0.5\n")
    expect(page.locator(".messages")).to_contain_text("Row 5: it sums to 2, not 1")
    page.get_by_role("button", name="Normalise").click()
    visitor.stored(lambda d: d.example.values[3:] == ((0.7, 0.2, 0.1), (0.45, 0.3, 0.25)))


def test_classes_and_samples_come_and_go_and_undo_walks_back(visitor):
    page = visitor.open()
    for name in ("Add class", "Add sample", "Remove class 1", "Remove sample 2"):
        page.get_by_role("button", name=name).click()
    changed = visitor.stored(lambda d: d.example.values[1] == (0, 0.5, 0))
    assert changed.example.classes == ("dog", "bird", "class 4") and len(changed.example.values) == 4
    for size in ((5, 3), (5, 4), (4, 4), (4, 3)):
        page.get_by_role("button", name="Undo").click()
        undone = visitor.stored(lambda d, size=size: d.example.logits.shape == size)
    assert undone.example == EXAMPLE


def test_both_passenger_tables_show_one_example(visitor):
    page = visitor.open("binary")
    visitor.type(0, 0, "0.25")
    expect(page.locator('[data-id="values,0,1"]').last).to_have_value("0.75")
    expect(page.locator(".st-key-steps-pair")).to_contain_text("1.3863")
