"""Cards of war machines, and what their tests read."""

from tests.editions.ragnarok.battles import card
from tests.stage import profile


def gun(strength=12, calibre="light", *, zone=False):
    return {"name": "Gun", "str": strength, "ranges": (20, 40, 60), "artillery": calibre, "zone": zone}


def ballista(servants=2, servant="AIM 3", line="", weapon=None, **machine):
    machine = {"structure": 4, "weight": 8, "crew": 2, "substitute_aim": 3, "substitute_dis": 2, **machine}
    crew = [profile(servant, name="Servant")] * servants
    abilities = ", ".join(filter(None, ("MOV 0, RES 9", line)))
    return card(abilities, name="Ballista", base="creature", weapon=weapon or gun(), machine=machine, crew=crew)


def chariot(line="", count=1, **machine):
    machine = {"structure": 5, "weight": 10, **machine}
    abilities = ", ".join(filter(None, ("MOV 20, RES 8", line)))
    return card(abilities, count, name="Chariot", base="large-creature", cost=60, machine=machine)


def strengths(battle):
    """The STR of each Damage Roll of this play."""
    return [sum(value for _, value in one["terms"]) for one in battle.damage()]


def losses(battle):
    return len(battle.events("killed"))
