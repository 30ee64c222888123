"""Resource Manager ids: which one a resource has, and what one says of itself.

Any kind can be looked up once its provider has recorded an id. A create that never finished recorded
none, so the common kinds also have a template, as provider-upjet-azure builds them.
"""

import re
from dataclasses import dataclass

from crosscheck.verification.rest.paths import check_name, list_fields, quote_segment
from crosscheck.verification.system import CannotTellError

CONTAINER = "Container.storage"

_GROUP = "/subscriptions/{subscription}/resourceGroups/"


def _make_template(resource_type: str) -> str:
    return _GROUP + "{resourceGroupName}/providers/Microsoft." + resource_type + "/{name}"


# A template that starts with a field takes a whole id from it.
TEMPLATES = {
    "ResourceGroup": _GROUP + "{name}",
    "Account.cosmosdb": _make_template("DocumentDB/databaseAccounts"),
    "Account.storage": _make_template("Storage/storageAccounts"),
    CONTAINER: "{storageAccountId}/blobServices/default/containers/{name}",
    "DNSZone.network": _make_template("Network/dnsZones"),
    "EventHubNamespace.eventhub": _make_template("EventHub/namespaces"),
    "FlexibleServer.dbformysql": _make_template("DBforMySQL/flexibleServers"),
    "FlexibleServer.dbforpostgresql": _make_template("DBforPostgreSQL/flexibleServers"),
    "FlexibleServerDatabase.dbforpostgresql": "{serverId}/databases/{name}",
    "KubernetesCluster.containerservice": _make_template("ContainerService/managedClusters"),
    "KubernetesClusterNodePool.containerservice": "{kubernetesClusterId}/agentPools/{name}",
    "LinuxVirtualMachine.compute": _make_template("Compute/virtualMachines"),
    "MSSQLDatabase.sql": "{serverId}/databases/{name}",
    "MSSQLServer.sql": _make_template("Sql/servers"),
    "ManagedDisk.compute": _make_template("Compute/disks"),
    "NetworkInterface.network": _make_template("Network/networkInterfaces"),
    "PrivateDNSZone.network": _make_template("Network/privateDnsZones"),
    "PrivateEndpoint.network": _make_template("Network/privateEndpoints"),
    "PublicIP.network": _make_template("Network/publicIPAddresses"),
    "RedisCache.cache": _make_template("Cache/redis"),
    "Registry.containerregistry": _make_template("ContainerRegistry/registries"),
    "SecurityGroup.network": _make_template("Network/networkSecurityGroups"),
    "ServiceBusNamespace.servicebus": _make_template("ServiceBus/namespaces"),
    "Subnet.network": _make_template("Network/virtualNetworks/{virtualNetworkName}/subnets"),
    "Vault.keyvault": _make_template("KeyVault/vaults"),
    "VirtualNetwork.network": _make_template("Network/virtualNetworks"),
    "WindowsVirtualMachine.compute": _make_template("Compute/virtualMachines"),
    "Workspace.operationalinsights": _make_template("OperationalInsights/workspaces"),
}

# Terraform joins two ids with `|` for an association, which is no object of Resource Manager's.
_ID = re.compile(r"(?:/[^/|;]+/[^/|;]+)+")


@dataclass(frozen=True)
class ResourceId:
    """An id as pairs of a type and a name, such as `("resourceGroups", "shop")`."""

    pairs: tuple[tuple[str, str], ...]

    @classmethod
    def parse(cls, text: str) -> "ResourceId":
        if not is_id(text):
            raise CannotTellError("The resource's id is not one of Azure Resource Manager's.")
        words = [check_name("id", word) for word in text.split("/")[1:]]
        return cls(tuple(zip(words[::2], words[1::2], strict=True)))

    @property
    def path(self) -> str:
        return "".join(f"/{quote_segment('id', word)}" for pair in self.pairs for word in pair)

    @property
    def name(self) -> str:
        return self.pairs[-1][1]

    @property
    def subscription(self) -> str | None:
        """None for what lies above subscriptions, such as a management group."""
        kind, name = self.pairs[0]
        return name if kind.lower() == "subscriptions" else None

    @property
    def is_extension(self) -> bool:
        """It hangs on another provider's object, as a role assignment does on a storage account."""
        return sum(kind.lower() == "providers" for kind, _ in self.pairs) > 1

    @property
    def provider(self) -> tuple[str, list[str]]:
        """The resource provider and the types under it. An extension's are the last in the id."""
        namespace, types = "Microsoft.Resources", list[str]()
        for kind, name in self.pairs:
            if kind.lower() == "providers":
                namespace, types = name, []
            else:
                types.append(kind.lower())
        return namespace, types


def is_id(text: str) -> bool:
    return text.lower().startswith(("/subscriptions/", "/providers/")) and bool(_ID.fullmatch(text))


def build_id(template: str, values: dict[str, object]) -> ResourceId:
    for field in list_fields(template):
        value = values.get(field)
        if not template.startswith(f"{{{field}}}"):
            check_name(field, value)
        elif not isinstance(value, str) or not is_id(value):
            raise CannotTellError(f"The resource's {field} is not set to an id, so it cannot be looked up.")
    return ResourceId.parse(template.format_map(values))
