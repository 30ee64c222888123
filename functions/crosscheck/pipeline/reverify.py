"""Verifies stored findings. They are in the table already, so a cloud that fails or hangs loses nothing."""

from collections.abc import Iterable
from datetime import datetime

from crosscheck.config import Config
from crosscheck.incidents.lifecycle import apply_verification
from crosscheck.model.stored import FindingState
from crosscheck.pipeline.verify import verify_and_advise


def reverify(
    states: Iterable[FindingState], config: Config, now: datetime, seconds: float
) -> dict[str, FindingState]:
    """Each with fresh advice, by id. Nothing is stored."""
    asked = [(state, state.finding) for state in states if state.finding]
    findings = [finding for _, finding in asked]
    answers = verify_and_advise(findings, config, now, verify=True, budget_seconds=seconds)
    return {
        state.id: apply_verification(state, answer, now)
        for (state, _), answer in zip(asked, answers, strict=True)
    }
