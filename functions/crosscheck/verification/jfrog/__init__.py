"""The JFrog Platform. To add a kind, write a record in `kinds.py`."""
