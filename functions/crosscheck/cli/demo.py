"""`crosscheck demo`: the whole pipeline on this machine."""

import signal
import sys
from importlib.util import find_spec

import typer

from crosscheck.cli.output import write


def demo() -> None:
    """See the whole pipeline run, with no account.

    It deploys the real template on an AWS emulator, plays a recorded cluster, and prints the mails and
    the history. It needs no Docker and no cluster, and leaves nothing behind.

    \b
    Example:
      pip install '.[demo]' && crosscheck demo
    """
    from crosscheck.demo.tour import run_demo
    from crosscheck.model.base import CrosscheckError

    if not (find_spec("ministack") and find_spec("samtranslator")):
        raise CrosscheckError("The demo needs its emulator. Run `pip install '.[demo]'` in the checkout.")
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))  # so that the emulator is ended
    run_demo(lambda title: typer.secho(f"\n=== {title}\n", bold=True), write)
