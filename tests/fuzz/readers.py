"""Each reader, with its seeds and with a use of whatever it accepts. It may raise `BadInput`, and nothing else."""

import json
import shutil
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from io import BytesIO
from pathlib import Path
from random import Random
from time import process_time
from typing import NamedTuple
from zipfile import ZipFile

from aarklash import BadInput, Game, RuleFailed
from aarklash.cards import collection, library, shelves
from aarklash.cards.armies import Army, Card
from aarklash.cards.army_files import read_army
from aarklash.cards.exports import export
from aarklash.cards.importers import confede, intake, keeping, texts
from aarklash.cards.importers.bundles import File, opened
from aarklash.cards.importers.confede.notes import Notes, Row
from aarklash.cards.importers.confede.tables import find_tables
from aarklash.cards.importers.haul import CONFEDE, Haul
from aarklash.cards.profiles import Profile
from aarklash.cards.stat_lines import read_stat_line
from aarklash.cards.templates import template
from aarklash.editions.lookup import edition_ids, edition_of, knowledge_for
from aarklash.game import replay
from aarklash.kernel.errors import Runaway
from aarklash.kernel.folders import home
from aarklash.packs import ruleset_with, shelf
from aarklash.packs.describing import describe
from aarklash.packs.sections import checked
from aarklash.packs.vocabulary import samples
from tests.cards import test_sheets as sheets
from tests.cards.bombs import zipped
from tests.cards.importers import test_battlescribe as scribe
from tests.cards.importers import test_confede as tables

SAMPLES = Path(__file__).parents[1] / "samples"
ARMIES = ("alahan-mystic-300", "tir-na-bor-300", "evo-wolfen-100", "c2-acheron-150")
LINES = (
    "Warden: MOV 12.5/20, INI 3, ATT/STR 3/4, DEF 2, RES 5, AIM 3, COU 4, Bow/STR 3, 20-40-60, Leadership/10, 25 AP",
    "Garde : MOU 10, INI 3, ATT 3, FOR 4, DÉF 2, RÉS 5, PEUR 4, POU 4, Tueur né, Musicien/10 ; Rang : Élite",
    "INI 3, ATT 3, RES 9; Machine: structure 5, crew 2; Aspects: 1/0/1; Cult: merin; Paths: solaris; Size: large",
)
LIST = """[b]Saturday patrol (150 AP)[/b]
3 x Ford spearman
- March bowman x2 (34 AP)
Lantern scholar + Minor Cure
  Spells: Arrow of Mana
  Staff: March standard
"""


class Uses:
    """A use costs many readings, so it is made only of what is new, and for a `share` of the time at most."""

    def __init__(self):
        self.begin(share=1)

    def begin(self, share):
        self.share, self.count, self._seen, self._start, self._spent, self._busy = (
            share,
            0,
            set(),
            process_time(),
            0,
            False,
        )

    def sparing(self, use):
        def sparingly(*things):
            if self._busy:
                return use(*things)
            if (key := hash(repr(things))) in self._seen or self._spent > self.share * (process_time() - self._start):
                return None
            self._seen.add(key)
            self.count, self._busy, before = self.count + 1, True, process_time()
            try:
                return use(*things)
            finally:
                self._spent, self._busy = self._spent + process_time() - before, False

        return sparingly


USES = Uses()


def sampled(pattern):
    return [path.read_bytes() for path in sorted(SAMPLES.glob(pattern))]


def written(name, data):
    path = home() / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    return path


@cache
def knowledge(edition="c3"):
    return knowledge_for(edition)


@cache
def rival(edition):
    return library.load_army({"c3": "wolfen-150", "ragnarok": "ragnarok-alahan-1000"}.get(edition) or _small(edition))


def _small(edition):
    return next(key for key in library.army_files(own=False) if key.startswith(edition) and key.endswith("0"))


def play(game, answers):
    """As a page would: it shows each decision, answers it, and tells what has happened."""
    rng, view = Random(0), game.view(None)
    edition = edition_of(view._ruleset)
    for _ in range(answers):
        if not (decision := game.pending()):
            break
        game.say(decision.prompt)
        try:
            game.answer(decision, decision.sample(rng))
        except RuleFailed as error:
            if not isinstance(error.__cause__, Runaway):
                raise
            break
    edition.picture(game.view(0).board())
    for event in game.events():
        game.say(event)


@USES.sparing
def use_army(army, packs=(), answers=40):
    if army.edition not in edition_ids():
        return
    edition = edition_of(ruleset_with(army.edition, packs))
    for warning in edition.warnings(army):
        edition.words().say(warning)
    edition.muster_roll(army)
    export(army, "text", edition.cost)
    play(Game.start(army, rival(army.edition), seed=1, packs=packs), answers if len(army.profiles) < 30 else 3)


@USES.sparing
def use_fighters(fighters, edition="c3"):
    for one in Random(len(repr(fighters))).sample(fighters, min(len(fighters), 2)):
        use_army(Army(name="Trial", edition=edition, people=one.people, cards=(Card(one, 2),)))


def use_hauls(hauls):
    for haul in hauls:
        json.dumps([haul.warnings, haul.skipped], ensure_ascii=False).encode()
    keep(hauls)


@USES.sparing
def keep(hauls):
    try:
        for key in keeping.keep(hauls).armies:
            use_army(library.load_army(key))
    finally:
        shutil.rmtree(home(), ignore_errors=True)
    use_fighters([one for haul in hauls for one in haul.fighters.values()])


def imported(name, data):
    use_hauls(intake.read_all(opened([File(name, data)]), name, knowledge()))


def army(data):
    use_army(read_army(Path("army.toml"), library.starter_fighters(), data))


def pack(data):
    found = checked(Path("pack.toml"), data)
    describe(found.file)
    use_pack(found.pack, found.file.editions[len(data) % len(found.file.editions)])


@USES.sparing
def use_pack(pack, edition):
    rules = edition_of(ruleset_with(edition, packs := (pack,)))
    own = [one for one in rules.house.effects.values() if one.group == pack.name]

    def names(kind):
        return tuple(one.name + "/2" * one.takes_x for one in own if one.kind == kind)[:4]

    # He has whatever the pack defines.
    figures = {"mov": 15, "ini": 4, "att": 4, "strength": 5, "defence": 3, "res": 7, "cou": 5, "dis": 5, "pow": 6}
    faith = {"aspects": (3, 3, 3), "cult": "merin", "aura": 15, "elements": ("fire", "water", "air", "darkness")}
    hero = Profile(name="Hero", people="drune", cost=50, character=True, abilities=names("ability"), **figures, **faith)
    cards = [Card(hero, spells=names("spell"), miracles=names("miracle"), artefacts=names("artefact"))]
    cards += map(Card, list(rules.house.fighters.values())[:2])
    use_army(Army(name="Trial", edition=edition, people="drune", cards=tuple(cards)), packs, 120)


def stat_line(data):
    use_fighters([read_stat_line(data.decode(errors="replace"), knowledge().enforces)], edition_ids()[len(data) % 3])


def design(data):
    path = str(written("design.toml", data))
    chosen = {"scenario": path} if b"deployment" in data else {"table": path}
    play(Game.start(rival("c3"), rival("c3"), seed=1, **chosen), 40)


def record(data):
    path = written("game.json", data)
    with suppress(BadInput):
        result, _, _, game = replay(path)
        play(game, 0)
        assert result is None or result.winner in (None, 0, 1)
    play(Game.load(path), 10)


def stored(data):
    try:
        written("collection.json" if b"owned" in data else "library/club.json", data)
        collection.owned()
        shelves.shelf("club")
        use_fighters([one for key, one in library.fighters().items() if "/" in key])
    finally:
        shutil.rmtree(home())


def confede_rows(data):
    """Its tables as JSON, since `workbook` tries the reading of sheets, which is slow."""
    try:
        found = {
            name: [Row(name, line, {key: str(one) for key, one in row.items()}) for line, row in enumerate(rows)]
            for name, rows in (dict.fromkeys(_database(), ()) | json.loads(data.decode(errors="replace"))).items()
        }
        json.dumps([row.cells for rows in found.values() for row in rows], ensure_ascii=False).encode()
    except (ValueError, TypeError, AttributeError, RecursionError):
        return
    use_hauls([confede.read_tables(found, knowledge(), Notes(Haul(CONFEDE)))])


@cache
def _database():
    power = {"nom": "Flèche de mana", "effet": "Un éclair.", "difficulte": 7, "manalumiere": 2, "foicreation": 1}
    priest = {"competence": "Fidèle de Merin/12,5. Concentration/2, Frère de sang/Odile (Bravoure)", "dieu": 4}
    gunner = {"tir": 3, "equipement": "Chaudière, Bottes/MOU, Mortier à vapeur : FOR7, 10-20-35, artillerie lourde"}
    files = tables.database(
        tables.MAGE | {"competence": "Initié d'un Elément au choix (Air, Feu)/Hermétisme, Fléau/Achéron"},
        *(tables.CANNON, priest, gunner),
        magie=[power | {"voie": "Hermétisme"}, power | {"voie": "Réservé à Odile"}],
        miracle=[power | {"culte": "Merin"}],
        artefact=[{"nom": "Vertus du gué", "armee": "Lions", "effet": "Zèle (Culte de Merin) : Il prie.", "points": 5}],
        figurine_capacite=[{"nom": "Tir", "description": "Canon : FOR = 9, 20/40/60. Jet de pression de 2d6."}],
        figurine_liensort=[{"figurine_index": 1, "magie_index": 1}],
    )
    return {name: [row.cells for row in rows] for name, rows in find_tables(files, Notes(Haul(CONFEDE))).items()}


@cache
def _workbook():
    with ZipFile(BytesIO(template(".xlsx"))) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def _parts():
    """Each part of a workbook that is read, with a comment that names it."""
    wanted = [name for name in _workbook() if "sheet1" in name or "workbook" in name or "shared" in name]
    return [_workbook()[name].replace(b" xmlns=", b' part="%s" xmlns=' % name.encode(), 1) for name in wanted]


def workbook(data):
    name = next((name for name in _workbook() if b'part="%s"' % name.encode() in data), "xl/worksheets/sheet1.xml")
    imported("cards.xlsx", zipped(_workbook() | {name: data}))


def _catalogues():
    entry, stats, link = scribe.entry, scribe.stats, scribe.link
    arms = scribe.group("Choose weapon", scribe.MUST, entry("Sword: +1 INI"), entry("Bow: STR 3, 20/40/60", cost=1))
    drilled = stats({"Abilities": "Undead, Leadership/10"}, scribe.when("Dis", 2, "Drilled", "atLeast", "increment"))
    mystic = stats({"Pow": "4", "Fervour": "2/1/0", "Abilities": "Light Adept/Solaris, Faithful of Merin/10, Weight/4"})
    solo = entry("Solo/Grit", scribe.explained(), scribe.when("points", 5, "characters"), cost=2)
    spells = entry("[Alahan] Seer Spells", scribe.group("Necromanzia", entry("Gelo", scribe.SPELL)))
    guard = entry("Guard", drilled, arms, entry("Drilled", cost=3), link("Solo/Grit"), cost=9)
    found = (guard, entry("Seer", mystic, scribe.HERO, link("Solo/Grit"), cost=40))
    return [scribe.catalogue(one, spells, shared=[solo]).data for one in found]


def _exports(form):
    armies = [library.load_army(one) for one in (*ARMIES, *sorted(SAMPLES.glob("army-*.toml")))]
    return [export(one, form, lambda army: army.cost).encode() for one in armies]


def _games():
    """The samples, and a game of each edition that is under way."""
    games = [Game.start(rival(edition), rival(edition), seed=2) for edition in edition_ids()[:3]]
    for game in games:
        play(game, 45)
    return [*sampled("game-*.json"), *(game.record() for game in games)]


def _zips():
    inner = {"a/cards.csv": sheets.ENGLISH, "a\\list.txt": LIST, "army.toml": sampled("army-v1.toml")[0]}
    return [zipped(inner), zipped({"raid.rosz": zipped({"Raid": scribe.raid().data})})]


class Reader(NamedTuple):
    read: Callable[[bytes], None]
    seeds: Callable[[], list[bytes]]


READERS = {
    "army": Reader(army, lambda: [*sampled("army-*.toml"), *_exports("toml")]),
    "pack": Reader(pack, lambda: [*sampled("pack-*.toml"), shelf.path_of("the-drowned-bell").read_bytes()]),
    "stat-line": Reader(stat_line, lambda: [line.encode() for line in LINES]),
    "design": Reader(design, lambda: [*sampled("scenario-*.toml"), *sampled("table-*.toml")]),
    "catalogue": Reader(lambda data: imported("army.cat", data), _catalogues),
    "roster": Reader(
        lambda data: imported("raid.ros", data), lambda: [scribe.raid().data, scribe.as_new_recruit(scribe.raid()).data]
    ),
    "confede": Reader(confede_rows, lambda: [json.dumps(_database()).encode()]),
    "csv": Reader(
        lambda data: imported("cards.csv", data),
        lambda: [sheets.ENGLISH.encode(), sheets.FRENCH.encode(), template(".csv"), *_exports("csv")[2:]],
    ),
    "workbook": Reader(workbook, _parts),
    "pasted": Reader(
        lambda data: use_hauls([texts.read_pasted(data.decode(errors="replace"), knowledge())]),
        lambda: [LIST.encode(), "\n".join(LINES).encode(), *_exports("text")[2:]],
    ),
    "zip": Reader(lambda data: imported("cards.zip", data), _zips),
    "record": Reader(record, _games),
    "stored": Reader(stored, lambda: [*sampled("shelf-*.json"), *sampled("collection-*.json")]),
}


def words(reader):
    """What its seeds may not have: every phrase of a pack, or the name of every effect."""
    if reader == "pack":
        return [phrase for phrases in samples().values() for phrase in phrases] * 3
    return [one.name + "/2" * one.takes_x for one in edition_of("c3").effects if one.kind != "scenario"][::3]
