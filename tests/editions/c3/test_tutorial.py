import re
from math import hypot
from typing import Any, NamedTuple

import pytest

from aarklash.editions.c3 import tutorial
from aarklash.editions.c3.tutorial import story
from aarklash.editions.lookup import ruleset_for
from aarklash.editions.skirmish.ground.vision import line_of_sight
from aarklash.geometry.shapes import gap
from aarklash.kernel.match import Match
from aarklash.kernel.messages import catalogue
from aarklash.kernel.records import Checkpoint, Entry
from aarklash.kernel.requests import Roll

TEXTS = catalogue("aarklash.editions.c3.tutorial")
KEYS = {text: key.removeprefix("lesson.") for key, text in TEXTS.items()}


class Shown(NamedTuple):
    """A text, the table as it was shown, and the events since the text before and until the next."""

    text: str
    table: Any
    before: list
    after: list


def start(answers=()):
    ruleset, setup = ruleset_for("c3"), tutorial.setup()
    opening = Checkpoint(ruleset.edition.opening(ruleset, setup), 0, 0, 0)
    return Match(ruleset, setup, 0, opening, answers, dice=tutorial.dice)


def next_lesson(match, seats=(1, 0)):
    """Play up to the pupil's next real decision, and return it."""
    while decision := match.pending(seats[0]) or match.pending(seats[1]):
        if decision.seat == 0 and not decision.routine:
            return decision
        match.answer(decision.id, decision.default if decision.routine else tutorial.opponent(match.view(1)))
    return None


def play(seats=(1, 0), *, restarting=False):
    match, texts, tables, marks = start(), [], [], [0]
    while next_lesson(match, seats):
        if restarting:
            match = start(match.answers)
        text, answer = tutorial.lesson(match.view(0))
        texts.append(text)
        tables.append(match.view(0).board())
        marks.append(len(match.events))
        match.answer(match.pending(0).id, answer)
    texts.append(tutorial.farewell())
    tables.append(match.view(0).board())
    marks += [len(match.events)] * 2
    return match, {
        KEYS[text]: Shown(text, table, match.events[marks[n] : marks[n + 1]], match.events[marks[n + 1] : marks[n + 2]])
        for n, (text, table) in enumerate(zip(texts, tables, strict=True))
    }


@pytest.fixture(scope="module")
def shown():
    return play()[1]


def facts(events, name):
    return [event.params for event in events if event.id == f"event.{name}"]


def says(lesson, *phrases):
    assert [phrase for phrase in phrases if phrase not in lesson.text] == []


def test_every_lesson_is_given_in_order_and_the_pupil_wins():
    match, shown = play()
    assert list(shown) == [*(key for key, _ in story.LESSONS.values()), "farewell"]
    assert {key for key in TEXTS if key.startswith("lesson.")} == {f"lesson.{key}" for key in (*shown, "astray")}
    assert 25 <= len(story.LESSONS) <= 35
    assert match.result.winner == 0
    assert [one.out for one in match.state.fighters] == [False] * 3 + [True] * 3
    assert tuple(entry for entry in match.answers if isinstance(entry.reply, tuple)) == tuple(
        Entry(*roll) for roll in story.ROLLS
    )
    covered = "pile deploys tactician walks runs shoots damage charges charge-penalty initiative dice parried killed"
    assert {f"event.{name}" for name in covered.split()} <= {event.id for event in match.events}


def test_the_story_survives_restarts_and_either_seat_ordering_first(shown):
    assert list(play(restarting=True)[1]) == list(play(seats=(0, 1))[1]) == list(shown)


def test_both_armies_are_legal():
    assert [ruleset_for("c3").edition.warnings(army) for army in tutorial.setup().armies] == [[], []]


def test_each_text_has_two_to_four_sentences(shown):
    assert [key for key, one in shown.items() if not 2 <= len(re.findall(r"\.(?: |$)", one.text)) <= 4] == []


def test_the_tactical_rolls_are_as_quoted(shown):
    mine, theirs = facts(shown["tactical-roll"].before, "test")
    says(
        shown["tactical-roll"],
        f"Your {mine['natural']} and DIS {mine['terms'][0][1]} make {mine['total']}, against their {theirs['total']}",
    )
    [mine], [theirs] = facts(shown["sixes"].before, "test"), facts(shown["sixes"].before, "test-fumbled")
    (first,), (second,) = theirs["rolls"]
    says(shown["sixes"], f"only {mine['total']}", f"rolled a {first}", f"got a {second}")
    mine, theirs = facts(shown["go-first"].before, "test")
    says(shown["go-first"], f"{mine['total']} to {theirs['total']}")


def test_the_distances_are_as_quoted(shown):
    says(shown["round"], f"{tutorial.setup().scenario.rounds} rounds")
    says(shown["walk"], f"{shown['walk'].table.mov(story.BOWMAN_1):g} cm")
    says(shown["measure"], f"{facts(shown['measure'].after, 'walks')[0]['cost']:g} cm ahead")
    table = shown["too-far"].table
    says(shown["too-far"], f"so {2 * table.mov(story.SPEARMAN):g} cm", "more than 30 cm")
    assert all(gap(table.box(story.SPEARMAN), table.box(one)) > 30 for one in table.standing(1))
    says(shown["charge"], f"{facts(shown['fear'].after, 'charges')[0]['cost']:g} cm away")
    table = shown["order-matters"].table
    spearman, thrall = table.box(story.SPEARMAN), table.box(story.THRALL_3)
    assert hypot(spearman.x - thrall.x, spearman.y - thrall.y) < 2 * table.mov(story.THRALL_3)


def test_the_shots_are_as_quoted(shown):
    events = shown["damage"].before
    [shot], [aim], [damage] = (facts(events, name) for name in ("shoots", "test-passed", "damage"))
    says(
        shown["shot"],
        f"AIM of {aim['terms'][0][1]}",
        f"{shot['far']:.0f} cm away",
        f"medium range and difficulty {dict(aim['against'])['source.medium-range']}",
        f"makes it {aim['difficulty']}",
    )
    terms = dict(damage["terms"])
    says(
        shown["damage"],
        f"His {aim['natural']} makes {aim['total']}",
        f"({min(damage['rolls'][0])}, the {damage['location']})",
        f"({damage['natural']}, plus the bow's Strength {terms['source.weapon']}",
        f"Resilience {-terms['stat.res']})",
        f"{damage['harm'].title()} Wound",
    )
    [aim], [damage] = (facts(shown["kill"].before, name) for name in ("test-passed", "damage"))
    says(shown["wounds"], f"only {aim['difficulty']}")
    says(
        shown["kill"],
        f"His {aim['natural']} makes {aim['difficulty']}",
        "showed {} and {}".format(*damage["rolls"][0]),
        f"the {damage['location']}: {damage['harm'].title()}",
    )


def test_the_charge_is_as_quoted(shown):
    [test] = facts(shown["courage"].before, "test-passed")
    says(shown["fear"], f"FEAR {test['difficulty']}")
    says(shown["courage"], f"His {test['natural']} and Courage (COU) {test['terms'][0][1]} make {test['total']}")
    [thrall] = facts(shown["initiative"].before, "test")
    says(shown["courage"], f"the thrall {dict(thrall['terms'])['effect.charge-penalty']}")
    table = shown["sight"].table
    assert not any(line_of_sight(table, bowman, story.THRALL_2) for bowman in (story.BOWMAN_1, story.BOWMAN_2))
    assert line_of_sight(table, story.BOWMAN_2, story.THRALL_3)


def test_the_combats_are_as_quoted(shown):
    says(shown["initiative"], f"rolled a {facts(shown['initiative'].before, 'test-fumbled')[0]['rolls'][0][0]}")
    events = shown["pursuit"].before
    (theirs, mine), [parry], [missed] = (facts(events, name) for name in ("test", "test-passed", "test-failed"))
    says(shown["parry"], f"(DEF) of {parry['terms'][0][1]}")
    says(
        shown["pursuit"],
        f"came to {theirs['total']}",
        f"parry of {parry['total']} stopped",
        f"attack of {mine['total']} beat his parry of {missed['total']}",
    )
    assert facts(events, "damage-altered")[0]["sources"] == ["source.double-six"]
    (mine, theirs), [placed] = facts(shown["all-in"].before, "test"), facts(shown["all-in"].before, "dice")
    events = shown["farewell"].before
    says(
        shown["all-in"],
        f"{mine['total']} to {theirs['total']}",
        "{} in attack and {} in defence".format(*placed["values"]),
        f"Bravery gives {dict(facts(events, 'test')[0]['terms'])['effect.bravery']:+}",
    )
    first, second = facts(events, "damage")
    says(
        shown["farewell"],
        f"left a {first['harm'].title()} Wound",
        f"failed on a {facts(events, 'test-fumbled')[0]['rolls'][0][0]}",
        f"only a {second['harm'].title()} Wound",
    )
    assert facts(events, "worsens")[0]["harm"] == "killed"


@pytest.mark.parametrize("number", [0, 6, len(story.ROLLS), 10_000])
def test_an_unscripted_roll_gets_ordinary_dice(number):
    faces = tutorial.dice(Roll("damage", 1, 3), number)
    assert len(faces) == 3
    assert set(faces) <= {1, 2, 3, 4, 5, 6}
    assert tutorial.dice(Roll("damage", 1, 3), number) == faces


def test_a_game_that_leaves_the_story_can_still_be_finished():
    match, texts = start(), []
    while decision := next_lesson(match):
        text, answer = tutorial.lesson(match.view(0))
        texts.append(KEYS[text])
        match.answer(decision.id, decision.candidates()[-1] if decision.kind == "act" else answer)
    assert "astray" in texts
    assert match.result is not None
