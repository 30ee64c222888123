"""The demo: the real stack on an emulator, a recorded cluster, and whatever comes out of SNS."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from datetime import UTC, datetime

from crosscheck.aws.queue import IngestQueue
from crosscheck.demo.deployment import ReceivedMessage, Subscriber, deploy, read_outputs
from crosscheck.demo.emulator import run_emulator
from crosscheck.demo.recording import load_recording
from crosscheck.forwarder.playback import play
from crosscheck.model.base import CrosscheckError

STACK = "crosscheck"
CLUSTER = "prod-eu"
TIMEOUT_SECONDS = 120

# A real stack waits minutes where this one waits seconds.
CONFIG = "timings: {grace: 0s, groupWait: 3s, holdDown: 1s}"


def run_demo(announce: Callable[[str], None], show: Callable[[str], None]) -> None:
    """`announce` gets each heading, and `show` each mail and the history."""
    announce("Deploying template.yaml on an AWS emulator")
    with run_emulator(enforce_iam=True) as emulator:
        environment = emulator.environment
        os.environ.clear()  # the user's own profile or proxy must not stop a demo that needs neither
        os.environ.update(environment)
        deploy(emulator, STACK, CONFIG, {})
        outputs = read_outputs(emulator, STACK)
        mailbox, sqs = Subscriber(emulator, outputs["TopicArn"], "mailbox"), emulator.client("sqs")
        recording = load_recording(datetime.now(UTC))
        for name, tags in recording.queues.items():
            sqs.create_queue(QueueName=name, tags=tags)
        queue = IngestQueue(outputs["QueueUrl"], sqs)
        forwarder = play(recording.start, CLUSTER, queue.send, datetime.now(UTC))
        for scene in recording.scenes:
            announce(scene.title)
            forwarder.show(scene.objects, datetime.now(UTC))
            for mail in _await_mail(mailbox):
                show(f"Subject: {mail.subject}\n\n{mail.body}")
        announce("What is still open: crosscheck findings")
        show(_run_command("findings"))
        resolved = json.loads(_run_command("findings", "--state", "resolved", "--output", "json"))
        finding = resolved["findings"][0]["id"]
        announce(f"The history of one that recovered: crosscheck show {finding}")
        show(_run_command("show", finding))


def _await_mail(mailbox: Subscriber) -> list[ReceivedMessage]:
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while time.monotonic() < deadline:
        if mails := mailbox.receive():
            return mails
    raise CrosscheckError(f"No mail came in {TIMEOUT_SECONDS} s. If the machine is busy, try again.")


def _run_command(*words: str) -> str:
    command = [sys.executable, "-m", "crosscheck", *words, "--stack", STACK]
    return subprocess.check_output(command, encoding="utf-8")
