"""`crosscheck rules`, as a person uses it."""

from pathlib import Path

from crosscheck.diagnosis.rules.loading import load_builtin

OWN = """
rules:
  - {name: shard-map, category: quota, summary: The shard map is full., when: {message: lopsided}}
  - {name: paused, disabled: true}
  - {name: rate-limited, severity: info}
"""


def test_every_rule_has_one_line(crosscheck):
    assert [line.split()[0] for line in crosscheck("rules").out.splitlines()] == ["RULE", *load_builtin()]


def test_a_word_narrows_the_list_and_an_unknown_one_is_an_error(crosscheck):
    assert {rule["category"] for rule in crosscheck("rules", "Quota", "-o", "json").json["rules"]} == {
        "quota"
    }
    assert crosscheck("rules", "flange").status == 2


def test_a_users_rules_are_marked_and_explain_uses_them(crosscheck):
    Path("crosscheck.yaml").write_text(OWN)
    origins = {rule["name"]: rule["origin"] for rule in crosscheck("rules", "-o", "json").json["rules"]}
    changed = {name: origin for name, origin in origins.items() if origin != "built-in"}
    assert changed == {"shard-map": "custom", "paused": "disabled", "rate-limited": "changed"}
    assert "The shard map is full." in crosscheck("explain", "it is lopsided").out


def test_a_rule_in_full_can_be_saved_as_configuration(crosscheck):
    Path("crosscheck.yaml").write_text(crosscheck("rules", "rbac-denied").out)
    assert crosscheck("rules", "rbac-denied", "-o", "json").json["rules"][0]["origin"] == "built-in"


def test_a_bad_rule_is_refused(crosscheck):
    Path("crosscheck.yaml").write_text("rules: [{name: pasued, disabled: true}]")
    run = crosscheck("rules")
    assert (run.status, run.out) == (2, "")
    assert "crosscheck.yaml: rules.pasued" in run.err
