"""The Adventure mode in a battle, and the reports that carry over (section 26)."""

from pathlib import Path
from random import Random

import msgspec
import pytest

from aarklash import Answer, BadInput, Game
from aarklash.bots import make_bot
from aarklash.editions.common.mystic.powers import Cast, powers_known
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.incarnation import limits, reports, starting
from aarklash.editions.skirmish.incarnation.reports import Told
from aarklash.editions.skirmish.incarnation.terms import Incarnation, Prize, Quest, Shadow, Side, Warrior
from aarklash.editions.skirmish.mystic.invoking import apply_to, invoke
from aarklash.editions.skirmish.mystic.summoning import newcomer
from aarklash.editions.skirmish.mystic.targeting import casts
from aarklash.editions.skirmish.rules.assaults import assailable
from aarklash.editions.skirmish.rules.wounds import fall, hit, hit_points, suffer
from aarklash.game import replay
from tests.editions.incarnation.stages import Battle, army, chief, everywhere, man, mission
from tests.secrecy import check_laid_cards
from tests.stage import Say

HERO, MENTOR, ALLY, FOLLOWER, FOE, SHADOW = range(6)
COMPANY = [
    chief("INI 8, POW 4, DIS 2", name="Hero", elements=["light"]),
    chief(name="Mentor"),
    chief(name="Ally"),
    man(),
]
NEMESIS = Shadow(card=chief("COU 5", name="Nemesis", cost=60), experience="iron-wrist")
BLOW, SPARK = Prize(kind="experience", name="measured-blow"), Prize(kind="spell", name="mana-spark")


def side(act, gift=None, card=None, **more):
    quest = Quest(act=act, hero=HERO, mentor=MENTOR, gift=gift, shadow=NEMESIS)
    return Side(scenario=card or mission("slay", resurrection=4), quest=quest, **more)


def quest(act, gift=None, edition="c2", company=COMPANY, **more):
    game = Battle(company, [man("RES 20", name="Foe")], side(act, gift, **more), edition=edition).line_up()
    game.put(HERO, 60)
    game.put(len(company), 62.5)
    return game


def rounds_with_the_gift(game, rounds, has_it, **script):
    found = []
    for number in range(rounds):
        game.moment(Hook.ROUND_BEGINS, **{key: one[number] for key, one in script.items()})
        found.append(has_it())
        game.maintenance()
    return found


@pytest.mark.parametrize(("act", "cards"), [(1, 1), (2, 3), (3, 5)])
def test_each_act_has_its_number_of_cards(act, cards):
    assert quest(act).ledger().to_lay == cards


def test_followers_win_no_experience():
    game = quest(2)
    game.table.update_camp(0, ledger=msgspec.structs.replace(game.ledger(), laid=("stolen-march",)))
    game.put(FOLLOWER, 100)
    game.review(round_over=True)
    assert game.ledger().revealed == ()
    game.put(ALLY, 100, 50)
    game.review(round_over=True)
    assert game.ledger().revealed == ((ALLY, "stolen-march"),)


@everywhere
@pytest.mark.parametrize(("act", "dice", "played"), [(1, [3, 4, 6], [0, 1, 1]), (2, [], [1, 1, 1]), (3, [], [1, 0, 0])])
def test_a_gift_is_unsure_then_mastered_then_spent_and_never_lost(edition, act, dice, played):
    game, found = quest(act, BLOW, edition), []
    for number in range(3):
        game.combat(dice={"gift": dice[number : number + 1]})
        found.append(len(game.events("plays-card")))
        assert not game.events("recuperates", "loses-card")
        game.maintenance()
    assert (found, game.table.cost(HERO)) == (played, 40)


def test_a_spell_answers_round_by_round_in_act_one():
    game, dice = quest(1, SPARK), [{"gift": [4]}, {"gift": [3]}, {"gift": [5]}]
    assert rounds_with_the_gift(game, 3, lambda: powers_known(game.table, HERO), dice=dice) == [
        [SPARK.name],
        [],
        [SPARK.name],
    ]


def test_a_spell_is_cast_once_in_act_three():
    game = quest(3, SPARK)
    game.put(FOE, 100)
    game.put(SHADOW, 70)
    game.moment(Hook.MUSTERED)
    assert powers_known(game.table, HERO) == [SPARK.name]
    game.rule(lambda table: invoke(table, list(casts(table, HERO, SPARK.name))[:1]))
    assert powers_known(game.table, HERO) == []


@pytest.mark.parametrize(("act", "found"), [(2, [True] * 3), (3, [False, True, False])])
def test_an_artefact_serves_one_round_in_act_three(act, found):
    rules = quest(2, edition="c3").rules
    gift = next(one for one, *_ in starting.prizes(rules) if one.kind == "artefact")
    game, say = quest(act, gift, "c3"), [[Say("keep-card")] * (act == 3), [Say("play-card")] * (act == 3), []]
    assert (
        rounds_with_the_gift(game, 3, lambda: any(one.effect == gift.name for one in game[HERO].effects), say=say)
        == found
    )


def test_example_an_elixir_costs_half_and_a_new_personality_half_as_much_again():
    warriors = (Warrior(at=0, elixirs=(BLOW,)), Warrior(at=1, elixirs=(Prize(kind="incarnation"),)))
    game = Battle([chief("INI 8"), man(cost=12)], [man()], Side(warriors=warriors))
    assert (game.table.cost(0), game.table.cost(1), game.ledger().to_lay) == (43, 18, 2)
    game.put(0, 60)
    game.put(2, 62.5)
    game.combat()
    assert (len(game.events("plays-card")), game.events("recuperates", "loses-card")) == (1, [])


@everywhere
def test_the_shadow_comes_in_act_three_one_point_stronger(edition):
    assert len(quest(2, edition=edition).table.state.fighters) == SHADOW
    game = quest(3, edition=edition)
    card = game[SHADOW].profile
    assert (game[SHADOW].seat, card.mov, card.att, card.res, card.cou, card.aim) == (1, 10, 4, 4, 6, None)


@everywhere
def test_only_hero_and_shadow_affect_each_other(edition):
    game = quest(3, edition=edition)
    game.put(FOE, 100)
    assert [assailable(game.table, one) for one in (HERO, ALLY, FOE, SHADOW)] == [[SHADOW], [FOE], [1, 2, 3], [HERO]]
    rolled = []
    for pair in ((FOE, HERO), (HERO, FOE), (ALLY, SHADOW), (SHADOW, ALLY), (SHADOW, HERO), (ALLY, FOE)):
        game.rule(lambda table, pair=pair: hit(table, *pair, [("stat.str", 0)], melee=True))
        rolled.append(len(game.damage()))
    assert rolled == [0, 0, 0, 0, 1, 1]
    game.kill(SHADOW)
    game.review()
    assert assailable(game.table, HERO) == [FOE]


def slay(game, fighter, **script):
    game.rule(lambda table: suffer(table, fighter, hit_points(table, fighter), SHADOW), **script)


@everywhere
def test_the_hero_may_rise_once_in_the_middle_of_act_three(edition):
    game = quest(3, edition=edition)
    slay(game, HERO, dice={"resurrection": [3]})
    assert (game[HERO].out, game[HERO].wound) == (False, 0)
    slay(game, HERO)
    game.kill(SHADOW)
    game.end_round()
    mine = game.report().sides[0]
    assert (mine.accomplished, mine.shadow_slain, mine.verdict) == (True, True, "fatality")


@pytest.mark.parametrize(("face", "dead"), [(3, False), (2, True)])
@pytest.mark.parametrize(
    "death",
    [
        lambda table: fall(table, HERO, "event.killed"),
        lambda table: apply_to(table, Cast(SHADOW, "eternal-cycle", (HERO,), x=2), HERO),
    ],
    ids=["sacrificed", "purified"],
)
def test_a_death_with_no_wound_has_its_resurrection_roll_too(death, face, dead):
    game = quest(3, edition="c3")
    game.rule(death, dice={"resurrection": [face]})
    assert game[HERO].out is dead


def test_the_ultimate_resurrection_takes_no_roll():
    game = quest(3)
    slay(game, HERO, dice={"resurrection": [2]})
    game.kill(SHADOW)
    game.end_round()
    assert (game[HERO].out, game.report().sides[0].verdict, len(game.events("rises-at-last"))) == (True, "victory", 1)


@pytest.mark.parametrize(
    ("act", "won", "killed", "dice", "raised", "verdict"),
    [
        (1, True, (HERO,), [], [], "fatality"),
        (1, False, (), [], [], "defeat"),
        (2, False, (HERO, ALLY), [], [], "fatality"),
        (2, True, (HERO, MENTOR, ALLY), [4, 4, 5], [HERO, ALLY], "victory"),
        (2, True, (HERO,), [3], [], "fatality"),
        (2, True, (MENTOR, ALLY, FOLLOWER), [4, 3], [MENTOR], "victory"),
    ],
)
def test_a_game_played_here_and_one_typed_in_end_alike(act, won, killed, dice, raised, verdict):
    game = quest(act)
    game.kill(*killed, *[FOE] * won)
    game.end_round(6, dice={"resurrection": dice})
    played = game.report()
    assert ([one.at for one in played.sides[0].fates if one.resurrected], played.sides[0].verdict) == (raised, verdict)
    told = Told(accomplished=won, killed=killed), Told(accomplished=not won, killed=(0,) * won)
    assert reports.typed(game.rules, game.armies, game.incarnation, told, iter(dice).__next__, 6) == played


def typed(dice=(), **told):
    game = quest(2, warriors=(Warrior(at=HERO, experience=("iron-wrist", "red-mist", "not-today")),))
    both = Told(**{"accomplished": False, **told}), Told(accomplished=False)
    return reports.typed(game.rules, game.armies, game.incarnation, both, iter(dice).__next__).sides[0].fates[HERO]


def test_recuperation_is_rolled_for_each_use_that_is_typed_in():
    used = ((HERO, "iron-wrist"),) * 3 + ((HERO, "Red Mist"), (HERO, "not-today"))
    fate = typed([2, 1, 3], used=used, exploits=((HERO, "old-scars"),))
    assert (fate.lost, fate.experience) == (("iron-wrist", "not-today"), ("red-mist", "old-scars"))
    assert [die.face for die in fate.rolls] == [2, 1, 3]


@pytest.mark.parametrize(
    ("told", "said"),
    [
        ({"used": ((ALLY, "iron-wrist"),)}, "Ally does not hold Iron Wrist"),
        ({"exploits": ((FOLLOWER, "old-scars"),)}, "followers and machines gain no experience"),
        ({"exploits": ((HERO, "held-breath"),)}, "does not meet the Conditions"),
        ({"exploits": ((HERO, "iron-wrist"),)}, "holds Iron Wrist already"),
        ({"exploits": [(HERO, one) for one in ("old-scars", "long-stride", "deep-well", "sure-word")]}, "could lay 3"),
        ({"killed": (HERO,), "resurrected": (HERO,)}, "Hero had no Resurrection roll"),
        ({"killed": (9,)}, "none at place 9"),
    ],
)
def test_a_result_that_cannot_be_is_refused(told, said):
    with pytest.raises(BadInput, match=said):
        typed(**told)


@pytest.mark.parametrize(
    ("act", "hero", "followers", "cost", "problems"),
    [
        (1, "DIS 2", 4, 130, ["limit.allies-1"]),
        (2, "DIS 2", 2 + 2 + 2, 130, []),
        (2, "DIS 2, Leadership/10", 4 + 2 + 2, 130, []),
        (2, "DIS 0", None, 130, []),
        (3, "DIS 2", 2 + 3 + 3, 110, []),
    ],
)
def test_allies_and_followers_by_act(act, hero, followers, cost, problems):
    rules, company = quest(1).rules, [chief(hero, name="Hero"), *COMPANY[1:]]
    own = rules, army("c2", *company), side(act)
    assert (limits.followers_allowed(*own), limits.cost(*own)) == (followers, cost)
    assert [one.id for one in limits.problems(*own)] == problems
    crowd = limits.problems(rules, army("c2", *company, *[man()] * 8), side(act, SPARK))
    assert {one.id for one in crowd} - {*problems} == {"limit.gift-spell", *["limit.followers"] * bool(followers)}


@pytest.mark.parametrize(
    ("card", "problems"),
    [
        (chief(cost=35), ["shadow-cost"]),
        (chief(cost=115), []),
        (chief(cost=116), ["shadow-cost"]),
        (man(cost=50), ["shadow"]),
    ],
)
def test_the_shadow_costs_more_than_the_hero_and_at_most_three_times_as_much(card, problems):
    found = limits.shadow_problems(quest(1).rules, chief(), Shadow(card=card, experience="iron-wrist"))
    assert [one.id.removeprefix("limit.") for one in found] == problems


def last_act(edition, seed):
    armies = army(edition, *COMPANY, name="West"), army(edition, man(name="Foe"), chief(name="Captain"), name="East")
    brought = side(3, BLOW, warriors=(Warrior(at=HERO, experience=("gritted-teeth",)),))
    return Game.start(*armies, incarnation=Incarnation(sides=(brought, Side())), seed=seed)


@everywhere
def test_veteran_fights_the_duel_and_plays_his_cards(edition):
    game = last_act(edition, 2)
    game.play(make_bot("veteran"), make_bot("veteran"))
    assert [[0], [6]] in [list(map(list, one.params["sides"])) for one in game.events() if one.id == "event.combat"]
    assert {one.params["name"] for one in game.events() if one.id == "event.plays-card"} & {BLOW.name, "gritted-teeth"}
    assert len(game.report().sides[0].laid) == 5


@everywhere
def test_nobody_learns_which_cards_lie_face_down(edition):
    game = last_act(edition, 3)
    while game.pending().kind != "lay-card":
        game.answer(game.pending(), game.pending().default)
    check_laid_cards(game, game.pending(0), Random(1))


def test_a_conceded_game_has_a_report():
    game = quest(2)
    game.kill(HERO)
    game.rules.correct(game.table, 1, Answer("concede"))
    mine = reports.report(game.rules, game.table.setup, game.table.state, lambda: 6).sides[0]
    assert (mine.verdict, mine.fates[HERO].resurrected) == ("victory", True)


def test_the_sample_record_opens_and_a_newer_one_is_refused(tmp_path):
    sample = Path(__file__).parents[2] / "samples" / "incarnation-1.json"
    assert replay(sample).result is None
    game = Game.load(sample)
    game.play(make_bot("random"), make_bot("random"))
    assert msgspec.json.decode(msgspec.json.encode(game.report()), type=reports.Report) == game.report()
    newer = tmp_path / "newer.json"
    newer.write_bytes(sample.read_bytes().replace(b'"incarnation":{"version":1', b'"incarnation":{"version":2'))
    with pytest.raises(BadInput, match=r"incarnation\.version"):
        Game.load(newer)


@pytest.mark.parametrize(("by", "verdict"), [(HERO, "victory"), (ALLY, "fatality")])
def test_an_ally_who_avenges_the_hero_does_not_win_what_only_the_hero_can(by, verdict):
    game = quest(3, card=mission("slay", hero=True))
    game.kill(HERO, by=SHADOW)
    game.kill(SHADOW, by=by)
    game.end_round(6)
    assert game.report().sides[0].verdict == verdict


@everywhere
def test_a_summoned_creature_keeps_out_of_the_duel(edition):
    game = quest(3, edition=edition)
    creature = game.table.enlist(newcomer(game.table, FOE, game[FOE].profile))
    game.put(creature, 70)
    game.review()
    assert assailable(game.table, creature) == [MENTOR, ALLY, FOLLOWER]


def test_a_hero_who_costs_more_than_his_card_allows_may_go_alone():
    rules, alone = quest(1).rules, Side(scenario=mission(points=30), quest=Quest(act=1, hero=HERO))
    assert limits.problems(rules, army("c2", chief()), alone) == []
    assert [one.id for one in limits.problems(rules, army("c2", chief(), man()), alone)] == ["limit.points"]


def test_scenario_cards_replace_even_armies_and_the_shadow_may_be_the_heros_double():
    def faults(*sides):
        game = Battle([chief(name="Nemesis", cost=50), chief()], [man()], *sides)
        return [one.id for one in game.rules.faults(game.table.setup)]

    assert faults(Side(), Side()) == ["army.uneven"]
    assert faults(side(3), Side(scenario=mission(points=10))) == []
    assert faults(side(3), Side(scenario=mission(points=9))) == ["limit.points"]
