"""Folds findings into incidents, for the terminal and the mail alike."""

from collections import defaultdict
from collections.abc import Iterable

from crosscheck.model.finding import Finding, Incident


def fold(findings: Iterable[Finding]) -> list[Incident]:
    """Worst first, then widest, then oldest. Within an incident a cause comes before its effects."""
    members: defaultdict[str, list[Finding]] = defaultdict(list)
    for finding in sorted(findings, key=lambda f: (f.symptom, -f.severity.rank, f.since, f.resource.key)):
        members[finding.incident].append(finding)
    incidents = [Incident(id=incident, findings=found) for incident, found in members.items()]
    return sorted(incidents, key=lambda i: (-i.severity.rank, -len(i.findings), i.since, i.id))


def sort_by_incident(findings: Iterable[Finding]) -> list[Finding]:
    """The same findings, in the order of their incidents."""
    return [finding for incident in fold(findings) for finding in incident.findings]
