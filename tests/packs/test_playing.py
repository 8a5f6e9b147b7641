"""Packs in play."""

import json

import pytest
from msgspec.structs import replace

from aarklash import Game, RuleFailed, make_bot
from aarklash.cards.library import load_army
from aarklash.editions.common.hooks import Stat
from aarklash.editions.lookup import builder_for, edition_ids, edition_of, questions_for
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.reconstructions import reconstructed
from aarklash.editions.skirmish.rules.characteristics import force
from aarklash.editions.skirmish.rules.wounds import hit_points, inflict
from aarklash.game import replay
from aarklash.kernel.errors import BadInput, Runaway
from aarklash.kernel.messages import Message
from aarklash.odds.answers import chances_of
from aarklash.packs import army_with, find_packs, ruleset_with
from aarklash.packs.writing import starting_point
from tests.mystics import magician
from tests.packs.making import EXAMPLE, FEN_FOLK, THORNS, pack, staged
from tests.stage import Say, Stage

PACKS = find_packs([EXAMPLE])
SCENARIOS = {"c3": "the-causeway", "c2": "the-causeway", "ragnarok": "before-nightfall"}


@pytest.fixture
def fen():
    return Stage(ruleset=ruleset_with("c3", PACKS))


@pytest.fixture
def fen_folk(tmp_path):
    (tmp_path / "fen.toml").write_text(FEN_FOLK, encoding="utf-8")
    return army_with(tmp_path / "fen.toml", PACKS)


@pytest.mark.parametrize("edition", edition_ids())
def test_the_veteran_plays_the_example_and_its_record_opens_anywhere(edition, fen_folk, tmp_path):
    army, scenario = replace(fen_folk, edition=edition), SCENARIOS.get(edition)
    game = Game.start(army, army, scenario=scenario, seed=2, packs=[EXAMPLE])
    assert game.play(make_bot("veteran"), make_bot("veteran")).rounds <= (4 if scenario else 6)
    story = "\n".join(map(game.say, game.events()))
    assert "Fen Fire" in story or "Call of the Mire" in story
    game.save(tmp_path / "game.json")
    assert json.loads((tmp_path / "game.json").read_bytes())["packs"][0]["text"] == PACKS[0].text
    again = replay(tmp_path / "game.json")
    assert (again.diverged_at, again.game.packs) == (None, PACKS)


def test_a_record_without_packs_has_no_such_key():
    assert "packs" not in json.loads(Game.start("alahan-150", "acheron-150").record())


def test_a_records_pack_is_checked_again(fen_folk, tmp_path):
    record = Game.start(fen_folk, fen_folk, packs=PACKS).record().replace(b"damage STR 3", b"import os")
    (tmp_path / "game.json").write_bytes(record)
    with pytest.raises(BadInput, match=r"game\.json: .*spells\.fen-fire\.does"):
        Game.load(tmp_path / "game.json")


def test_a_spell_harms_and_lasts(fen):
    witch, foe = magician(fen, "Fen Fire"), fen.add(1, "DEF 2", 35)
    fen.turn(witch, say=[Say("cast")], dice={"pow": [4], "damage": [(3, 4)]})
    assert fen.damage()[0]["terms"][0] == ("effect.fen-fire", 3)
    assert fen[foe].wound and fen.table.has(foe, "fen-fire")


def test_an_aura_reaches_friends_within_its_range(fen):
    fighters = fen.add(0, "Mistcloak/2", 20), fen.add(0, "", 28), fen.add(0, "", 40), fen.add(1, "", 20, 36)
    assert [fen.table.value(one, Stat.DEF) for one in fighters] == [3, 4, 3, 3]
    assert fen.table.modify(Hook.SHOT_AT, fighters[0], 0) == 2


def test_a_trigger_gives_a_state_once_a_round(fen):
    lurker, first, second = fen.add(0, "Peat blood", 20), fen.add(1, "", 30), fen.add(1, "", 40)
    for foe in (first, second):
        fen.rule(lambda table, foe=foe: inflict(table, "fen-fire", lurker, 3, foe), dice={"damage": [(1, 4)]})
    assert [fen.table.mov(one) for one in (first, second)] == [7.5, 10]


def test_a_house_rule_holds_for_everyone_and_a_ruling_replaces_a_lost_figure(fen):
    anyone = fen.add(0, "", 20)
    assert fen.table.modify(Hook.SHOT, anyone, 0) == 1
    assert reconstructed(fen.table, "template") == (8,)


def test_a_trigger_heals_and_moves():
    body = '[abilities.Tide]\neffects = [{ when = "the round begins", does = ["heals", "moves up to 6 cm"] }]'
    stage = staged(body)
    one = stage.add(0, "Tide", 20)
    stage.table.update(one, wound=2)
    stage.moment(Hook.ROUND_BEGINS, say=[Say("place", at=(25, 30, 0))])
    assert (stage[one].wound, stage[one].pose.x) == (1, 25)


def test_those_who_burst_as_they_die_do_so_once():
    stage = staged(
        '[abilities.Gas]\neffects = [{ when = "he is killed", does = { around = 5, does = "damage STR 9" } }]'
    )
    first, second = stage.duel("Gas", "Gas")
    stage.rule(lambda table: inflict(table, "gas", first, 9), dice={"damage": [(6, 6)] * 3})
    assert stage[first].out and stage[second].out


def test_effects_that_set_each_other_off_are_stopped_and_named():
    stage = staged(THORNS)
    first, second = stage.duel("Thorns", "Spite")
    with pytest.raises(Runaway, match=r"without end.*: Spite, Thorns; .*once-a-round"):
        stage.rule(lambda table: inflict(table, "thorns", first, 0, second))


def test_a_game_that_runs_away_is_back_at_its_last_decision():
    thorny = pack(THORNS + '[rules.all]\ngrants = ["Thorns"]')
    game = Game.start("alahan-150", "acheron-150", seed=1, packs=[thorny])
    with pytest.raises(RuleFailed, match=r"without end.*: Thorns"):
        game.play(make_bot("random", 1), make_bot("veteran"))
    assert game.pending() is not None


@pytest.mark.parametrize("edition", edition_ids())
def test_the_odds_and_the_reference_follow_a_packs_wound_table(edition):
    book = edition_of(edition)
    worst = book.wound_table()[0][-1][-1]
    rows = starting_point(book, "wound-table").partition("[tables.wounds]")[2].strip().splitlines()
    width = len(book.wound_table()[1][0])
    table = "".join(f"{row.rpartition(' = ')[0]} = {[worst] * width}\n" for row in rows)
    ruleset = ruleset_with(edition, [pack(f"[tables.wounds]\n{table}", editions=[edition])])
    before, after = (chances_of(questions_for(one).damage(3, 3, [], [])) for one in (edition, ruleset))
    harms = questions_for(edition).harms
    assert sum(after.get(one, 0) for one in harms[4:]) > 0.8 > sum(before.get(one, 0) for one in harms[4:])
    shown = next(one["table"] for one in edition_of(ruleset).reference() if "table" in one)
    assert {cell for row in shown[1:] for cell in row[1:]} == {worst}


def test_tables_by_size():
    stage = staged("[tables]\nforce = { Large = 5 }\nhit-points = { medium = 7 }", "evo")
    man, ogre = stage.add(0, "", 20), stage.add(0, "", 40, size="large")
    assert [(force(stage.table, one), hit_points(stage.table, one)) for one in (man, ogre)] == [(1, 7), (5, 5)]


@pytest.mark.parametrize("key", ["alahan-150", "ragnarok-acheron-1000"])
def test_a_fighters_cost_is_overridden(key):
    army = load_army(key)
    card = max(army.cards, key=lambda one: one.count).fighter
    dearer = pack(f'[costs.fighters]\n"{card.name}" = {card.cost + 2}', editions=[army.edition])
    before, after = (builder_for(one).check(army).cost for one in (army.edition, ruleset_with(army.edition, [dearer])))
    assert after - before == 2 * army.profiles.count(card)


@pytest.mark.parametrize("edition", edition_ids())
def test_the_builder_offers_and_prices_a_packs_cards(edition, fen_folk):
    builder, army = builder_for(ruleset_with(edition, PACKS)), replace(fen_folk, edition=edition)
    verdict = builder.check(army)
    assert verdict.costs[0] == 42 + 12 + 18 + 9
    assert not any("not enforced" in note for note in verdict.notes)
    assert {"Fen Fire", "Heron Charm", "Still Waters"} <= {one.name for one in builder.book()}


def test_a_reserved_card_is_illegal_for_others():
    ruleset = ruleset_with("c3", [pack('[artefacts.Orb]\nreserved-for = ["Fen witch"]\npeoples = ["drune"]')])
    army = load_army("alahan-150")
    army = replace(army, cards=(replace(army.cards[0], artefacts=("Orb",)), *army.cards[1:]))
    assert {"bearer", "reserved"} <= {one.rule for one in builder_for(ruleset).check(army).problems}


def test_braces_in_a_name_are_no_template():
    stage = staged(
        '[abilities.odd]\nname = "{0.__class__} {x"\neffects = [{ when = "the round begins", does = "heals" }]'
    )
    stage.add(0, "odd", 20)
    stage.moment(Hook.ROUND_BEGINS)
    assert "{0.__class__} {x comes into play" in stage.story()
    assert stage.ruleset.edition.words().say(Message("effect.odd")) == "{0.__class__} {x"
