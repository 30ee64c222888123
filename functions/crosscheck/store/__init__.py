"""The stack's DynamoDB table."""
