from functools import partial

from tests.scenes import scenes_of
from tests.stage import Say, Stage

scene = scenes_of("evo")
new_stage = partial(Stage, edition="evo")
GRAZE = (1, 2)


def use(stage, verb, target, *say, until=None, **dice):
    """Fighter 0 casts or calls in his activation, on a target or with None on himself."""
    aim = [] if target is None else [Say("aim", 0, target)]
    dice = {kind.replace("_", "-"): rolls for kind, rolls in dice.items()}
    return stage.turn(0, say=[Say(verb, 0), *aim, *say], dice=dice, until=until)


def cast(stage, target, *say, **dice):
    return use(stage, "cast", target, *say, **{"pow": [5], **dice})


def call(stage, target, *say, **dice):
    return use(stage, "call", target, *say, **{"faith": [5], **dice})
