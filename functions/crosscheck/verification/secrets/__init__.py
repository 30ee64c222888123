"""AWS Secrets Manager, for the remote keys of an ExternalSecret."""
