"""Sends to the ingest queue, and says which messages SQS took.

Nothing is retried for long here. The caller holds state, so what it sends next time is newer anyway.
"""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

import boto3
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError

from crosscheck.model.base import CrosscheckError

if TYPE_CHECKING:
    from types_boto3_sqs import SQSClient

BILLED_BYTES = 65_536  # each 64 KB of a request costs as much as a request
MAX_BYTES = 262_144  # of a message, and of a batch: what every queue takes, whatever its age
MAX_BATCH = 10

_REGION = re.compile(r"(?:^|\.)sqs(?:-fips)?\.([a-z0-9-]+)\.")
_TIMEOUTS = Config(connect_timeout=3, read_timeout=8, retries={"mode": "standard", "total_max_attempts": 2})


class IngestQueue:
    def __init__(self, url: str, client: "SQSClient | None" = None) -> None:
        self.url = url
        self._client = client or _make_client(url)

    def send(self, body: str) -> None:
        """Raises what botocore raises."""
        self._client.send_message(QueueUrl=self.url, MessageBody=_replace_refused(body))

    def send_batch(self, bodies: Sequence[str]) -> dict[int, str]:
        """Why each message that may not have arrived failed, by its position. Empty if all arrived."""
        try:
            reply = self._client.send_message_batch(
                QueueUrl=self.url,
                Entries=[
                    {"Id": str(n), "MessageBody": _replace_refused(body)} for n, body in enumerate(bodies)
                ],
            )
        except (BotoCoreError, ClientError) as error:
            return dict.fromkeys(range(len(bodies)), str(error))
        taken = {entry["Id"] for entry in reply.get("Successful", ())}
        reasons = {entry["Id"]: entry["Code"] for entry in reply.get("Failed", ())}
        return {n: reasons.get(str(n), "no answer") for n in range(len(bodies)) if str(n) not in taken}


def _replace_refused(body: str) -> str:
    """Two characters that JSON allows and SQS refuses. What replaces them is as long in UTF-8."""
    return body.replace("\ufffe", "\ufffd").replace("\uffff", "\ufffd")


def _make_client(url: str) -> "SQSClient":
    if not re.fullmatch(r"https?://[\w.:-]+/\d{12}/[\w-]+", url):
        raise CrosscheckError(
            f"{url!r} is not the URL of a standard SQS queue. Take it from the stack's outputs."
        )
    region = _REGION.search(urlsplit(url).netloc)
    session = boto3.Session(region_name=region[1] if region else None)
    if session.get_credentials() is None:
        raise CrosscheckError(
            "There are no AWS credentials. Give the forwarder a role that may send to the queue."
        )
    return session.client("sqs", config=_TIMEOUTS)
