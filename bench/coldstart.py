"""What Lambda runs before the first message, beside the least that a function like `analyze` could."""

import os
import socket
import sys

from bench.figures import compare
from bench.processes import measure_median_cpu

BASELINE = """
import boto3, pydantic
from aws_lambda_powertools import Logger
from pydantic import BaseModel
boto3.client("dynamodb"), boto3.client("sqs")
"""
ENVIRONMENT = {
    "AWS_ACCESS_KEY_ID": "test",
    "AWS_SECRET_ACCESS_KEY": "test",
    "AWS_DEFAULT_REGION": "eu-west-1",
    "AWS_EC2_METADATA_DISABLED": "true",
    "AWS_CONFIG_FILE": os.devnull,
    "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
    "CROSSCHECK_TABLE_NAME": "findings",
    "CROSSCHECK_WAKEUP_QUEUE_URL": "wakeups",
    "CROSSCHECK_TOPIC_ARN": "mail",
    "CROSSCHECK_JSON_TOPIC_ARN": "json",
    "POWERTOOLS_METRICS_NAMESPACE": "Crosscheck",
}


def measure():
    # Lambda never shuts an interpreter down, so neither side is charged for that.
    scripts = (f"{code}\nimport os; os._exit(0)" for code in ("import crosscheck.handlers.analyze", BASELINE))
    with socket.socket() as closed_port:  # making a client calls nothing, and a call would be refused here
        closed_port.bind(("127.0.0.1", 0))
        environment = ENVIRONMENT | {"AWS_ENDPOINT_URL": f"http://127.0.0.1:{closed_port.getsockname()[1]}"}
        ours, baseline = measure_median_cpu(
            [[sys.executable, "-c", script] for script in scripts], 15, environment
        )
    return [
        compare("Cold import of the analyze function, CPU", ours, "libraries, two clients", baseline, 1.3)
    ]
