"""The rules in force, and which of them explains an error.

The first rule whose `when` holds wins. An error that none knows is `unclassified`, and a rule that
crashes is reported in its error's place, so that nothing is ever dropped.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from pydantic.alias_generators import to_pascal

from crosscheck.config.rules import Cause, Example, RuleSpec, When
from crosscheck.diagnosis.errors.parser import parse
from crosscheck.diagnosis.errors.patterns import Groups
from crosscheck.diagnosis.errors.wrappers import strip_noise
from crosscheck.diagnosis.rules.filling import RELATED, Match, Scope, fill
from crosscheck.diagnosis.rules.loading import FALLBACK_RULE, BadRuleError, load_builtin, overlay
from crosscheck.diagnosis.rules.matching import ObjectTraits, is_applicable, match_error
from crosscheck.model.finding import Category, Severity, Step
from crosscheck.model.redaction import redact
from crosscheck.model.resource import Ref, Resource

__all__ = ["Catalog", "Cause", "Match", "Scope", "Signal"]


@dataclass(frozen=True)
class Signal:
    """An error. `source` is the type of its condition, or `Event`."""

    message: str
    reason: str = ""
    source: str = ""


class Catalog:
    def __init__(self, rules: Sequence[RuleSpec]) -> None:
        self.rules = {rule.name: rule for rule in rules}
        # Hundreds of objects of a few kinds fail with one error, so both searches are remembered.
        self._list_cached = lru_cache(maxsize=256)(self._list_applicable)
        self._match_cached = lru_cache(maxsize=512)(self._match_first)

    @classmethod
    def load(cls, custom: Sequence[RuleSpec] = (), origin: str = "crosscheck.yaml") -> "Catalog":
        """The built-in rules under a user's. A bad one is refused with `origin` and its name."""
        if not custom:
            return _load_default()
        catalog = cls(overlay(custom, origin))
        for spec in custom:
            if spec.examples and not spec.disabled:
                for problem in catalog.check_examples(catalog.rules[spec.name]):
                    raise BadRuleError(origin, spec.name, problem)
        return catalog

    def classify(self, signal: Signal, scope: Scope) -> Match:
        name = FALLBACK_RULE
        try:
            name, found = self._match_cached(
                strip_noise(signal.message), signal.reason, ObjectTraits.read(scope.resource)
            )
            return fill(self.rules[name], scope, found)
        except Exception as crash:
            return _report_crash(name, crash)

    def apply(self, name: str, scope: Scope) -> Match | None:
        """A rule that code has detected from the state of objects. None if it is disabled."""
        rule = self.rules[name]
        try:
            return None if rule.disabled else fill(rule, scope, {})
        except Exception as crash:
            return _report_crash(name, crash)

    def check_examples(self, rule: RuleSpec) -> Iterator[str]:
        for number, example in enumerate(rule.examples, start=1):
            match = self.run_example(rule, example)
            said = " ".join([match.summary, *(f"{step.text} {step.command}" for step in match.steps)])
            if match.rule != rule.name:
                yield f"example {number} goes to the rule {match.rule}"
            yield from (
                f"example {number} does not say {text!r}"
                for text in example.says
                if text.lower() not in said.lower()
            )

    def run_example(self, rule: RuleSpec, example: Example) -> Match:
        scope = Scope(_make_example_object(example), related=_make_example_refs(), facts=example.facts)
        if rule.when or example.message:
            return self.classify(Signal(redact(example.message), example.reason), scope)
        return fill(rule, scope, {})

    def _list_applicable(self, subject: ObjectTraits) -> list[tuple[str, When]]:
        in_force = ((rule.name, rule.when) for rule in self.rules.values() if rule.when and not rule.disabled)
        return [(name, when) for name, when in in_force if is_applicable(when, subject)]

    def _match_first(self, text: str, reason: str, subject: ObjectTraits) -> tuple[str, Groups]:
        error = parse(text, reason)
        for name, when in self._list_cached(subject):
            if (groups := match_error(when, error, subject)) is not None:
                return name, {**error.details, **groups}
        return FALLBACK_RULE, dict(error.details)


@cache
def _load_default() -> Catalog:
    return Catalog(list(load_builtin().values()))


def _make_example_object(example: Example) -> Resource:
    metadata = {"name": "example"} | (
        {"deletionTimestamp": "2020-01-01T00:00:00Z"} if example.deleting else {}
    )
    identity = {"apiVersion": example.api_version, "kind": example.kind, "role": example.role}
    return Resource(identity | {"metadata": metadata, "spec": {}, "status": {"conditions": []}})


def _make_example_refs() -> dict[str, Ref]:
    """A stand-in for each object that the graph might find. An error names its function itself."""
    kinds = {name: to_pascal(name) for name in RELATED if name != "function"}
    return {
        name: Ref(api_version="example.org/v1", kind=kind, name="example") for name, kind in kinds.items()
    }


def _report_crash(name: str, crash: Exception) -> Match:
    """Not a rule itself, which might crash too. The exception's text could hold anything, so it goes."""
    return Match(
        rule="rule-crashed",
        category=Category.PIPELINE,
        severity=Severity.WARNING,
        summary=f"This object has a problem, but the rule {name} crashed on it ({type(crash).__name__}).",
        details={"crashed_rule": name},
        steps=[Step(text="Read the object's own error, and report the crash to Crosscheck's maintainers.")],
        cause=Cause.PROVIDER,
        cause_details=(name,),
    )
