import math
from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ce_core import InputError, edits, link
from ce_core.cells import read_number
from ce_core.examples import EXAMPLE
from ce_core.sheet import Cell, Sheet

LOGITS = Sheet(EXAMPLE)
SHARES = edits.set_kind(LOGITS, "probabilities")


def typing(sheet, *texts, part="values", row=0):
    for column, text in enumerate(texts):
        sheet = edits.type_cell(sheet, part, row, column, text)
    return sheet


def messages(sheet):
    return [problem.message for problem in sheet.problems()]


@pytest.mark.parametrize(
    ("text", "value"),
    [(" 2 ", 2), ("+.5", 0.5), ("1E-3", 0.001), ("−2", -2), ("0,125", 0.125), ("14.3 %", 0.143), ("1/8", 0.125)],
)
def test_numbers_are_read_as_people_write_them(text, value):
    assert read_number(text) == value


@given(st.lists(st.integers(0, 1000), min_size=2, max_size=2).map(sorted), st.booleans())
def test_typing_a_distribution_in_turn_gives_exactly_it(cuts, typed_before):
    wanted = (cuts[0] / 1000, (cuts[1] - cuts[0]) / 1000, (1000 - cuts[1]) / 1000)
    sheet = typing(SHARES, "0.7", "0.2", "0.1") if typed_before else SHARES
    for column, value in enumerate(wanted):
        sheet = edits.type_cell(sheet, "values", 0, column, str(value))
        assert sum(Fraction(str(p)) for p in sheet.scenario.values[0]) == 1
    assert sheet.scenario.values[0] == wanted


def test_soft_labels_keep_their_sum_too():
    assert typing(LOGITS, "0.7", "0.2", part="labels").scenario.labels[0] == (0.7, 0.2, 0.1)


@pytest.mark.parametrize(
    ("sheet", "text", "cause"),
    [
        (LOGITS, "", "empty"),
        (LOGITS, "abc", "“abc” is not a number"),
        (LOGITS, "NaN", "NaN means"),
        (LOGITS, "inf", "between −10,000 and 10,000"),
        (LOGITS, "1,000", "thousands or decimals"),
        (LOGITS, "1/0", "divides by zero"),
        (LOGITS, "__import__('os')", "is not a number"),
        (SHARES, "1.5", "between 0 and 1"),
    ],
)
def test_a_bad_cell_is_named_and_kept_while_other_edits_go_on(sheet, text, cause):
    sheet = edits.type_cell(sheet, "values", 1, 2, text)
    sheet = edits.type_cell(sheet, "values", 1, 0, "0.25")
    (message,) = messages(sheet)
    assert message.startswith("Row 2, “bird”") and cause in message
    assert sheet.text(Cell("values", 1, 2)) == text
    assert sheet.scenario.values[1][0] == 0.25
    assert not edits.type_cell(sheet, "values", 1, 2, "0.5").problems()


def test_a_row_cannot_rule_out_every_class():
    sheet = typing(LOGITS, "-inf", "-inf", "-inf")
    assert "every logit is -inf" in messages(sheet)[0]
    assert edits.type_cell(sheet, "values", 0, 0, "1").scenario.values[0] == (1, -math.inf, -math.inf)


def test_a_pasted_row_that_does_not_sum_to_one_waits_for_one_of_three_fixes():
    sheet = edits.paste(SHARES, "values", 0, 0, "0.7\t0.2\t0.1\n0.9\t0.6\t0.5")
    assert messages(sheet) == ["Row 2: it sums to 2, not 1."]
    assert sheet.scenario.values[:2] == ((0.7, 0.2, 0.1), SHARES.scenario.values[1])
    assert sheet.normalise().scenario.values[1] == (0.45, 0.3, 0.25)
    assert edits.set_kind(sheet, "logits").scenario.values[1] == (0.9, 0.6, 0.5)
    assert typing(sheet, "0.2", "0.3", row=1).scenario.values[1] == (0.2, 0.3, 0.5)


def test_duplicate_names_wait_and_two_names_can_be_swapped():
    sheet = typing(LOGITS, "dog", part="classes")
    assert "already called “dog”" in messages(sheet)[0]
    assert edits.type_cell(sheet, "classes", 0, 1, "cat").scenario.classes == ("dog", "cat", "bird")


@pytest.mark.parametrize(
    "text",
    [
        "1\t2.5\t-3\r\n4\t5\t6\r\n",
        "1,2.5,-3\n\n4,5,6",
        "\ufeff1;2,5;-3\n;;\n4;5;6",
        "1, 2.5, −3\n4, 5, 6",
        "1  2.5 -3\n4 5 6",
        "tensor([[ 1.0, 2.5, -3.0],\n        [4., 5., 6.]])",
        "[[ 1.   2.5 -3. ]\n [ 4.   5.   6. ]]",
        "cat,dog,bird\n1,2.5,-3\n4,5,6",
    ],
)
def test_every_usual_form_of_a_paste_gives_the_same_table(text):
    sheet = edits.paste(LOGITS, "values", 0, 0, text)
    assert sheet.scenario == replace(EXAMPLE, values=((1, 2.5, -3), (4, 5, 6), *EXAMPLE.values[2:]))


def test_a_paste_brings_names_labels_and_room_for_itself():
    text = "a\tb\tc\td\tlabel\n" + "1\t2\t3\t4\tD\n" * 5
    scenario = edits.paste(LOGITS, "values", 0, 0, text).scenario
    assert (scenario.classes, scenario.values, scenario.labels) == (tuple("abcd"), ((1, 2, 3, 4),) * 5, (3,) * 5)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1 2 3\n" * 51, "50 samples"),
        ("1 " * 21, "20 classes"),
        ("1 2 3\n1 2", "row 2 has 2"),
        ("1 " * 60000, "at most"),
    ],
)
def test_a_paste_past_a_limit_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        edits.paste(LOGITS, "values", 0, 0, text)


def test_switching_kind_and_back_returns_the_same_digits():
    assert edits.set_kind(SHARES, "logits").scenario == EXAMPLE


def test_removing_moves_labels_weights_and_drafts_along():
    sheet = edits.set_weight(edits.type_cell(LOGITS, "values", 2, 2, "x"), 2, 5)
    sheet = edits.remove_sample(edits.remove_class(sheet, 1), 0)
    assert (sheet.scenario.labels, sheet.scenario.class_weight) == ((0, 1, 0), (1, 5))
    assert sheet.drafts == {Cell("values", 1, 1): "x"}


place = st.integers(0, 4)
text = st.sampled_from(["", "x", "cat", "0", "1", "0.3", "1/3", "1e-30", "-inf", "nan", "-900", "2"]) | st.text(
    max_size=4
)
part = st.sampled_from(["values", "labels", "classes"])
block = st.lists(st.lists(text, min_size=3, max_size=3).map("\t".join), max_size=3).map("\n".join)
any_edit = st.one_of(
    st.tuples(st.just(edits.type_cell), part, place, place, text),
    st.tuples(st.just(edits.paste), part, place, place, block),
    st.tuples(st.just(edits.pick_label), place, place),
    st.tuples(st.sampled_from([edits.remove_class, edits.remove_sample, edits.pick_row]), place),
    st.tuples(st.sampled_from([edits.add_class, edits.add_sample, Sheet.normalise])),
    st.tuples(st.just(edits.set_kind), st.sampled_from(["logits", "probabilities"])),
    st.tuples(st.just(edits.set_soft), st.booleans()),
)


@given(st.lists(any_edit, min_size=15, max_size=40))
def test_no_run_of_edits_leaves_an_example_that_its_link_cannot_restore(sequence):
    sheet = LOGITS
    for edit, *args in sequence:
        try:
            sheet = edit(sheet, *args)
        except InputError:
            continue
        assert link.decode(link.encode(link.Document(sheet.scenario))).example == sheet.scenario
        assert {cell for problem in sheet.problems() for cell in problem.cells} <= set(sheet.drafts)
        assert bool(sheet.problems()) == bool(sheet.drafts)


def test_a_typed_probability_that_has_to_give_way_is_reported():
    before = typing(SHARES, "0.5", "0.4")
    assert edits.side_effects(typing(SHARES, "0.5"), before) == ""
    assert "“cat” from 0.5 to 0.3" in edits.side_effects(before, edits.type_cell(before, "values", 0, 2, "0.3"))


def test_soft_labels_come_back_when_switched_off_and_on():
    soft = typing(LOGITS, "0.7", "0.3", part="labels")
    assert edits.set_soft(edits.set_soft(soft, False), True).scenario == soft.scenario


def test_a_pasted_label_that_is_no_class_adds_none():
    with pytest.raises(InputError, match="ends in “fish”"):
        edits.paste(LOGITS, "values", 0, 0, "1\t2\t3\tfish")
    assert "gained “class 4”" in edits.side_effects(LOGITS, edits.paste(LOGITS, "values", 0, 0, "1\t2\t3\t0"))
