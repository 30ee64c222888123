"""The manual's links lead somewhere, and its samples of configuration load."""

import re

import pytest

from crosscheck.config import Config
from crosscheck.service.configuration import load_config
from tests.support.tools import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
SECTIONS = tuple(f"{name}:" for name in Config.model_fields)
SAMPLES = [
    pytest.param(sample, id=page.name)
    for page in PAGES
    for sample in re.findall(r"```yaml\n(.*?)```", page.read_text(), re.DOTALL)
    if sample.startswith(SECTIONS)
]


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([\w./-]*)(?:#([\w-]+))?\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors_of(target), f"{path}#{anchor}"


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"/{page.name})" not in PAGES[0].read_text()] == []


@pytest.mark.parametrize("sample", SAMPLES)
def test_a_sample_of_configuration_loads(sample, tmp_path):
    (tmp_path / "crosscheck.yaml").write_text(sample)
    assert load_config(tmp_path / "crosscheck.yaml") != Config()
