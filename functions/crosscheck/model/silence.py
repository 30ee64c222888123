"""A person's request not to be mailed about something for a while. Recording goes on."""

from datetime import datetime

from pydantic import AwareDatetime

from crosscheck.model.base import Json
from crosscheck.model.finding import Finding, Text
from crosscheck.model.stored import Stored


class Silence(Stored):
    """It covers the findings that match every field that is set. Removing it moves `until` to now."""

    id: str
    incident: str | None = None
    cluster: str | None = None
    namespace: str | None = None
    rule: str | None = None
    author: Text
    reason: Text
    created_at: AwareDatetime
    until: AwareDatetime

    @property
    def scope(self) -> dict[str, str]:
        return self.model_dump(include={"incident", "cluster", "namespace", "rule"}, exclude_none=True)

    def is_active(self, now: datetime) -> bool:
        return now < self.until

    def covers(self, finding: Finding) -> bool:
        return (
            self.incident in (None, finding.incident)
            and self.cluster in (None, finding.cluster)
            and self.namespace in (None, find_namespace(finding))
            and self.rule in (None, finding.rule)
        )

    def dump(self) -> Json:
        return self.model_dump(mode="json", exclude={"version", "revision"})


def find_namespace(finding: Finding) -> str | None:
    """A cluster-scoped object is in the namespace of the claim that it blocks, if it blocks no other's."""
    blocked = {ref.namespace for ref in finding.affected if ref.namespace}
    return finding.resource.namespace or (blocked.pop() if len(blocked) == 1 else None)
