"""Reads from an API server. No other package imports `kubernetes`.

To read another kind, in a scan and in the forwarder alike, add it to `sources` and to the chart's RBAC.
"""
