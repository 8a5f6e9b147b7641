"""The readers at their limits: `python -m benchmarks.reader_limits [limits|growth] [WORD]`. It needs Linux or macOS.

`limits` tries each stated limit from just above, and files that are made to be slow. `growth` does each job at its
usual size and at ten times that. Each case has a process of its own, under a cap on memory and on CPU time.
"""

import json
import os
import resource
import sys
import tempfile
from io import BytesIO
from multiprocessing import get_context
from pathlib import Path
from time import process_time
from zipfile import ZIP_BZIP2, ZipFile

from PIL import Image

from aarklash import BadInput, Game, make_bot
from aarklash.cards import collection, library, pictures, shelves
from aarklash.cards.army_files import read_army
from aarklash.cards.exports import export
from aarklash.cards.extras import Extra, Kind
from aarklash.cards.importers import intake
from aarklash.cards.importers.bundles import File
from aarklash.cards.importers.keeping import Report
from aarklash.cards.profiles import Profile
from aarklash.cards.stat_lines import read_stat_line
from aarklash.editions.lookup import edition_ids, knowledge_for, ruleset_for
from aarklash.game import replay
from aarklash.kernel.folders import home
from aarklash.packs import ruleset_with, shelf
from aarklash.packs.sections import checked
from tests.cards.bombs import book, lying, row, zipped
from tests.cards.importers import test_battlescribe as scribe
from tests.cards.importers import test_confede as confede

MOST_MEMORY, MOST_SECONDS, MB = 2**30, 20, 2**20
# Ten times the job may take this many times as long, which leaves room for noise.
MOST_GROWTH = 15
HEAD, CARD = "Name,Cost,INI,ATT,RES\n", "Guard: INI 3, ATT 3, RES 5, 9 AP"
ONE = 'people = "alahan"\n[[cards]]\nfighter = "one"\n[fighters.one]\ncost = 9\n'
UNIT = '[[units]]\nfighter = "ford-spearman"\ncount = %d\n'
MARK = "\nCards (Aarklash 1)\n"


def file(name, data):
    (path := home() / name).parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data.encode() if isinstance(data, str) else data)
    return path


def hollow(name, size):
    os.truncate(path := file(name, b""), size)
    return path


def lines(template, count):
    return "".join(template.replace("#", str(number)) for number in range(count))


# Each of these prepares a job, and returns it.


def army(text):
    return lambda: read_army(Path("army.toml"), library.starter_fighters(), text.encode())


def pack(text, name="Trial"):
    return lambda: checked(Path("pack.toml"), f'name = "{name}"\n{text}'.encode()).pack


def imported(*files):
    files = [File(name, data.encode() if isinstance(data, str) else data) for name, data in files]
    return lambda: intake.import_files(files, "files", knowledge_for())


def pasted(text):
    return lambda: intake.import_text(text, knowledge_for())


def given(act, *arguments):
    return lambda: act(*arguments)


def designed(kind, text):
    path = str(file("design.toml", f'name = "Trial"\n{text}'))
    return lambda: Game.start("alahan-150", "wolfen-150", **{kind: path})


def roster(*children):
    return imported(scribe.roster(scribe.force("Core", "Dirz", *children)))


def guard(*children, **more):
    return imported(scribe.catalogue(scribe.entry("Guard", scribe.stats(), *children, cost=9), **more))


def picture(side):
    Image.new("1", (side, side)).save(data := BytesIO(), "PNG")
    return given(pictures.keep, data.getvalue(), "picture")


def installing(count):
    for number in range(count - 1):
        file(f"packs/{number}.toml", f'name = "Pack {number}"')
    return given(shelf.install, pack("")())


def squeezed(size):
    with ZipFile(data := BytesIO(), "w", ZIP_BZIP2) as archive:
        archive.writestr("a.csv", bytes(size))
    return data.getvalue()


def sheet(rows, **more):
    return imported(("a.xlsx", book(row(1, "Name", "Cost", "INI") + rows, **more)))


def table_of(rows):
    return imported(*confede.database({})[1:], ("figurine.xlsx", book(row(1, "nom", "figurine_peuple_index") + rows)))


SCENERY = '[[scenery]]\nname = "Rock"\nx = 9\ny = 9\nlength = 1\nwidth = 1\n'
ABILITY = '[abilities.gift-#]\neffects = ["ATT +1", { when = "he is hit", does = "gains Bravery for the round" }]\n'
# What the refusal or the report must say, and the job. With nothing to say, it must only end.
LIMITS = {
    "TOML: 1 MB": ("limit of 1 MB", lambda: army("#" * (MB + 1))),
    "TOML: 20 deep": ("limit of 20", lambda: army("a = " + "[" * 21 + "]" * 21)),
    "TOML: a million brackets": ("limit of 20", lambda: army("a = " + "[" * (MB - 9))),
    "TOML: a long quoted key": ("limit of 20", lambda: army('"!".' * 250_000 + "a = 1")),
    "TOML: a long inline key": ("limit of 20", lambda: army("a = { " + "a." * 500_000 + "a = 1 }")),
    "TOML: a line of spaces": ("missing", lambda: army(" " * (MB - 30) + "#" + "." * 20)),
    "TOML: a long number": ("too long", lambda: army("points = " + "9" * 100_000)),
    "army: 100 fighters": ("limit of 100", lambda: army('[[cards]]\nfighter = "ford-spearman"\ncount = 51\n' * 2)),
    "army: 2,000 in Units": ("limit of 2000", lambda: army('edition = "ragnarok"\n' + UNIT % 100 * 20 + UNIT % 1)),
    "army: 200 Units": ("limit of 200", lambda: army('edition = "ragnarok"\n' + UNIT % 1 * 201)),
    "army: a name": ("limit of 200", lambda: army(f'{ONE}name = "{"a" * 201}"')),
    "army: a list": ("limit of 100", lambda: army(f"{ONE}abilities = {['Luck'] * 101}")),
    "army: a characteristic": ("at most 99", lambda: army(f"{ONE}att = 100")),
    "army: a length": ("at most 1000", lambda: army(f"{ONE}mov = 1000.1")),
    "table: its size": ("at most 500", lambda: designed("table", "length = 501\nwidth = 60")),
    "table: its scenery": ("limit of 200", lambda: designed("table", "length = 99\nwidth = 60\n" + SCENERY * 201)),
    "scenario: its rounds": ("at most 100", lambda: designed("scenario", "rounds = 101")),
    "record: 64 MB": ("limit of 64 MB", lambda: given(replay, hollow("game.json", 64 * MB + 1))),
    "record: nesting": ("too deeply", lambda: given(replay, file("game.json", '{"a":' + "[" * 10**7))),
    "shelf: 64 MB": ("limit of 64 MB", lambda: given(shelves.shelf, hollow("library/a.json", 64 * MB + 1).stem)),
    "collection: 16 MB": ("limit of 16 MB", lambda: hollow("collection.json", 16 * MB + 1) and collection.owned),
    "collection: 999": ("0 to 999", lambda: given(collection.own, "one", 1000)),
    "picture: 20 MB": ("limit of 20 MB", lambda: given(pictures.keep, bytes(20 * MB + 1), "picture")),
    "picture: 64 million pixels": ("64 million", lambda: picture(8001)),
    "pack: 256 KB": ("limit of 256 KB", lambda: pack("#" * 256 * 1024)),
    "pack: 500 entries": ("limit of 500", lambda: pack(lines(ABILITY, 501))),
    "pack: 20 in a list": ("limit of 20", lambda: pack(f"[abilities.a]\neffects = {['ATT +1'] * 21}")),
    "pack: 12 deep": ("limit of 12", lambda: pack("a = " + "[" * 13 + "]" * 13)),
    "pack: 8 in a game": ("limit of 8", lambda: given(ruleset_with, "c3", [pack("", n)() for n in range(9)])),
    "pack: 100 installed": ("100 packs", lambda: installing(101)),
    "pack: curly quotes": ("unknown key", lambda: pack("a = " + "\u201ca\u201d " * 30_000)),
    "import: 200 MB": ("200 MB", lambda: given(intake.import_path, hollow("a.csv", 200 * MB + 1), knowledge_for())),
    "zip: 200 MB": ("200 MB", lambda: imported(("a.zip", lying(zipped({"a.csv": "a"}), 200 * MB + 1)))),
    "zip: more than it says": ("damaged", lambda: imported(("a.zip", lying(zipped({"a.csv": bytes(300 * MB)}), 9)))),
    "zip: bzip2": ("unusual method", lambda: imported(("a.zip", lying(squeezed(20 * MB), 9)))),
    "zip: 50,000 files": (
        "50000 files",
        lambda: imported(("a.zip", zipped(dict.fromkeys(map(str, range(50_001)), "")))),
    ),
    "zip: 3 deep": (
        "limit of 3",
        lambda: imported(("a.zip", zipped({"b.zip": zipped({"c.zip": zipped({"d.zip": zipped({})})})}))),
    ),
    "CSV: 50 MB": ("limit of 50 MB", lambda: imported(("a.csv", b"a" * (50 * MB + 1)))),
    "CSV: 20,000 rows": ("limit of 20000", lambda: imported(("a.csv", HEAD + "a,1,1,1,1\n" * 20_001))),
    "CSV: 500 columns": ("limit of 500", lambda: imported(("a.csv", HEAD + "a," * 501))),
    "CSV: a cell": ("limit of 2000", lambda: imported(("a.csv", f"Abilities,{HEAD}{'a' * 2001},a,1,1,1,1"))),
    "CSV: 30 titles": ("no row of headings", lambda: imported(("a.csv", "a\n" * 30 + HEAD + "a,1,1,1,1"))),
    "CSV: 40 MB of commas": ("limit of 500", lambda: imported(("a.csv", HEAD + "," * 40 * MB))),
    "CSV: 40 MB of empty rows": ("limit of 20000", lambda: imported(("a.csv", HEAD + "\n" * 40 * MB))),
    "workbook: 50 MB": ("limit of 50 MB", lambda: sheet(" " * 50 * MB)),
    "workbook: row 2,000,000,000": ("cells and characters", lambda: sheet(row(2 * 10**9, "a"))),
    "workbook: wide rows": ("cells and characters", lambda: sheet(lines('<row><c r="XFD#1"/></row>', 4000))),
    "workbook: a shared text": ("cells and", lambda: sheet('<row><c t="s"><v>0</v></c></row>' * 60, shared="a" * MB)),
    "workbook: one part for 900 sheets": ("repeat", lambda: sheet(" " * MB, sheets=900)),
    "workbook: entities": ("not a workbook", lambda: sheet("", prolog='<!DOCTYPE a [<!ENTITY b "c">]>')),
    "Confédé: 50,000 rows": ("50000 rows", lambda: table_of("<row><c><v>1</v></c></row>" * 50_001)),
    "Confédé: a cell": ("limit of 2000", lambda: imported(*confede.database({"competence": "a" * 2001}))),
    "stat line: 2,000": ("limit of 2000", lambda: given(read_stat_line, CARD + "a" * 2000)),
    "text: 1 MB": ("limit of 1 MB", lambda: pasted("a" * (MB + 1))),
    "text: 5,000 lines": ("limit of 5000", lambda: pasted("a\n" * 5000 + "a")),
    "text: a line": ("limit of 2000", lambda: pasted("a" * 2001)),
    "text: 500 unknown names": ("500 searches", lambda: pasted(lines("2 x Zyx#q\n", 501))),
    **{
        f"text: runs of {run!r}": ("", lambda run=run: pasted(f"{CARD}\n" + f"a{run * (1900 // len(run))}a\n" * 5))
        for run in ("(", "( ", ".", "1", "x1 ", "a,", "INI ", "a/")
    },
    **{
        f"export: runs of {run!r}": (
            "",
            lambda run=run: pasted(
                f'{CARD}{MARK}a "{(long := run * (190_000 // len(run)))}a\n{CARD}; Abilities: {long}a'
            ),
        )
        for run in ('\\"', "(", ".", "1", "x1 ", "a,", "INI 1 ", '"" ', "[b ")
    },
    "XML: 32 MB": ("limit of 32 MB", lambda: imported(("a.cat", b"<" * (32 * MB + 1)))),
    "XML: 500,000 elements": ("500,000", lambda: imported(("a.cat", "<catalogue>" + "<a/>" * 500_000))),
    "XML: 100 deep": ("limit of 100", lambda: imported(("a.cat", "<catalogue>" + "<a>" * 100))),
    "XML: entities": ("DTD", lambda: imported(("a.ros", '<!DOCTYPE roster [<!ENTITY a "b">]><roster/>'))),
    "JSON: nesting": ("limit of 100", lambda: imported(("a.json", '{"roster": {"a": ' + "[" * 400_000))),
    "catalogue: links 50 deep": (
        "limit of 50",
        lambda: guard(scribe.link("0"), shared=[scribe.entry(n, scribe.link(n + 1)) for n in range(51)]),
    ),
    "catalogue: steps": (
        "steps",
        lambda: imported(
            scribe.catalogue(
                *(scribe.entry(f"Guard {n}", scribe.stats(), scribe.link("Hub")) for n in range(600)),
                shared=[scribe.entry("Hub", *(scribe.entry(f"_{n}") for n in range(600)))],
            )
        ),
    ),
    "catalogue: a characteristic": ("limit of 2000", lambda: guard(scribe.stats({"Abilities": "a" * 2001}))),
    "catalogue: 32 variants": (
        "32 variants",
        lambda: guard(scribe.group("Arms", scribe.MUST, *(scribe.entry(f"{n}: +1 INI") for n in range(33)))),
    ),
    "roster: 100 fighters": ("limit of 100", lambda: roster(scribe.model("Clone", number=101))),
    "roster: 100 options": (
        "limit of 100",
        lambda: roster(scribe.model("Clone", scribe.selection("Lamp", scribe.explained(), number=10**8))),
    ),
}


def units(count):
    fighter = '[fighters.f#]\nname = "Guard"\ncost = #\n'
    return (
        'edition = "ragnarok"\npeople = "alahan"\n'
        + lines('[[units]]\nfighter = "f#"\n', count)
        + lines(fighter, count)
    )


def exported(count):
    return lambda: [export(army(units(count))(), form, lambda army: army.cost) for form in ("toml", "text", "csv")]


def shelved(count):
    """So many sources of 100 fighters and 100 spells, and five armies for each."""
    for source in (f"s{number}" for number in range(count)):
        fighters = {f"{source}/{n}": Profile(name=f"Guard {n}", people="alahan", cost=n) for n in range(100)}
        spells = {f"{source}/{n}": Extra(kind=Kind.SPELL, name=f"{source} {n}") for n in range(100)}
        shelves.put_away(shelves.Shelf(source=source, fighters=fighters, extras=spells))
        for number in range(5):
            file(f"armies/{source}-{number}.toml", f'[[cards]]\nfighter = "{source}/1"\nspells = ["{source} 1"]')
    return library.armies


def database(count):
    fighters = [confede.MAGE | {"nom": f"Odile {n}"} if n % 6 == 0 else {"nom": f"Garde {n}"} for n in range(count)]
    spells = [{"nom": f"Sort {n}", "voie": "Solaris", "effet": "Brûle."} for n in range(count // 3)]
    links = [{"figurine_index": n // 6 * 6 + 1, "magie_index": n // 3 + 1} for n in range(count)]
    return imported(*confede.database(*fighters, magie=spells, figurine_liensort=links))


def saved(rounds):
    """A game in which nobody can move, so that it lasts."""
    zones = "".join(f"[[deployment]]\nx = {x}\ny = 30\nlength = 10\nwidth = 50\n" for x in (5, 115))
    scenario = file("long.toml", f'name = "Long"\nvictory = "execution"\nrounds = {rounds}\n{zones}')
    still = army(ONE + '[[cards]]\nfighter = "one"\n' * 7)()
    game = Game.start(still, still, scenario=str(scenario), seed=1)
    game.play(make_bot("random", 1), make_bot("random", 2))
    game.save(path := home() / "game.json")
    return lambda: (Game.load(path), replay(path))


def catalogue(count):
    lamp = scribe.entry("Lamp", scribe.explained(), cost=4)
    guards = (scribe.entry(f"Guard {n}", scribe.stats(), scribe.link("Lamp"), cost=9) for n in range(count))
    return imported(scribe.catalogue(*guards, shared=[lamp]))


# The usual size, and the job of a size.
GROWTH = {
    "Units of an army, read and exported": (20, exported),
    "sources of a library, listed with its armies": (10, shelved),
    "rows of a CSV file": (300, lambda count: imported(("a.csv", HEAD + "Guard,1,1,1,1\n" * count))),
    "rows of a workbook": (300, lambda count: sheet("".join(row(n + 2, "Guard", "9", "3") for n in range(count)))),
    "files of cards": (100, lambda count: imported(*((f"{n}.csv", f"{HEAD}{n},1,1,1,1") for n in range(count)))),
    "files of armies": (
        30,
        lambda count: imported(*((f"{n}.toml", f'name = "A"\n{ONE}mov = {n}') for n in range(count))),
    ),
    "pasted stat lines": (100, lambda count: pasted(lines(f"# {CARD}\n", count))),
    "fighters of a catalogue": (100, catalogue),
    "fighters of a roster": (10, lambda count: roster(*(scribe.model(f"Clone {n}") for n in range(count)))),
    "fighters of the Confédé's database": (600, database),
    "entries of a pack": (50, lambda count: pack(lines(ABILITY, count))),
    "rounds of a record, loaded and replayed": (6, saved),
}


def tried(prepare, *arguments):
    """What the job says, its seconds of CPU, and the process's peak in MB."""

    def work(pipe):
        with tempfile.TemporaryDirectory() as folder:
            os.environ["AARKLASH_HOME"] = folder
            job, start = prepare(*arguments), process_time()
            resource.setrlimit(resource.RLIMIT_CPU, (int(start) + MOST_SECONDS,) * 2)
            resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY,) * 2)
            try:
                report = job()
                said = json.dumps(report.as_data()) if isinstance(report, Report) else ""
            except BadInput as error:
                said = f"refused: {error}"
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // (MB if sys.platform == "darwin" else 1024)
            pipe.send((said[:2000], process_time() - start, peak))

    context = get_context("fork")
    answer, pipe = context.Pipe(duplex=False)
    (process := context.Process(target=work, args=(pipe,))).start()
    process.join()
    return answer.recv() if process.exitcode == 0 else (None, float("nan"), 0)


def main(part="", word=""):
    # What every job would load first is no part of its cost.
    import openpyxl, rapidfuzz.process, tomlkit  # noqa: F401, E401, I001

    list(map(ruleset_for, edition_ids()))
    for warm in (shelved, catalogue, database, GROWTH["pasted stat lines"][1], GROWTH["entries of a pack"][1]):
        with tempfile.TemporaryDirectory() as folder:
            os.environ["AARKLASH_HOME"] = folder
            warm(3)()
    failed = 0
    for name, (words, prepare) in LIMITS.items() if part != "growth" else ():
        if word in name:
            said, seconds, peak = tried(prepare)
            failed += (bad := said is None or words not in said)
            print(f"{name:40}{seconds:6.2f} s{peak:5} MB", f"FAILED: {said!s:.200}" * bad, flush=True)
    for name, (usual, prepare) in GROWTH.items() if part != "limits" else ():
        if word in name:
            runs = [tried(prepare, size) for size in (usual, 10 * usual) * 3]
            said, small, large = runs[-1][0], *(min(run[1] for run in runs[size::2]) for size in (0, 1))
            failed += (bad := not large <= MOST_GROWTH * small or said.startswith("refused"))
            print(
                f"{usual:4} {name:46}{small:6.2f} s{large:6.2f} s  x{large / small:.1f}", f"FAILED {said!s:.200}" * bad
            )
    return failed


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
