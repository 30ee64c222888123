"""What the invoke function may be asked, and what it answers. An unknown field is refused as a typo."""

from datetime import UTC, datetime
from typing import Annotated, Any, Literal

import orjson
from pydantic import AwareDatetime, Field, TypeAdapter, ValidationError

from crosscheck.aws.wakeups import Wakeups
from crosscheck.config import Config
from crosscheck.inputs.dumps import make_snapshot
from crosscheck.model.base import CrosscheckError, Json, Typed
from crosscheck.model.history import Filter
from crosscheck.model.redaction import redact
from crosscheck.render.json import render_json
from crosscheck.service.analysis import examine
from crosscheck.service.history import History
from crosscheck.service.recheck import recheck
from crosscheck.store.table import Table
from crosscheck.verification.aws.access import check_reader_roles

VERSION = 1
MAX_REPLY = 6_000_000  # Lambda's limit is 6 MiB
_ACTIONS = '"action" must be analyze, findings, show, recheck or status. events/ has a sample of each.'


class _VersionedRequest(Typed):
    version: Literal[1] = 1


class AnalyzeRequest(_VersionedRequest):
    action: Literal["analyze"]
    dump: Any
    verify: bool = False
    now: AwareDatetime | None = None
    cluster: str | None = None


class FindingsRequest(Filter, _VersionedRequest):
    model_config = _VersionedRequest.model_config

    action: Literal["findings"]


class IdRequest(_VersionedRequest):
    action: Literal["show", "recheck"]
    id: str


class StatusRequest(_VersionedRequest):
    action: Literal["status"]


Request = AnalyzeRequest | FindingsRequest | IdRequest | StatusRequest
_REQUEST: TypeAdapter[Request] = TypeAdapter(Annotated[Request, Field(discriminator="action")])


def parse_request(payload: object) -> Request:
    """What `kubectl get -o json` printed needs no wrapping."""
    if isinstance(payload, list) or (isinstance(payload, dict) and "apiVersion" in payload):
        return AnalyzeRequest(action="analyze", dump=payload)
    try:
        return _REQUEST.validate_python(payload)
    except ValidationError as error:
        problems = [
            f"{'.'.join(map(str, problem['loc'][1:]))}: {problem['msg']}." if problem["loc"] else _ACTIONS
            for problem in error.errors()[:5]
        ]
        raise CrosscheckError(redact(f"Bad payload. {' '.join(problems)}")) from None


def answer(request: Request, table: Table, wakeups: Wakeups, config: Config) -> Json:
    match request:
        case AnalyzeRequest():
            reply = _analyze(request, config)
        case FindingsRequest():
            reply = {"findings": [tracked.dump() for tracked in History(table).list_findings(request)]}
        case IdRequest(action="show"):
            reply = History(table).show(request.id).dump()
        case IdRequest():
            reply = recheck(request.id, table, wakeups, config).dump()
        case StatusRequest():
            reply = _read_status(table, config)
    if len(orjson.dumps(reply)) > MAX_REPLY * 0.9:  # Lambda's own encoding adds spaces
        raise CrosscheckError("The answer is over Lambda's 6 MB. Ask for less, or use the command line.")
    return {"version": VERSION} | reply


def _analyze(request: AnalyzeRequest, config: Config) -> Json:
    snapshot = make_snapshot(request.dump, "The dump", request.now or datetime.now(UTC))
    if cluster := request.cluster:
        snapshot = snapshot.model_copy(update={"cluster": cluster, "context": config.get_context(cluster)})
    report: Json = orjson.loads(
        render_json(examine(snapshot, config, now=request.now, verify=request.verify))
    )
    return report


def _read_status(table: Table, config: Config) -> Json:
    """Only a function can answer this, because it has the deployed configuration and role."""
    return {
        "clusters": [cluster.model_dump(mode="json") for cluster in History(table).list_clusters()],
        "configuredClusters": list(config.clusters),
        "readerRoles": check_reader_roles(config, datetime.now(UTC)),
    }
