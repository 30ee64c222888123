"""The manual agrees with the repository: its links, paths, commands and samples are real."""

import re
import tomllib

import pytest
import typer

from crosscheck.cli.app import app
from crosscheck.config import Config
from crosscheck.service.configuration import load_config
from tests.support.tools import ROOT

README, CONTRIBUTING = ROOT / "README.md", ROOT / "CONTRIBUTING.md"
PAGES = [README, CONTRIBUTING, *sorted((ROOT / "docs").rglob("*.md"))]
MAIL = ROOT / "tests/destinations/golden/single.txt"

every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def list_blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(), re.DOTALL)


def read_prose(page):
    return re.sub(r"```.*?```", "", page.read_text(), flags=re.DOTALL)


def list_links(page):
    """Each link within the repository, as its target and its anchor."""
    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", read_prose(page))
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in links]


def list_anchors(page):
    headings = re.findall(r"^#+ (.*)", read_prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@every_page
def test_links_lead_somewhere(page):
    for target, anchor in list_links(page):
        assert target.exists(), target
        assert not anchor or anchor in list_anchors(target), f"{target}#{anchor}"


@every_page
def test_repository_paths_exist(page):
    paths = re.findall(
        r"`((?:functions|tests|docs|infra|bench|events|examples|\.ci)/[\w./*-]*)`", read_prose(page)
    )
    assert [path for path in paths if not list(ROOT.glob(path))] == []


@every_page
def test_sample_commands_use_real_options(page):
    for line in re.findall(r"^crosscheck ([^#\n]*)", "".join(list_blocks(page, "sh")), re.MULTILINE):
        command, words = typer.main.get_command(app), line.split()
        while hasattr(command, "get_command"):
            command = command.get_command(typer.Context(command), words.pop(0))
        options = {name for parameter in command.params for name in parameter.opts}
        assert {word for word in words if re.match(r"--?\w", word)} <= options, line


def test_the_readme_lists_every_page():
    assert set(PAGES[1:]) - {target for target, _ in list_links(README)} == set()


def test_the_readme_shows_the_mail_that_is_sent():
    """`[...]` stands for what the README leaves out."""
    [shown] = list_blocks(README, "text")
    pattern = ".*".join(map(re.escape, shown.strip().split("[...]")))
    assert re.match(pattern, MAIL.read_text()), f"copy it again from {MAIL}"


def test_the_architecture_lists_the_packages_in_import_order():
    contracts = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]["contracts"]
    [layers] = [contract["layers"] for contract in contracts if contract.get("containers") == ["crosscheck"]]
    table = (ROOT / "docs/explanation/architecture.md").read_text().partition("## Packages")[2]
    rows = re.findall(r"^\| (`.*?) \|", table, re.MULTILINE)
    assert [row.replace("`", "").replace(",", " |") for row in rows] == layers


@pytest.mark.parametrize(
    "sample",
    [
        pytest.param(sample, id=page.name)
        for page in PAGES
        for sample in list_blocks(page, "yaml")
        if sample.partition(":")[0] in Config.model_fields
    ],
)
def test_a_sample_of_configuration_loads(sample, tmp_path):
    (tmp_path / "crosscheck.yaml").write_text(sample)
    assert load_config(tmp_path / "crosscheck.yaml") != Config()
