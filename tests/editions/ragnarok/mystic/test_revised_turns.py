"""The revised powers that change when Units act."""

from aarklash.editions.ragnarok.units.measures import mov
from tests.editions.ragnarok.battles import Battle, card, scene
from tests.editions.ragnarok.mystic.adepts import call, cast, hold, mage, offered, priest
from tests.stage import Say

OWN, FRIEND, NEAR, FAR = range(10_000, 10_004)
SUCCESS = {"pow": [5]}


def four_units(battle, mystic, refusals=0, near=None, **reserve):
    battle.add(0, mystic, at=(40, 60))
    battle.add(0, card(), at=(40, 90))
    battle.add(1, near or card(), at=(50, 60))
    battle.add(1, card(), at=(80, 30))
    hold(battle, 0, **reserve)
    battle.table.update_camp(1, refusals=refusals)
    for unit in (OWN, FRIEND, NEAR, FAR):
        battle.give(unit, "immobile")


def acted(battle):
    return [one["subject"] for one in battle.events("reveals")]


def foreseen(battle, unit, way):
    four_units(battle, mage("Foreboding"), air=3)
    battle.moment("strategy", say=[cast(target=unit), Say(way)], dice=SUCCESS)
    battle.phase("movement")
    return acted(battle)


@scene("foreboding", expect=[FAR])
def test_foreboding_makes_an_enemy_act_first(battle):
    return foreseen(battle, FAR, "acts-first")[:1]


def test_foreboding_makes_a_unit_act_last():
    assert foreseen(Battle(), OWN, "acts-last") == [FRIEND, NEAR, FAR, OWN]


def test_foreboding_works_once_a_round_on_the_battlefield():
    battle = Battle()
    battle.clash(mage("Foreboding"), mage("Foreboding"), 20)
    for one in (0, 1):
        hold(battle, one, air=3)
    battle.moment("strategy", say=[cast()], dice=SUCCESS)
    assert [one.kind for one in battle.match.answers].count("occasion") == 1


@scene("internal-chaos", expect=([FAR], 1))
def test_a_refusal_is_spent_for_nothing(battle):
    four_units(battle, mage("Internal Chaos"), 2, darkness=3)
    battle.phase("movement", say=[Say("you-first"), Say("refuse")], until="occasion")
    if battle.strict:
        assert {one.verb for one in battle.go_on(say=[cast()], dice=SUCCESS, until="activate").options} == {"activate"}
        battle.go_on(say=[Say("activate", FAR)])
    return acted(battle)[:1], battle.table.state.camps[1].refusals


@scene("knowledge-of-the-shadow", expect=1)
def test_the_enemy_has_one_refusal_fewer(battle):
    four_units(battle, mage("Knowledge of the Shadow"), 2, light=2)
    battle.phase("movement", say=[cast()], dice=SUCCESS)
    return battle.table.state.camps[1].refusals


@scene("provocation", expect=[OWN, FAR, NEAR, FRIEND])
def test_a_provoked_unit_acts_at_once(battle):
    four_units(battle, mage("Provocation"), 1, air=2)
    battle.phase("movement", say=[cast(target=FAR)], dice=SUCCESS)
    return acted(battle)


def test_the_elusive_cannot_be_provoked():
    four_units(battle := Battle(), mage("Provocation"), near=card(capacities=["The Elusive"]), air=2)
    assert offered(battle.phase("movement", until="occasion")) == [("provocation", FAR)]


@scene("eviction-of-the-impostors", expect=[OWN, FAR, FRIEND, NEAR])
def test_an_evicted_unit_gives_way_to_another(battle):
    four_units(battle, priest("Eviction of the Impostors"), 1)
    battle.table.update(0, faith=2)
    battle.phase("movement", say=[call(target=NEAR)], dice={"faith": [5]})
    return acted(battle)


@scene("kiss-of-the-earth", expect=(22.5, 5))
def test_the_kiss_doubles_or_halves_the_printed_mov(battle):
    four_units(battle, mage("Kiss of the Earth"), earth=4)
    battle.table.gain(OWN, "following-wind")
    battle.phase("movement", say=[cast(target=0), cast(target=2)], dice={"pow": [5, 5]})
    return mov(battle.table, OWN), mov(battle.table, NEAR)


def test_nobody_is_kissed_twice():
    four_units(battle := Battle(), mage("Kiss of the Earth"), earth=4)
    battle.phase("movement", say=[cast(target=2)], dice=SUCCESS)
    battle.table.update(0, did=())
    assert offered(battle.phase("movement", until="occasion")) == [("kiss-of-the-earth", 0)]
