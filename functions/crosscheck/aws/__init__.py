"""The stack's own queues, and how to find a deployed stack."""
