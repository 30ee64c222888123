"""A notice as a mail."""
