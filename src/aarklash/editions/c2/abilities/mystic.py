"""Abilities of magicians, of the faithful and of their believers."""

from functools import partial

from msgspec.structs import replace

from aarklash.editions.c2.mystic.sacrifices import DRAWS_FAITH
from aarklash.editions.common.conditions import All, Friend
from aarklash.editions.common.define import active, passive
from aarklash.editions.common.hooks import TEST, Stat
from aarklash.editions.common.mystic.reserves import gain_faith
from aarklash.editions.common.pieces import Adds, Makes, X
from aarklash.editions.skirmish.conditions import OtherWithin, within
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.opposing import INVOCATION
from aarklash.editions.skirmish.pieces import Changes, Radiates
from aarklash.editions.skirmish.rules.deeds import Deed
from aarklash.editions.skirmish.rules.dice import Test
from aarklash.editions.skirmish.rules.pieces import OneDoesNotFail, Styled
from aarklash.editions.skirmish.rules.wounds import fall
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.talents.mystics import aura_grows, made_of, read_elements
from aarklash.kernel.decisions import Answer
from aarklash.kernel.effects import Borne
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule


def _in_his_element(table: Table, bearer: int, borne: Borne, test: Test) -> Test:
    """A question of odds names no spell, and is taken to be about one of his element."""
    cast = test.about.detail
    return replace(test, one_fails=False) if cast is None or made_of(table, cast) & {*borne.label.split("-")} else test


def _sacrifice(table: Table, faithful: int, martyr: int, points: int) -> Rule[None]:
    gain_faith(table, faithful, points)
    yield from fall(table, martyr, "event.martyred")


def _martyrs(table: Table, faithful: int, borne: Borne, deeds: tuple[Deed, ...]) -> tuple[Deed, ...]:
    """Only the strongest aura is felt, so this lists them all."""
    offered = []
    for one in table.standing(table[faithful].seat):
        held = table.kit(one).find(borne.effect)
        if held and one != faithful and DRAWS_FAITH in table.kit(one).auras and within(table, one, faithful, 0):
            answer = Answer("sacrifice-for-faith", faithful, one, (int(held.x),))
            offered.append(Deed(answer, partial(_sacrifice, table, faithful, one, int(held.x))))
    return (*deeds, *offered)


EFFECTS = (
    passive(
        N_("Exalted"),
        N_("A 1 does not fail his divination tests, even after a 6."),
        OneDoesNotFail(on=(Stat.FAITH,)),
    ),
    passive(
        N_("Iconoclast"),
        N_("His T.F. comes from himself and the enemies in his aura, of any people, and not from his friends."),
        Makes(Hook.TURNS_FAITH),
    ),
    passive(
        N_("Loyal/X"),
        N_(
            "Gives X T.F. to each faithful of his camp whose aura he is in, in place of counting as a believer. To an "
            "enemy Iconoclast he is one fighter like any other."
        ),
        Adds(Hook.LOYALTY, X()),
    ),
    active(
        N_("Martyr/X"),
        N_("A friendly faithful in contact may sacrifice him for X T.F. He is removed as if Killed Outright."),
        Radiates(Changes(DRAWS_FAITH, _martyrs), All((Friend(), OtherWithin(0)))),
    ),
    passive(
        N_("Spirit of X"),
        N_("A 1 does not fail the incantation of a spell that is made even partly of that Element."),
        Changes(TEST[Stat.POW], _in_his_element, when=Styled(INVOCATION)),
        id="spirit-of",
        takes_word=True,
        several=True,
        card=read_elements,
    ),
    passive(
        N_("Thaumaturgist"),
        N_("A Light, Serious or Critical Wound widens his aura of faith by 5, 10 or 15 cm, until it is healed."),
        aura_grows(5),
    ),
    passive(
        N_("Warrior-mage"),
        N_(
            "May counter-attack, and cast after a run, a charge, a feat, a shot or a flight. A melee does not slow his "
            "mana recovery. He cannot enter a trance, and his spells' Intensity adds up to his POW at most. In the "
            "first edition he knows one spell fewer than his rank allows."
        ),
        Makes(Hook.BATTLE_MAGIC),
        grants=("counter-attack",),
        aliases=("Guerrier-mage",),
    ),
    passive(
        N_("Warrior-monk"),
        N_(
            "Knows one miracle. May counter-attack, and call it in contact with an enemy, after a Damage roll, and in "
            "a round in which he charges, runs, flees, fires or makes a feat."
        ),
        Makes(Hook.BATTLE_FAITH),
        grants=("counter-attack",),
    ),
)
