"""Deploys the real `template.yaml` on the emulator without the SAM CLI, and reads what it publishes.

Only the code's address changes. The layers stay empty, because the emulator runs functions on its
own Python, which has the libraries.
"""

import io
import json
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from botocore.exceptions import WaiterError

from crosscheck.demo.emulator import REGION, Emulator
from crosscheck.model.base import CrosscheckError, Json

PACKAGE = Path(__file__).parents[1]
_IN_A_WHEEL, _IN_A_CHECKOUT = PACKAGE / "demo/template.yaml", PACKAGE.parents[1] / "template.yaml"
TEMPLATE = _IN_A_WHEEL if _IN_A_WHEEL.exists() else _IN_A_CHECKOUT


class ReceivedMessage(NamedTuple):
    subject: str
    body: str


class Subscriber:
    """An SQS queue that stands in for a mailbox."""

    def __init__(self, emulator: Emulator, topic_arn: str, name: str, accepts: Json | None = None) -> None:
        self._sqs = emulator.client("sqs")
        self._url = self._sqs.create_queue(QueueName=name)["QueueUrl"]
        queue = self._sqs.get_queue_attributes(QueueUrl=self._url, AttributeNames=["QueueArn"])
        arn = queue["Attributes"]["QueueArn"]
        grant = {
            "Effect": "Allow",
            "Principal": {"Service": "sns.amazonaws.com"},
            "Action": "sqs:SendMessage",
            "Resource": arn,
        }
        policy = json.dumps({"Version": "2012-10-17", "Statement": [grant]})
        self._sqs.set_queue_attributes(QueueUrl=self._url, Attributes={"Policy": policy})
        emulator.client("sns").subscribe(
            TopicArn=topic_arn,
            Protocol="sqs",
            Endpoint=arn,
            Attributes={"FilterPolicy": json.dumps(accepts)} if accepts else {},
        )

    def receive(self, wait_seconds: int = 1) -> list[ReceivedMessage]:
        """What has come since the last call."""
        reply = self._sqs.receive_message(
            QueueUrl=self._url, MaxNumberOfMessages=10, WaitTimeSeconds=wait_seconds
        )
        deliveries = []
        for message in reply.get("Messages", []):
            self._sqs.delete_message(QueueUrl=self._url, ReceiptHandle=message["ReceiptHandle"])
            envelope = json.loads(message["Body"])
            deliveries.append(ReceivedMessage(envelope.get("Subject") or "", envelope["Message"]))
        return deliveries


def deploy(emulator: Emulator, name: str, config: str, parameters: Mapping[str, str]) -> None:
    """`config` is the text of `crosscheck.yaml`."""
    s3, cloudformation = emulator.client("s3"), emulator.client("cloudformation")
    bucket = f"{name}-code"
    s3.create_bucket(Bucket=bucket, CreateBucketConfiguration={"LocationConstraint": REGION})
    code = _read_package() | {"crosscheck.yaml": config.encode()}
    s3.put_object(Bucket=bucket, Key="code", Body=_zip(code))
    s3.put_object(Bucket=bucket, Key="layer", Body=_zip({"python/empty": b""}))
    template = TEMPLATE.read_text()
    template = template.replace("CodeUri: functions", f"CodeUri: s3://{bucket}/code")
    template = template.replace("ContentUri: functions", f"ContentUri: s3://{bucket}/layer")
    cloudformation.create_stack(
        StackName=name,
        TemplateBody=template,
        Capabilities=["CAPABILITY_IAM", "CAPABILITY_AUTO_EXPAND"],
        Parameters=[{"ParameterKey": key, "ParameterValue": value} for key, value in parameters.items()],
    )
    waiter = cloudformation.get_waiter("stack_create_complete")
    try:
        waiter.wait(StackName=name, WaiterConfig={"Delay": 0.2, "MaxAttempts": 600})
    except WaiterError:
        events = cloudformation.describe_stack_events(StackName=name)["StackEvents"]
        failures = [e["ResourceStatusReason"] for e in events if e["ResourceStatus"] == "CREATE_FAILED"]
        raise CrosscheckError(f"The emulator did not create the stack: {'; '.join(failures)}") from None


def read_outputs(emulator: Emulator, name: str) -> dict[str, str]:
    [stack] = emulator.client("cloudformation").describe_stacks(StackName=name)["Stacks"]
    return {output["OutputKey"]: output["OutputValue"] for output in stack["Outputs"]}


def _read_package() -> dict[str, bytes]:
    files = [path for path in PACKAGE.rglob("*") if path.is_file() and path.suffix != ".pyc"]
    return {path.relative_to(PACKAGE.parent).as_posix(): path.read_bytes() for path in files}


def _zip(files: Mapping[str, bytes]) -> bytes:
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()
