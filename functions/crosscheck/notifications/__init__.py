"""When people are notified, and of what. Pure."""
