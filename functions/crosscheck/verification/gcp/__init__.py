"""Google Cloud. To add a kind, write a record in `kinds.py`."""
