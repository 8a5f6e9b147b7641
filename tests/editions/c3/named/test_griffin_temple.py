import pytest

from aarklash.editions.common.hooks import Stat
from aarklash.editions.skirmish.building.army_rules import parade
from aarklash.editions.skirmish.building.membership import army_cost
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.rules.exchanges import strikes
from aarklash.editions.skirmish.rules.firing import aim_test
from aarklash.editions.skirmish.rules.leadership import led_test
from aarklash.editions.skirmish.rules.wounds import suffer
from tests.editions.c3.abilities.plays import NO_PARRY, blow, fight, never_offered, place
from tests.editions.c3.belongings.plays import AEGIS, EDITION, army, card, faults, hero
from tests.editions.c3.mystic.plays import call, faithful
from tests.scenes import scene
from tests.stage import Say, bow

GRIFFIN = {"people": "akkylannie"}
SEAL = {"artefacts": ["Seal of the Temple"], **GRIFFIN}


@scene("seal-of-the-temple", expect=2 * 15 + 3 * 8 + 2 * 10)
def test_seals_take_two_points_off_each_templar_once(stage):
    commanders = [hero(name=f"{name}, templar commander", **SEAL) for name in ("Arkhos", "Sered")]
    names = ("Templier du Griffon", "Templar brother", "Griffin templar", "Templar of Hod", "Griffin conscript")
    return army_cost(
        parade(stage.ruleset, army(*commanders, *(card(name=one, **GRIFFIN) for one in names)), EDITION.cards.outfit)
    )


def test_a_templar_keeps_his_value_in_play_and_only_a_commander_has_the_seal(stage):
    stage.add(0, "", 30, name="Arkhos", **SEAL)
    assert stage.add(0, "", 35, name="Griffin templar", **GRIFFIN) == 1
    assert (stage.table.cost(1), faults(hero(**SEAL))) == (10, ["bearer"])


def test_a_commander_with_a_french_name_pays_in_full(stage):
    commander = hero(name="Commandeur Templier du Griffon", **SEAL)
    assert army_cost(parade(stage.ruleset, army(commander), EDITION.cards.outfit)) == 15


def courage(stage, *fighters):
    return [led_test(stage.table, one, Stat.COU, [("", 6)]).bonus for one in fighters]


@scene("the-masters-of-the-temple", expect=[3, 9, 9])
def test_templars_heed_only_their_own_commander_even_in_rout(stage):
    stage.add(0, "Leadership/10", 90, name="Arkhos, Commandeur Templier", **GRIFFIN)
    stage.add(0, "Leadership/15, COU 9", 30, **GRIFFIN)
    for y, name in ((34, "Griffin templar"), (26, "Templar of the Inquisition"), (38, "Conscript")):
        stage.add(0, "", 30, y, name=name, **GRIFFIN)
    stage.table.gain(0, "rout")
    return courage(stage, 2, 3, 4)


def test_a_templar_commanders_war_staff_gives_three(stage):
    stage.add(0, "Leadership/10, COU 6", 30, name="Sered", **GRIFFIN)
    for y, role in ((33, "musician"), (27, "standard-bearer")):
        stage.add(0, "Leadership/10", 30, y, card=0, role=role, **GRIFFIN)
    for y, name in ((30, "Griffin templar"), (34, "Templar of the Inquisition"), (26, "Conscript")):
        stage.add(0, "", 35, y, name=name, **GRIFFIN)
    assert courage(stage, *range(6)) == [9, 9, 9, 9, 8, 8]


def combined(stage, face, *damage):
    stage.duel("STR 4", "RES 12", name="Templar of Hod seneschal", weapon=bow(6), **GRIFFIN)
    fight(stage, place(1, 0, 2), place(0, 1, 1), NO_PARRY, att=[4], the_seneschals_of_hod=[face], damage=damage)
    return [one["terms"][0][1] for one in stage.damage()]


@scene("the-seneschals-of-hod", expect=[4, 6])
def test_a_seneschals_pistol_follows_his_sword(stage):
    return combined(stage, 5, (1, 2), (1, 2))


@pytest.mark.parametrize(("face", "expected"), [(1, []), (4, [4])])
def test_a_seneschals_die_is_rolled_once_a_round(stage, face, expected):
    assert combined(stage, face, *[(1, 2)] * len(expected)) == expected
    with never_offered("use"):
        blow(stage, (1, 2), Say("use"))


def sered(stage):
    faithful(stage, "Oath of the Condemned")
    for dis, x, y in ((1, 38, 30), (4, 30, 38), (0, 50, 30)):
        stage.add(1, f"DIS {dis}", x, y)


@scene("oath-of-the-condemned", expect=[(1, 6)])
def test_the_oath_answers_a_wound(stage):
    sered(stage)
    say = [Say("call"), Say("intensity", values=(2, 2, 6))]
    stage.rule(lambda table: suffer(table, 0, 1), say=say, dice={"faith": [4], "dis": [3, 3], "damage": [(1, 2)]})
    return [(one["target"], one["terms"][0][1]) for one in stage.damage()]


def test_the_oath_is_not_sworn_by_the_dead_or_the_unhurt(stage):
    sered(stage)
    with never_offered("call"):
        stage.turn(0, say=[Say("call")])
    with never_offered("call"):
        stage.rule(lambda table: suffer(table, 0, 4), say=[Say("call")])


@scene("vengeance-of-the-temple", expect=[4, 4, None, None, None])
def test_the_temple_gains_master_strike_in_the_aura(stage):
    faithful(stage, "Vengeance of the Temple")
    friends = (
        ("Griffin templar", 35),
        ("Arkhos", 38),
        ("Templar of the Inquisition", 25),
        ("Conscript", 22),
        ("Templar", 50),
    )
    for name, x in friends:
        stage.add(0, "", x, name=name, character=name == "Arkhos")
    call(stage, None)
    ways = [strikes(stage.table, one).get("master-strike") for one in range(1, 6)]
    return [way and way.strength for way in ways]


def messenger(stage):
    faithful(stage, "Divine Messenger")
    stage.add(0, "DIS 3", 36)
    priest = {"rank": "devout", "aspects": [1, 1, 1], "aura": 10, "miracles": [AEGIS]}
    stage.add(0, "", 36, 35, facing=270, **priest)
    stage.add(1, "Iconoclast", 42, **priest)
    stage.add(1, "", 42, 27, facing=180, **priest)
    stage.add(1, "", 36, 24)


@scene("divine-messenger", expect=(True, 1))
def test_a_messenger_pays_for_anothers_fervour_and_bond(stage):
    messenger(stage)
    call(stage, 1, Say("intensity", values=(3, 3, 7)))
    say = [Say("call", 2), Say("aim", 2, 1), Say("take-faith", values=(1,))]
    stage.turn(2, say=say, dice={"faith": [(1, 5)]})
    return stage.table.has(1, "dodge"), stage.table.count(1, "divine-messenger")


def test_a_messenger_holds_no_more_than_his_dis_and_is_no_faithful(stage):
    messenger(stage)
    decision = stage.turn(0, say=[Say("call")], until="aim")
    assert [one.target for one in decision.options] == [1, None]
    assert [one.values[0] for one in stage.go_on(until="miracle-x").options] == [1, 2, 3]


def test_only_an_iconoclast_robs_a_messenger(stage):
    messenger(stage)
    stage.table.gain(1, "divine-messenger", x=1)
    with never_offered("call"):
        stage.turn(4, say=[Say("call")])
    stage.turn(3, say=[Say("call", 3), Say("aim", 3, 5)], dice={"faith": [5]})
    assert not stage.table.has(1, "divine-messenger")


def magistrate(stage, face, x=38):
    faithful(stage, name="Magistrat du Griffon", **GRIFFIN)
    stage.add(0, "", x)
    stage.add(1, touching=1)
    stage.moment(Hook.STRATEGY, dice={"the-order-of-just-punishment": [face]})


@scene("the-order-of-just-punishment", expect=[9])
def test_a_magistrates_die_stands_in_for_one_roll(stage):
    magistrate(stage, 6)
    stage.combat(say=[Say("use-verdict")], dice={"ini": [2], "att": [1, 1]})
    return [one["total"] for one in stage.tests("ini", subject=1)]


@pytest.mark.parametrize(("face", "x"), [(1, 38), (6, 45)])
def test_a_magistrate_keeps_no_1_and_reaches_only_his_aura(stage, face, x):
    magistrate(stage, face, x)
    with never_offered("use-verdict"):
        stage.combat(say=[Say("use-verdict")], dice={"ini": [5, 2], "att": [1, 1]})


@scene("sentence-of-the-condemned", expect=4)
def test_the_sentence_lengthens_ranges(stage):
    faithful(stage, "Sentence of the Condemned")
    stage.add(1, "", 61)
    stage.add(0, "AIM 3", 30, 34, weapon=bow())
    call(stage, 1)
    return aim_test(stage.table, 2, 1, moving=False).difficulty


def test_a_magistrate_knows_a_miracle_or_two_sentences():
    def knowing(other):
        fields = {
            "name": "Magistrate",
            "aspects": [1, 1, 1],
            "cult": "merin",
            "miracles": ["Sentence of the Condemned", other],
        }
        return faults(card("Warrior-monk", **fields, **GRIFFIN))

    assert ("one-miracle" in knowing("Sentence of the Just"), knowing(AEGIS)) == (False, ["one-miracle"])
