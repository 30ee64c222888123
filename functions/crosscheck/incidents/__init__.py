"""Which findings belong together, the lifecycle of each, and its timeline. Pure."""
