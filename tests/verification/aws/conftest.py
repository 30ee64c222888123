import botocore
import pytest

from tests.verification.aws.cloud import Cloud

CURRENT = []  # Crosscheck keeps its clients between tests, so their hooks look up the running test's cloud


def add_hooks(session):
    def make_hook(method):
        def hook(context, **event):
            is_crosschecks = context["client_config"].user_agent_extra == "crosscheck"
            return method(CURRENT[-1], context, **event) if CURRENT and is_crosschecks else None

        return hook

    session.register("provide-client-params", make_hook(Cloud.note_parameters))
    session.register("before-call", make_hook(Cloud.intercept))
    session.register("response-received", make_hook(Cloud.record_reply))


@pytest.fixture
def cloud(emulator, monkeypatch):
    """The emulator, with Crosscheck pointed at it and each of Crosscheck's calls open to interception."""
    monkeypatch.setenv("AWS_ENDPOINT_URL", emulator.url)
    monkeypatch.setenv("AWS_SDK_UA_APP_ID", "hooked")  # so that no session of another test is reused
    botocore.register_initializer(add_hooks)
    CURRENT.append(Cloud(emulator))
    yield CURRENT[-1]
    CURRENT.pop()
    botocore.unregister_initializer(add_hooks)
