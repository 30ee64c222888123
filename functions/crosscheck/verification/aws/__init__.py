"""AWS. To add a kind, write a record in `kinds/*.yaml`: `catalog.AwsKind` explains each field."""
