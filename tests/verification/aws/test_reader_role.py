"""infra/reader-role.yaml, deployed in a second account of an emulator that enforces IAM."""

import pytest

from crosscheck.config import Config
from crosscheck.demo.emulator import run_emulator
from crosscheck.model.verification import Ownership, State
from crosscheck.verification.aws.access import RefusedError, make_reader
from crosscheck.verification.system import Budget, Run
from tests.support.builders import ACCOUNT, BUCKET, QUEUE, REGION, provider_config
from tests.support.tools import ROOT
from tests.verification.aws.specimens import MAKERS

OTHER = "444455556666"


@pytest.fixture(scope="module")
def emulator():
    with run_emulator(enforce_iam=True) as running:
        yield running


def test_the_role_can_verify_and_cannot_read_or_change_contents(cloud, monkeypatch):
    def there(service):
        return cloud(service, account=OTHER)

    arn = cloud("iam").create_user(UserName="verifier")["User"]["Arn"]
    assuming = (
        '{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": "sts:*", "Resource": "*"}]}'
    )
    cloud("iam").put_user_policy(UserName="verifier", PolicyName="assume", PolicyDocument=assuming)
    key = cloud("iam").create_access_key(UserName="verifier")["AccessKey"]
    monkeypatch.setenv("AWS_ACCESS_KEY_ID", key["AccessKeyId"])
    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", key["SecretAccessKey"])
    there("cloudformation").create_stack(
        StackName="reader",
        TemplateBody=(ROOT / "infra/reader-role.yaml").read_text(),
        Parameters=[{"ParameterKey": "VerifierRoleArns", "ParameterValue": arn}],
        Capabilities=["CAPABILITY_NAMED_IAM"],
    )
    there("cloudformation").get_waiter("stack_create_complete").wait(
        StackName="reader", WaiterConfig={"Delay": 0.1, "MaxAttempts": 600}
    )
    [output] = there("cloudformation").describe_stacks(StackName="reader")["Stacks"][0]["Outputs"]
    role = output["OutputValue"]
    assert ACCOUNT not in role

    options = {"provider_config": provider_config(account=OTHER), "accounts": {"readerRoles": [role]}}
    for kind in (QUEUE, BUCKET):
        assert cloud.look(cloud.stuck(kind, {"name": cloud.name}), **options).state is State.ABSENT
        spec, _ = MAKERS[kind](there, cloud.name, cloud.tags(kind))
        assert cloud.look(cloud.stuck(kind, spec), **options).ownership is Ownership.OURS

    reader = make_reader(OTHER, REGION, Run(Config(accounts=options["accounts"]), cloud.now, Budget(60)))
    for operation in ("ListObjectsV2", "DeleteBucket"):
        with pytest.raises(RefusedError, match="AccessDenied"):
            reader.call("s3", operation, Bucket=cloud.name)
