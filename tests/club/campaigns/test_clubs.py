"""Companies that keep their experience, and their standings."""

import pytest
from msgspec.structs import replace

from aarklash.club.campaigns import battles, companies
from aarklash.club.campaigns.model import Scoring
from aarklash.club.campaigns.sheets import Sheet
from aarklash.club.campaigns.standings import standings
from aarklash.editions.skirmish.incarnation.reports import Told
from aarklash.packs import army_with
from aarklash.rooms.charter import Denied
from tests.club.campaigns.making import LOST, WON, club, fought, lesson, prepared

ARMIES = {
    "c2": ("c2-alahan-300", "c2-acheron-300"),
    "c3": ("alahan-300", "wolfen-300"),
    "evo": ("evo-alahan-200", "evo-dirz-200"),
}


def trooper(campaign):
    return next(at for at, one in enumerate(Sheet(campaign, 0).soldiers) if not one.personality)


def table(campaign):
    lines = standings(campaign, [Sheet(campaign, one) for one in range(len(campaign.players))])
    return [(one.rank, one.player, one.points) for one in lines]


@pytest.mark.parametrize("edition", ARMIES)
def test_a_warrior_keeps_his_card_until_he_dies(edition):
    campaign = club(*ARMIES[edition], edition=edition)
    him = trooper(campaign)
    card, battle = lesson(campaign, soldier=him), prepared(campaign, soldiers=[0, him])
    at = battle.parts[0].force.soldiers.index(him)
    battles.type_in(campaign, battle, (replace(WON, exploits=((at, card),)), LOST))
    battle = prepared(campaign, soldiers=[him])
    assert [(one.at, one.experience) for one in battle.parts[0].force.side.warriors] == [(0, (card,))]
    battles.type_in(campaign, battle, (Told(accomplished=False, killed=(0,)), WON))
    recruit = Sheet(campaign, 0).soldiers[him]
    assert (recruit.experience, recruit.lost) == ([], False)


@pytest.mark.parametrize("merciful", [False, True])
def test_a_dead_personality_cannot_be_recruited_again(merciful):
    campaign = club(merciful=merciful)
    fought(campaign, Told(accomplished=False, killed=(0,)), WON)
    companies.recruit(campaign, 0, army_with("c2-alahan-300"))
    assert [one.lost for one in Sheet(campaign, 0).soldiers if "Corwin" in one.name] == [not merciful]


def test_a_company_musters_onto_cards_as_its_army_had_them():
    campaign = club("c2-no-dan-kar-150", "c2-tir-na-bor-300", points=1000)
    for part, key in zip(prepared(campaign).parts, ("c2-no-dan-kar-150", "c2-tir-na-bor-300"), strict=True):
        army = army_with(key)
        assert sorted(one.name for one in part.force.army.profiles) == sorted(one.name for one in army.profiles)
        assert len(part.force.army.cards) <= len(army.cards) and campaign.rules.warnings(part.force.army) == []


def test_standings_follow_results_corrections_and_the_scoring():
    campaign = club("c2-alahan-300", "c2-acheron-300", "c2-wolfen-300")
    assert table(campaign) == [(1, 0, 0), (1, 1, 0), (1, 2, 0)]
    first = fought(campaign, WON, LOST)
    fought(campaign, WON, WON, players=(1, 2))
    assert table(campaign) == [(1, 0, 3), (2, 1, 1), (2, 2, 1)]
    battles.type_in(campaign, first, (LOST, WON))
    assert table(campaign) == [(1, 1, 4), (2, 2, 1), (3, 0, 0)]
    campaign.scoring = Scoring(win=2, draw=0, loss=1)
    assert table(campaign) == [(1, 1, 2), (2, 0, 1), (3, 2, 0)]


def test_a_player_has_one_battle_at_a_time():
    campaign = club("c2-alahan-300", "c2-acheron-300", "c2-wolfen-300")
    battles.challenge(campaign, 0, 1)
    with pytest.raises(Denied, match="battle-first"):
        battles.challenge(campaign, 2, 1)
