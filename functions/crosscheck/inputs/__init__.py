"""Decodes saved files into Snapshots."""
