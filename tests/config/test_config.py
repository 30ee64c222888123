import pytest

from crosscheck.config import Config, parse_config
from crosscheck.model.base import CrosscheckError
from crosscheck.service.configuration import load_config

TEXT = "version: 1\nteamLabel: owner\nclusters:\n  prod-eu: {context: admin@prod-eu}\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_however_it_was_saved(encoding, newline):
    config = parse_config(TEXT.replace("\n", newline).encode(encoding), "c.yaml")
    assert (config.team_label, config.get_context("prod-eu")) == ("owner", "admin@prod-eu")


@pytest.mark.parametrize("text", ["", "# nothing yet\n", "rules:\nclusters:\n"])
def test_what_is_left_empty_takes_its_default(text):
    assert parse_config(text, "c.yaml") == Config()


def test_a_cluster_is_its_own_context_by_default():
    assert (Config().get_context("dev"), Config().get_context("")) == ("dev", None)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("teamLable: x", "teamLable"),
        ("version: 2", "version"),
        ("a: [", "not valid YAML"),
        ("- a", "the file"),
        ("clusters: {a: {role: AROAEXAMPLEEXAMPLE}, b: {context: x}}", "b must have one too"),
        ("rules:\n- {name: mine, colour: red}", "rules.mine.colour"),
        ("clusters: {a: {}}\nclusters: {b: {}}", "clusters.*twice"),
    ],
)
def test_a_mistake_is_named(text, complaint):
    with pytest.raises(CrosscheckError, match=rf"c\.yaml.*{complaint}"):
        parse_config(text, "c.yaml")


def test_the_file_is_found_where_sam_takes_it_from(tmp_path, monkeypatch):
    (tmp_path / "functions").mkdir()
    (tmp_path / "functions/crosscheck.yaml").write_text(TEXT)
    monkeypatch.chdir(tmp_path)
    assert load_config().team_label == "owner"


def test_a_file_that_was_asked_for_must_be_there(tmp_path):
    with pytest.raises(CrosscheckError, match=r"Cannot read .*gone\.yaml"):
        load_config(tmp_path / "gone.yaml")
