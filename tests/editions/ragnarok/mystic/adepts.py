"""Magicians and faithful for a `Battle`."""

from msgspec.structs import replace

from aarklash.cards.armies import Army, UnitPlan
from aarklash.editions.lookup import builder_for
from aarklash.editions.ragnarok.state import Phase
from aarklash.kernel.edition import step
from tests.editions.ragnarok.battles import card
from tests.stage import Say, gems


def mage(*spells, line="POW 4", elements=("fire",), **fields):
    return card(line, **{"name": "Mage", "rank": "initiate", "elements": elements, "spells": spells, **fields})


def priest(*miracles, line="", aspects=(1, 1, 1), **fields):
    own = {"name": "Priest", "rank": "devout", "aspects": aspects, "cult": "arin", "aura": 10, "miracles": miracles}
    return card(line, **{**own, **fields})


def hold(battle, fighter, **counts):
    battle.table.update(fighter, gems=gems(**counts))


def held(battle, fighter):
    return sum(battle[fighter].gems)


def cast(name=None, target=None):
    return Say("cast", target=target, name=name)


def call(name=None, target=None):
    return Say("call", target=target, name=name)


def incant(battle, magician=0, **script):
    """His turn in the second firing phase, neither rapid nor prolonged."""
    return battle.play(step("moment.one", "incants", magician), phase=Phase.SECOND_FIRING, **script)


def pray(battle, faithful, faith, **script):
    """His turn in the divination phase, with so much T.F."""
    battle.table.update(faithful, faith=faith)
    return battle.play(step("mystic.turn", faithful, "miracle"), phase=Phase.DIVINATION, **script)


def offered(decision):
    return [(one.name, one.target) for one in decision.options if one.name] if decision else []


def asked(battle):
    """The kinds of this play's decisions."""
    return [one.kind for one in battle.match.answers]


def problems(*cards, people="alahan"):
    placed = tuple(replace(one, unit=0) for one in cards)
    army = Army(name="Host", edition="ragnarok", people=people, cards=placed, units=(UnitPlan(),), points=1000)
    return {one.rule for one in builder_for("ragnarok").check(army).problems} - {"chief"}
