"""What a person asks for: analysis, history, trace, silences and doctor."""
