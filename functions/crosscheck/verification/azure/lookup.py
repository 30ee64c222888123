"""Azure Resource Manager, which answers for every kind at the kind's id.

It has many ways to say 404. Only some say that the object is missing: the others, and for a child
even `ResourceNotFound`, can mean that what lies above it is, and so that the scope may be wrong.
"""

from crosscheck.config.systems import Azure
from crosscheck.model.verification import State, Verification
from crosscheck.verification.azure.ids import CONTAINER, TEMPLATES, ResourceId, build_id, is_id
from crosscheck.verification.azure.sign_in import ServicePrincipal
from crosscheck.verification.evidence import Lookup
from crosscheck.verification.rest.client import Reply, RestClient, connect
from crosscheck.verification.rest.documents import DocumentSchema
from crosscheck.verification.rest.instances import find_instance, resolve_scope
from crosscheck.verification.rest.paths import check_name, fill, get_named_spec, get_short_kind, list_fields
from crosscheck.verification.system import CannotTellError, Coverage

_RESOURCES_API = {"api-version": "2021-04-01"}
_STORAGE_API = {"api-version": "2023-01-01"}
_WRONG_SCOPE = ("ParentResourceNotFound", "ResourceGroupNotFound", "SubscriptionNotFound")

_ANY = DocumentSchema(
    required="id",
    compared={"location": "location"},
    tags="tags",
    created="systemData.createdAt || properties.creationTime || properties.timeCreated",
    status="properties.provisioningState",
    deleting="Deleting",
)
_PUBLIC_ACCESS = "properties.publicAccess == 'None' && 'private' || properties.publicAccess"
_BLOB_CONTAINER = DocumentSchema(required="id", compared={"containerAccessType": _PUBLIC_ACCESS})


def list_coverage() -> list[Coverage]:
    named = [
        _get_schema(kind).make_coverage("azure", f"{kind}.azure.upbound.io", "id, else name")
        for kind in TEMPLATES
    ]
    return [*named, _ANY.make_coverage("azure", "Any other kind with a Resource Manager id", "id", "by id")]


def look_up(lookup: Lookup) -> Verification:
    resource = lookup.resource
    kind = get_short_kind(resource)
    instance = find_instance(lookup, lookup.run.config.systems.azure, "subscription: SUBSCRIPTION_ID")
    target = _resolve_id(lookup, instance)
    lookup.account = resolve_scope(lookup, "subscription", instance.subscription, target.subscription)
    api = connect(lookup, instance.url, instance, ServicePrincipal)
    version = {"api-version": _find_api_version(api, lookup.account, target)}
    reply = api.get(target.path, version)
    lookup.note(reply.summary)
    if reply.status != 200:
        return lookup.conclude(State.ABSENT, *_confirm_absence(api, target, version, reply))
    # Without a template the id was recorded, and only the provider knows what it makes of one.
    external_name = resource.external_name or (target.name if kind in TEMPLATES else "")
    keys = (*list_fields(TEMPLATES.get(kind, "")), "storageAccountName")
    return _get_schema(kind).describe(lookup, reply.read_document("id"), external_name, *keys)


def _get_schema(kind: str) -> DocumentSchema:
    return _BLOB_CONTAINER if kind == CONTAINER else _ANY


def _resolve_id(lookup: Lookup, instance: Azure) -> ResourceId:
    """The recorded id, else the one that the provider would build. An id that is a URL is never called."""
    resource = lookup.resource
    kind, observed = get_short_kind(resource), resource.get_text("status.atProvider.id")
    if is_id(resource.external_name):
        return ResourceId.parse(resource.external_name)
    # The status outlives a change of the external name.
    stale = kind in TEMPLATES and resource.external_name.lower() not in ("", observed.lower().split("/")[-1])
    if is_id(observed) and not stale:
        return ResourceId.parse(observed)
    if kind not in TEMPLATES:
        raise CannotTellError(f"The provider has recorded no Resource Manager id for this {resource.kind}.")
    values = get_named_spec(resource)
    if "subscription" in list_fields(TEMPLATES[kind]):
        values["subscription"] = resolve_scope(lookup, "subscription", instance.subscription)
    elif kind == CONTAINER and not values.get("storageAccountId"):
        name = check_name("storageAccountName", values.get("storageAccountName"))
        values["storageAccountId"] = _find_storage_account(lookup, instance, name)
    return build_id(TEMPLATES[kind], values)


def _find_storage_account(lookup: Lookup, instance: Azure, name: str) -> object:
    subscription = resolve_scope(lookup, "subscription", instance.subscription)
    api = connect(lookup, instance.url, instance, ServicePrincipal)
    path = fill("/subscriptions/{id}/providers/Microsoft.Storage/storageAccounts", {"id": subscription})
    for account in api.list_all(path, _STORAGE_API, "value", "nextLink"):
        if account.get("name") == name:
            return account.get("id")
    raise CannotTellError(f"Crosscheck sees no storage account {name} in subscription {subscription}.")


def _find_api_version(api: RestClient, subscription: str, target: ResourceId) -> str:
    """The newest stable version. A provider lists few of its child types: they share their parent's."""
    namespace, types = target.provider
    path = fill("/subscriptions/{id}/providers/{namespace}", {"id": subscription, "namespace": namespace})
    listed = api.get(path, _RESOURCES_API).read_items("resourceTypes")
    offered = {str(entry.get("resourceType")).lower(): entry.get("apiVersions") for entry in listed}
    for depth in range(len(types), 0, -1):
        if versions := offered.get("/".join(types[:depth])):
            return max(map(str, versions), key=lambda version: (version[-1].isdigit(), version))
    raise CannotTellError(f"Azure offers no type {'/'.join([namespace, *types])}.")


def _confirm_absence(api: RestClient, target: ResourceId, version: dict[str, str], reply: Reply) -> list[str]:
    """What else shows that a refusal means absence. Raises where nothing does."""
    if not reply.is_not_found:
        raise reply.make_error()
    if reply.code == _get_own_not_found_code(target):
        return []
    if reply.code in _WRONG_SCOPE:
        raise reply.make_error(
            "What should hold it is missing, so it may have been looked for in the wrong place."
        )
    collection = target.path.rpartition("/")[0]
    try:
        siblings = list(api.list_all(collection, version, "value", "nextLink"))
    except CannotTellError as error:
        raise reply.make_error(*error.evidence) from None
    if target.name.lower() in {str(item.get("name")).lower() for item in siblings}:
        raise reply.make_error(f"Yet the listing at {collection} has it.")
    return [f"The complete listing at {collection} does not have it."]


def _get_own_not_found_code(target: ResourceId) -> str | None:
    """The code that can only be about an object of this type, and not about its parent."""
    match target.provider[1]:
        case ["subscriptions", "resourcegroups"]:
            return "ResourceGroupNotFound"
        case ["storageaccounts", "blobservices", "containers"]:
            return "ContainerNotFound"
        case [_] if not target.is_extension:
            return "ResourceNotFound"
    return None
