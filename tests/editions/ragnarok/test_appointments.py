"""War-staffs and the Commander-in-Chief's successor, which are settled before each Tactical Roll (1.4.5.3, 1.4.7.2)."""

import pytest

from aarklash.editions.common.hooks import Stat
from aarklash.editions.ragnarok.rules.wounds import remove
from aarklash.editions.ragnarok.units.command import led_terms, staffs
from aarklash.kernel.edition import step
from tests.editions.ragnarok.battles import Battle, card
from tests.stage import Say

APPOINT = step("command.appoint")


def commander(dis, **fields):
    return card(f"DIS {dis}, Leadership/10", character=True, **fields)


def aides():
    return [card("Leadership/10", role=role) for role in ("standard-bearer", "musician")]


@pytest.mark.parametrize(
    ("say", "formed"),
    [
        ([], [(0, 2, 3), (1, None, None)]),
        ([Say("no-war-staff", 0)], [(0, None, None), (1, 2, 3)]),
        ([Say("war-staff", 0, values=(3,))], [(0, None, 3), (1, 2, None)]),
    ],
)
def test_the_player_shares_the_aides_among_his_commanders(say, formed):
    battle = Battle()
    unit = battle.add(0, commander(6), commander(5), *aides(), at=(30, 30))
    battle.play(APPOINT, say=say)
    assert staffs(battle.table, unit) == formed


def test_aides_who_join_a_commander_only_accompany_him_until_the_next_tactical_roll():
    battle = Battle()
    unit, _ = battle.add(0, card("", 2), commander(6), at=(30, 30)), battle.add(0, *aides(), at=(30, 36))
    battle.play(APPOINT)
    battle.table.transfer([3, 4], unit)
    assert led_terms(battle.table, unit, Stat.DIS)[0][-1] == ("source.musician", 1)
    battle.phase("rallying", dice={"dis": [5, 2]})
    assert ("source.war-staff", 2) in battle.tests("dis")[0]["terms"]


def test_the_player_names_the_successor_among_the_commanders_of_his_people():
    battle = Battle()
    others = (commander(6), commander(4, rank="elite"), commander(7, people="akkylannie"), card("DIS 8"))
    for number, one in enumerate((commander(9), *others)):
        battle.add(0, one, at=(30, 20 + 20 * number))
    remove(battle.table, 0)
    assert [one.subject for one in battle.play(APPOINT, until="successor").options] == [1, 2]
    battle.go_on(say=[Say("succeed", 2)])
    battle.phase("rallying", dice={"dis": [5, 2]})
    assert (battle.tests("dis")[0]["subject"], battle.tests("dis")[0]["total"]) == (2, 8)


def test_with_no_commander_he_chooses_only_among_the_most_disciplined():
    battle = Battle()
    for number, one in enumerate((commander(9), card("DIS 5", 3), card("DIS 2"), card("DIS 5"))):
        battle.add(0, one, at=(30, 20 + 20 * number))
    remove(battle.table, 0)
    assert [one.subject for one in battle.play(APPOINT, until="successor").options] == [1, 5]
