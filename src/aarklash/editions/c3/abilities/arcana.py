"""Abilities of magicians."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from aarklash.cards.profiles import slug
from aarklash.editions.c3.abilities.donors import donates
from aarklash.editions.common.define import active, mark, passive
from aarklash.editions.common.hooks import TEST, About, Stat
from aarklash.editions.common.mystic.reserves import ELEMENTS, NEUTRAL, add_gems, elements_of, only, room_for_gems
from aarklash.editions.common.pieces import Adds, Makes, Raises, X
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.incantation import is_magician
from aarklash.editions.skirmish.mystic.invoking import invoke_before_assault
from aarklash.editions.skirmish.mystic.opposing import INVOCATION
from aarklash.editions.skirmish.pieces import Changes, Script
from aarklash.editions.skirmish.reconstructions import reconstructed
from aarklash.editions.skirmish.rules.dice import Test
from aarklash.editions.skirmish.rules.pieces import Rerolls, Styled
from aarklash.editions.skirmish.rules.trials import roll_die
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.talents.mystics import opposes_unseen
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne, Grant
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_MOONLIT = "gift-of-the-moon"


def _room_for_mana(table: Table, fighter: int) -> int:
    return room_for_gems(table, fighter) if is_magician(table, fighter) else 0


def _take_one_element(table: Table, magician: int, count: int) -> Rule[Callable[[], None]]:
    options = {Answer("gems", magician, values=only(one, count)): one for one in elements_of(table, magician)}
    answer = yield from choose(table[magician].seat, "take-gems", list(options), subject=magician, count=count)
    add_gems(table, magician, answer.values)
    return partial(add_gems, table, magician, only(options[answer], 1))


def _read_element(words: str) -> tuple[int, str] | None:
    return (0, slug(words)) if slug(words) in ELEMENTS[:NEUTRAL] else None


def _in_his_element(table: Table, bearer: int, borne: Borne, test: Test) -> Test:
    paid = {name for name, count in zip(ELEMENTS, test.about.detail.gems, strict=False) if count}
    return replace(test, one_fails=False) if paid == {borne.label} else test


def _look_at_the_moon(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    face = yield from roll_die(table, bearer, borne.effect)
    phase = sum(face >= least for least in reconstructed(table, "moon"))
    table.emit("event.moon", subject=bearer, phase=phase)
    stats = ([], [Stat.INI], [Stat.COU, Stat.FEAR, Stat.DIS], [])[phase]
    if phase == 3:
        gifts = [gift for gift in ("born-killer", "possessed") if not table.has(bearer, gift)]
        if gifts:
            options = [Answer("acquire", bearer, name=gift) for gift in gifts]
            gift = (yield from choose(table[bearer].seat, "full-moon", options, subject=bearer)).name
            table.confer(bearer, gift)
        stats = [Stat.POW, Stat.DIS] if is_magician(table, bearer) else [Stat.DIS]
        options = [Answer("raise", bearer, values=(1,), name=stat.value) for stat in stats]
        stats = [Stat((yield from choose(table[bearer].seat, "full-moon", options, subject=bearer)).name)]
    for stat in stats:
        if stat is not Stat.FEAR or table[bearer].profile.fear is not None:
            table.gain(bearer, _MOONLIT, x=1, label=stat.value)
            table.emit("event.moon-raises", subject=bearer, stat=stat.value)


EFFECTS = (
    active(
        N_("Devotion/X"),
        N_(
            "A friendly magician within 10 cm and free of any opponent may take up to X gems of one Element in his "
            "activation. This fighter then suffers a Damage roll of STR 5 for each, against RES 0, and gives "
            "one more if it eliminates him. Each of them does this once a round."
        ),
        donates("devotion", _room_for_mana, _take_one_element, "draw-gems"),
    ),
    passive(
        N_("Focus"), N_("May re-roll a 5 when he casts a spell."), Rerolls(5, on=(Stat.POW,), when=Styled(INVOCATION))
    ),
    active(
        N_("Mastery of the arcana"),
        N_(
            "Once a round, may make up the gems that a spell lacks with 1 POW each, for that incantation and down to "
            "POW 1. He then buys no dice with gems."
        ),
        Makes(Hook.BORROWS_GEMS),
    ),
    passive(
        N_("Negation"),
        N_("Needs no line of sight for counter-magic or censure."),
        opposes_unseen(),
    ),
    passive(
        N_("Recovery/X"),
        N_("Recovers X more gems in each mystic phase, whatever he rolls."),
        Adds(Hook.GEMS_RECOVERED, X()),
    ),
    passive(
        N_("Selenite"),
        N_(
            "Masters Water, and may be an Ally of the Wolfen. A die at the start of the game gives him nothing; +1 "
            "INI; +1 COU or FEAR and DIS; or Possessed or Born killer, with +1 POW or DIS."
        ),
        Changes(Hook.ELEMENTS, lambda table, bearer, borne, elements: {*elements, "water"}),
        Script(Hook.MUSTERED, _look_at_the_moon),
        grants=(Grant("alliance", label="wolfen"),),
        guesses=("moon",),
    ),
    mark(
        N_("Gift of the moon/X"),
        N_("A characteristic is X higher for the game."),
        *map(Raises, (Stat.INI, Stat.COU, Stat.FEAR, Stat.DIS, Stat.POW)),
    ),
    passive(
        N_("Spirit of X"),
        N_("A 1 does not fail the incantation of a spell whose price he pays in gems of that Element alone."),
        Changes(TEST[Stat.POW], _in_his_element, when=Styled(INVOCATION)),
        id="spirit-of",
        takes_word=True,
        several=True,
        card=_read_element,
    ),
    passive(
        N_("Warrior-mage"),
        N_(
            "Has Counter-attack, and is not hindered by an enemy in contact. May cast and run or fire, or cast one "
            "spell and then engage. His spells' Intensity adds up to his POW at most."
        ),
        Makes(Hook.BATTLE_MAGIC),
        Script(Hook.SETTING_OFF, invoke_before_assault),
        grants=("counter-attack",),
    ),
)
