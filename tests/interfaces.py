"""What programs may rely on: Python names, commands with their flags and JSON keys, and routes with their parameters.

`python -m tests.interfaces` adds whatever is new to the sample. It takes nothing out, since a release promised it.
"""

import inspect
import json
import os
import shlex
import tomllib
from contextlib import chdir
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from typer.main import get_command

from aarklash import Game
from aarklash.cli.main import app
from aarklash.kernel import plugins
from aarklash.web.app import make_app
from tests.cli import inside
from tests.manual import text_of

SAMPLE = Path(__file__).parent / "samples" / "interfaces.txt"
MODULES = ("aarklash", "aarklash.incarnation", "aarklash.packs", "aarklash.rl")
# Private now, but the first release's manual showed them, so programs may import them.
KEPT = {
    "aarklash.bots": "make_bot",
    "aarklash.cards.library": "load_army",
    "aarklash.editions.lookup": "edition_of ruleset_for",
    "aarklash.editions.skirmish.incarnation.terms": "Incarnation Side Warrior",
    "aarklash.printing": "army_pdf print_army",
    "aarklash.rl.features": "ACTION FIGHTER GAME",
}
# The rest of these classes is the engine's own.
DOCUMENTED = {
    "Decision": {"candidates", "default", "sample", "refusal", "prompt"},
    "View": set(),
    "Pack": set(),
    "Incarnation": {"sides"},
    "Side": {"warriors"},
    "Warrior": {"at", "experience"},
    "Report": {"winner", "rounds", "sides"},
    "SideReport": {"accomplished", "verdict", "fates"},
    "Fate": {"at", "name", "dead", "won", "lost", "experience"},
}
FIGHTER = '"INI 3, ATT 3, STR 4, DEF 2, RES 5, AIM 3, Bow STR 3, range 20-40-60"'
STUDY = "--games 1 --bot random --jobs 1 --seed 1"
# One use of each command, with what it needs from those before it. `serve` does not end, and lab's studies print alike.
USES = {
    "simulate": "alahan-150 wolfen-150 --games 1 --seed 1 --bots random,random --save .",
    "replay": "game-1.json --log",
    "army list": "",
    "army check": "alahan-mystic-300 --format tournament",
    "army rules": "",
    "army complete": "alahan-150 --seed 1",
    "army random": "wolfen --seed 1",
    "army print": "alahan-150 --what list",
    "army export": "alahan-150",
    "army diff": "alahan-150",
    "library template": "cards.csv",
    "library import": "list.txt",
    "library list": "",
    "library sources": "",
    "library convert": "heron-rider --edition evo",
    "library remove": "list",
    "rules list": "",
    "rules editions": "",
    "rules compare": "Ferocious",
    "odds test": "--kind attack --value 3 --difficulty 6",
    "odds damage": "--str 5 --res 4",
    "odds shot": f"{FIGHTER} {FIGHTER} --range 15",
    "odds power": 'lantern-magister "Arrow of Mana" --target ford-spearman',
    "odds duel": f"{FIGHTER} {FIGHTER} --plain",
    "odds matchup": "one.toml one.toml --plain",
    "odds fire": f"{FIGHTER} {FIGHTER} --range 15 --count-a 2",
    "odds clash": f"{FIGHTER} {FIGHTER} --count-a 1 --count-b 1",
    "pack check": "house.toml",
    "pack install": "house.toml",
    "pack list": "",
    "pack remove": "house",
    "lab matrix": f"alahan-150 wolfen-150 {STUDY}",
    "lab list": "",
    "backup": "all.zip",
    "restore": "all.zip",
}
FILES = {
    "list.txt": "Warden: MOV 10, INI 3, ATT 3, STR 4, DEF 2, RES 5, COU 4, DIS 3, 25 AP\n2 x Nobody at all\n",
    "one.toml": 'people = "alahan"\n[[cards]]\nfighter = "ford-spearman"\n',
    "house.toml": 'name = "House"\neditions = ["c3"]\n[rules.keen]\neffects = ["INI +1"]\n',
}
# The values whose own keys are promised too.
NESTED = {"problems", "skipped", "outcomes", "a", "b", "cells"}


def _called(name, function):
    yield name
    for place, one in enumerate(one for one in inspect.signature(function).parameters.values() if one.name != "self"):
        where = "" if one.kind is one.KEYWORD_ONLY else f" at {place}"
        yield f"{name} takes {one.name}{where}{'' if one.default is one.empty else ', optional'}"
        if one.default is not one.empty:
            yield f"{name} takes {one.name}, by default {one.default!r}"


def _class(name, thing):
    yield name
    if issubclass(thing, Exception):
        yield f"{name} is a {thing.__base__.__name__}"
    for place, field in enumerate(getattr(thing, "__match_args__", ())):
        if not field.startswith("_"):
            yield f"{name} has {field} at {place}"
    for key in DOCUMENTED.get(thing.__name__, [key for key in vars(thing) if not key.startswith("_")]):
        if inspect.isfunction(member := getattr(thing, key)) or inspect.ismethod(member):
            yield from _called(f"{name}.{key}", member)
        elif isinstance(member, property) or thing.__name__ in DOCUMENTED:
            yield f"{name}.{key}"


def python():
    for module in map(import_module, MODULES):
        for key in module.__all__:
            name, thing = f"python {module.__name__}.{key}", getattr(module, key)
            if inspect.isclass(thing):
                yield from _class(name, thing)
            else:
                yield from _called(name, thing) if inspect.isfunction(thing) else [name]


def kept():
    for home, keys in KEPT.items():
        module = import_module(home)
        yield from (f"kept {home}.{key}" for key in keys.split() if hasattr(module, key))


def attributes():
    """Those that only a game under way shows, in a skirmish and in a battle alike."""
    games = [Game.start(army, army, seed=1) for army in ("alahan-150", "ragnarok-alahan-1000")]
    for name, reach, keys in (
        ("Decision", Game.pending, "id seat kind options"),
        ("Decision.prompt", lambda game: game.pending().prompt, "id params"),
        ("View.state", lambda game: game.view(0).state, "round fighters"),
        ("View.state.fighters", lambda game: game.view(0).state.fighters[0], "id seat name pose out"),
    ):
        found = [reach(game) for game in games]
        yield from (f"python aarklash.{name}.{key}" for key in keys.split() if all(hasattr(one, key) for one in found))


def entry_points():
    yield from (f"entry point {group}" for group in (plugins.EFFECTS, plugins.BOTS))
    project = tomllib.loads(text_of("pyproject.toml"))["project"]
    yield from (f"script {name}" for name in project["scripts"])
    yield from (f"extra {name}" for name in project["optional-dependencies"].keys() - {"dev", "bench", "fuzz"})


def walk(command, name="aarklash"):
    yield name, command
    for key, child in getattr(command, "commands", {}).items():
        yield from walk(child, f"{name} {key}")


def commands():
    for words, command in walk(get_command(app)):
        yield (name := f"command {words}")
        arguments = [one for one in command.params if one.param_type_name == "argument"]
        yield from (f"{name} takes argument {place}" for place in range(1, len(arguments) + 1))
        for one in command.params:
            if one not in arguments:
                yield from (f"{name} {flag}" for flag in (*one.opts, *one.secondary_opts))
                if one.default not in (None, "") and one.default is not False:
                    yield f"{name} {one.opts[0]}, by default {one.default}"


def _keys(value, within=""):
    for one in value if isinstance(value, list) else ():
        yield from _keys(one, within)
    for key, one in value.items() if isinstance(value, dict) else ():
        yield within + key
        if key in NESTED and not within:
            yield from _keys(one, f"{key}.")


def json_keys():
    from aarklash.web.server import Addresses

    yield from (f"json aarklash serve prints {key}" for key in Addresses._fields)
    with TemporaryDirectory() as folder, chdir(folder):
        for name, text in FILES.items():
            Path(name).write_text(text, encoding="utf-8")
        for name, words in USES.items():
            done = inside.run(*name.split(), *shlex.split(words), "--json")
            assert done.returncode in (0, 1), done.stderr
            yield from (f"json aarklash {name} prints {key}" for key in _keys(json.loads(done.stdout)))
        record = json.loads(Path("game-1.json").read_bytes())
        record["result"]["rounds"] += 1
        Path("diverging.json").write_bytes(json.dumps(record).encode())
        yield from (f"json aarklash replay prints {key}" for key in inside.run_json("replay", "diverging.json"))


def routes():
    server = make_app()
    described = server.openapi()
    server.state.hall.close()
    for path, verbs in described["paths"].items():
        for verb, route in verbs.items():
            yield (name := f"route {path} {verb.upper()}")
            for one in route.get("parameters", ()):
                if one["in"] != "path":
                    yield f"{name} query {one['name']}" if one["in"] == "query" else f"{one['in']} {one['name']}"
            body = route.get("requestBody", {}).get("content", {}).get("application/json", {}).get("schema", {})
            shape = described["components"]["schemas"].get(body.get("$ref", "").rpartition("/")[2], {})
            yield from (f"{name} body {key}" for key in shape.get("properties", ()))


def offered():
    return {*python(), *kept(), *attributes(), *entry_points(), *commands(), *json_keys(), *routes()}


def promised():
    return set(SAMPLE.read_text(encoding="utf-8").splitlines())


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        os.environ.update(AARKLASH_HOME=folder, LANGUAGE="en")
        lines = sorted(promised() | offered())
    SAMPLE.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8", newline="\n")
