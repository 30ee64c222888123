"""Makes the pictures in docs/images from a real scan: `python -m tests.support.screenshots`."""

import io
import os
import subprocess
import sys
import tempfile
from datetime import UTC, datetime
from pathlib import Path

from rich.console import Console
from rich.terminal_theme import TerminalTheme
from rich.text import Text

from tests.support import broken_clusters
from tests.support import builders as b
from tests.support.browser import running_browser
from tests.support.cluster import run_cluster
from tests.support.tools import ROOT

IMAGES = ROOT / "docs/images"
COLUMNS = 100
PALETTE = ["101318", "ff8080", "62cd8a", "e6b04e", "7db1ff", "d2a8ff", "6cd0dc", "e3e7ed"]
WINDOW = """<meta charset="utf-8"><body style="margin: 0; background: {background}; color: {foreground}">
<pre style="margin: 0; padding: 20px; font: 14px/1.2 'DejaVu Sans Mono', monospace">{code}</pre>"""


def scan(cluster, *flags):
    environment = os.environ | {"KUBECONFIG": str(cluster.kubeconfig), "COLUMNS": str(COLUMNS)}
    command = [sys.executable, "-m", "crosscheck", "scan", *flags]
    return subprocess.check_output(
        command, env=environment | {"FORCE_COLOR": "1", "TERM": "xterm"}, text=True
    )


def as_a_terminal_shows_it(output):
    colours = [tuple(bytes.fromhex(colour)) for colour in PALETTE]
    console = Console(record=True, file=io.StringIO(), width=COLUMNS)
    console.print(Text.from_ansi(f"$ crosscheck scan\n{output}".rstrip()), soft_wrap=True)
    theme = TerminalTheme(colours[0], colours[-1], colours)
    return console.export_html(theme=theme, code_format=WINDOW, inline_styles=True)


def photograph(browser, html, name, width):
    with tempfile.TemporaryDirectory() as folder:
        page = Path(folder, "page.html")
        page.write_text(html, encoding="utf-8")
        browser.open(page, width, height=200)
        browser.open(page, width, browser.evaluate("document.documentElement.scrollHeight"))
        (IMAGES / name).write_bytes(browser.screenshot())


def main():
    objects = [*broken_clusters.storm(), *broken_clusters.denied_database(), b.provider_config()]
    with run_cluster() as cluster, running_browser() as browser:
        cluster.load(b.rebased(objects, datetime.now(UTC)))
        cluster.kubectl("config", "rename-context", "rig", "prod-eu")
        photograph(browser, as_a_terminal_shows_it(scan(cluster)), "scan.png", 890)
        photograph(browser, scan(cluster, "--namespace", "payments", "--output", "html"), "report.png", 1000)


if __name__ == "__main__":
    main()
