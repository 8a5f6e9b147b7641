"""Sacrifices for gems or T.F., made while a power is being opposed (guide, "Martyr" and "Devotion")."""

from aarklash.editions.common.mystic.powers import Cast
from aarklash.editions.skirmish.mystic.opposing import opponents_of
from aarklash.editions.skirmish.rules.deeds import Deed
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.requests import Rule

# Hooks: the `Deed`s by which he may gain T.F., or gems, when he needs them.
DRAWS_FAITH, DRAWS_GEMS = "draws-faith", "draws-gems"


def sources(table: Table, mystic: int, hook: str) -> tuple[Deed, ...]:
    return () if table[mystic].pose is None else table.modify(hook, mystic, ())


def draw_more(table: Table, mystic: int, hook: str, kind: str, cast: Cast) -> Rule[None]:
    """For as long as he likes."""
    while ways := {deed.answer: deed.rule for deed in sources(table, mystic, hook)}:
        facts = {"subject": mystic, "target": cast.caster, "name": cast.power, "held": table[mystic].faith}
        answer = yield from choose(table[mystic].seat, kind, [Answer("no-sacrifice", mystic), *ways], **facts)
        if answer not in ways:
            return
        yield from ways[answer]()


def draw_to_oppose(table: Table, cast: Cast, hook: str, *, anywhere: bool = False) -> Rule[None]:
    able = [one for one in table.standing(1 - table[cast.caster].seat) if sources(table, one, hook)]
    for rival in opponents_of(table, cast, anywhere=anywhere, penniless=able) if able else ():
        yield from draw_more(table, rival, hook, "sacrifice-to-oppose", cast)
