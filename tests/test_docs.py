"""The manual is true: its commands and examples run, and what it names exists."""

import ast
import re
import shlex
import sys
from collections import Counter
from functools import cache
from importlib import import_module
from pathlib import Path

import pytest
from typer.main import get_command

from aarklash.cards.library import load_army
from aarklash.cli.main import app
from aarklash.editions.lookup import ruleset_for
from aarklash.editions.skirmish.hooks import Hook
from tests import interfaces
from tests.cli import inside
from tests.commands import run, serving
from tests.manual import PAGES, ROOT, anchors, blocks, prose, shell_lines, spans, text_of

# Pages about the source itself, which may name what is private.
FOR_CONTRIBUTORS = ("CONTRIBUTING.md", "docs/abilities.md", "docs/architecture.md", "docs/translating.md")
# What the manual leaves to its reader.
STAND_INS = {"FILE": "house.toml", "PATH": "patrol.toml", "ID": "ford-spearman", "E": "evo"}
# Added to a long job. The last of an option counts.
SMALL = {
    "simulate": "--games 1 --jobs 1 --seed 1",
    "lab": "--games 1 --jobs 1 --seed 1 --bot random",
    "lab search": "--candidates 3 --trial 2 --generations 1 --against wolfen-150 --own ford-spearman=20",
    "odds matchup": "--plain --rounds 1",
    "odds duel": "--plain",
    "odds clash": "--count-a 3 --count-b 2 --rounds 1",
}
NOT_RUN = {
    r"gla-master|newrecruit|\.rosz": "the data is other people's; tests/cards imports files of the same shape",
    r"--host 0\.0\.0\.0": "it would open the machine to its network",
    r"--scheduler": "it needs a cluster; tests/lab starts one",
}
# The pages whose Python another test runs, or reads.
ELSEWHERE = {"docs/server.md", "docs/abilities.md", "docs/research.md"}
OTHER_PROGRAMS = {"--nworkers", "--nthreads", "--resolution"}


@cache
def commands():
    return {name.removeprefix("aarklash").strip(): one for name, one in interfaces.walk(get_command(app))}


def flags_of(name):
    return {"--help", "--lang", *(flag for one in commands()[name].params for flag in one.opts if flag[0] == "-")}


def command_of(words):
    return next(name for size in (2, 1, 0) if (name := " ".join(words[:size])) in commands())


def is_group(name):
    return hasattr(commands()[name], "commands")


def is_only_named(line):
    name = line.removeprefix("aarklash ")
    return name in commands() and (is_group(name) or any(one.required for one in commands()[name].params))


def flags_in(text):
    return set(re.findall(r"(?<![\w-])--[a-z][a-z-]*[a-z]\b(?!-)|(?<![\w-])--[a-z]\b(?!-)", text))


def shown(page):
    """The page's whole commands, in its order."""
    lines = [line for line in dict.fromkeys([*spans(page), *shell_lines(page)]) if line.startswith("aarklash ")]
    whole = [line for line in lines if not is_only_named(line) and not line.endswith("...")]
    return sorted(whole, key=" ".join(text_of(page).split()).index)


@pytest.fixture
def desk(tmp_path, home, monkeypatch):
    """A folder with the files that the manual has told its reader to write."""
    army, table = blocks("docs/files.md", "toml")
    files = {
        "patrol.toml": army,
        "my-army.toml": army,
        "house.toml": blocks("docs/packs.md", "toml")[0],
        "the-ford.toml": blocks("docs/editor.md", "toml")[0],
        "cautious.py": blocks("docs/research.md", "python")[0],
        home / "tables/mill-yard.toml": table,
    }
    (home / "tables").mkdir(parents=True)
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])


@pytest.mark.parametrize("page", [page for page in PAGES if shown(page)])
def test_commands_run(page, desk):
    for line in shown(page):
        words = [STAND_INS.get(word, word) for word in shlex.split(line.partition(" > ")[0])[1:]]
        name = command_of(words)
        if any(re.search(pattern, line) for pattern in NOT_RUN) or line == "aarklash serve":  # as the bot's test does
            continue
        if name == "serve":
            with serving(options=words[1:]) as server:
                assert server.host_url.startswith(server.url)
            continue
        done = inside.run(*words, *SMALL.get(name.partition(" ")[0], "").split(), *SMALL.get(name, "").split())
        assert done.returncode in ((0, 1) if name == "army check" else (0,)), (line, done.stderr)
        assert done.stdout or done.stderr, line


@cache
def script_flags(path):
    return flags_in(" ".join(re.findall(r'add(?:_argument|option)\(\s*"[^"]+"', text_of(path))))


def script_of(words):
    """The file that `python WORDS` runs, if it is the project's."""
    if words[0] != "-m":
        return words[0]
    path = words[1].replace(".", "/")
    if not path.startswith(("tests/", "tools/", "benchmarks/")):
        return None
    return f"{path}/__main__.py" if (ROOT / path).is_dir() else f"{path}.py"


@pytest.mark.parametrize("page", PAGES)
def test_commands_and_flags_exist(page):
    ours = {flag for name in commands() for flag in flags_of(name)}
    scripts = [*ROOT.glob("benchmarks/*.py"), *ROOT.glob("tests/*.py"), *ROOT.glob("tests/*/__main__.py")]
    theirs = OTHER_PROGRAMS.union(*map(script_flags, scripts))
    for text in [*spans(page), *shell_lines(page)]:
        words = text.removeprefix("aarklash ").split()
        if words[0] == "python" and words[1:] and (script := script_of(words[1:])) not in (None, "run.py"):
            assert flags_in(text) <= script_flags(script), text
        elif (name := command_of(words)) and not is_group(name):
            assert flags_in(text) <= flags_of(name), text
        else:
            # What follows a group is one of its commands, or it would have been found above.
            assert not (text.startswith("aarklash ") and re.fullmatch("[a-z]+", [*words, ""][bool(name)])), text
            assert flags_in(text) <= ours | theirs, text


def test_every_command_and_flag_is_documented():
    named = " ".join(text for page in PAGES for text in [*spans(page), *shell_lines(page)])
    assert [name for name in commands() if not re.search(rf"\b{name.rpartition(' ')[2]}\b", named)] == []
    flags = {flag for name in commands() for flag in flags_of(name) if not flag.endswith("-b")}
    assert sorted(flags - flags_in(named)) == []


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "python") and page not in ELSEWHERE])
def test_python_runs(page, desk, capsys):
    for code in blocks(page, "python"):
        exec(code, {})
        assert capsys.readouterr().out


def test_users_pages_import_only_what_is_public():
    for page in set(PAGES) - set(FOR_CONTRIBUTORS):
        for module, names in re.findall(r"^from (aarklash\S*) import (.*)", text_of(page), re.MULTILINE):
            assert module in interfaces.MODULES and {*names.split(", ")} <= {*import_module(module).__all__}, page


def test_every_public_name_is_documented():
    named = set(re.findall(r"\w+", " ".join(spans("docs/python.md"))))
    promised = [line.partition(",")[0] for line in interfaces.promised() if line.startswith("python ")]
    last = {re.search(r"(\w+)( at \d+| is .*)?$", line)[1] for line in promised}
    assert sorted(last - named) == []


def test_the_remote_bot_plays_a_game(tmp_path):
    (tmp_path / "bot.py").write_text(code := blocks("docs/server.md", "python")[0], encoding="utf-8")
    with serving() as server:
        done = run(tmp_path / "bot.py", server.url, command=[sys.executable], no_proxy="127.0.0.1")
    assert "'winner'" in done.stdout, done.stderr
    assert len(code.splitlines()) <= 30


def test_the_contributors_examples_are_the_sources_own():
    folders = ("src/aarklash/editions/c3", "tests/editions")
    sources = [text_of(path) for folder in folders for path in (ROOT / folder).rglob("*.py")]
    for code in blocks("docs/abilities.md", "python"):
        name = re.search(r'\("[^"]+"', code)[0]
        written = [ast.unparse(ast.parse(source)) for source in sources if name in source]
        assert any(ast.unparse(ast.parse(code)) in one for one in written), code


@pytest.mark.parametrize(("page", "edition"), [("docs/files.md", "c3"), ("docs/armies-of-units.md", "ragnarok")])
def test_the_documented_army_is_legal(page, edition, tmp_path):
    (tmp_path / "army.toml").write_text(blocks(page, "toml")[0], encoding="utf-8")
    assert ruleset_for(edition).edition.warnings(load_army(tmp_path / "army.toml")) == []


def test_every_hook_is_documented():
    assert set(filter(str.isupper, vars(Hook))) <= set(spans("docs/abilities.md"))


def test_the_readmes_count_what_there_is():
    kinds = Counter(one["kind"] for one in inside.run_json("rules", "list"))
    for page in ("README.md", "README.fr.md"):
        figures = set(map(int, re.findall(r"\d+", text_of(page))))
        assert {kinds["ability"] + kinds["machine-ability"], kinds["revision"]} <= figures


def test_routes_and_keys_are_promised():
    def shape(route):
        return re.sub(r"\{\w+\}|\b[A-Z]{2,}\b", "*", route.partition("?")[0].rstrip("/")) + "/"

    lines = [line.split() for line in interfaces.promised()]
    routes = {shape(words[1]) for words in lines if words[0] == "route"}
    keys = {words[-1].rpartition(".")[2] for words in lines if words[0] == "json"}
    for page in PAGES:
        for text in spans(page):
            if found := re.search(r"/api/\S*", text):
                assert any(route.startswith(shape(found[0])) for route in routes), (page, text)
            elif re.fullmatch(r'\[?\{("\w+"(, )?|\.\.\.)+\}\]?', text) and page != "docs/server.md":
                assert set(re.findall(r'"(\w+)"', text)) <= keys, (page, text)


@cache
def tree():
    folders = ("src", "tests", "tools", "benchmarks", "docs", ".ci")
    paths = [*ROOT.iterdir(), *(path for folder in folders for path in (ROOT / folder).rglob("*"))]
    return "".join(f"/{path.relative_to(ROOT).as_posix()}\n" for path in paths)


@pytest.mark.parametrize("page", PAGES)
def test_links_and_files_exist(page):
    for path, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", prose(page)):
        target = (ROOT / page).parent / (path or Path(page).name)
        assert target.exists() and (not anchor or anchor in anchors(target)), (path, anchor)
    sources = [text for text in spans(page) if re.fullmatch(r"[\w/.-]+\.(py|js|po)|(tests|benchmarks)/[\w/.-]+", text)]
    assert [one for one in sources if f"/{one.rstrip('/')}\n" not in tree() and one != "cautious.py"] == []


def test_every_page_can_be_reached():
    linked = {name for page in PAGES for name in re.findall(r"\]\([^)#:]*?([\w.-]+\.md)", prose(page))}
    assert {path.name for path in (ROOT / "docs").rglob("*.md")} <= linked
