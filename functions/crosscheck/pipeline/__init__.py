"""What the stack does by itself: `ingest`, `notify` and `sweep`, one for each function.

These modules read, write and call. The pure packages `incidents` and `notifications` make the decisions.
"""
