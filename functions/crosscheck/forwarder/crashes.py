"""Describes a defect in Crosscheck for the forwarder's log."""

import traceback


def describe_crash(error: Exception) -> str:
    """Where an error came from, without its text, which may quote an object before redaction."""
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__} in {frame.name} ({frame.filename}:{frame.lineno})"
