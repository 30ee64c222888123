"""What a person should do, and when that is safe. Pure."""
