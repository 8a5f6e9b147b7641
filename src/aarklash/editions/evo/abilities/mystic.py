"""Abilities of mystics, of their believers, and of those who resist them."""

from msgspec.structs import replace

from aarklash.editions.common.conditions import All, Has
from aarklash.editions.common.define import passive
from aarklash.editions.common.hooks import TEST, About, Stat
from aarklash.editions.common.mystic.powers import School, power_of, powers_known
from aarklash.editions.common.mystic.reserves import add_gems, elements_of, only, room_for_gems
from aarklash.editions.common.pieces import Adds, Makes, X
from aarklash.editions.evo.mystic.focus import KEEPS_FOCUS
from aarklash.editions.evo.mystic.summoning import CARD_HOLDS
from aarklash.editions.skirmish.conditions import Holds
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.believers import around, in_aura_of_faith, rank_of
from aarklash.editions.skirmish.mystic.incantation import is_magician
from aarklash.editions.skirmish.mystic.opposing import INVOCATION
from aarklash.editions.skirmish.pieces import Amends, Changes, Script
from aarklash.editions.skirmish.rules.deeds import deeds
from aarklash.editions.skirmish.rules.dice import Test
from aarklash.editions.skirmish.rules.pieces import Rerolls, Styled
from aarklash.editions.skirmish.rules.trials import Rolled, roll_for
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.tactics import powers
from aarklash.editions.skirmish.talents import mystics
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne, Grant
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_SPIRITED = "spirited"
_COUNTERATTACK = Grant("counterattack", printed=True)


def _no_enemy_in_his_aura(table: Table, faithful: int, about: About) -> bool:
    return table.state.round > 0 and not around(table, faithful, 1 - table[faithful].seat)


def _shrug_off(table: Table, bearer: int, borne: Borne, about: About) -> Rule[bool]:
    turn = table.state.turn
    used = f"shrugged-off:{turn.fighters if turn else table.state.phase}"
    if used in table[bearer].did or not (yield from roll_for(table, bearer, borne.effect, int(borne.x))):
        return False
    table.note(bearer, used)
    return True


def _senses(table: Table, mystic: int, about: About) -> bool:
    return is_magician(table, mystic) or (about.other is not None and in_aura_of_faith(table, mystic, about.other))


def _negates_without(school: School) -> Changes:
    def knows_none(table: Table, mystic: int, about: About) -> bool:
        return all(power_of(table, one).school is not school for one in powers_known(table, mystic))

    return mystics.opposes_unseen(All((Holds(knows_none), Holds(_senses))))


def _invoke_from_cover(table: Table, mystic: int, borne: Borne, about: About) -> Rule[None]:
    """Moving under cover ends an activation, so his powers are offered once he has moved."""
    verb, decline = "cast" if borne.effect == "warrior-mage" else "call", Answer("decline", mystic)
    while ways := {deed.answer: deed for deed in deeds(table, mystic) if deed.answer.verb == verb}:
        answer = yield from choose(table[mystic].seat, "from-cover", [decline, *ways], subject=mystic)
        if answer == decline:
            return
        yield from ways[answer].rule()


def _recover_more(table: Table, magician: int, borne: Borne, about: About) -> Rule[None]:
    if count := min(int(borne.x), room_for_gems(table, magician)):
        options = [Answer("gems", magician, values=only(one, count)) for one in elements_of(table, magician)]
        answer = yield from choose(table[magician].seat, "take-gems", options, subject=magician, count=count)
        add_gems(table, magician, answer.values)


def _in_his_element(table: Table, bearer: int, borne: Borne, test: Test) -> Test:
    """A question of odds names no spell, and is taken to be about one of his element."""
    own = {name for one in table.kit(bearer).held if one.effect == borne.effect for name in one.label.split("-")}
    fits = test.about.detail is None or mystics.made_of(table, test.about.detail) <= own
    unspent = table[bearer].did.count(_SPIRITED) < rank_of(table, bearer)
    return replace(test, one_fails=False) if fits and unspent else test


def _count_a_use(table: Table, bearer: int, borne: Borne, about: About, rolled: Rolled) -> Rule[Rolled]:
    """A use is spent only when the die that counts ended on a 1."""
    yield from ()
    test, thrown = rolled.test, rolled.thrown
    opened = sum([face for face in thrown.faces if face in test.rerolls])
    first = table.kit(bearer).find(borne.effect) == borne
    if first and not test.one_fails and 1 in thrown.faces and thrown.natural == opened + 1:
        table.note(bearer, _SPIRITED)
    return rolled


_FROM_COVER = Script(Hook.ACTED, _invoke_from_cover, when=Has("under-cover"))
TACTICS = {"from-cover": powers.occasion}

EFFECTS = (
    passive(
        N_("Enlightened"),
        N_("May open a 5 on FAI tests as if it were a 6. Censure does not make him lose focus."),
        Rerolls(5, on=(Stat.FAITH,)),
        Makes(KEEPS_FOCUS, when=Styled(School.MIRACLE)),
        aliases=("Illuminated",),
    ),
    passive(
        N_("Focus"),
        N_("May open a 5 on POW tests as if it were a 6. Counter-magic does not make him lose focus."),
        Rerolls(5, on=(Stat.POW,)),
        Makes(KEEPS_FOCUS, when=Styled(School.SPELL)),
    ),
    passive(
        N_("Iconoclast"),
        N_(
            "His believers are the enemies in his aura, and he recovers 1 T.F. more when there is none. Loyal friends "
            "still give him theirs."
        ),
        Makes(Hook.TURNS_FAITH),
        Adds(Hook.FAITH_GAINED, 1, when=Holds(_no_enemy_in_his_aura)),
    ),
    passive(
        N_("Insensitive/X"),
        N_(
            "On a roll of X or more, an enemy's spell or miracle leaves him untouched, and still affects others. It "
            "works once in each of the players' turns."
        ),
        mystics.LastResort(Hook.RESISTS, _shrug_off, when=mystics.HOSTILE_POWER),
    ),
    passive(
        N_("Loyal/X"),
        N_(
            "Gives X T.F. to each friendly faithful whose aura he is in, himself included, in place of counting as a "
            "believer. In an enemy Iconoclast's aura he is an ordinary believer."
        ),
        Adds(Hook.LOYALTY, X()),
    ),
    passive(
        N_("Negation"),
        N_("A magician needs no line of sight to absorb or counter. A faithful needs none to censure within his aura."),
        mystics.opposes_unseen(Holds(_senses)),
    ),
    passive(
        N_("Recovery/X"),
        N_("After his mana recovery roll, gains X more gems of one of his Elements, as far as there is room."),
        mystics.LastResort(Hook.MANA, _recover_more, when=Holds(lambda table, one, about: is_magician(table, one))),
    ),
    passive(
        N_("Spirit of X"),
        N_(
            "A 1 is not opened downward when he casts a spell made wholly of those Elements. This works as many times "
            "a round as his rank."
        ),
        Changes(TEST[Stat.POW], _in_his_element, when=Styled(INVOCATION)),
        Amends(Hook.AFTER_TEST, _count_a_use, when=Styled(INVOCATION)),
        id="spirit-of",
        takes_word=True,
        several=True,
        card=mystics.read_elements,
    ),
    passive(
        N_("Summoner/X"),
        N_("Controls X more Force of summoned fighters, and his card holds 4 + his rank before they take another."),
        Adds(Hook.CONTROL, X()),
        Changes(CARD_HOLDS, lambda table, bearer, borne, most: most + rank_of(table, bearer)),
    ),
    passive(
        N_("Thaumaturgist"),
        N_("His aura of faith is 2.5 cm wider for each hit point that he has lost."),
        mystics.aura_grows(2.5),
    ),
    passive(
        N_("Warrior-mage"),
        N_(
            "Has Counterattack, and keeps his focus in melee. May cast and also fire, run or move under cover. With no "
            "spells, he has Negation."
        ),
        Makes(Hook.BATTLE_MAGIC),
        _FROM_COVER,
        _negates_without(School.SPELL),
        grants=(_COUNTERATTACK,),
    ),
    passive(
        N_("Warrior-monk"),
        N_(
            "Has Counterattack, keeps his focus in melee, and gives himself 1 T.F. less. May call and also fire, run "
            "or move under cover. With no miracles, he has Negation."
        ),
        Makes(Hook.BATTLE_FAITH),
        _FROM_COVER,
        _negates_without(School.MIRACLE),
        grants=(_COUNTERATTACK,),
    ),
)
