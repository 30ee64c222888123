import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from crosscheck.config import parse_config
from crosscheck.model.base import CrosscheckError
from tests.verification.systems.vendor import TOKEN, ask, ask_all, entry, managed
from tests.verification.systems.worlds import CONTAINER, REPOSITORY, STACK, TOPIC

VERSION_1 = """
version: 1
systems:
  jfrog:
    - {providerConfigs: [default], url: "https://acme.jfrog.io", cluster: eu, tokenName: eu, caBundle: ca.pem}
  azure:
    - {providerConfigs: ["*"], subscription: s, url: "https://arm.example", authority: "https://login.example"}
  gcp:
    - {providerConfigs: [web/default], project: acme, url: "https://{service}-psc.example"}
  grafana:
    - {providerConfigs: [cloud], organization: acme, url: "https://grafana.example"}
  secrets:
    - {stores: [aws], account: "011122223333", cluster: eu}
"""


def systems(**sections):
    return parse_config(json.dumps({"systems": sections}), "crosscheck.yaml").systems


def test_a_version_1_file_is_still_read():
    read = parse_config(VERSION_1, "crosscheck.yaml").systems
    assert (read.jfrog[0].token_name, read.azure[0].token_name) == ("eu", "azure")
    assert read.secrets[0].account == "011122223333"


def test_the_manuals_example_is_valid():
    page = (Path(__file__).parents[3] / "docs/how-to/verify-other-systems.md").read_text()
    [example] = re.findall(r"```yaml\n(.*?)```", page, re.DOTALL)
    assert all(dict(parse_config(example, "the manual").systems).values())


@pytest.mark.parametrize("case", [REPOSITORY, CONTAINER, TOPIC, STACK], ids=lambda case: case.name)
def test_the_suggested_line_is_valid_and_serves_the_resource(case):
    [instance] = getattr(parse_config(ask({}, case.resource).setup, "setup").systems, case.world.name)
    assert instance.serves("", "default")


@pytest.mark.parametrize("ending", ["/", "/artifactory", "/artifactory/", "/ui/", " "])
def test_a_jfrog_address_as_people_copy_it(ending):
    assert systems(jfrog=entry(url=f"https://acme.jfrog.io{ending}")).jfrog[0].url == "https://acme.jfrog.io"


@pytest.mark.parametrize(
    ("sections", "reason"),
    [
        ({"jfrog": entry(url="acme.jfrog.io")}, "must start with https://"),
        ({"jfrog": entry(url="http://acme.jfrog.io")}, "must use https"),
        ({"jfrog": entry(url=f"https://ci:{TOKEN}@acme.jfrog.io")}, "no user, password"),
        ({"jfrog": entry(url="https://acme.jfrog.io:port")}, "Port"),
        ({"jfrog": [{"url": "https://acme.jfrog.io"}]}, "providerConfigs"),
        ({"grafana": entry(organization="acme", tokenName=TOKEN)}, "tokenName"),
        ({"grafana": entry(organization="acme", token=TOKEN)}, "token"),
        ({"gcp": entry(url="https://storage.googleapis.com")}, "must hold {service}"),
    ],
)
def test_a_mistake_is_named_and_no_token_is_echoed(sections, reason):
    with pytest.raises(CrosscheckError, match=re.escape(reason)) as error:
        systems(**sections)
    assert TOKEN not in str(error.value)


@pytest.mark.parametrize(
    ("cluster", "reference", "state"),
    [
        ("eu", {"kind": "ClusterProviderConfig", "name": "default"}, "exists"),
        ("us", {"kind": "ClusterProviderConfig", "name": "default"}, "absent"),
        ("eu", {"kind": "ProviderConfig", "name": "team-a"}, "absent"),
        ("eu", {"kind": "ProviderConfig", "name": "default"}, "unknown"),
        ("eu", {"kind": "ClusterProviderConfig", "name": "staging"}, "unknown"),
    ],
)
def test_instances_are_distinguished_by_provider_config(vendor, elsewhere, cluster, reference, state):
    REPOSITORY.stage(vendor, present=True)
    REPOSITORY.stage(elsewhere, present=False)
    instances = [
        {"providerConfigs": ["default"], "cluster": "eu", "url": vendor.url},
        {"providerConfigs": ["default", "web/team-*"], "url": elsewhere.url},
    ]
    resource = managed(REPOSITORY.name, "shop", config=reference, namespace="web")
    [seen] = ask_all({"jfrog": instances}, [resource], cluster=cluster)
    assert seen.state == state
    assert bool(vendor.requests or elsewhere.requests) == (state != "unknown")


def test_no_vendors_library_loads_until_a_sign_in():
    script = (
        "import sys; from crosscheck.verification import azure, gcp, grafana, jfrog, secrets; "
        "print([name for name in ('azure.identity', 'google.auth', 'botocore') if name in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"
