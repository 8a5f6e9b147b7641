"""Building an army, the rules on a pair of armies, and the abilities of allegiance."""

import pytest

from aarklash.cards.armies import Army, Card
from aarklash.editions.lookup import builder_for
from aarklash.editions.skirmish.building.army_rules import findings, parade
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.rules.leadership import support
from aarklash.editions.skirmish.rules.moments import for_everyone
from tests.scenes import scenes_of
from tests.stage import Stage, profile

scene = scenes_of("c2")
BUILDER = builder_for("c2")
OLD = ("first-edition",)


def card(line="", count=1, spells=(), **fields):
    return Card(profile(line, edition="c2", **fields), count, spells=spells)


def army(*cards, people="alahan", points=100):
    return Army(name="Test", edition="c2", people=people, points=points, cards=cards)


def broken(*args):
    return [one.rule for one in BUILDER.check(*args).problems]


def test_the_third_editions_quotas_are_gone():
    assert broken(army(card(character=True, name="Hero", cost=80), card(count=20, per_card=20, cost=1))) == []


def test_a_card_stands_for_its_blister():
    assert [broken(army(card(count=count, per_card=2))) for count in (2, 3)] == [[], ["card"]]


def test_allies_and_mercenaries_share_30_percent():
    hired = card("Mercenary", people="wolfen", cost=15)
    assert [broken(army(hired, card(people="sessairs", cost=cost))) for cost in (15, 16)] == [[], ["allies"]]
    assert broken(army(card("Mercenary", cost=90))) == []


@pytest.mark.parametrize(
    ("host", "guest", "line", "welcome"),
    [
        ("alahan", "daikinee", "", True),
        ("daikinee", "alahan", "", False),
        ("drune", "dirz", "", False),
        ("no-dan-kar", "acheron", "", True),
        ("no-dan-kar", "acheron", "Living-dead", False),
        ("acheron", "no-dan-kar", "", False),
        ("acheron", "mid-nor", "", True),
        ("cynwall", "sessairs", "Hyperian", True),
        ("wolfen", "alahan", "Selenite", True),
        ("wolfen", "alahan", "Hyperian", False),
    ],
)
def test_the_tables_of_alliances(host, guest, line, welcome):
    assert BUILDER.may_join(host, card(line, people=guest).fighter) == welcome


def test_an_army_may_exceed_its_limit_by_half_its_cheapest_fighter():
    assert [broken(army(card(cost=11), card(cost=cost))) for cost in (94, 95)] == [[], ["points"]]
    assert [broken(army(card(cost=11), card(cost=cost)), None, OLD) for cost in (104, 105)] == [[], ["points"]]


def test_the_margin_between_armies_is_that_of_the_dearer():
    dear = army(card(cost=10), card(cost=82))
    assert [broken(army(card(cost=cost)), dear) for cost in (87, 86)] == [[], ["uneven"]]
    assert [broken(dear, army(card(cost=cost)), OLD) for cost in (80, 79)] == [[], ["uneven"]]


def test_example_a_named_character_is_on_one_side_only():
    preacher, later = (card(character=True, name=name) for name in ("The Preacher", "The Preacher (II)"))
    assert broken(army(preacher), army(later)) == ["both-sides"]
    assert broken(army(card()), army(card())) == []


def refused(stage, line):
    table = parade(stage.ruleset, army(card(line, people="wolfen")), stage.ruleset.edition.cards.outfit)
    return [one.message.id for one in findings(table)]


@scene("alliance", expect=([], [], ["army.not-allied"]))
def test_alliance_names_a_people_or_a_path(stage):
    return tuple(refused(stage, f"Alliance/{whom}") for whom in ("Lions", "Ways of Light", "Acheron"))


@scene("mercenary", expect=[])
def test_a_mercenary_joins_any_army(stage):
    return refused(stage, "Mercenary")


@pytest.mark.parametrize(("options", "leaders"), [((), [1]), (OLD, [])])
def test_a_hired_commander_leads_nobody_in_the_first_edition(options, leaders):
    stage = Stage(edition="c2", options=options)
    stage.add(0, "", 10)
    stage.add(0, "Mercenary, Leadership/10", 20, people="wolfen")
    comrade = stage.add(0, "", 25, people="wolfen")
    assert support(stage.table, comrade).leaders == leaders


@scene("pariah", expect=[1])
def test_a_pariah_heeds_only_pariahs(stage):
    stage.add(0, "Leadership/10", 15)
    stage.add(0, "Leadership/10, Pariah", 25)
    outcast = stage.add(0, "Pariah", 20)
    return support(stage.table, outcast).leaders


@scene("stateless", expect=([], True, False))
def test_the_stateless_acquire_the_most_common_ability_of_the_booklet(stage):
    guest = stage.add(0, "Stateless", 10)
    for x, line in ((20, "Pariah, Loyal/1"), (30, "Loyal/1")):
        stage.add(0, line, x)
    stage.add(1, "", 100)
    stage.play(for_everyone(Hook.MUSTERED))
    return refused(stage, "Stateless"), stage.table.has(guest, "pariah"), stage.table.has(guest, "loyal")
