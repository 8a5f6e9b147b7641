"""The odds of a power, and the veteran's use of one, in EVO and the second edition."""

import json

import pytest
from typer.testing import CliRunner

from aarklash.bots import make_bot
from aarklash.cli.main import app
from aarklash.kernel.edition import step
from tests.mystics import faithful, magician
from tests.stage import Say, Stage


def advice(stage, decision):
    return make_bot("veteran").answer(stage.match.view(decision.seat))


@pytest.mark.parametrize(
    ("edition", "first", "spell", "kind"),
    [
        ("evo", step("turn.begin", 0, 0), "ember-dart", "act"),
        ("c2", step("round.shooting"), "firebrand", "shooting-turn"),
    ],
)
def test_the_veteran_casts_at_an_enemy_in_range(edition, first, spell, kind):
    magician(stage := Stage(edition=edition), spell)
    stage.add(1, "", 35, cost=30)
    assert advice(stage, stage.play(first, until=kind)).name == spell


def test_the_veteran_takes_his_time_over_an_incantation():
    magician(stage := Stage(edition="c2"), "firebrand")
    stage.add(1, "", 35)
    assert advice(stage, stage.play(step("round.shooting"), until="pace")).name == "prolonged-incantation"


@pytest.mark.parametrize(("faith", "values"), [(6, (2, 2)), (1, ())])
def test_the_veteran_drains_just_enough_faith_or_none(faith, values):
    faithful(stage := Stage(edition="c2"), "Anathema", faith=3)
    faithful(stage, seat=1, x=35, faith=faith, cost=40)
    decision = stage.play(step("divination.act", 0), say=[Say("call"), Say("aim", 0, 1)], until="censure")
    assert advice(stage, decision).values == values


def odds(edition, *words):
    return CliRunner().invoke(app, ["odds", "power", *words, "--edition", edition, "--json"])


@pytest.mark.parametrize(
    ("edition", "words", "chance"),
    [
        # 3 or more to cast, and then the counterspell needs a 4.
        ("evo", ["Ember Dart"], "1/3"),
        # A 5 is countered on 5 or 6, and a 6 on 6 alone.
        ("c2", ["Firebrand", "--x", "9"], "1/4"),
    ],
)
def test_the_odds_of_a_spell_against_a_counter(edition, words, chance):
    assert json.loads(odds(edition, "POW 4", *words, "--against", "4").stdout) == {"success": chance}


def test_the_second_editions_censure_has_no_odds_and_says_why():
    assert odds("c2", "c2-canon-ulric-fenn", "Anathema").exit_code == 0
    refused = odds("c2", "c2-canon-ulric-fenn", "Anathema", "--against", "2")
    assert refused.exit_code != 0
    assert "takes T.F." in refused.output + str(refused.exception)
