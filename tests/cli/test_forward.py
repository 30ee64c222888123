"""`crosscheck forward` refuses what it cannot work with, and what it sends is fit for SQS."""

import json
import os
import subprocess
import sys

import pytest

from crosscheck.aws.queue import IngestQueue
from crosscheck.demo.emulator import find_free_port
from crosscheck.forwarder.health import serve_probes
from crosscheck.model.base import CrosscheckError

QUEUE_URL = "https://sqs.ap-south-1.amazonaws.com/111122223333/ingest"


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"CROSSCHECK_CLUSTER": "prod eu"}, "--cluster takes"),
        ({"AWS_ACCESS_KEY_ID": "", "AWS_SECRET_ACCESS_KEY": ""}, "no AWS credentials"),
        ({}, "Cannot read the cluster at"),
    ],
)
def test_what_cannot_work_ends_in_one_line(tmp_path, settings, message):
    kubeconfig = {
        "current-context": "closed",
        "clusters": [{"name": "closed", "cluster": {"server": f"https://127.0.0.1:{find_free_port()}"}}],
        "contexts": [{"name": "closed", "context": {"cluster": "closed"}}],
    }
    (tmp_path / "config").write_text(json.dumps(kubeconfig))
    given = {"KUBECONFIG": str(tmp_path / "config"), "CROSSCHECK_CLUSTER": "prod"} | settings
    command = [sys.executable, "-m", "crosscheck", "forward", "--queue-url", QUEUE_URL]
    done = subprocess.run(command, env=os.environ | given, capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert message in done.stderr


@pytest.mark.parametrize("url", ["ingest", "arn:aws:sqs:eu-west-1:111122223333:ingest", f"{QUEUE_URL}.fifo"])
def test_a_queue_must_be_named_by_its_url(url):
    with pytest.raises(CrosscheckError, match="not the URL of a standard SQS queue"):
        IngestQueue(url)


def test_the_region_is_the_queues_own():
    assert IngestQueue(QUEUE_URL)._client.meta.region_name == "ap-south-1"


@pytest.mark.parametrize("address", ["8080", ":8080", "127.0.0.1:http", "127.0.0.1:70000"])
def test_listen_needs_a_host_and_a_port(address):
    with pytest.raises(CrosscheckError, match="HOST:PORT"):
        serve_probes(address, {})


def test_characters_that_sqs_refuses_are_replaced_and_a_missing_queue_is_a_reason(emulator):
    sqs = emulator.client("sqs")
    url = sqs.create_queue(QueueName="odd-characters")["QueueUrl"]
    assert IngestQueue(url, sqs).send_batch(["a\ufffe\uffff\U0001f600"]) == {}
    assert sqs.receive_message(QueueUrl=url)["Messages"][0]["Body"] == "a\ufffd\ufffd\U0001f600"
    assert IngestQueue(f"{url}-gone", sqs).send_batch(["a", "b"]).keys() == {0, 1}
