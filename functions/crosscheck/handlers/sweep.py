"""The scheduled function. An alarm goes off when it fails, or is not invoked."""

from aws_lambda_powertools import Logger
from aws_lambda_powertools.utilities.typing import LambdaContext

from crosscheck.aws.wakeups import Wakeups
from crosscheck.handlers.settings import Settings
from crosscheck.pipeline.sweep import Sweeper
from crosscheck.service.configuration import load_config

logger, settings = Logger(), Settings()
sweeper = Sweeper(settings.open_table(), Wakeups(settings.wakeup_queue_url), load_config(), settings.stack)


@logger.inject_lambda_context
def handler(event: object, context: LambdaContext) -> None:
    sweeper.sweep()
