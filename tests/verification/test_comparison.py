import pytest

from crosscheck.model.redaction import REDACTED
from crosscheck.verification.comparison import compare_spec


def compare(spec, observed, tags=None, **options):
    result = compare_spec(spec, observed, {} if tags is None else {"tags": tags}, "key".__eq__, **options)
    return [difference.path for difference in result.differences], result.not_compared


@pytest.mark.parametrize("ignore_case", [False, True])
@pytest.mark.parametrize(
    ("in_spec", "observed"),
    [({"appVersion": "1"}, {"appVersion": "1.2"}), ({"team": "Web"}, {"team": "web"}), ({"public": ""}, {})],
)
def test_a_tag_must_match_exactly(in_spec, observed, ignore_case):
    [key] = in_spec
    assert compare({"tags": in_spec}, {}, observed, ignore_case=ignore_case) == ([f"tags.{key}"], [])


def test_tags_that_were_not_read_or_were_redacted_are_not_compared():
    spec = {"tags": {"team": "web", "token": REDACTED}}
    assert compare(spec, {}) == ([], ["tags"])
    assert compare(spec, {}, {"team": "web", "token": "other"}) == ([], ["tags.token"])


def test_case_counts_unless_the_system_ignores_it():
    spec, observed = {"zones": ["West Europe", "eu"]}, {"zones": ["EU", "westeurope"]}
    assert compare(spec, observed) == (["zones"], [])
    assert compare(spec, observed, ignore_case=True) == ([], [])


def test_references_and_keys_are_not_listed_as_not_compared():
    spec = {
        "key": "a",
        "vpcIdRef": {"name": "b"},
        "rule": [{"roleSelector": {"matchLabels": {"c": "d"}}}],
        "size": 1,
    }
    assert compare(spec, {}) == ([], ["size"])
