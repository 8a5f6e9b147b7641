"""Short plays for the faithful, and armies on paper."""

from aarklash.cards.armies import Army, Card
from aarklash.editions.lookup import ruleset_for
from aarklash.editions.skirmish.building.army_rules import parade, problems
from aarklash.editions.skirmish.hooks import Hook
from tests.editions.c3.mystic.plays import call, faithful
from tests.stage import Say, profile

EDITION = ruleset_for("c3").edition
AEGIS = "Aegis of Fervour"
_OF_THE_CARD = ("count", "spells", "miracles", "virtues", "artefacts", "capacities", "crew")


def begin(stage, *say, until=None, **dice):
    return stage.moment(Hook.MUSTERED, say=say, dice=dice, until=until)


def renewed(stage, *say, fighter=0):
    """His T.F. after a mystic phase."""
    stage.mystic_phase(say=say)
    return stage[fighter].faith


def priest_and_friend(stage, line="", **fields):
    """Fighter 0 knows a miracle of Fervour 1 and difficulty 6, for fighter 1."""
    faithful(stage, AEGIS, line, **fields)
    stage.add(0, "", 35, people=fields.get("people", "alahan"))


def heard(stage, *say, **dice):
    call(stage, 1, *say, **dice)
    return stage.table.has(1, "dodge")


def work(stage, target, *say, until=None, **dice):
    """Fighter 0 works his relic's wonder."""
    dice = {kind.replace("_", "-"): rolls for kind, rolls in dice.items()}
    return stage.turn(0, say=[Say("work", 0), Say("aim", 0, target), *say], dice=dice, until=until)


def card(line="", **fields):
    extras = {key: fields.pop(key) for key in _OF_THE_CARD if key in fields}
    return Card(profile(line, **fields), **{k: v if k == "count" else tuple(v) for k, v in extras.items()})


def hero(line="", **fields):
    return card(line, **{"name": "Hero", "character": True, "rank": "living-legend", **fields})


def priest(line="", **fields):
    return hero(line, **{"rank": "dean", "aspects": [1, 1, 1], "aura": 10, "cult": "arin", **fields})


def army(*cards, people=None, points=300):
    return Army(name="Army", edition="c3", people=people or cards[0].fighter.people, points=points, cards=cards)


def faults(*cards, edition=EDITION, **fields):
    """Why an army is illegal. Each reason must have its words."""
    warnings = edition.warnings(army(*cards, **fields))
    assert all(edition.words().say(warning) for warning in warnings)
    return [warning.id.removeprefix("army.") for warning in warnings]


def faults_on(stage, *cards, **fields):
    """Likewise, with the stage's effects."""
    table = parade(stage.ruleset, army(*cards, **fields), EDITION.cards.outfit)
    return [problem.id.removeprefix("army.") for problem in problems(table)]
