"""Grafana Cloud: stacks and access policies."""
