"""Tries every number and every path of every command with values that cannot work: `python benchmarks/commands.py`.

Each try runs in a fork, with 2 GB and 20 s of CPU. It prints those that end in anything but a result or a refusal.
Root can read any file, so there put `setpriv --bounding-set=-dac_override,-dac_read_search` before it.
"""

import os
import resource
import shutil
import sys
import tempfile
import traceback
from collections import Counter
from inspect import signature
from pathlib import Path
from typing import get_args

import typer

from aarklash.cli.main import app, main

SAMPLES = Path(__file__).parents[1] / "tests/samples"
ARMY = 'people = "alahan"\npoints = 40\n[[cards]]\nfighter = "ford-spearman"\n[[cards]]\nfighter = "march-bowman"\n'
STUDY = "--bot random --games 1 --jobs 1 --seed 1"
# What makes each command work, quickly.
USUAL = {
    "simulate": "a.toml b.toml --games 1 --bots random",
    "replay": "game.json",
    "backup": "new.zip",
    "restore": "backup.zip",
    **dict.fromkeys(("army export", "army diff", "army check", "army complete"), "a.toml"),
    "army print": "a.toml --what list",
    "army random": "alahan --points 40",
    "lab matrix": f"a.toml b.toml {STUDY}",
    "lab cards": f"a.toml --against b.toml {STUDY}",
    "lab change": f"a.toml --card 1 --set att=4 --against b.toml {STUDY}",
    "lab cost": f"a.toml --card 1 --against b.toml {STUDY}",
    "lab search": f"alahan --own ford-spearman --points 20 --generations 1 --trial 1 --against b.toml {STUDY}",
    "lab resume": "study.json --jobs 1",
    "lab report": "study.json",
    "library import": "a.toml",
    "library list": "",
    "library template": "new.csv",
    "odds test": "--kind attack --value 3 --difficulty 7",
    "odds damage": "--str 3 --res 3",
    "odds shot": "march-bowman ford-spearman --range 10",
    "odds power": "lantern-scholar arrow-of-mana",
    "odds duel": "ford-spearman ford-spearman --plain",
    "odds matchup": "a.toml b.toml --plain",
    "odds fire": "march-bowman ford-spearman --range 10 --count-a 2 --count-b 2",
    "odds clash": "ford-spearman ford-spearman --count-a 1 --count-b 1",
    **dict.fromkeys(("pack check", "pack install", "pack show"), "pack.toml"),
    "serve": "--no-browser",
}
# The options that take a file, though their type is text.
FILES = {"scenario", "table", "packs", "against", "into", "with_pack"}
# "\udce9" is a byte that is not UTF-8.
PATHS = ("absent/a.toml", "folder", "a.toml/under", "locked.toml", "shut/a.toml", "loop", "n" * 5000, "", "\udce9.toml")


def furnish():
    for name in ("a.toml", "b.toml", "locked.toml", "\udce9.toml"):
        Path(name).write_text(ARMY, encoding="utf-8")
    for sample in ("game-v1.json", "backup-v1.zip", "study-v1.json", "pack-v1.toml"):
        shutil.copy(SAMPLES / sample, sample.replace("-v1", ""))
    Path("locked.toml").chmod(0)
    Path("folder").mkdir()
    Path("home").mkdir()
    Path("shut").mkdir(0o500)
    Path("loop").symlink_to("loop")


def tries(name, command, seen):
    """An option that many commands share is tried with the first of each group."""
    usual = USUAL[name].split()
    if usual and "." in usual[0]:
        yield from ([path, *usual[1:]] for path in PATHS)
    for one in command.params:
        if one.param_type_name != "option":
            continue
        shape, option = get_args(signature(command.callback).parameters[one.name].annotation)
        kind, flag = str(shape).lower(), one.opts[0]
        if "int" in kind or "float" in kind:
            beyond = [limit + step for limit, step in ((option.min, -1), (option.max, 1)) if limit is not None]
            values = dict.fromkeys([0, -1, 10**40, "9" * 5000, *beyond, *(("nan", "inf") if "float" in kind else ())])
            yield from ([*usual, f"{flag}={value}"] for value in values if (name, value) != ("serve", 0))
        elif ("path" in kind or one.name in FILES) and (key := (name.split()[0], flag)) not in seen:
            seen.add(key)
            yield from ([*usual, f"{flag}={path}"] for path in PATHS)


def status_of(words):
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile("w+", encoding="utf-8") as said:
        if not (child := os.fork()):
            os.chdir(folder)
            os.environ["AARKLASH_HOME"] = str(Path(folder, "home"))
            furnish()
            resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31))
            resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
            os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
            os.dup2(said.fileno(), 2)
            sys.argv = ["aarklash", *words]
            try:
                main()
            except SystemExit as ended:
                os._exit(ended.code)
            except BaseException:
                traceback.print_exc(-2)
            os._exit(99)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        said.seek(0)
        return status, said.read()


if __name__ == "__main__":
    from aarklash.editions.lookup import ruleset_for

    # Made once, and not in each fork.
    root, statuses, seen = typer.main.get_command(app), Counter(), set()
    typer.main.get_command = lambda _: root
    for module in ("cli.lab.running", "lab.simulation", "printing", "odds.answers", "odds.encounters", "store.backups"):
        __import__(f"aarklash.{module}")
    ruleset_for("c3"), ruleset_for("ragnarok")
    for name in USUAL:
        if sys.argv[1:] and name not in sys.argv[1:]:
            continue
        command = root
        for word in name.split():
            command = command.commands[word]
        for words in tries(name, command, seen):
            status, said = status_of([*name.split(), *words])
            statuses[status] += 1
            if status not in (0, 1, 2) or (status == 2 and "rror: " not in said) or os.environ.get("VERBOSE"):
                print(status, name, ascii([word[:40] for word in words]), ascii(said[-300:]), flush=True)
    print(f"{statuses.total()} tries, by exit status: {dict(statuses)}")
