"""A person's request not to be mailed about something for a while. Recording goes on."""

import glob
from datetime import datetime

from pydantic import AwareDatetime

from crosscheck.model.base import Json
from crosscheck.model.finding import Finding, Text
from crosscheck.model.matcher import Matcher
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
        labels = ("incident", "cluster", "namespace", "rule")
        return {label: value for label in labels if (value := getattr(self, label)) is not None}

    def is_active(self, now: datetime) -> bool:
        return now < self.until

    def covers(self, finding: Finding) -> bool:
        return Matcher(**{label: [glob.escape(value)] for label, value in self.scope.items()}).covers(finding)

    def dump(self) -> Json:
        return self.model_dump(mode="json", exclude={"version", "revision"})
