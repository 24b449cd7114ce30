"""The notebooks are valid, run in a real kernel, and agree with the core."""

import json

import numpy as np
import pytest

from ce_core.exports import notebook
from tests.exports.examples import CASES, NAMED

REASON = "the notebook tools are not installed: they come with the test extra"
nbformat = pytest.importorskip("nbformat", reason=REASON)
nbclient = pytest.importorskip("nbclient", reason=REASON)
markdown_it = pytest.importorskip("markdown_it", reason=REASON)

START = """%reset -sf
import sys, warnings
sys.modules["ce_core"] = None
warnings.simplefilter("error", RuntimeWarning)"""
REPORT = """import json
print(json.dumps({k: np.asarray(v).tolist() for k, v in globals().items() if k in %r}))"""


@pytest.fixture(scope="module")
def results():
    """The variables that each notebook leaves. All share one kernel, which is emptied between them."""
    cells, reports = [], {}
    for name, (scenario, notation, binary) in CASES.items():
        document = nbformat.reads(notebook(scenario, notation, binary), as_version=nbformat.NO_CONVERT)
        nbformat.validate(document)
        wanted = [notation.p, "losses", "two_class", "fused", "loss", "gradient", "classes"]
        reports[name] = nbformat.v4.new_code_cell(REPORT % wanted)
        own = [nbformat.v4.new_code_cell(cell.source) for cell in document.cells if cell.cell_type == "code"]
        cells += [nbformat.v4.new_code_cell(START), *own, reports[name]]
    together = nbformat.v4.new_notebook(metadata=document.metadata)
    together.cells = cells
    nbclient.NotebookClient(together, timeout=60).execute()
    return {name: json.loads("".join(part.text for part in cell.outputs)) for name, cell in reports.items()}


@pytest.mark.parametrize("name", CASES)
def test_the_cells_agree_with_the_core(results, name):
    scenario, notation, binary = CASES[name]
    expected = {"losses": scenario.losses, "loss": scenario.mean}
    if binary:
        expected["two_class"] = scenario.losses
    else:
        expected |= {notation.p: scenario.probabilities, "fused": scenario.losses, "gradient": scenario.gradient}
        assert results[name]["classes"] == list(scenario.classes)
    for variable, value in expected.items():
        np.testing.assert_allclose(results[name][variable], value, rtol=1e-12, atol=1e-14, err_msg=variable)


@pytest.mark.parametrize("name", NAMED)
def test_class_names_are_code_spans(name):
    cells = json.loads(notebook(*CASES[name]))["cells"]
    text = "\n\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown")
    tokens = [token for block in markdown_it.MarkdownIt().parse(text) for token in block.children or []]
    spans = {token.content for token in tokens if token.type == "code_inline"}
    assert {f"Class {k}: {name}" for k, name in enumerate(CASES[name][0].classes, 1)} <= spans
    assert not [token for token in tokens if token.type == "html_inline"]
