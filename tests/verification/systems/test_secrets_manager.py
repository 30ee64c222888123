"""An ExternalSecret's remote keys, and the tokens that Lambda reads, on the AWS emulator."""

import pytest

from crosscheck.demo.emulator import ACCOUNT, REGION
from tests.verification.systems.vendor import TOKEN, ask, entry, get_evidence
from tests.verification.systems.worlds import REPOSITORY

ROLE = f"arn:aws:iam::{ACCOUNT}:role/eso"


@pytest.fixture(scope="module")
def stored(emulator):
    client = emulator.client("secretsmanager")
    for name in ("eso/sso", "eso/old", "crosscheck/tokens/in-lambda"):
        client.create_secret(Name=name, SecretString=TOKEN)
    client.delete_secret(SecretId="eso/old", RecoveryWindowInDays=7)


@pytest.fixture
def aws(emulator, stored, monkeypatch):
    monkeypatch.setenv("AWS_ENDPOINT_URL", emulator.url)


def store(**settings):
    settings = {"service": "SecretsManager", "region": REGION, "role": ROLE} | settings
    return {
        "apiVersion": "external-secrets.io/v1",
        "kind": "SecretStore",
        "metadata": {"name": "aws", "namespace": "web"},
        "spec": {"provider": {"aws": settings}},
    }


def external_secret(*keys, **spec):
    data = [{"secretKey": "value", "remoteRef": {"key": key}} for key in keys]
    return {
        "apiVersion": "external-secrets.io/v1",
        "kind": "ExternalSecret",
        "metadata": {"name": "sso", "namespace": "web"},
        "spec": {"secretStoreRef": {"name": "aws"}, "data": data} | spec,
    }


OWN_STORE = {"extract": {"key": "eso/none"}, "sourceRef": {"storeRef": {"name": "vault"}}}


@pytest.mark.parametrize(
    ("resource", "state", "first"),
    [
        (external_secret("eso/sso"), "exists", "eso/sso exists."),
        (external_secret("eso/sso", "eso/old"), "deleting", "eso/old is scheduled"),
        (external_secret("eso/sso", "eso/old", "eso/none"), "absent", "nothing named eso/none"),
        (external_secret(dataFrom=[{"extract": {"key": "eso/none"}}]), "absent", "nothing named eso/none"),
        (external_secret("eso/sso", dataFrom=[OWN_STORE]), "unknown", "a store of its own"),
        (external_secret("password=hunter2"), "unknown", "redacted"),
        (external_secret(f"arn:aws:secretsmanager:{REGION}:444455556666:secret:x"), "unknown", "outside"),
        (external_secret(*map(str, range(26))), "unknown", "26 remote keys"),
    ],
)
def test_the_worst_key_is_the_answer(aws, resource, state, first):
    seen = ask({}, resource, store())
    assert seen.state == state
    assert first in seen.evidence[0]


def test_a_secret_that_was_never_given_a_value(aws, vendor, monkeypatch):
    monkeypatch.setenv("AWS_ENDPOINT_URL_SECRETS_MANAGER", vendor.url)  # the emulator always adds a version
    vendor.otherwise = (200, {"Name": "eso/empty"})
    assert "no current value" in get_evidence(ask({}, external_secret("eso/empty"), store()))


def test_the_stores_prefix_is_part_of_the_name(aws):
    assert ask({}, external_secret("sso"), store(prefix="eso/")).state == "exists"


@pytest.mark.parametrize(
    ("secret_store", "reason"),
    [
        (None, "was not seen"),
        (store(service="ParameterStore"), "is not for AWS Secrets Manager"),
        (store(role=None), "names no role"),
        (store(role="arn:aws:iam::444455556666:role/eso", additionalRoles=[ROLE]), "444455556666"),
        (store(region="moon-1"), "not an AWS region"),
        (store(region=None), "names no region"),
    ],
)
def test_a_store_that_cannot_be_placed_proves_nothing(aws, secret_store, reason):
    seen = ask({}, external_secret("eso/none"), secret_store)
    assert seen.state == "unknown"
    assert reason in get_evidence(seen)


@pytest.mark.parametrize(
    ("role", "account", "state"), [(None, int(ACCOUNT), "absent"), (ROLE, "444455556666", "unknown")]
)
def test_the_operator_can_name_the_account_but_not_overrule_the_role(aws, role, account, state):
    systems = {"secrets": [{"stores": ["web/aws"], "account": account}]}
    assert ask(systems, external_secret("eso/none"), store(role=role)).state == state


@pytest.mark.parametrize("refusal", [(400, {"__type": "AccessDeniedException"}), (404, "")])
def test_a_refusal_is_not_absence_and_no_value_is_asked_for(aws, vendor, monkeypatch, refusal):
    monkeypatch.setenv("AWS_ENDPOINT_URL_SECRETS_MANAGER", vendor.url)
    vendor.otherwise = refusal
    assert ask({}, external_secret("eso/none"), store()).state == "unknown"
    assert [sent.operation for sent in vendor.requests] == ["secretsmanager.DescribeSecret"]


@pytest.mark.parametrize(("name", "reason"), [("in-lambda", "200"), ("jfrog", "crosscheck/tokens/jfrog")])
def test_in_lambda_tokens_come_from_secrets_manager_alone(aws, vendor, monkeypatch, name, reason):
    monkeypatch.setenv("AWS_LAMBDA_FUNCTION_NAME", "notify")
    REPOSITORY.stage(vendor, present=True)
    assert reason in get_evidence(ask({"jfrog": entry(url=vendor.url, tokenName=name)}, REPOSITORY.resource))
    assert {sent.authorization for sent in vendor.requests} == (
        {f"Bearer {TOKEN}"} if reason == "200" else set()
    )
