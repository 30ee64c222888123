"""Reads from an API server. No other package imports `kubernetes`."""
