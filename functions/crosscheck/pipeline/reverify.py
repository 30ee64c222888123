"""Verifies stored findings. They are in the table already, so a cloud that fails or hangs loses nothing."""

from collections.abc import Iterable

from crosscheck.config import Config
from crosscheck.model.stored import FindingState
from crosscheck.notifications.dedup import NotifyContext
from crosscheck.notifications.schedule import verified
from crosscheck.pipeline.verify import verify_and_advise


def reverify(
    records: Iterable[FindingState], config: Config, situation: NotifyContext, seconds: float
) -> dict[str, FindingState]:
    """Each record with fresh advice, by id. Nothing is stored."""
    asked = [(record, record.finding) for record in records if record.finding]
    if not asked:
        return {}
    findings = [finding for _, finding in asked]
    answers = verify_and_advise(findings, config, situation.now, verify=True, budget_seconds=seconds)
    return {
        record.id: verified(record, answer, situation)
        for (record, _), answer in zip(asked, answers, strict=True)
    }
