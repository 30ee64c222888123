"""The daemon that watches a cluster and reports to the stack."""
