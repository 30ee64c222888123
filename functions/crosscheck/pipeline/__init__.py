"""What the stack does by itself: ingest, notify and sweep."""
