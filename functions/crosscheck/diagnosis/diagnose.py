"""From a Snapshot to its findings: detectors find troubles, the catalog words them, causes group them."""

from collections.abc import Iterator
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from crosscheck.config import Config
from crosscheck.diagnosis.causes import CauseKey, make_cause_key
from crosscheck.diagnosis.detection import MAX_CHAIN, Detection, Evidence, current
from crosscheck.diagnosis.detectors import detect, report_crash
from crosscheck.diagnosis.detectors.deletion import remains_of
from crosscheck.diagnosis.events import is_known_only_from_events, known_only_from_events
from crosscheck.diagnosis.graph import Graph
from crosscheck.diagnosis.rules.catalog import Catalog, Match, Scope, Signal
from crosscheck.diagnosis.states import may
from crosscheck.diagnosis.surroundings import (
    Surroundings,
    add_blocked,
    inquiry_into,
    needed_by,
    surroundings_of,
)
from crosscheck.incidents.grouping import sort_by_incident
from crosscheck.model.base import make_id
from crosscheck.model.finding import Category, Finding, Severity
from crosscheck.model.resource import NEVER, Resource
from crosscheck.model.roles import Role
from crosscheck.model.snapshot import Snapshot
from crosscheck.model.verification import LookupRequest, Question
from crosscheck.remediation.kubectl import Kubectl

_NAMED_IN_DETAILS = ("provider_config", "provider", "function")
_ONLY_FOR: dict[str, Category | None] = {
    "credentials_source": Category.CREDENTIALS,
    "secret_key": Category.CREDENTIALS,
    "runtime_config": Category.RUNTIME,
    "blocked": None,  # `blocked_resources` in words
}


def diagnose(snapshot: Snapshot, now: datetime, config: Config | None = None) -> list[Finding]:
    """A finding for each subject that has a problem of its own. Worst first, a cause before its effects."""
    doctor = _Doctor(snapshot, now, config or Config())
    graph = doctor.graph
    if snapshot.subjects is None:
        subjects = [*graph, *known_only_from_events(graph, now)]
    else:
        subjects = graph.select(set(snapshot.subjects))
    cases = [(subject, troubles) for subject in subjects if (troubles := detect(subject, graph))]
    cases += [(gone, remains_of(gone)) for gone in map(Resource, snapshot.deleted)]
    return sort_by_incident(finding for case in cases if (finding := doctor.finding(*case)))


class _Judgement(NamedTuple):
    """An object's own problem, before asking whether another object's explains it."""

    resource: Resource
    trouble: Detection
    match: Match
    severity: Severity
    around: Surroundings
    cause: CauseKey


class _Doctor:
    def __init__(self, snapshot: Snapshot, now: datetime, config: Config) -> None:
        self.graph = Graph.load(snapshot)
        self._cluster, self._now, self._team_label = snapshot.cluster, now, config.team_label
        self._kubectl = Kubectl(snapshot.context or config.get_context(snapshot.cluster))
        self._rules = config.rules
        self._origins: dict[str, _Judgement | None] = {}

    @cached_property
    def _catalog(self) -> Catalog:
        return Catalog.load(self._rules)

    def finding(self, resource: Resource, troubles: list[Detection]) -> Finding | None:
        try:
            judgement = self._judged(resource, troubles)
            return judgement and self._finding(judgement)
        except Exception as error:  # one odd object must hide nothing else
            trouble, alone = report_crash("the diagnosis", error), Surroundings([], [], {}, {})
            if match := self._catalog.apply(
                trouble.rule, Scope(resource, self._kubectl, facts=trouble.facts)
            ):
                cause = CauseKey(resource.key)
                return self._finding(_Judgement(resource, trouble, match, match.severity, alone, cause))
            return None

    def _judged(self, resource: Resource, troubles: list[Detection]) -> _Judgement | None:
        """The first trouble that is worth a mail, else the first. Of two errors, a known one wins."""
        if not (troubles := current(troubles, self._now)):
            return None
        around = surroundings_of(resource, self.graph)
        add_blocked(around, resource, self.graph)
        best = None
        for judgement in self._worded(resource, troubles, around):
            if best and _is_worth_a_mail(best) and judgement.trouble.rule:
                break  # even an unknown error says more than a state does
            if best is None or _weight(judgement) > _weight(best):
                best = judgement
            if all(_weight(best)):
                break
        return best

    def _worded(
        self, resource: Resource, troubles: list[Detection], around: Surroundings
    ) -> Iterator[_Judgement]:
        for trouble in troubles:
            related = around.related | dict(trouble.related)
            facts = {**around.facts, **trouble.figures, **trouble.facts}
            scope = Scope(
                resource, self._kubectl, related, {name: fact for name, fact in facts.items() if fact}
            )
            if trouble.rule:
                match = self._catalog.apply(trouble.rule, scope)
            else:
                match = self._catalog.classify(Signal(trouble.message, trouble.reason, trouble.source), scope)
            if match and not (trouble.evidence is Evidence.HINT and match.category is Category.UNCLASSIFIED):
                cause = make_cause_key(resource, trouble, match, related, self.graph)
                yield _Judgement(resource, trouble, match, self._severity(trouble, match), around, cause)

    def _severity(self, trouble: Detection, match: Match) -> Severity:
        if match.transient and self._now < trouble.heals_by:
            return Severity.INFO
        return min(match.severity, trouble.at_most, key=lambda severity: severity.rank)

    def _root_of(self, judgement: _Judgement) -> _Judgement:
        """The deepest problem that explains this one. Those that wait for each other agree on one of them."""
        chain = {judgement.resource.key: judgement}
        while len(chain) <= MAX_CHAIN and (origin := judgement.trouble.explained_by):
            if origin.key in chain:
                circle = list(chain)[list(chain).index(origin.key) :]
                return chain[min(circle)]._replace(severity=Severity.WARNING)
            if origin.key not in self._origins:
                self._origins[origin.key] = self._judged(origin, detect(origin, self.graph))
            if not (deeper := self._origins[origin.key]):
                break
            chain[origin.key] = judgement = deeper
        links = list(chain.values())
        return next(filter(_is_worth_a_mail, reversed(links)), links[0])

    def _finding(self, judgement: _Judgement) -> Finding:
        resource, trouble, match, severity, around, _ = judgement
        root = self._root_of(judgement)
        is_symptom = root.resource.key != resource.key
        if trouble.explained_by and _is_worth_a_mail(root) and not _is_worth_a_mail(judgement):
            severity = Severity.WARNING
        origin = root.resource.ref if is_symptom else root.cause.origin
        affected = [*(other.ref for other in around.ancestors + around.blocked), *trouble.affected]
        teams = (member.labels.get(self._team_label) for member in (resource, *around.ancestors))
        return Finding(
            id=make_id(self._cluster, resource.uid),
            incident=make_id(self._cluster, "incident", root.cause.key),
            cluster=self._cluster,
            rule=match.rule,
            category=match.category,
            severity=severity,
            resource=resource.ref,
            uid=resource.uid,
            cause=root.cause.key,
            origin=origin if origin and origin.key != resource.key else None,
            symptom=is_symptom,
            affected=list({ref.key: ref for ref in affected}.values()),
            summary=match.summary,
            details=_details(judgement),
            message=trouble.message,
            since=min(trouble.since, self._now) if trouble.since > NEVER else self._now,
            context=self._kubectl.context,
            team=next(filter(None, teams), None),
            steps=match.steps,
            lookup_request=self._inquiry(judgement, is_symptom),
        )

    def _inquiry(self, judgement: _Judgement, is_symptom: bool) -> LookupRequest | None:
        resource, question = judgement.resource, _question(judgement)
        if question is None or is_known_only_from_events(resource):
            return None
        if question is Question.DEPENDENCY:
            needed = None if is_symptom else needed_by(resource, judgement.trouble, self.graph)
            return inquiry_into(needed, question, self.graph) if needed else None
        return inquiry_into(resource, question, self.graph) if resource.role is Role.MANAGED else None


def _is_worth_a_mail(judgement: _Judgement) -> bool:
    return judgement.severity is not Severity.INFO


def _weight(judgement: _Judgement) -> tuple[bool, bool]:
    return _is_worth_a_mail(judgement), judgement.match.category is not Category.UNCLASSIFIED


def _question(judgement: _Judgement) -> Question | None:
    """What a lookup could settle. With bad credentials nothing, and there may be thousands of them."""
    resource, match = judgement.resource, judgement.match
    if match.category is Category.CREDENTIALS:
        return None
    is_error = not judgement.trouble.rule and _is_worth_a_mail(judgement)
    question = Question.DELETION if resource.deleting_since and is_error else match.question
    return None if question is Question.DELETION and not may(resource, "Delete") else question


def _details(judgement: _Judgement) -> dict[str, str]:
    """A rule's sentences may need any fact, but a reader needs only those that bear on the problem."""
    related, category = judgement.around.related | dict(judgement.trouble.related), judgement.match.category
    names = {part: related[part].name for part in _NAMED_IN_DETAILS if part in related}
    details = names | judgement.around.facts | judgement.match.details
    return {
        name: fact for name, fact in details.items() if fact and _ONLY_FOR.get(name, category) is category
    }
