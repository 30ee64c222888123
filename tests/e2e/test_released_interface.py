"""A program written against a release keeps working: today's names include all of that release's."""

import inspect
import json
import re
from importlib import import_module
from pathlib import Path

import pytest
import typer
import yaml
from cfnlint.decode import cfn_yaml
from prometheus_client import generate_latest
from typer.testing import CliRunner

import crosscheck
from crosscheck.cli.app import app
from crosscheck.forwarder import metrics  # noqa: F401 (importing registers them)
from crosscheck.service.doctor import Result
from crosscheck.service.on_demand import Request, answer, parse_request
from tests.support import broken_clusters
from tests.support import builders as b
from tests.support.released import RELEASED, V1, list_choices, read_items, walk_fields
from tests.support.tools import ROOT
from tests.support.world import World

FINDING, INCIDENT = "qp6yivcxad7d", "hzhkwh3iapvt"  # those of `every-field.jsonl`
MAPS = {"details", "facts", "unreadable"}  # their keys are data


def walk_paths(value, path=""):
    if isinstance(value, list):
        for inner in value:
            yield from walk_paths(inner, path)
    elif isinstance(value, dict):
        for key, inner in value.items():
            yield path + key
            if key not in MAPS:
                yield from walk_paths(inner, f"{path}{key}.")


def walk_commands(command, name="crosscheck"):
    context = typer.Context(command)
    arguments = [one for one in command.params if one.param_type_name == "argument"]
    names = [f"argument:{number}" for number, _ in enumerate(arguments, 1)]
    names += command.context_settings.get("help_option_names", ())
    for one in command.params:
        if one not in arguments:
            names += [*one.opts, *one.secondary_opts, *([f"${one.envvar}"] if one.envvar else [])]
            names += [f"{one.opts[0]}={choice}" for choice in one.type_descriptor.choices or ()]
    yield name, names
    for word in command.list_commands(context) if hasattr(command, "list_commands") else ():
        yield from walk_commands(command.get_command(context, word), f"{name} {word}")


def describe_commands():
    return dict(walk_commands(typer.main.get_command(app)))


def run(*words, objects=()):
    result = CliRunner().invoke(app, words, json.dumps(objects), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def run_json(*words, objects=()):
    return json.loads(run(*words, "--output", "json", objects=objects))


def describe_rules():
    return {"built in": [rule["name"] for rule in run_json("rules")["rules"]]}


def describe_payloads():
    found = {}
    for model, field in walk_fields(Request):
        [action] = (one for one in model.model_fields.values() if one.alias == "action")
        for name in list_choices(action):
            found.setdefault(name, []).extend([field.alias, *list_choices(field)])
    return found


def describe_output():
    world, dump = World(), broken_clusters.denied_database()
    world.memory.items = {
        (row["pk"]["S"], row["sk"]["S"]): row for row in read_items(V1 / "items/every-field.jsonl")
    }
    world.memory.catch_up()
    [entry] = json.loads((V1 / "notices/every-field.json").read_text())["stored"]["entries"]

    def invoke(action, **fields):
        request = parse_request({"action": action, **fields})
        return answer(request, world.table, world, world.config)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("crosscheck.cli.history.open_table", lambda _: world.table)
        replies = {
            "finding": crosscheck.Finding.model_validate(entry["findings"][0]).public(),
            "analyze": run_json("analyze", "-", "--now", b.ago(0), objects=dump),
            "trace": run_json("trace", "instance/orders-db", "-", "--now", b.ago(0), objects=dump),
            "explain": run_json("explain", dump[-1]["message"]),
            "rules": run_json("rules"),
            "verifiers": run_json("verifiers"),
            "findings": run_json("findings", "--state", "all"),
            "show finding": run_json("show", FINDING),
            "show incident": run_json("show", INCIDENT),
            "silence list": run_json("silence", "list"),
            "doctor check": dict.fromkeys(Result._fields),
            "invoke analyze": invoke("analyze", dump=dump),
            "invoke findings": invoke("findings", since=b.ago(60)),
            "invoke show": invoke("show", id=FINDING),
            "invoke status": invoke("status"),
        }
        headers = {
            "findings csv": run("findings", "-o", "csv"),
            "show csv": run("show", FINDING, "-o", "csv"),
        }
    columns = {name: text.splitlines()[0].split(",") for name, text in headers.items()}
    return {name: walk_paths(reply) for name, reply in replies.items()} | columns


def describe_templates():
    found = {}
    for name in ("template.yaml", "infra/reader-role.yaml"):
        template = cfn_yaml.load(str(ROOT / name))
        found |= {f"{name} {section}": list(template[section]) for section in ("Parameters", "Outputs")}
    paths = re.findall(r"Handler: (\S+)", (ROOT / "template.yaml").read_text())
    return found | {"handlers": [path for path in paths if has_handler(*path.rsplit(".", 1))]}


def has_handler(module, function):
    """By its source, as importing it needs a deployed stack's environment."""
    package, _, name = module.rpartition(".")
    source = Path(import_module(package).__file__).with_name(f"{name}.py").read_text()
    return f"\ndef {function}(" in source


def describe_chart():
    values = yaml.safe_load((ROOT / "infra/chart/values.yaml").read_text())
    return {"values": walk_paths(values)}


def describe_metrics():
    found = re.findall(r"# TYPE (crosscheck_\w+) (\w+)", generate_latest().decode())
    return {"forwarder": [f"{name}:{kind}" for name, kind in found if not name.endswith("_created")]}


def describe_parameters(function):
    for number, one in enumerate(inspect.signature(function).parameters.values()):
        place = {one.KEYWORD_ONLY: "keyword", one.VAR_POSITIONAL: "rest"}.get(one.kind, number)
        yield f"{one.name}:{place}" + ("" if one.default is one.empty else f"={one.default}")


def describe_api():
    """The classes that an exported one holds are reached through it, so their attributes count too."""
    found = {}
    for name in crosscheck.__all__:
        exported = getattr(crosscheck, name)
        if inspect.isfunction(exported):
            found[name] = describe_parameters(exported)
        elif issubclass(exported, Exception):
            found[name] = [base.__name__ for base in exported.__mro__]
        else:
            found[name] = walk_attributes(exported)
    return found


def walk_attributes(model, path=""):
    own = (base for base in model.__mro__ if base.__module__.startswith("crosscheck."))
    names = {*model.model_fields, *(name for base in own for name in vars(base))}
    yield from (path + name for name in names if not name.startswith(("_", "model_")))
    model.model_rebuild()
    for name, field in model.model_fields.items():
        inner, _ = next(walk_fields(field.annotation), (None, None))
        if inner and inner.__name__ not in crosscheck.__all__:
            for readable in {name, field.alias} & names:  # a renamed field keeps a property
                yield from walk_attributes(inner, f"{path}{readable}.")


PARTS = {
    "commands": describe_commands,
    "rules": describe_rules,
    "payloads": describe_payloads,
    "output": describe_output,
    "templates": describe_templates,
    "chart": describe_chart,
    "metrics": describe_metrics,
    "api": describe_api,
}


@pytest.mark.parametrize("part", PARTS)
@pytest.mark.parametrize("path", sorted(RELEASED.glob("*/interface.json")), ids=lambda path: path.parent.name)
def test_no_released_name_is_gone(path, part):
    released, today = json.loads(path.read_text())[part], PARTS[part]()
    assert not released.keys() - today.keys()
    gone = {name: sorted(set(names.split()) - set(today[name])) for name, names in released.items()}
    assert not {name: names for name, names in gone.items() if names}
