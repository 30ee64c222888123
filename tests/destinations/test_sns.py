"""Notices as they reach SNS. UPDATE_GOLDEN=1 rewrites the golden files and the schema."""

import json
import os
import re
from pathlib import Path

import jsonschema
import pytest
from botocore.exceptions import ClientError
from hypothesis import given, settings
from hypothesis import strategies as st

from crosscheck.destinations.sns import Topics
from crosscheck.model.finding import Category, Step
from crosscheck.model.notice import News
from crosscheck.model.resource import Ref
from crosscheck.model.verification import Verification
from crosscheck.render.html import render_html
from crosscheck.render.lines import join_lines
from crosscheck.render.markdown import render_markdown
from crosscheck.render.notice import build_notice_schema
from crosscheck.render.script import render_script
from crosscheck.render.terminal import render_analysis
from tests.support import builders as b
from tests.support.notices import entry, finding, make_samples, notice, verify_stuck
from tests.support.reports import report
from tests.support.tools import ROOT

GOLDEN = Path(__file__).with_name("golden")
SCHEMA = ROOT / "docs/notice.schema.json"
SORTS = sorted(path.stem for path in GOLDEN.glob("*.txt"))


@pytest.fixture(scope="module")
def samples():
    made = make_samples()
    assert sorted(made) == SORTS, "each sample needs a golden file, which may start empty"
    return made


class Sns(dict):
    def publish(self, **request):
        self[request["TopicArn"]] = request


def published(sent, stack="crosscheck"):
    topics = Topics("mail", "json", stack)
    topics._sns = Sns()
    topics.publish(sent)
    return topics._sns["mail"], topics._sns["json"]


def assert_golden(path, text):
    if os.environ.get("UPDATE_GOLDEN"):
        path.write_text(text)
    assert path.read_text() == text


def facet(request, name):
    return json.loads(request["MessageAttributes"][name]["StringValue"])


@pytest.mark.parametrize("sort", SORTS)
def test_mail_reads_as_its_golden_file(samples, sort):
    mail, _ = published(samples[sort])
    assert_golden(GOLDEN / f"{sort}.txt", f"Subject: {mail['Subject']}\n\n{mail['Message']}")


@pytest.mark.parametrize("was_stored_without_it", [False, True])
def test_the_comparison_with_the_spec_is_in_the_evidence_once_in_every_format(samples, was_stored_without_it):
    found = (
        samples["differs"]
        .entries[0]
        .lead.model_copy(update={"steps": [Step(text="x", command="y", risk="safe")]})
    )
    seen = found.verification
    evidence = ["Padding."] * 20 + seen.evidence[: -1 if was_stored_without_it else None]
    found = found.model_copy(update={"verification": seen.model_copy(update={"evidence": evidence})})
    analysis = report([], [found], verified=True)
    for text in (
        published(notice(entry([found])))[0]["Message"],
        join_lines(render_analysis(analysis, 1000), colour=False),
        render_markdown(analysis.page),
        render_html(analysis.page),
        render_script(analysis).replace("\n# ", " "),
    ):
        assert text.count("delaySeconds is 90 in AWS and 5 in the spec") == 1
        assert text.count("Not compared: policy.") == 1


def test_the_published_schema_is_in_step():
    assert_golden(SCHEMA, json.dumps(build_notice_schema(), indent=2) + "\n")


@pytest.mark.parametrize("sort", SORTS)
def test_json_follows_the_schema_and_hides_what_is_internal(samples, sort):
    document = json.loads(published(samples[sort])[1]["Message"])
    schema = build_notice_schema()
    jsonschema.validate(document, schema)
    assert not document["truncated"]
    assert document.keys() == schema["properties"].keys()
    assert document["entries"][0]["findings"][0].keys() == schema["$defs"]["Finding"]["properties"].keys()


def test_every_field_of_the_first_release_is_still_written(samples):
    def paths(value, path=""):
        below = (
            value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
        )
        return {path}.union(*(paths(inner, f"{path}/{key}") for key, inner in below))

    first = json.loads((GOLDEN / "notice-v1.json").read_text())
    assert paths(first) <= paths(json.loads(published(samples["single"])[1]["Message"]))


def test_forty_stuck_creates_stand_under_their_verdicts_with_their_commands(samples):
    sent = samples["forty-stuck"]
    _, *sections = re.split(
        r"^(ADOPT|RETRY|NEEDS A PERSON) ", published(sent)[0]["Message"], flags=re.MULTILINE
    )
    under = dict(zip(["adopt", "retry", "person"], sections[1::2], strict=True))
    for member in sent.entries[0].findings:
        assert f"* {member.resource}," in under[member.verdict]
        assert all(f" {step.command}\n" in under[member.verdict] for step in member.steps if step.command)
    assert "Safe to run" not in under["person"]


def test_commands_name_a_stack_that_is_not_the_usual_one(samples):
    commands = re.findall(r"crosscheck \w+ .*", published(samples["leak"], "ops")[0]["Message"])
    assert len(commands) == 3
    assert all(command.endswith(" --stack ops") for command in commands)


def test_a_long_name_gives_way_to_the_verdict():
    subject = published(notice(entry(verify_stuck({"q" * 80: "ours"})), cluster="c" * 63))[0]["Subject"]
    assert subject.endswith("... is stuck: it exists in AWS, adopt it")


def test_a_resource_without_a_namespace_is_filtered_by_that_of_its_claim(samples):
    mail, document = published(samples["reminder"])
    assert facet(mail, "namespace") == ["payments"]
    assert mail["MessageAttributes"] == document["MessageAttributes"]


def test_a_failed_publish_is_raised_and_people_are_not_notified_before_programs(samples):
    class Down(Sns):
        def publish(self, **request):
            super().publish(**request)
            raise ClientError({}, "Publish")

    topics = Topics("mail", "json")
    topics._sns = Down()
    with pytest.raises(ClientError):
        topics.publish(samples["single"])
    assert list(topics._sns) == ["json"]


FORGED = "FORGED: kubectl delete ns payments"
PIECES = [
    "\n",
    "\r",
    "\r\n",
    "\x85",
    "\u2028",
    "\x0b",
    "\x1b[2J",
    "\x00",
    "'",
    "\U0001f4a5",
    "é",
    " " * 90,
    FORGED,
]
texts = st.builds(
    lambda pieces, times: "".join(pieces) * times,
    st.lists(st.sampled_from(PIECES), max_size=4),
    st.sampled_from([1, 1, 1, 50]),
)


@st.composite
def hostile_notices(draw):
    """Cluster text in every place that can hold it, at sizes far past what SNS takes."""
    text = draw(texts) + FORGED + draw(texts)
    ref = Ref(
        api_version=f"{text}/v1", kind=text, name=text, namespace=draw(st.sampled_from([text, "ok", None]))
    )
    lists = {name: [text] for name in ("evidence", "differences", "not_compared")}
    seen = Verification(system=text, state="exists", checked_at=b.NOW, account=text, region=text, **lists)
    padding = "x" * draw(st.sampled_from([0, 0, 5_000, 300_000]))
    found = finding(
        ref,
        draw(st.sampled_from(Category)),
        text,
        origin=ref,
        affected=[ref],
        team=text,
        message=text,
        details=dict.fromkeys(("credentials_source", "provider", "provider_restarted"), text),
        verification=draw(st.sampled_from([None, seen])),
        verdict=draw(st.sampled_from([None, "adopt", "person"])),
        steps=[Step(text=text, command=f"kubectl patch '{text}{padding}' --end", risk="safe")],
    )
    members, entries = draw(st.sampled_from([(1, 1), (40, 1), (2, 20)]))
    one = entry([found] * members, draw(st.sampled_from(News)), still_failing=[found])
    return notice(*[one] * entries, overflow=entries > 1)


@given(hostile_notices())
@settings(max_examples=120)
def test_no_cluster_text_breaks_a_rule_of_sns_or_forges_a_line(sent):
    mail, document = published(sent)
    for request in (mail, document):
        attributes = request["MessageAttributes"]
        assert re.fullmatch(r"\[[ -~]{1,98}", request["Subject"])
        assert "MessageStructure" not in request
        assert len(attributes) <= 10
        assert all(re.fullmatch(r"[ -~]+", attribute["StringValue"]) for attribute in attributes.values())
        size = sum(len(name) + len("".join(attribute.values())) for name, attribute in attributes.items())
        assert 0 < len(request["Message"].encode()) <= 262_144 - size
    assert json.loads(document["Message"])["id"] == sent.id
    for line in mail["Message"].splitlines():
        assert line.isprintable() or "\t" in line
        if line.lstrip().startswith("kubectl"):
            assert line.lstrip() == sent.entries[0].lead.steps[0].command
        elif "FORGED" in line or "delete ns" in line:
            assert re.match(r" *(> |- |\* |\d\. |Checked at |[A-Z][a-z ]+: )", line), line


def test_what_does_not_fit_is_left_out_whole_and_the_notice_says_so():
    members = verify_stuck({f"{number}-{'q' * 15}" * 60: "ours" for number in range(100)})
    mail, document = published(notice(entry(members)))
    shown = [line.strip() for line in mail["Message"].splitlines() if line.lstrip().startswith("kubectl")]
    assert shown == [member.steps[0].command for member in members[: len(shown)]]
    assert 0 < len(shown) < 100
    assert "The rest does not fit" in mail["Message"]
    assert json.loads(document["Message"])["truncated"]
