"""A report as one file that works offline.

Jinja escapes every value. Behind that stands a content security policy which admits only the page's
own style and script, by their hashes, and no request of any kind.
"""

import base64
import hashlib
from importlib.resources import files

import jinja2

from crosscheck.render import brief
from crosscheck.render.phrases import format_count
from crosscheck.render.report import Page
from crosscheck.render.tree import build_impact_tree


def render_html(page: Page) -> str:
    style, script, template = map(_read_asset, ("page.css", "page.js", "page.html.jinja"))
    policy = (
        f"default-src 'none'; style-src {_hash(style)}; script-src {_hash(script)}; "
        "base-uri 'none'; form-action 'none'"
    )
    jinja = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    jinja.globals.update(brief=brief, format_count=format_count, build_impact_tree=build_impact_tree)
    return jinja.from_string(template).render(page=page, policy=policy, style=style, script=script)


def _read_asset(name: str) -> str:
    return files("crosscheck.render").joinpath("page", name).read_text(encoding="utf-8")


def _hash(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"
