"""Measures Crosscheck against its targets. `docs/reference/performance.md` has the figures and the method."""
