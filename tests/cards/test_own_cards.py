import pytest
from msgspec import json

from aarklash.cards import library, shelves
from aarklash.cards.army_files import profile_as_data
from aarklash.cards.own_cards import Faults, card_from, delete, save
from aarklash.editions.lookup import builder_for
from aarklash.kernel.errors import BadInput

TYPED = {"name": " Toll keeper ", "people": "Tir-Nâ-Bor", "cost": "12", "mov": "7,5", "aim": "", "aspects": [""] * 3}


def test_what_is_typed_becomes_a_card():
    card = card_from("fighters", TYPED | {"abilities": ["Bravery ", " "], "machine": {"crew": ""}})
    assert (card.name, card.people, card.cost, card.mov, card.size) == ("Toll keeper", "tir-na-bor", 12, 7.5, "small")
    assert (card.aim, card.aspects, card.abilities, card.machine.crew) == (None, None, ("Bravery",), 0)


def test_a_copy_of_any_card_is_that_card():
    for one in library.starter_fighters().values():
        assert card_from("fighters", profile_as_data(one)) == one
    for one in builder_for().book():
        assert card_from("extras", json.decode(json.encode(one))) == one


def test_every_fault_is_given_with_its_field():
    weapon = {"name": "Bow", "str": "3.5", "ranges": ["40", "20", "60"], "zone": True}
    typed = {"name": "?", "cost": "-1", "mov": "nan", "cou": 1, "fear": 2, "aspects": ["1", "", ""], "rnk": 1}
    with pytest.raises(Faults) as caught:
        card_from("fighters", typed | {"weapon": weapon, "machine": {"access": "roof"}})
    assert caught.value.fields == {
        "rnk": "A card has no such field.",
        "name": "It needs a letter or a digit.",
        "people": "Fill this in.",
        "cost": "Give a whole number from 0 to 9999.",
        "mov": "Give a number from 0 to 1000.",
        "fear": "A card has COU or FEAR, never both.",
        "aspects": "Give 3 values, each a whole number from 0 to 99.",
        "weapon.str": "Give a whole number from 0 to 99.",
        "weapon.ranges": "Ranges go from short to long, as in 20, 40, 60.",
        "weapon.artillery": "A weapon with a zone effect is light or heavy artillery.",
        "machine.access": "Give one of front, sides, rear.",
    }


def test_namesakes_are_kept_apart_and_an_id_outlasts_a_new_name():
    card = card_from("fighters", TYPED)
    assert [save(card), save(card)] == ["own/toll-keeper", "own/toll-keeper-2"]
    save(card_from("fighters", TYPED | {"name": "Reeve"}), "own/toll-keeper")
    delete("fighters", "own/toll-keeper-2")
    assert {key: one.name for key, one in shelves.shelf("own").fighters.items()} == {"own/toll-keeper": "Reeve"}
    with pytest.raises(BadInput, match="not among your own"):
        save(card, "ford-spearman")
    delete("fighters", "own/toll-keeper")
    assert shelves.shelves() == ([], [])


def test_a_damaged_shelf_is_not_written_over(home):
    save(card_from("fighters", TYPED))
    (home / "library/own.json").write_text("{oops", encoding="utf-8")
    with pytest.raises(BadInput, match="damaged"):
        save(card_from("fighters", TYPED))
    assert (home / "library/own.json").read_text(encoding="utf-8") == "{oops"
