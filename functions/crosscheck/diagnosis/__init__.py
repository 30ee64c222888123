"""From a Snapshot to findings. Pure: no clock, network or environment."""
