"""Verifies stored findings. They are in the table already, so a cloud that fails or hangs loses nothing."""

from collections.abc import Iterable

from crosscheck.config import Config
from crosscheck.model.stored import Record
from crosscheck.notifications.dedup import Situation
from crosscheck.notifications.schedule import verified
from crosscheck.pipeline.verify import advised


def looked_up(
    records: Iterable[Record], config: Config, situation: Situation, seconds: float
) -> dict[str, Record]:
    """Each record with fresh advice, by id. Nothing is stored."""
    asked = [(record, record.finding) for record in records if record.finding]
    if not asked:
        return {}
    findings = [finding for _, finding in asked]
    answers = advised(findings, config, situation.now, verify=True, budget_seconds=seconds)
    return {
        record.id: verified(record, answer, situation)
        for (record, _), answer in zip(asked, answers, strict=True)
    }
