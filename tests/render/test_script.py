"""The repair script, run by bash with a kubectl that only takes notes."""

import shutil
import subprocess
import tempfile
from pathlib import Path

from hypothesis import example, given, settings
from hypothesis import strategies as st

from crosscheck.render.script import render_script
from tests.support import reports as r


def run(report, refuses="nothing"):
    """The exit status, kubectl's calls, and the files that anything else made."""
    with tempfile.TemporaryDirectory() as folder:
        kubectl = f'kubectl() {{ echo "$*"; [ "$2" != {refuses} ]; }}\n'
        script = (kubectl + render_script(report)).encode()
        bash = [shutil.which("bash"), "--norc"]
        done = subprocess.run(bash, input=script, env={"PATH": folder}, cwd=folder, capture_output=True)
        return (
            done.returncode,
            done.stdout.decode().splitlines(),
            done.stderr.decode(),
            list(Path(folder).iterdir()),
        )


def test_only_safe_commands_run():
    report = r.repairs_report("adopt", "person", "retry")
    assert run(report) == (0, ["patch jobs-0", "patch jobs-2"], "", [])


def test_what_is_left_for_a_person_is_named_without_its_command():
    script = render_script(r.repairs_report("adopt", "person"))
    assert "# - Queue jobs-1: Something is wrong" in script
    assert "patch jobs-1" not in script
    assert "# Exists (aws). Its tags match." in script


def test_a_refused_patch_fails_the_script_and_stops_no_other():
    status, calls, errors, _ = run(r.repairs_report("adopt", "retry"), refuses="jobs-0")
    assert (status, calls) == (1, ["patch jobs-0", "patch jobs-1"])
    assert errors.startswith("1 not applied")


def test_without_verification_it_does_nothing_and_says_why():
    assert run(r.database_report()) == (0, [], "", [])
    assert "--verify" in render_script(r.database_report())


@settings(max_examples=25)
@example(r.HOSTILE)
@example("x" * 97 + "\\\n>pwned")
@given(
    st.lists(st.sampled_from([*"\n\r\0\v\f\x85\u2028\\'\"`#; ", ">pwned", "$(>pwned)", "x" * 90])).map(
        "".join
    )
)
def test_cluster_text_cannot_leave_a_comment(text):
    assert run(r.hostile_report(text)) == (0, ["patch it"], "", [])
