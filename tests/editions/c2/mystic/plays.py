from functools import partial

from aarklash.kernel.edition import step
from tests.scenes import scenes_of
from tests.stage import Say, Stage

scene = scenes_of("c2")
new_stage = partial(Stage, edition="c2")
GRAZE = (1, 2)
SHOOTING, DIVINATION = step("round.shooting"), step("round.divination")


def _use(stage, first, verb, target, say, until, dice):
    aim = [] if target is None else [Say("aim", 0, target)]
    return stage.play(first, say=[Say(verb, 0), *aim, *say], dice=dice, until=until)


def cast(stage, target, *say, until=None, **dice):
    """Fighter 0 casts in the shooting phase, on a target or with None on himself."""
    return _use(stage, SHOOTING, "cast", target, say, until, {"pow": [5], **dice})


def call(stage, target, *say, until=None, **dice):
    """He calls in his turn, with the T.F. that he was given."""
    return _use(stage, step("divination.act", 0), "call", target, say, until, {"faith": [5], **dice})
