"""The wake-up queue's function, and the only one that publishes."""

from datetime import timedelta

from aws_lambda_powertools import Logger
from aws_lambda_powertools.utilities.batch import BatchProcessor, EventType, process_partial_response
from aws_lambda_powertools.utilities.batch.types import PartialItemFailureResponse
from aws_lambda_powertools.utilities.data_classes import SQSRecord
from aws_lambda_powertools.utilities.typing import LambdaContext

from crosscheck.aws.wakeups import Wakeup
from crosscheck.destinations.sns import Topics
from crosscheck.handlers.failures import count, log_failure
from crosscheck.handlers.settings import Settings
from crosscheck.model.base import Json
from crosscheck.model.notice import Notice
from crosscheck.pipeline.notify import Notifier
from crosscheck.service.configuration import load_config

logger, settings = Logger(), Settings()
topics = Topics(settings.topic_arn, settings.json_topic_arn, settings.stack)
processor = BatchProcessor(EventType.SQS)


def _publish(notice: Notice) -> None:
    topics.publish(notice)
    logger.info("Notice published", notice=notice.id, cluster=notice.cluster, news=notice.news)
    count("NoticesPublished")


notifier = Notifier(settings.open_table(), _publish, load_config())


def _wake(record: SQSRecord, lambda_context: LambdaContext) -> None:
    with log_failure(logger, record.message_id):
        time_left = timedelta(milliseconds=lambda_context.get_remaining_time_in_millis())
        notifier.wake(Wakeup.model_validate_json(record.body).cluster, time_left)


@logger.inject_lambda_context
def handler(event: Json, context: LambdaContext) -> PartialItemFailureResponse:
    response = process_partial_response(event, _wake, processor, context)
    if failures := response["batchItemFailures"]:
        count("NotifyFailures", len(failures))
    return response
