"""The tutorial's commands run as printed, in one shell, and give the output that the page shows.

Two things differ from a reader's run: Crosscheck is installed already, and the tests' own API server
takes the place of kind's.
"""

import os
import re
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from tests.support.tools import ROOT, tool

PAGE = (ROOT / "docs/tutorial.md").read_text()
INSTALL, *STEPS = re.findall(r"```sh\n(.*?)```\n(?:\n```text\n(.*?)```)?", PAGE, re.DOTALL)
END_OF_STEP = "=== end of step ==="
KIND = 'kind() { if [ "$1" = create ]; then cp "$TEST_KUBECONFIG" "$KUBECONFIG"; fi; }\n'


def is_shown_as(output, shown):
    """`...` on the page stands for any text. Line wrapping is ignored."""
    parts = [re.escape("".join(part.split())) for part in shown.split("...")]
    return bool(re.fullmatch(".*".join(parts), "".join(output.split())))


def run_in_one_shell(script, environment, log):
    with log.open("w") as out:
        shell = subprocess.Popen(
            ["bash", "-ec", script], cwd=ROOT, env=environment, stdout=out, stderr=out, start_new_session=True
        )
    try:
        assert shell.wait(timeout=600) == 0, log.read_text()
    finally:
        with suppress(ProcessLookupError):
            os.killpg(shell.pid, signal.SIGKILL)  # the emulator, if a step failed
    return log.read_text()


def test_only_the_install_is_left_out():
    assert "pip install" in INSTALL[0]
    assert len(STEPS) + 1 == PAGE.count("```sh")
    assert sum(bool(shown) for _, shown in STEPS) == PAGE.count("```text")


def test_output_that_differs_from_the_page_is_noticed():
    assert is_shown_as("one\n  two three", "one two ...")
    assert not is_shown_as("one three", "one two ...")
    assert not is_shown_as("one two three", "one two")


@pytest.mark.rig
def test_the_tutorial_cures_its_fault(cluster, tmp_path):
    folders = [Path(sys.executable).parent, Path(tool("kubectl")).parent, *os.get_exec_path()]
    environment = os.environ | {
        "PATH": os.pathsep.join(map(str, folders)),
        "HOME": str(tmp_path),
        "TMPDIR": str(tmp_path),
        "TEST_KUBECONFIG": str(cluster.kubeconfig),
    }
    script = KIND + "".join(f"{commands}echo {END_OF_STEP}\n" for commands, _ in STEPS)
    *outputs, _ = run_in_one_shell(script, environment, tmp_path / "output").split(END_OF_STEP)
    for (commands, shown), output in zip(STEPS, outputs, strict=True):
        assert not shown or is_shown_as(output, shown), f"{commands}\n{output}"
