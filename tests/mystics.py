"""Mystics for the stages of EVO and the second edition. The first is fighter 0, at (20, 30), and faces east."""

from aarklash.editions.common.hooks import Stat

ALL = dict.fromkeys(("light", "darkness", "air", "fire", "earth", "water"), 5)


def magician(stage, *spells, line="POW 4", gems=None, seat=0, x=20, **fields):
    gems = ALL if gems is None else gems
    fields = {"rank": "initiate", "elements": list(gems) or ["fire"], **fields}
    return stage.add(seat, line, x, spells=spells, gems=gems, **fields)


def faithful(stage, *miracles, line="", faith=6, seat=0, x=20, **fields):
    """His Aspects add up to 3, and his aura is 10 cm."""
    fields = {"rank": "devout", "aspects": [1, 1, 1], "aura": 10, "cult": "arin", **fields}
    return stage.add(seat, line, x, miracles=miracles, faith=faith, **fields)


def changes(stage, fighter):
    """How each of his characteristics differs from his card."""
    table = stage.table
    found = {stat.name: table.value(fighter, stat) - table.on_card(fighter, stat) for stat in Stat}
    return {name: change for name, change in found.items() if change}


def strengths(stage):
    """Whom each Damage roll of the play struck, and with what STR."""
    return [(roll["target"], roll["terms"][0][1]) for roll in stage.damage()]


def offered(decision, verb):
    return [one for one in decision.options if one.verb == verb] if decision else []


def pending(stage, kind, play):
    """The first decision of a kind that a play comes to, or None. Dice that are not scripted show 3."""
    stage.strict = False
    return play(until=kind)
