"""Which findings belong together, and the life of each. Pure."""
