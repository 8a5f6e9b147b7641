from io import BytesIO
from zipfile import ZipFile

import pytest
from openpyxl import Workbook

from aarklash.bots import RandomBot
from aarklash.cards.armies import Army, Card
from aarklash.cards.extras import Kind
from aarklash.cards.importers import confede
from aarklash.cards.importers.bundles import File, opened
from aarklash.cards.importers.confede import tables
from aarklash.cards.importers.confede.extras import NOBODY
from aarklash.cards.profiles import Access, Base, Calibre, Machine, Rank, Role, Size, Weapon
from aarklash.editions.lookup import knowledge_for
from aarklash.game import Game
from aarklash.kernel.errors import BadInput

PLAIN = {
    "nom": "Garde du gué",
    "figurine_peuple_index": 1,
    "figurine_type_index": 0,
    "figurine_rang_index": 1,
    "mouvement": 10,
    **dict.fromkeys(("initiative", "attaque", "force", "defense", "resistance", "courage", "discipline"), 3),
    **dict.fromkeys(("tir", "peur"), 0),
    "points": 12,
    "npoints": 14,
    "competence": None,
    "taille": 1,
}
PEOPLES = ("Lions d'Alahan", "Nains de Tir-Nâ-Bor", "Concorde de l'Aigle", "Wolfens d'Yllia", "Pirates du Sud")
RANKS = ("Régulier", "Dévôt", "Machine de guerre", "Créature")
MAGE = {"nom": "Odile", "pouvoir": 4, "competence": "Initié de la Lumière/Hermétisme."}
CANNON = {"nom": "Bombarde du col", "mouvement": 0, "equipement": "6PS", "tirforce": 12, "tirportee": 20}


def workbook(rows, above=()):
    book, data = Workbook(), BytesIO()
    header = list(dict.fromkeys(column for row in rows for column in row))
    for line in (*above, header, *([row.get(column) for column in header] for row in rows)):
        book.active.append(line)
    book.save(data)
    return data.getvalue()


def numbered(rows):
    return [{"index": number, **row} for number, row in enumerate(rows, 1)]


def database(*fighters, **others):
    rows = {
        "figurine": [PLAIN | one for one in fighters],
        "figurine_peuple": [{"nom": name} for name in PEOPLES],
        "figurine_rang": [{"nom": name} for name in RANKS],
        **others,
    }
    return [File(f"base/{name}.xlsx", workbook(numbered(table))) for name, table in rows.items()]


def read(files):
    return confede.read(files, knowledge_for())


def fighters(*rows, **others):
    haul = read(database(*rows, **others))
    assert not haul.skipped
    return list(haul.fighters.values())


def warned(haul, *words):
    return any(all(word in warning for word in words) for warning in haul.warnings)


def test_a_fighter_keeps_both_costs_and_a_repeated_name_gets_its_own_id():
    haul = read(database({"mouvement": "12,5", "figurine_type_index": 1}, {"courage": 0, "peur": 5, "npoints": 0}))
    first, second = haul.fighters.values()
    assert list(haul.fighters) == ["confede/garde-du-gue", "confede/garde-du-gue-2"]
    assert (first.people, first.cost, first.other_cost, first.mov, first.character) == ("alahan", 12, 14, 12.5, True)
    assert (first.aim, first.pow, first.aspects, first.fear) == (None, None, None, None)
    assert (second.cou, second.fear, second.other_cost) == (None, 5, None)


@pytest.mark.parametrize(
    "implied",
    [". (Artefact/1, Contre-attaque).", " (Contre-attaque)", ". (Artefact/1, Contre", ". Artefact/1, Contre-attaque)."],
)
def test_abilities_in_parentheses_are_not_printed(implied):
    [card] = fighters({"competence": f"bravoure,\xa0Commandement/12,5.. Brute epaisse{implied}"})
    assert card.abilities == ("Bravery", "Leadership/12.5", "Brutal")


def test_an_unmapped_ability_stays_as_text_and_is_counted():
    haul = read(database({"competence": "Gigue/2, Vol."}, {"competence": "gigue/3, Toxique/spécial"}))
    assert [one.abilities for one in haul.fighters.values()] == [("Gigue/2", "Flight"), ("gigue/3", "Toxique/spécial")]
    assert warned(haul, '"Gigue" (2)', "row 2", "row 3")
    assert warned(haul, "1 of the 4 printed abilities")


def test_roles_concentration_and_named_friends():
    row = {"competence": "Étendard/15, Concentration/2, Frère de sang/Odille", "concattaque": 1, "concforce": 1}
    card, _ = fighters(row, MAGE)
    assert card.role is Role.STANDARD_BEARER
    assert card.abilities == ("Leadership/15", "Concentration/2 (ATT, STR)", "Blood brother/Odile")


@pytest.mark.parametrize(
    ("text", "elements", "paths"),
    [
        ("Adepte de l'Air et du Feu /Théurgie, Vol, Solaris", ("air", "fire"), ("theurgy", "solaris")),
        ("Vol, Maître de l'Eau, de la Terre & des Ténèbres/Noire", ("water", "earth", "darkness"), ("black",)),
        ("Initié d'un Elément au choix (Air, Feu ou Terre)/Tellurisme, Vol", ("fire",), ("telluric",)),
        ("Initié des 4 Eléments, Vol", ("air", "fire", "earth", "water"), ()),
        ("Vol, Initié de la magie instinctive", ("neutral",), ("instinctive",)),
    ],
)
def test_magic(text, elements, paths):
    [card] = fighters({"pouvoir": 5, "competence": text, "magiefeu": 1})
    assert (card.pow, card.elements, card.paths, card.abilities) == (5, elements, paths, ("Flight",))


def test_faith_and_a_cult_that_only_another_card_names():
    priest = {"figurine_rang_index": 2, "foicreation": 1, "foidestruction": 2, "dieu": 4, "aura": 12}
    for card in fighters(priest | {"competence": "Fidèle de Chacal /12,5."}, priest):
        assert (card.rank, card.aspects, card.cult, card.aura) == (Rank.DEVOUT, (1, 0, 2), "jackal", 12.5)
        assert not card.abilities


def test_weapons_and_special_equipment():
    text = "Chaudière, Bottes/MOU, FOR, Arme sacrée, Mortier à vapeur\xa0: FOR7, 10-20-35. "
    [card] = fighters({"tir": 3, "equipement": text + "Artillerie légère à effet de zone. Épée-hache."})
    assert card.weapon == Weapon("Mortier à vapeur", 7, (10, 20, 35), Calibre.LIGHT, zone=True)
    assert [one for one in card.equipment if knowledge_for().enforces(one)] == [
        "Boiler (Bottes/MOV)",
        "Boiler (Bottes/STR)",
        "Sacred weapon",
        "Sword-axe",
        "Boiler (Mortier à vapeur/shot)",
    ]


def test_aim_that_slipped_into_the_column_of_power():
    [card] = fighters({"pouvoir": 3, "equipement": "Fronde : FOR2, 5/10/aucune."})
    assert (card.aim, card.pow, card.weapon.ranges) == (3, None, (5, 10, 10))


def test_machines():
    chariot = {"equipement": "7 PS ; poids=4", "competence": "Transport/2 (accès arrière)."}
    haul = read(database(CANNON | {"figurine_rang_index": 3}, chariot))
    cannon, cart = haul.fighters.values()
    assert cannon.machine == Machine(structure=6, weight=6, crew=2, undermanned=1)
    assert (cannon.rank, cannon.weapon.ranges, cannon.weapon.artillery) == (Rank.SPECIAL, (20, 40, 60), Calibre.HEAVY)
    assert (cart.machine, cart.abilities) == (Machine(structure=7, weight=4, access=Access.REAR), ("Transport/2",))
    assert warned(haul, "short range", "Bombarde du col (row 2)")


def test_the_argument_has_the_crew_that_the_book_gives_it():
    haul = read(database(CANNON | {"nom": "L'Argument", "equipement": "5PS"}))
    (argument,) = haul.fighters.values()
    assert argument.machine == Machine(structure=5, weight=3, crew=1, substitute_aim=2, substitute_dis=2)


def test_sizes_and_bases_are_inferred_with_one_warning_for_each_reason():
    haul = read(
        database(
            {"nom": "Brok", "figurine_peuple_index": 2, "taille": 0},
            {"nom": "Brok (de l'Aigle)", "figurine_peuple_index": 3},
            {"figurine_peuple_index": 4, "taille": 2},
            {"competence": "Énorme", "taille": 0},
            *[{"competence": "Destrier"}] * 9,
        )
    )
    assert [(one.size, one.base) for one in haul.fighters.values()][:5] == [
        (Size.SMALL, Base.INFANTRY),
        (Size.SMALL, Base.INFANTRY),
        (Size.LARGE, Base.CREATURE),
        (Size.VERY_LARGE, Base.LARGE_CREATURE),
        (Size.LARGE, Base.CAVALRY),
    ]
    assert warned(haul, "as riders (9)", "rows 12-14")


def test_spells_and_miracles_with_who_may_take_them():
    spell = {"voie": "Hermétisme, Solaris", "effet": "Un texte.", "puissance": 2, "difficulte": 7, "manalumiere": 99}
    haul = read(
        database(
            MAGE,
            {},
            magie=[
                spell | {"nom": "Lanterne"},
                spell | {"nom": "Soin mineur"},
                spell | {"nom": "lanterne", "voie": "Réservé à Odile"},
            ],
            figurine_liensort=[{"figurine_index": who, "magie_index": what} for who, what in ((1, 1), (1, 2), (9, 1))],
            miracle=[{"nom": "Rosée", "culte": "Voies de la Lumière ", "effet": "", "foialteration": 2}],
        )
    )
    lantern, cure, reserved, dew = haul.extras.values()
    assert (lantern.bearers, lantern.paths, lantern.elements) == (("Odile",), ("hermetism", "solaris"), ("light",))
    assert (lantern.plays_as, lantern.cost, lantern.intensity, lantern.text) == (None, None, 2, "Un texte.")
    assert dict(lantern.facts) == {"gems": "X light", "difficulty": "7"}
    assert (cure.plays_as, cure.bearers) == ("Minor Cure", ())
    assert (reserved.name, reserved.bearers, reserved.paths) == ("Lanterne (2)", ("Odile",), ())
    assert (dew.kind, dew.paths, dew.aspects) == (Kind.MIRACLE, ("ways-of-light",), (0, 2, 0))
    assert warned(haul, "figurine_liensort.xlsx", "not there", "row 4")


def test_artefacts_virtues_and_capacities():
    artefact = {"armee": "Lions d'Alahan", "special": "Tous", "effet": "Un texte.", "points": 9, "npoints": 5}
    haul = read(
        database(
            MAGE | {"figurine_capacite_index": 2},
            artefact=[
                artefact | {"nom": "Anneau de bravoure"},
                artefact | {"nom": 12, "special": "Armée"},
                artefact | {"nom": "Sifflet", "special": "Réservé", "figurine": "Odile la Grise (2)"},
                artefact | {"nom": "Vertus rares", "effet": "Volonté : ceci. Gaieté (Chemins du Destin) : cela."},
            ],
            figurine_capacite=[
                {"nom": "-", "description": "-"},
                {"nom": None, "description": "La veilleuse.\nUn texte."},
                {"nom": "Oubliée", "description": "Un texte."},
            ],
        )
    )
    ring, twelve, whistle, will, cheer, watch, forgotten = haul.extras.values()
    assert (ring.plays_as, ring.cost, ring.other_cost) == ("Ring of Bravery", 9, 5)
    assert (twelve.name, twelve.peoples, whistle.bearers) == ("12", ("alahan",), ("Odile",))
    assert (will.kind, will.plays_as, cheer.paths, cheer.text) == (Kind.VIRTUE, "Will", ("paths-of-destiny",), "cela.")
    assert (watch.name, watch.bearers, forgotten.bearers) == ("La veilleuse", ("Odile",), NOBODY)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ({"force": "fort"}, 'force is "fort"'),
        ({"force": 2.5}, "not a whole number"),
        ({"force": 100}, "str is out of bounds"),
        ({"nom": None}, "nom is empty"),
        ({"figurine_peuple_index": 77}, 'no people "77"'),
        ({"equipement": "Arc : FOR3, 60/40/20"}, "from short to long"),
        ({"equipement": "9" * 400 + "PS"}, "out of bounds"),
        ({"competence": "(" * 3000}, "limit of 2000"),
    ],
)
def test_a_bad_row_is_skipped_with_its_place(row, cause):
    haul = read(database({}, row))
    [skipped] = haul.skipped
    assert len(haul.fighters) == 1
    assert skipped.reason.startswith("figurine.xlsx, row 3: ")
    assert cause in skipped.reason


def test_a_zipped_repository_with_empty_damaged_and_older_workbooks():
    files, data = database({}, {"figurine_peuple_index": 5}), BytesIO()
    with ZipFile(data, "w") as archive:
        for file in files:
            archive.writestr(f"gla/data/{file.place}", file.data)
            archive.writestr(f"gla/bin/{file.name}", file.data)
        archive.writestr("gla/figurine.xlsx", database({})[0].data)
        archive.writestr("gla/a/figurine.xlsx", workbook([]))
        archive.writestr("gla/b/figurine.xlsx", b"")
        archive.writestr("gla/c/figurine.xlsx", b"rubbish")
        archive.writestr("gla/Program.cs", "class Program {}")
    haul = read(opened([File("gla.zip", data.getvalue())]))
    assert haul.fighters == read(files).fighters
    assert [one.people for one in haul.fighters.values()] == ["alahan", "pirates-du-sud"]
    assert warned(haul, "gla.zip/gla/figurine.xlsx: left aside")


def test_a_title_and_another_case_read_the_same():
    files = database({})
    shouted = workbook([{column.upper(): value for column, value in numbered([PLAIN])[0].items()}], [["Cartes"], []])
    assert read([File("Figurine (1).XLSX", shouted), *files[1:]]).fighters == read(files).fighters


def test_what_is_missing_or_damaged_is_named(monkeypatch):
    figurine, peoples, ranks = database({}, {}, {})
    assert warned(read([figurine, peoples, ranks]), "magie.xlsx is missing")
    for files, cause in (
        ([figurine, peoples], "base: figurine_rang.xlsx is missing"),
        ([peoples, ranks], "figurine.xlsx is missing"),
        ([figurine._replace(data=figurine.data[:900]), peoples, ranks], "figurine.xlsx: not a workbook"),
        ([figurine._replace(data=workbook([{"nom": "A", "figurine_peuple_index": 1}])), peoples, ranks], "no column"),
    ):
        with pytest.raises(BadInput, match=cause):
            read(files)
    monkeypatch.setattr(tables, "MOST_ROWS", 3)
    with pytest.raises(BadInput, match="limit of 3 rows"):
        read([figurine, peoples, ranks])


def test_other_workbooks_are_left_to_other_readers():
    assert read([File("figurine.xlsx", workbook([{"nom": "Garde", "MOU": 10}])), File("a.xlsx", b"?")]) is None


def test_imported_fighters_play_a_game():
    mage, cannon, hand = fighters(MAGE, CANNON, {"tir": 3})
    army = Army(name="Gué", edition="c3", people="alahan", cards=(Card(mage), Card(cannon, crew=(hand, hand))))
    assert Game.start(army, army, seed=1).play(RandomBot(1), RandomBot(2)) is not None


def test_the_links_say_what_the_faithful_of_a_later_people_may_learn():
    priest = {"nom": "Guetteur", "foicreation": 1, "competence": "Fidèle des Faathi/10", "figurine_peuple_index": 3}
    miracles = [{"nom": name, "culte": "Voies de la Lumière", "effet": ""} for name in ("Rosée", "Givre")]
    links = [{"figurine_index": 1, "miracle_index": 1}]
    haul = read(database(priest, miracle=miracles, figurine_lienmiracle=links))
    assert [one.paths for one in haul.extras.values()] == [("ways-of-light", "faathi"), ("ways-of-light",)]
    assert warned(haul, "opened to his cult", "row 2")
