"""The invoke function: analyzes a dump, queries the history or rechecks a finding, on demand."""

from aws_lambda_powertools import Logger
from aws_lambda_powertools.utilities.typing import LambdaContext

from crosscheck.aws.wakeups import Wakeups
from crosscheck.handlers.settings import Settings
from crosscheck.model.base import Json
from crosscheck.service.configuration import load_config
from crosscheck.service.on_demand import answer, parse_request

logger, settings, config = Logger(), Settings(), load_config()
table, wakeups = settings.open_table(), Wakeups(settings.wakeup_queue_url)


@logger.inject_lambda_context(log_event=False)  # a dump is not redacted yet
def handler(event: object, context: LambdaContext) -> Json:
    request = parse_request(event)
    logger.info("Asked", action=request.action)
    return answer(request, table, wakeups, config)
