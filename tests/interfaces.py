"""What programs may rely on: Python names, commands with their flags, and routes with their parameters.

`python -m tests.interfaces` adds whatever is new to the sample. It takes nothing out, since a release promised it.
"""

import inspect
import os
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from typer.main import get_command

from aarklash.cli.main import app
from aarklash.web.app import make_app

SAMPLE = Path(__file__).parent / "samples" / "interfaces.txt"
MODULES = ("aarklash", "aarklash.packs", "aarklash.rl")
# The rest of these classes is the engine's own.
DOCUMENTED = {"Decision": {"candidates", "default", "sample", "refusal"}, "View": set(), "Pack": set()}


def _called(name, function):
    yield name
    for place, one in enumerate(one for one in inspect.signature(function).parameters.values() if one.name != "self"):
        where = "" if one.kind is one.KEYWORD_ONLY else f" at {place}"
        yield f"{name} takes {one.name}{where}{'' if one.default is one.empty else ', optional'}"


def _class(name, thing):
    yield name
    for place, field in enumerate(getattr(thing, "__match_args__", ())):
        if not field.startswith("_"):
            yield f"{name} has {field} at {place}"
    for key in DOCUMENTED.get(thing.__name__, [key for key in vars(thing) if not key.startswith("_")]):
        if inspect.isfunction(member := getattr(thing, key)) or inspect.ismethod(member):
            yield from _called(f"{name}.{key}", member)
        elif isinstance(member, property):
            yield f"{name}.{key}"


def python():
    for module in map(import_module, MODULES):
        for key in module.__all__:
            name, thing = f"python {module.__name__}.{key}", getattr(module, key)
            if inspect.isclass(thing):
                yield from _class(name, thing)
            else:
                yield from _called(name, thing) if inspect.isfunction(thing) else [name]


def commands(command, name="command aarklash"):
    yield name
    arguments = [one for one in command.params if one.param_type_name == "argument"]
    yield from (f"{name} takes argument {place}" for place in range(1, len(arguments) + 1))
    for one in command.params:
        if one not in arguments:
            yield from (f"{name} {flag}" for flag in (*one.opts, *one.secondary_opts))
    for key, child in getattr(command, "commands", {}).items():
        yield from commands(child, f"{name} {key}")


def routes():
    server = make_app()
    described = server.openapi()
    server.state.hall.close()
    for path, verbs in described["paths"].items():
        for verb, route in verbs.items():
            yield (name := f"route {path} {verb.upper()}")
            yield from (
                f"{name} {one['in']} {one['name']}" for one in route.get("parameters", ()) if one["in"] == "query"
            )
            body = route.get("requestBody", {}).get("content", {}).get("application/json", {}).get("schema", {})
            shape = described["components"]["schemas"].get(body.get("$ref", "").rpartition("/")[2], {})
            yield from (f"{name} body {key}" for key in shape.get("properties", ()))


def offered():
    return {*python(), *commands(get_command(app)), *routes()}


def promised():
    return set(SAMPLE.read_text(encoding="utf-8").splitlines())


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        os.environ["AARKLASH_HOME"] = folder
        lines = sorted(promised() | offered())
    SAMPLE.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8", newline="\n")
