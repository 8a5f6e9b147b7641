"""The abilities that decide who may join an army, at what price, and what he becomes in it."""

import pytest

from aarklash.cards.armies import Army
from aarklash.editions.common.hooks import Stat
from aarklash.editions.ragnarok.building.builder import UnitBuilder
from aarklash.editions.ragnarok.rules.dice import test_of as roll_of
from aarklash.editions.ragnarok.units.measures import mov_of, wound_levels
from tests.editions.ragnarok.battles import Battle, card, scene
from tests.editions.ragnarok.mystic.adepts import problems


def faults(battle, guest, host="alahan"):
    """The rules broken by an army of the host's people that takes in this guest."""
    builder = UnitBuilder(battle.ruleset)
    chief = card("Leadership/10", people=host, character=True, name="Chief")
    army = Army(name="Host", edition="ragnarok", people=host, points=1000, cards=(chief, guest))
    return [one.rule for one in builder.check(army).problems]


@scene("alliance", expect=([], ["not-allied"]))
def test_alliance_opens_only_the_armies_that_it_names(battle):
    guests = card("Alliance/Alahan", 5, people="wolfen")
    return faults(battle, guests), faults(battle, guests, "dirz")


@scene("mercenary", expect=([], ["allies"]))
def test_a_mercenary_joins_any_army_as_an_ally(battle):
    return tuple(faults(battle, card("Mercenary", count, people="dirz")) for count in (25, 26))


@scene("immortal", expect=([], ["other-path"]))
def test_an_immortal_joins_the_armies_of_his_path(battle):
    angels = card("Being of Light/3", 5, people="cynwall")
    return faults(battle, angels, "sessairs"), faults(battle, angels, "acheron")


@scene("stateless", expect=(True, False, ["allies"]))
def test_the_stateless_adopt_the_most_common_ability_that_they_can(battle):
    battle.add(0, card("Living-dead", 9))
    battle.add(0, card("Pariah", 4))
    battle.add(0, card("Leadership/5", 3))
    drifters = battle.add(0, card("Stateless", 2))
    battle.moment("mustered")
    last = battle.unit(drifters).members[-1]
    quota = faults(battle, card("Stateless", 26, people="alahan"))
    return battle.table.has(last, "pariah"), battle.table.has(last, "living-dead"), quota


@scene("blood-brother", expect=([30, 45, 40], 0, -1))
def test_blood_brothers_cost_less_and_mourn_each_other(battle):
    elder = card("Blood brother/Arn", character=True, name="Bors", cost=40)
    others = [card(character=True, name=name, cost=cost) for name, cost in (("Arn the Tall", 60), ("Arnold", 40))]
    battle.add(0, elder, *others, at=(30, 30))
    field = battle.table

    def on_die():
        return sum(amount for _, amount in roll_of(field, 1, Stat.ATT).on_die)

    costs, before = [field.cost(one) for one in range(3)], on_die()
    field.update(0, out=True, pose=None)
    return costs, before, on_die()


@scene("incarnation", expect=[(True, 28, 3)] * 2)
def test_incarnation_makes_a_character_at_twice_the_cost(battle):
    battle.add(0, card("Incarnation", cost=14), card(cost=14, capacities=["Incarnation"]))
    field = battle.table
    return [(field[one].profile.character, field.cost(one), wound_levels(field, one)) for one in (0, 1)]


def under_the_moon(battle, *faces):
    battle.add(0, card("Selenite, POW 3", character=True))
    battle.moment("mustered", dice={"selenite": list(faces)})
    return battle.table


@scene("selenite", expect=(4, 4, []))
def test_a_selenite_feels_the_moon_and_may_join_the_wolfen_alone(battle):
    field = under_the_moon(battle, 4)
    guest = card("Selenite", character=True, people="alahan", name="Guest")
    return field.value(0, Stat.INI), field.value(0, Stat.DIS), faults(battle, guest, "wolfen")


@pytest.mark.parametrize(
    ("faces", "figures", "mark"),
    [
        ((3,), (10, 3, 3), None),
        ((5,), (12.5, 4, 3), "gibbous-moon"),
        ((6, 1), (10, 3, 3), "new-moon"),
        ((6, 5), (10, 3, 4), "half-moon"),
        ((6, 6), (10, 3, 3), "full-moon"),
    ],
)
def test_each_moon_has_its_gift(faces, figures, mark):
    field = under_the_moon(Battle(), *faces)
    assert (mov_of(field, 0), field.value(0, Stat.COU), field.value(0, Stat.POW)) == figures
    assert [one.effect for one in field[0].effects if one.effect.endswith("moon")] == [mark] * bool(mark)


def test_alliance_makes_him_one_of_that_people_for_its_allies():
    refusals = [problems(card(line, 5, people="wolfen"), people="akkylannie") for line in ("", "Alliance/Alahan")]
    assert refusals == [{"not-allied"}, set()]


def test_the_desperate_cannot_be_made_leaders():
    assert [problems(card(line, 5, leaders=1)) for line in ("", "Desperate")] == [set(), {"leader"}]
