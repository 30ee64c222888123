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
from crosscheck.render.report import Analysis
from crosscheck.service.analysis import analyze
from crosscheck.service.history import History
from crosscheck.service.recheck import recheck
from crosscheck.store.table import Table
from crosscheck.verification.aws.access import check_reader_roles

VERSION = 1
MAX_REPLY = 6_000_000  # Lambda's limit is 6 MiB
_ACTIONS = '"action" must be analyze, findings, show, recheck or status. events/ has a sample of each.'


class _Request(Typed):
    version: Literal[1] = 1


class Analyze(_Request):
    action: Literal["analyze"]
    dump: Any
    verify: bool = False
    now: AwareDatetime | None = None
    cluster: str | None = None


class Findings(Filter, _Request):
    model_config = _Request.model_config

    action: Literal["findings"]


class ById(_Request):
    action: Literal["show", "recheck"]
    id: str


class Status(_Request):
    action: Literal["status"]


Request = Analyze | Findings | ById | Status
_REQUEST: TypeAdapter[Request] = TypeAdapter(Annotated[Request, Field(discriminator="action")])


def parse_request(payload: object) -> Request:
    """What `kubectl get -o json` printed needs no wrapping."""
    if isinstance(payload, list) or (isinstance(payload, dict) and "apiVersion" in payload):
        return Analyze(action="analyze", dump=payload)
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
        case Analyze():
            reply = _analysis(request, config)
        case Findings():
            reply = {"findings": [tracked.dump() for tracked in History(table).list_findings(request)]}
        case ById(action="show"):
            reply = History(table).show(request.id).dump()
        case ById():
            reply = recheck(request.id, table, wakeups, config).dump()
        case Status():
            reply = _status(table, config)
    if len(orjson.dumps(reply)) > MAX_REPLY * 0.9:  # Lambda's own encoding adds spaces
        raise CrosscheckError("The answer is over Lambda's 6 MB. Ask for less, or use the command line.")
    return {"version": VERSION} | reply


def _analysis(request: Analyze, config: Config) -> Json:
    checked_at = request.now or datetime.now(UTC)
    snapshot = make_snapshot(request.dump, "The dump", checked_at)
    if cluster := request.cluster:
        snapshot = snapshot.model_copy(update={"cluster": cluster, "context": config.get_context(cluster)})
    now = request.now or snapshot.observed_at
    findings = analyze(snapshot, now, config, verify=request.verify, checked_at=checked_at)
    report: Json = orjson.loads(render_json(Analysis(snapshot, findings, now, request.verify)))
    return report


def _status(table: Table, config: Config) -> Json:
    """What only a function can tell: the configuration is the deployed one, and the role is its own."""
    return {
        "clusters": [cluster.model_dump(mode="json") for cluster in History(table).list_clusters()],
        "configuredClusters": list(config.clusters),
        "readerRoles": check_reader_roles(config, datetime.now(UTC)),
    }
