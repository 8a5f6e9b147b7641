"""The routes of the Odds page, their workers, and `odds matchup`."""

import asyncio
import json
from fractions import Fraction
from multiprocessing import active_children

import pytest
from fastapi.testclient import TestClient
from typer.testing import CliRunner

from aarklash.cards import library
from aarklash.cards.armies import Army, Card
from aarklash.cards.importers import intake
from aarklash.cards.stat_lines import read_stat_line
from aarklash.cli.main import app as command
from aarklash.editions.lookup import editions, knowledge_for, questions_for
from aarklash.editions.questions import Terms
from aarklash.odds import answers, matchups
from aarklash.odds.subrules import Odds
from aarklash.web.app import make_app
from aarklash.web.odds import answers as odds_answers
from aarklash.web.odds import workers as odds_workers
from aarklash.web.odds.fighters import Muster

GUARD = "Guard: INI 3, ATT 3, STR 4, DEF 2, RES 5, 10 AP"
BRUTE = "Brute: INI 2, ATT 4, STR 9, DEF 1, RES 7, 30 AP"
FIXED = {"first": "a", "place_a": "2/0", "place_b": "1/1", "plain": True}
FIXED_TERMS = Terms(0, ((2, 0), (1, 1)), plain=True)


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    """One server for all, as a worker is slow to start."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("AARKLASH_HOME", str(tmp_path_factory.mktemp("odds")))
        app = make_app()
        with TestClient(app, "http://localhost/api/odds", headers={"X-Host-Token": app.state.host_token}) as client:
            yield client


def printed(*words):
    done = CliRunner().invoke(command, ["odds", *words, "--json"], catch_exceptions=False)
    return json.loads(done.stdout)


def fractions(outcomes, key="chance"):
    return {one["outcome"]: one[key]["fraction"] for one in outcomes}


def save_army(key, *lines):
    cards = tuple(Card(read_stat_line(line), 2) for line in lines)
    library.save_army(key, Army(name=key.title(), edition="c3", people="alahan", cards=cards))


def test_a_test_and_a_spell_are_the_commands_with_their_neighbours(host):
    found = host.post("test", json={"kind": "attack", "value": 3, "difficulty": 10, "abilities": "Brutal"}).json()
    ladder = {one["step"]: one["chance"]["fraction"] for one in found["ladder"]}
    words = ["test", "--kind", "attack", "--value", "3", "--with", "Brutal", "--difficulty"]
    assert found["success"]["fraction"] == ladder[10] == printed(*words, "10")["success"]
    assert ladder[7] == printed(*words, "7")["success"] != ladder[10]
    found = host.post("power", json={"mystic": "lantern-scholar", "name": "Minor Cure", "dice": 2, "against": 4}).json()
    words = ["power", "lantern-scholar", "Minor Cure", "--dice", "2", "--against", "4"]
    assert found["success"]["fraction"] == printed(*words)["success"] != found["ladder"][0]["chance"]["fraction"]


def test_damage_and_a_shot_are_the_commands_with_at_least(host):
    outcomes = host.post("damage", json={"str": 5, "res": 4, "defender": "Hard-boiled"}).json()["outcomes"]
    assert fractions(outcomes) == printed("damage", "--str", "5", "--res", "4", "--defender", "Hard-boiled")["outcomes"]
    chance, least = fractions(outcomes), fractions(outcomes, "at_least")
    assert least["none"] == "1"
    assert Fraction(least["light"]) == 1 - Fraction(chance["none"]) - Fraction(chance["stunned"])
    body = {"marksman": "march-bowman", "target": GUARD, "range": 25, "moving": True, "cover": True}
    words = ["shot", "march-bowman", GUARD, "--range", "25", "--moving", "--cover"]
    assert fractions(host.post("shot", json=body).json()["outcomes"]) == printed(*words)["outcomes"]


def test_a_duel_is_the_commands_and_is_worked_out_once(host, monkeypatch):
    body = {"a": f"{GUARD}, Juggling", "b": [BRUTE], "rounds": 2, "charge": "a", **FIXED}
    found = host.post("duel", json=body).json()
    options = ["--rounds", "2", "--charge", "a", "--first", "a", "--place-a", "2/0", "--place-b", "1/1", "--plain"]
    told = printed("duel", GUARD, BRUTE, *options)
    assert [fractions(one["outcomes"]) for one in found["fighters"]] == [told["a"], told["b"]]
    assert (found["exact"], found["left_out"]) == (True, ["Juggling"])
    monkeypatch.setattr(odds_workers, "MOST_QUESTIONS", 0)
    assert host.post("duel", json=body).json() == found
    refusal = host.post("duel", json=body | {"rounds": 3})
    assert (refusal.status_code, "busy" in refusal.json()["detail"]) == (429, True)


@pytest.mark.parametrize(
    ("route", "body", "cause"),
    [
        ("duel", {"a": "ford-spearmen", "b": [GUARD]}, "ford-spearman"),
        ("duel", {"a": "", "b": [GUARD]}, "not a stat line"),
        ("duel", {"a": GUARD, "b": [GUARD] * 5}, "at most 4"),
        ("duel", {"a": GUARD, "b": [GUARD], "rounds": 51}, "rounds"),
        ("duel", {"a": GUARD, "b": [GUARD], "edition": "c9"}, '"c9"'),
        ("duel", {"a": GUARD, "b": [GUARD], **FIXED, "place_a": "5/5"}, "he may place"),
        ("shot", {"marksman": GUARD, "target": GUARD, "range": 10}, "needs AIM"),
        ("shot", {"marksman": "march-bowman", "target": GUARD, "range": "nan"}, "range"),
        ("test", {"kind": "attack", "value": 3, "difficulty": 5, "abilities": "Brutall"}, "Brutal"),
        ("power", {"mystic": "lantern-scholar", "name": "Minor Curse"}, "Minor Cure"),
        ("fighter", {"fighter": GUARD, "changes": {"att": "lots"}}, "ATT"),
    ],
)
def test_a_bad_question_is_told_its_cause(host, route, body, cause):
    reply = host.post(route, json=body)
    assert reply.status_code in (400, 422)
    assert cause in reply.json()["detail"]


def test_a_stat_line_holds_the_whole_card():
    muster = Muster("c3", host=False)
    for key, profile in library.starter_fighters().items():
        assert profile.edition or muster.fighter(muster.sheet(key, {})["line"]) == profile
    changed = muster.sheet("ford-spearman", {"att": "9", "cou": "", "fear": "6", "abilities": "Brutal"})
    one = muster.fighter(changed["line"])
    assert (changed["id"], one.att, one.cou, one.fear, one.abilities) == (None, 9, None, 6, ("Brutal",))


def test_a_guest_has_only_the_starter_cards_and_armies(host):
    intake.import_text(GUARD, knowledge_for())
    save_army("secret", BRUTE)
    guest = TestClient(host.app, "http://localhost/api/odds")
    (key,) = library.fighters().keys() - library.starter_fighters().keys()
    for client, status in ((host, 200), (guest, 400)):
        assert client.post("fighter", json={"fighter": key}).status_code == status
        assert client.get("army?id=secret").status_code == status
        listed = client.get("catalogue").text
        assert (key in listed, '"secret"' in listed) == (status == 200,) * 2


@pytest.mark.parametrize("edition", editions())
def test_each_edition_names_its_own_outcomes(host, edition):
    listed, questions = host.get(f"catalogue?edition={edition}").json(), questions_for(edition)
    assert [one["id"] for one in listed["healths"]] == list(questions.healths)
    outcomes = host.post("damage", json={"edition": edition, "str": 6, "res": 4}).json()["outcomes"]
    assert list(fractions(outcomes))[: len(questions.harms)] == list(questions.harms)


def test_a_question_is_stopped_when_its_asker_goes_or_its_time_is_up(monkeypatch):
    before, workers = set(active_children()), odds_workers.Workers()
    question = odds_answers.Duel("c3", read_stat_line(GUARD), (read_stat_line(BRUTE),) * 4, Terms(), None)
    monkeypatch.setattr(odds_workers, "_GRACE", 0)

    def ask(*, gone):
        asked = iter([False])
        return asyncio.run(workers.answer(question, lambda: asyncio.sleep(0, next(asked, gone))))

    with pytest.raises(odds_workers.Unanswered, match="abandoned"):
        ask(gone=True)
    monkeypatch.setattr(odds_workers, "MOST_SECONDS", 0)
    with pytest.raises(odds_workers.Unanswered, match="too-long"):
        ask(gone=False)
    for worker in set(active_children()) - before:
        worker.join(20)
        assert worker.exitcode


def test_a_sampled_answer_gives_its_interval(monkeypatch):
    def sampled(questions, fight, rounds, odds, **_):
        return answers.sampled(questions, fight, rounds, odds, 25)

    for module in (odds_answers, matchups):
        monkeypatch.setattr(module, "outcome_of", sampled)
    asked = "c3", read_stat_line(GUARD), (read_stat_line(BRUTE),), FIXED_TERMS, 1
    for kind, span in ((odds_answers.Duel, 1), (odds_answers.Cell, 10 + 30)):
        found = kind(*asked).answer(questions_for(), Odds())
        assert (found["exact"], found["samples"], found["margin"]) == (False, 25, pytest.approx(0.196 * span))


def test_a_matchup_weighs_each_loss_by_its_cost(host):
    save_army("guards", GUARD, GUARD)
    save_army("brutes", f"{BRUTE}, Juggling")
    table, duel = printed("matchup", "guards", "brutes", "--plain"), printed("duel", GUARD, BRUTE, "--plain")
    shares = {"light": 0.2, "serious": 0.4, "critical": 0.6, "killed": 1}
    lost = [sum(share * Fraction(duel[side][health]) for health, share in shares.items()) for side in "ab"]
    ((cell,),) = table["cells"]
    assert (table["a"], table["b"]) == ([{"name": "Guard", "cost": 10}], [{"name": "Brute", "cost": 30}])
    assert cell["value"] == pytest.approx(30 * lost[1] - 10 * lost[0], abs=1e-6)
    assert host.post("matchup", json={"a": GUARD, "b": BRUTE, "plain": True}).json() == cell | {"left_out": []}


def test_units_are_answered_as_by_the_commands_and_other_questions_declined(host):
    archer, units = "AIM 3, Bow STR 3, range 20-40-60", {"edition": "ragnarok"}
    pair = {"a": {"fighter": archer, "count": 4}, "b": {"fighter": GUARD, "scattered": True}}
    found = host.post("fire", json=units | pair | {"range": 25}).json()
    told = printed("fire", archer, GUARD, "--range", "25", "--count-a", "4", "--scattered-b")
    assert fractions(found["units"][1]["losses"], "at_least") == told["b"]["at_least"]
    for route, body in (("clash", pair), ("duel", units | {"a": GUARD, "b": [GUARD]})):
        refused = host.post(route, json=body)
        assert (refused.status_code, f"no odds of the kind {route}" in refused.text) == (400, True)
