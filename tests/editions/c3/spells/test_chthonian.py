import pytest

from tests.editions.c3.abilities.plays import (
    CRITICAL,
    LIGHT,
    NO_PARRY,
    SERIOUS,
    difficulties,
    fight,
    health,
    never_offered,
    place,
    totals,
)
from tests.editions.c3.mystic.plays import cast, magician
from tests.editions.c3.spells.bouts import bout, dealt, strike, targets
from tests.scenes import scene
from tests.stage import Say, gems


@scene("demonic-will", expect=CRITICAL)
def test_demonic_will_keeps_a_slain_friend_fighting(stage):
    bout(stage, "Demonic Will", "darkness", "", "Possessed", enemy=True)
    cast(stage, 2)
    return strike(stage, (6, 6))


def test_demonic_will_is_for_the_unnatural_who_are_not_fierce(stage):
    magician(stage, "Demonic Will", gems={"darkness": 2})
    for number, line in enumerate(("Possessed", "Mutagenic/0", "Living-dead", "Possessed, Fierce", "")):
        stage.add(0, line, 42, 20 + 5 * number)
    assert targets(stage) == [1, 2, 3]


def outgrowth(stage):
    bout(stage, "Tentacular Outgrowth", "darkness", "ATT 2, DEF 5, Possessed", people="mid-nor")
    cast(stage, 1)


@scene("tentacular-outgrowth", expect=([4 + 5], [5 + 2]))
def test_tentacular_outgrowth_gives_a_limb_and_concentration(stage):
    outgrowth(stage)
    say = [
        Say("adopt", 1),
        place(2, 0, 2),
        place(1, 1, 1),
        NO_PARRY,
        Say("mutate", values=(2,), name="concentrated-str"),
    ]
    fight(stage, *say, att=[4], damage=[(1, 5)])
    return totals(stage, "att", 1), dealt(stage)


def test_tentacular_outgrowth_lasts_while_it_is_paid_for(stage):
    outgrowth(stage)
    stage.maintenance(say=[Say("maintain")])
    assert (stage.table.has(1, "additional-limb"), stage[0].gems) == (True, gems(darkness=4))
    stage.maintenance(say=[Say("let-end")])
    assert not stage.table.has(1, "additional-limb")


@pytest.mark.parametrize("spell", ["Tentacular Outgrowth", "Demonic Regeneration"])
def test_two_spells_are_for_the_possessed_of_mid_nor(stage, spell):
    bout(stage, spell, "darkness", "Possessed", people="mid-nor")
    stage.add(0, "Possessed", 38, 38)
    stage.add(0, "", 38, 22, people="mid-nor")
    assert targets(stage) == [1]


@scene("curse-of-the-possessed", expect=[0])
def test_curse_of_the_possessed_makes_a_2_fail(stage):
    bout(stage, "Curse of the Possessed", "darkness", enemy=True)
    cast(stage, 1)
    strike(stage, None, ini=[1, 5], att=[2])
    return totals(stage, "att", 1)


def test_a_cursed_2_is_added_as_a_1_where_a_1_does_not_fail(stage):
    bout(stage, "Curse of the Possessed", "darkness", "Fine blade", enemy=True)
    cast(stage, 1)
    strike(stage, (1, 2), att=[2])
    assert totals(stage, "att", 1) == [1 + 3]


def regenerating(stage, line="Possessed"):
    bout(stage, "Demonic Regeneration", "darkness", line, people="mid-nor")
    stage.table.update(1, wound=SERIOUS)
    cast(stage, 1)


@scene("demonic-regeneration", expect=LIGHT)
def test_demonic_regeneration_heals_on_a_5(stage):
    regenerating(stage)
    stage.maintenance(dice={"regeneration": [5, 4]})
    return health(stage, 1)


def test_demonic_regeneration_takes_possessed_away_for_the_round(stage):
    regenerating(stage)
    assert difficulties(stage, "pow") == [7]
    strike(stage, (1, 2))
    assert totals(stage, "att", 1) == [4 + 3 - 2]
    stage.maintenance(dice={"regeneration": [1]})
    assert stage.table.has(1, "possessed")


def test_demonic_regeneration_is_not_for_one_who_regenerates(stage):
    with never_offered("cast"):
        regenerating(stage, "Possessed, Regeneration/6")


@scene("harassment-spell", expect=[5 - 2])
def test_harassment_weakens_a_blow(stage):
    bout(stage, "Harassment", "darkness", enemy=True)
    cast(stage, 1)
    strike(stage, (1, 5))
    return dealt(stage)


@scene("celerity-of-the-shadows", expect=25)
def test_celerity_of_the_shadows_lengthens_a_run(stage):
    magician(stage, "Celerity of the Shadows", gems={"darkness": 1})
    stage.add(0, "", 38)
    cast(stage, 1)
    return stage.turn(1, say=[Say("run")], until="run").area.reach
