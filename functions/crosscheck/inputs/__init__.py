"""Reads saved files into Snapshots. Each input format is a module in `decoders`."""
