"""Short plays for spells and miracles. The mystic is fighter 0, at (30, 30), and faces east."""

from aarklash.editions.c3.edition import Confrontation3
from aarklash.kernel.edition import Ruleset
from tests.stage import Say, Stage


def stage_with(*effects):
    """A stage that also knows these effects."""
    return Stage(ruleset=Ruleset(Confrontation3(effects)))


def magician(stage, spell, line="POW 4", gems=None, **fields):
    """He knows one spell, and by default holds 8 gems of Light."""
    gems = gems or {"light": 8}
    fields = {"rank": "initiate", "elements": list(gems), **fields}
    return stage.add(0, line, 30, spells=[spell], gems=gems, **fields)


def faithful(stage, miracle=None, line="", faith=6, **fields):
    """His FAITH is 3 and his aura 10 cm."""
    fields = {"rank": "devout", "aspects": [1, 1, 1], "aura": 10, "cult": "arin", **fields}
    return stage.add(0, line, 30, miracles=[miracle] if miracle else [], faith=faith, **fields)


def cast(stage, target, *say, until=None, **dice):
    """Fighter 0 casts his spell in his activation, on a target or with None on himself. The Power die shows 5."""
    return _invoke(stage, "cast", target, say, {"pow": [5], **dice}, until)


def call(stage, target, *say, until=None, **dice):
    """Likewise for a miracle."""
    return _invoke(stage, "call", target, say, {"faith": [5], **dice}, until)


def _invoke(stage, verb, target, say, dice, until):
    aim = [] if target is None else [Say("aim", 0, target)]
    dice = {kind.replace("_", "-"): rolls for kind, rolls in dice.items()}
    return stage.turn(0, say=[Say(verb, 0), *aim, *say], dice=dice, until=until)
