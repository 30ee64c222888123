"""AWS Secrets Manager, for the remote keys of an ExternalSecret.

Only DescribeSecret is called, which returns no value. One missing key fails the whole ExternalSecret,
so the answer is that of the worst key.
"""

import re
from collections.abc import Iterator

import jmespath
import orjson

from crosscheck.model.base import Json
from crosscheck.model.redaction import REDACTED
from crosscheck.model.resource import Resource
from crosscheck.model.verification import State, Verification
from crosscheck.verification.aws.access import RefusedError, make_reader
from crosscheck.verification.evidence import Lookup
from crosscheck.verification.system import CannotTellError, Coverage, Run

MAX_KEYS = 25

_ACCOUNT = re.compile(r"arn:[\w-]+:\w+:(?P<region>[\w-]*):(?P<account>\d{12}):")
_WORST_FIRST = (State.ABSENT, State.DELETING, State.UNKNOWN, State.EXISTS)


def list_coverage() -> list[Coverage]:
    note = "In AWS Secrets Manager. No value is read."
    return [
        Coverage("secrets", "ExternalSecret.external-secrets.io", "remote key", "yes", "unknown", (), note)
    ]


def look_up(lookup: Lookup) -> Verification:
    store, settings = _get_store(lookup)
    if not (region := str(settings.get("region") or "")):
        raise CannotTellError(f"{store.ref} names no region.")
    account = _resolve_account(store, settings, lookup.run)
    reader = make_reader(account, region, lookup.run)

    def describe(key: str) -> tuple[State, str]:
        if obstacle := _find_obstacle(key, account, region):
            return State.UNKNOWN, obstacle
        try:
            return _read_description(key, reader.call("secretsmanager", "DescribeSecret", SecretId=key))
        except RefusedError as refusal:
            if refusal.code != "ResourceNotFoundException":
                return State.UNKNOWN, f"Secrets Manager answered {refusal.code} for {key}."
            return State.ABSENT, f"Secrets Manager has nothing named {key}."

    keys = list(dict.fromkeys(_list_remote_keys(lookup.resource, str(settings.get("prefix") or ""))))
    if not 0 < len(keys) <= MAX_KEYS:
        raise CannotTellError(f"It names {len(keys)} remote keys, and from 1 to {MAX_KEYS} are looked up.")
    answers = sorted(map(describe, keys), key=lambda answer: _WORST_FIRST.index(answer[0]))
    states, evidence = zip(*answers, strict=True)
    lookup.account, lookup.region = account, region
    return lookup.conclude(states[0], *evidence)


def _get_store(lookup: Lookup) -> tuple[Resource, Json]:
    if (store := lookup.provider_config) is None:
        raise CannotTellError("Its SecretStore was not seen, so there is no telling where its keys are.")
    if store.get_text("spec.provider.aws.service") != "SecretsManager":
        raise CannotTellError(
            f"{store.ref} is not for AWS Secrets Manager, the only store that is looked in."
        )
    return store, store.get("spec.provider.aws")


def _resolve_account(store: Resource, settings: Json, run: Run) -> str:
    """That of the last role in the chain, which is `role`, or what the operator says. They must agree."""
    name = f"{store.namespace}/{store.name}" if store.namespace else store.name
    role = _ACCOUNT.match(str(jmespath.search("role || additionalRoles[-1]", settings)))
    mapped = next(
        (entry.account for entry in run.config.systems.secrets if entry.serves(run.cluster, name)), None
    )
    if role and mapped not in (None, role["account"]):
        raise CannotTellError(
            f"{store.ref} uses account {role['account']}, but crosscheck.yaml says {mapped}."
        )
    if account := role["account"] if role else mapped:
        return account
    setup = f'systems: {{secrets: [{{stores: [{orjson.dumps(name).decode()}], account: "ACCOUNT_ID"}}]}}'
    raise CannotTellError(f"{store.ref} names no role, so its AWS account is not known.", setup=setup)


def _list_remote_keys(resource: Resource, prefix: str) -> Iterator[str]:
    """An entry that searches, generates or has a store of its own gives an empty key: it is not known."""
    for entry in jmespath.search("[spec.data, spec.dataFrom][]", resource.body):
        key = jmespath.search("remoteRef.key || extract.key", entry)
        yield prefix + key if isinstance(key, str) and key and "sourceRef" not in entry else ""


def _find_obstacle(key: str, account: str, region: str) -> str | None:
    if not key:
        return "An entry that searches, generates or has a store of its own was not looked up."
    if REDACTED in key:
        return "A remote key was redacted, so it cannot be looked up."
    if (arn := _ACCOUNT.match(key)) and arn.groups() != (region, account):
        return f"{key} is outside the store's account or region, and was not looked up."
    return None


def _read_description(key: str, secret: Json) -> tuple[State, str]:
    if "DeletedDate" in secret:
        return State.DELETING, f"{key} is scheduled for deletion, and cannot be read until restored."
    if not any("AWSCURRENT" in stages for stages in secret.get("VersionIdsToStages", {}).values()):
        return State.EXISTS, f"{key} exists but has no current value, which ESO reports as missing."
    return State.EXISTS, f"{key} exists."
