"""What a person should do, and when that is safe. Pure. Only `advice.advise` marks a step `safe`."""
