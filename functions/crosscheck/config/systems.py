"""Where the systems other than AWS are, and where their tokens are kept.

A ProviderConfig keeps its address in a Secret, which Crosscheck never reads, and an address from a
cluster could not be trusted with a token anyway. So the operator says which instance each one means.
"""

from fnmatch import fnmatchcase
from typing import Annotated
from urllib.parse import urlsplit

from pydantic import AfterValidator, Field, StringConstraints

from crosscheck.model.base import Typed

_LOOPBACK = ("127.0.0.1", "::1", "localhost")


def _parse_base_url(text: str) -> str:
    url = urlsplit(text := text.strip())
    if not url.hostname or url.port == 0 or url.scheme not in ("http", "https"):
        raise ValueError("must start with https:// and a host")
    if url.scheme == "http" and url.hostname not in _LOOPBACK:
        raise ValueError("must use https, because a token is sent to it")
    if "@" in url.netloc or "?" in text or "#" in text:
        raise ValueError("must have no user, password, query or fragment")
    return text.rstrip("/")


def _strip_jfrog_path(url: str) -> str:
    """People copy the address from a browser, or from a client that only knows Artifactory."""
    return url.removesuffix("/artifactory").removesuffix("/ui")


def _require_service(url: str) -> str:
    if "{service}" not in url:
        raise ValueError("must hold {service}, as in https://{service}.googleapis.com")
    return url


Url = Annotated[str, AfterValidator(_parse_base_url)]
Patterns = Annotated[list[str], Field(min_length=1)]
# Too narrow for any vendor's token, so one that is pasted here by mistake is refused.
TokenName = Annotated[str, StringConstraints(pattern=r"^[a-z][a-z0-9-]{0,31}$")]


class _ClusterScoped(Typed):
    """Without `cluster`, an entry holds in every cluster."""

    cluster: str | None = None

    def _matches(self, cluster: str, name: str, patterns: list[str]) -> bool:
        return self.cluster in (None, cluster) and any(fnmatchcase(name, pattern) for pattern in patterns)


class Instance(_ClusterScoped):
    """One installation or tenant of a system.

    Attributes:
        provider_configs: The ProviderConfigs that mean it: `name` or `namespace/name`, with `*` for any text.
        token_name: Names the secret and the environment variable that hold its token.
        ca_bundle: A file with the certificates to trust, in place of the public ones.
    """

    provider_configs: Patterns
    url: Url
    token_name: TokenName
    ca_bundle: str | None = None

    def serves(self, cluster: str, provider_config: str) -> bool:
        return self._matches(cluster, provider_config, self.provider_configs)


class JFrog(Instance):
    url: Annotated[Url, AfterValidator(_strip_jfrog_path)]
    token_name: TokenName = "jfrog"


class Azure(Instance):
    """`subscription` is for a ProviderConfig that keeps it in its Secret."""

    url: Url = "https://management.azure.com"
    authority: Url = "https://login.microsoftonline.com"
    token_name: TokenName = "azure"
    subscription: str | None = None


class Gcp(Instance):
    """`project` is for a dump that lacks the ProviderConfig."""

    url: Annotated[Url, AfterValidator(_require_service)] = "https://{service}.googleapis.com"
    token_name: TokenName = "gcp"
    project: str | None = None


class Grafana(Instance):
    url: Url = "https://grafana.com"
    token_name: TokenName = "grafana"
    organization: str


class SecretStores(_ClusterScoped):
    """The AWS account of SecretStores that name no role."""

    stores: Patterns
    account: str = Field(pattern=r"^[0-9]{12}$", coerce_numbers_to_str=True)

    def serves(self, cluster: str, store: str) -> bool:
        return self._matches(cluster, store, self.stores)


class Systems(Typed):
    """The `systems` section. In each list the first entry that matches counts."""

    jfrog: list[JFrog] = []
    azure: list[Azure] = []
    gcp: list[Gcp] = []
    grafana: list[Grafana] = []
    secrets: list[SecretStores] = []
