"""Azure Resource Manager, which answers for every kind at the kind's id.

It has many ways to say 404. Only some say that the object is missing: the others, and for a child
even `ResourceNotFound`, can mean that what lies above it is, and so that the scope may be wrong.
"""

from crosscheck.config.systems import Azure
from crosscheck.model.resource import Resource
from crosscheck.model.verification import LookupRequest, Verification
from crosscheck.verification.azure import ids
from crosscheck.verification.azure.ids import CONTAINER, TEMPLATES, ResourceId
from crosscheck.verification.azure.sign_in import access_token
from crosscheck.verification.rest.answers import Lookup, Reading
from crosscheck.verification.rest.api import Reply, RestClient
from crosscheck.verification.rest.instances import agreed, instance_for, provider_setting, setup_line
from crosscheck.verification.rest.paths import fill, named, usable
from crosscheck.verification.system import CannotTellError, Coverage, Run

_RESOURCES_API = {"api-version": "2021-04-01"}
_STORAGE_API = {"api-version": "2023-01-01"}
_WRONG_SCOPE = ("ParentResourceNotFound", "ResourceGroupNotFound", "SubscriptionNotFound")

_ANY = Reading(
    proof="id",
    compared={"location": "location"},
    tags="tags",
    created="systemData.createdAt || properties.creationTime || properties.timeCreated",
    status="properties.provisioningState",
    deleting="Deleting",
)
_BLOB_CONTAINER = Reading(
    proof="id",
    compared={
        "containerAccessType": "properties.publicAccess == 'None' && 'private' || properties.publicAccess"
    },
)


def coverage() -> list[Coverage]:
    def row(kind: str, found_by: str, absence: str, reading: Reading) -> Coverage:
        return Coverage("azure", kind, found_by, absence, reading.best_ownership, reading.fields)

    return [
        *(row(f"{kind}.azure.upbound.io", "id, else name", "yes", _reading(kind)) for kind in TEMPLATES),
        row("Any other kind with a Resource Manager id", "id", "by id", _ANY),
    ]


def look_up(inquiry: LookupRequest, run: Run) -> Verification:
    resource = Resource(inquiry.resource)
    kind = ids.short_kind(resource)
    instance = instance_for(inquiry, run.config.systems.azure, run, _setup(inquiry))
    target = _target(inquiry, instance, run)
    subscription = _subscription(inquiry, instance, target.subscription)
    api = _api(instance, run)
    version = {"api-version": _api_version(api, subscription, target)}
    reply = api.get(target.path, version)
    identity = (*ids.fields_of(TEMPLATES.get(kind, "")), "storageAccountName")
    lookup = Lookup("azure", resource, run.now, subscription, identity)
    if reply.status != 200:
        return lookup.absent(reply.told, *_confirm_absence(api, target, version, reply))
    # Without a template the id was recorded, and only the provider knows what it makes of one.
    external_name = resource.external_name or (target.name if kind in TEMPLATES else "")
    return lookup.found(reply.document("id"), _reading(kind), external_name, reply.told)


def _reading(kind: str) -> Reading:
    return _BLOB_CONTAINER if kind == CONTAINER else _ANY


def _setup(inquiry: LookupRequest) -> str:
    return setup_line("azure", inquiry, subscription="SUBSCRIPTION_ID")


def _api(instance: Azure, run: Run) -> RestClient:
    key = ("azure", instance.url, instance.token_name)
    return run.once(
        key, lambda: RestClient("Azure", instance.url, instance, access_token(instance, run), run)
    )


def _subscription(inquiry: LookupRequest, instance: Azure, in_id: str | None = None) -> str:
    claims = (in_id, provider_setting(inquiry, "subscriptionID"), instance.subscription)
    return agreed("subscription", claims, _setup(inquiry))


def _target(inquiry: LookupRequest, instance: Azure, run: Run) -> ResourceId:
    """The recorded id, else the one that the provider would build. An id that is a URL is never called."""
    resource = Resource(inquiry.resource)
    kind, observed = ids.short_kind(resource), resource.get_text("status.atProvider.id")
    if ids.is_id(resource.external_name):
        return ResourceId.parse(resource.external_name)
    # The status outlives a change of the external name.
    stale = kind in TEMPLATES and resource.external_name.lower() not in ("", observed.lower().split("/")[-1])
    if ids.is_id(observed) and not stale:
        return ResourceId.parse(observed)
    if kind not in TEMPLATES:
        raise CannotTellError(f"The provider has recorded no Resource Manager id for this {resource.kind}.")
    values = named(resource)
    if "subscription" in ids.fields_of(TEMPLATES[kind]):
        values["subscription"] = _subscription(inquiry, instance)
    elif kind == CONTAINER and not values.get("storageAccountId"):
        name = usable("storageAccountName", values.get("storageAccountName"))
        subscription = _subscription(inquiry, instance)
        values["storageAccountId"] = _storage_account(_api(instance, run), subscription, name)
    return ids.from_template(TEMPLATES[kind], values)


def _storage_account(api: RestClient, subscription: str, name: str) -> object:
    path = fill("/subscriptions/{id}/providers/Microsoft.Storage/storageAccounts", {"id": subscription})
    for account in api.listing(path, _STORAGE_API, "value", "nextLink"):
        if account.get("name") == name:
            return account.get("id")
    raise CannotTellError(f"Crosscheck sees no storage account {name} in subscription {subscription}.")


def _api_version(api: RestClient, subscription: str, target: ResourceId) -> str:
    """The newest stable version. A provider lists few of its child types: they share their parent's."""
    namespace, types = target.provider
    path = fill("/subscriptions/{id}/providers/{namespace}", {"id": subscription, "namespace": namespace})
    listed = api.get(path, _RESOURCES_API).items("resourceTypes")
    offered = {str(entry.get("resourceType")).lower(): entry.get("apiVersions") for entry in listed}
    for depth in range(len(types), 0, -1):
        if versions := offered.get("/".join(types[:depth])):
            return max(map(str, versions), key=lambda version: (version[-1].isdigit(), version))
    raise CannotTellError(f"Azure offers no type {'/'.join([namespace, *types])}.")


def _confirm_absence(api: RestClient, target: ResourceId, version: dict[str, str], reply: Reply) -> list[str]:
    """What else shows that a refusal means absence. Raises where nothing does."""
    if not reply.not_found:
        raise reply.doubt()
    if reply.code == _own_not_found_code(target):
        return []
    if reply.code in _WRONG_SCOPE:
        raise reply.doubt(
            "What should hold it is missing, so it may have been looked for in the wrong place."
        )
    collection = target.path.rpartition("/")[0]
    try:
        names = {
            str(item.get("name")).lower() for item in api.listing(collection, version, "value", "nextLink")
        }
    except CannotTellError as doubt:
        raise reply.doubt(*doubt.evidence) from None
    if target.name.lower() in names:
        raise reply.doubt(f"Yet the listing at {collection} has it.")
    return [f"The complete listing at {collection} does not have it."]


def _own_not_found_code(target: ResourceId) -> str | None:
    """The code that can only be about an object of this type, and not about its parent."""
    match target.provider[1]:
        case ["subscriptions", "resourcegroups"]:
            return "ResourceGroupNotFound"
        case ["storageaccounts", "blobservices", "containers"]:
            return "ContainerNotFound"
        case [_] if not target.is_extension:
            return "ResourceNotFound"
        case _:
            return None
