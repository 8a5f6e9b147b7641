"""The Adventure mode between games (section 26)."""

import pytest
from msgspec.structs import replace

from aarklash.cards.armies import Card
from aarklash.cards.library import starter_fighters
from aarklash.club.campaigns import battles, companies, mustering
from aarklash.club.campaigns.model import Vow
from aarklash.club.campaigns.sheets import INCARNATION, Sheet
from aarklash.editions.skirmish.incarnation.reports import Told
from aarklash.editions.skirmish.incarnation.terms import Prize, Shadow
from aarklash.kernel.errors import BadInput
from aarklash.packs import army_with
from aarklash.rooms.charter import Denied
from tests.club.campaigns.making import (
    BEHEADED,
    LOST,
    WEIGHT,
    WON,
    adventure,
    at_the_threshold,
    club,
    fought,
    lesson,
    offered,
    prepared,
)

DIES = Told(accomplished=False, killed=(0,))
DIES_WINNING = Told(accomplished=True, killed=(0,))


def acts(campaign):
    return sorted({one.act for one in offered(campaign)})


def end(campaign):
    return Sheet(campaign, 0).quests[-1].end


def deeds(campaign, battle):
    return [one.kind for one in Sheet(campaign, 0).deeds[battle.number]]


def refusal(action, *arguments):
    with pytest.raises(Denied) as denied:
        action(*arguments)
    return denied.value.reason


def test_act_one_is_played_until_it_is_won():
    campaign = adventure()
    assert deeds(campaign, fought(campaign, LOST, WON)) == ["replay"] and acts(campaign) == [1]
    assert deeds(campaign, fought(campaign, WON, BEHEADED)) == ["engaged"] and acts(campaign) == [2]


def test_death_in_act_one_is_final_even_in_victory():
    campaign = adventure()
    fought(campaign, DIES_WINNING)
    assert (end(campaign), acts(campaign)) == ("fatality", [])
    assert refusal(battles.challenge, campaign, 0, 1) == "quest-over"


@pytest.mark.parametrize(
    ("mine", "theirs", "open_"),
    [
        (WON, BEHEADED, [2, 3]),
        (WON, LOST, [2]),
        (WON, replace(BEHEADED, accomplished=True), [2]),
        (LOST, BEHEADED, [2]),
        (replace(DIES_WINNING, resurrected=(0,)), BEHEADED, [2]),
        (replace(DIES_WINNING, resurrected=()), BEHEADED, []),
        (DIES, BEHEADED, []),
    ],
)
def test_the_outcomes_of_act_two(mine, theirs, open_):
    campaign = adventure()
    fought(campaign)
    fought(campaign, mine, theirs)
    assert acts(campaign) == open_


def test_the_threshold_lasts_until_the_shadow_throws_him_back():
    campaign = at_the_threshold()
    fought(campaign, LOST, WON, act=2)
    assert acts(campaign) == [2, 3]
    assert deeds(campaign, fought(campaign, LOST, WON, act=3)) == ["repulsed"] and acts(campaign) == [2]


@pytest.mark.parametrize(
    ("mine", "ending"),
    [(WON, "triumph"), (DIES_WINNING, "triumph"), (replace(DIES_WINNING, reborn=True), "fatality"), (DIES, "fatality")],
)
def test_the_ends_of_act_three(mine, ending):
    campaign = at_the_threshold(WEIGHT)
    fought(campaign, mine, act=3)
    hero, won = Sheet(campaign, 0).soldiers[0], ending == "triumph"
    assert (end(campaign), hero.lost) == (ending, not won)
    assert hero.elixirs == [Prize(kind="artefact", name="the-true-pound")] * won


def test_the_shadow_joins_the_enemy_in_act_three_alone():
    campaign = at_the_threshold()
    armies = [battles.set_up(campaign, one).armies[1] for one in (*campaign.battles, prepared(campaign, act=3))]
    assert [[one.att for one in army.profiles if one.name == "The Ringer"] for army in armies] == [[], [], [4]]


def test_experience_and_denouements_carry_over_and_are_paid_for():
    campaign = adventure()
    card = lesson(campaign)
    first = fought(campaign, replace(WON, exploits=((0, card),)), soldiers=[1])
    second = prepared(campaign, soldiers=[1]).parts[0].force
    cost = next(one.cost for one in campaign.rules.effects if one.id == card)
    assert second.side.warriors[0].experience == (card,) and second.cost == first.parts[0].force.cost + cost
    assert second.side.bonus == first.parts[0].scenario.victory.bonus and second.side.bonus.courage == 1
    battles.type_in(campaign, campaign.battles[-1], (replace(WON, lost=((0, card),)), LOST))
    assert Sheet(campaign, 0).soldiers[0].experience == []


def test_a_dead_ally_is_lost_and_the_quest_goes_on():
    campaign = adventure()
    fought(campaign)
    fought(campaign, Told(accomplished=False, killed=(1,)), WON)
    assert prepared(campaign).parts[0].force.side.quest.mentor is None
    assert refusal(mustering.force_of, campaign, Sheet(campaign, 0), offered(campaign)[0], [1]) == "soldier-lost"


def test_act_one_takes_no_ally_but_the_mentor():
    with pytest.raises(BadInput, match="Wick"):
        prepared(adventure(), soldiers=[1, 3])


def test_a_correction_changes_all_that_follows_and_can_be_undone():
    campaign = at_the_threshold()
    first, second = campaign.battles
    prepared(campaign, act=3)
    battles.type_in(campaign, first, (LOST, WON))
    assert (acts(campaign), deeds(campaign, second), campaign.battles) == ([1], ["moot"], [first, second])
    battles.type_in(campaign, first, (WON, LOST))
    assert acts(campaign) == [2, 3]


def test_a_correction_that_changes_nothing_keeps_the_dice_and_the_next_battle():
    campaign = adventure()
    fought(campaign)
    battle = fought(campaign, Told(accomplished=True, killed=(1, 2)))
    before, coming = [one.dead for one in battle.report.sides[0].fates], prepared(campaign)
    battles.type_in(campaign, battle, tuple(battles.as_told(one, 2) for one in battle.report.sides))
    assert [one.dead for one in battle.report.sides[0].fates] == before and campaign.next_battle(0) is coming


def questing(**changes):
    """A pikeman's quest in a club, with no Shadow yet."""
    campaign = club()
    soldiers = Sheet(campaign, 0).soldiers
    hero = next(at for at, one in enumerate(soldiers) if "Rapier" in one.name)
    gift = Prize(kind="experience", name=lesson(campaign))
    vow = Vow(hero=hero, mentor=0, gift=gift, elixir=INCARNATION, title="Anselm", adversary=1)
    companies.begin_quest(campaign, 0, replace(vow, **changes))
    return campaign, hero


def shadow(key="c2-the-pale-margrave"):
    return Shadow(card=Card(starter_fighters()[key]))


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"hero": 0}, "no-mentor"),
        ({"hero": 99}, "no-such-choice"),
        ({"adversary": 0}, "own-shadow"),
        ({"gift": Prize(kind="spell", name="firebrand")}, "no-such-prize"),
        ({"gift": INCARNATION}, "no-such-prize"),
        ({"elixir": Prize(kind="spell", name="firebrand")}, "no-such-prize"),
        ({"title": ""}, "no-title"),
        ({"title": "sir corwin hale"}, "no-title"),
    ],
)
def test_a_quest_begins_by_the_book(changes, reason):
    assert refusal(lambda: questing(**changes)) == reason


def test_the_shadow_is_chosen_first_within_his_cost_and_once():
    campaign, _ = questing()
    assert refusal(battles.challenge, campaign, 1, 0) == "shadow-first"
    for unfit in ("c2-hrolda-ashpelt", "c2-great-fang"):
        with pytest.raises(BadInput, match="Shadow"):
            companies.cast_shadow(campaign, 0, shadow(unfit))
    companies.cast_shadow(campaign, 0, shadow())
    assert refusal(companies.cast_shadow, campaign, 0, shadow()) == "shadow-chosen"


def test_a_warrior_becomes_a_personality_and_sets_out_again():
    campaign, hero = questing()
    companies.cast_shadow(campaign, 0, shadow())
    fought(campaign)
    fought(campaign, WON, BEHEADED)
    fought(campaign, act=3)
    sheet = Sheet(campaign, 0)
    assert (sheet.soldiers[hero].name, sheet.soldiers[hero].personality, sheet.vow) == ("Anselm", True, None)
    assert mustering.force_of(campaign, sheet, offered(campaign)[0], [hero]).cost == 33
    again = replace(campaign.players[0].vows[0], shadow=None, title="")
    companies.begin_quest(campaign, 0, replace(again, elixir=again.gift))
    # He now costs 33 A.P., which moves both limits on his Shadow.
    with pytest.raises(BadInput, match="Shadow"):
        companies.cast_shadow(campaign, 0, shadow("c2-mother-cinerea"))
    companies.cast_shadow(campaign, 0, shadow("c2-hrolda-ashpelt"))
    assert acts(campaign) == [1]


def test_a_personality_who_dies_as_the_hero_of_act_one_may_try_again():
    campaign = club()
    companies.recruit(campaign, 0, army_with("c2-akkylannie-150"))
    mentor = next(at for at, one in enumerate(Sheet(campaign, 0).soldiers) if at and one.personality)
    prize = Prize(kind="experience", name=lesson(campaign))
    companies.begin_quest(campaign, 0, Vow(hero=0, mentor=mentor, gift=prize, elixir=prize, adversary=1))
    companies.cast_shadow(campaign, 0, shadow())
    fought(campaign, DIES, WON)
    assert (end(campaign), Sheet(campaign, 0).soldiers[0].lost) == ("fatality", False)


def test_a_shadow_from_the_enemys_company_fights_there_until_act_three_and_then_only_as_the_shadow():
    campaign, _ = questing()
    theirs = next(at for at, one in enumerate(Sheet(campaign, 1).soldiers) if one.name == shadow().card.fighter.name)
    companies.cast_shadow(campaign, 0, shadow())
    campaign.merciful, campaign.points = True, 400
    assert theirs in fought(campaign).parts[1].force.soldiers
    fought(campaign, WON, BEHEADED)
    battle = prepared(campaign, 3)
    assert theirs not in battle.parts[1].force.soldiers
    names = [one.name for one in battles.set_up(campaign, battle).armies[1].profiles]
    assert names.count(shadow().card.fighter.name) == 1
    battle.parts[1].force = None
    with pytest.raises(BadInput, match="already comes to this battle as the Shadow"):
        battles.muster(campaign, battle, 1, [theirs])
