"""Looks up in an external system what is really there. It only ever reads.

`verifier` sends each request to the `lookup` module of a system's sub-package. Every system judges
ownership in `ownership`, compares with the spec in `comparison` and words its result in `evidence`.

An AWS kind is a record in `aws/kinds/*.yaml`. A GCP or JFrog kind is one in that system's `kinds.py`, and
an Azure kind is one in `azure/ids.py`. A new system is a sub-package and a line in `verifier.SYSTEMS`.
"""
