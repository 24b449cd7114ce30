"""The docs' links lead somewhere."""

import re

import pytest

from benchmarks.servers import ROOT
from ce_core import link
from tests.ui.driver import visit

PLAN = re.findall(r"http://localhost:8501/(\S*)\?s=(\S+)", (ROOT / "docs" / "teaching.md").read_text("utf-8"))


@pytest.mark.parametrize(("address", "token"), PLAN, ids=[address or "playground" for address, _ in PLAN])
def test_each_link_of_the_lesson_plan_opens(address, token):
    app = visit(address, link.decode(token))
    assert app.title and not app.error and not app.warning


@pytest.mark.parametrize("page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name)
def test_links_between_pages_lead_to_files(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
