"""The litany of Destiny."""

from functools import partial

from msgspec.structs import replace

from aarklash.editions.c3.miracles.pieces import giving
from aarklash.editions.common.conditions import Friend
from aarklash.editions.common.hooks import TEST, VALUE, About, Stat
from aarklash.editions.common.mystic.powers import Aim, Boost, Cast, Chosen, Targets
from aarklash.editions.common.mystic.reserves import FAITH, gain_faith
from aarklash.editions.common.pieces import Adds, AtMost, Makes, X
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.believers import Believer
from aarklash.editions.skirmish.mystic.define import miracle
from aarklash.editions.skirmish.mystic.invoking import offer
from aarklash.editions.skirmish.mystic.outcomes import Healable, Heals, Then, Worked
from aarklash.editions.skirmish.pieces import Amends, Changes, Radiates, Reprints
from aarklash.editions.skirmish.rules.dice import Test
from aarklash.editions.skirmish.rules.pieces import Bonus, Styled, source_of
from aarklash.editions.skirmish.rules.trials import Rolled, may_roll_again, roll_again
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_miracle = partial(miracle, "Paths of Destiny")
_WHIM = "whim-of-destiny"
_WHIM_TESTS, _WHIM_FACES = (Stat.INI, Stat.ATT, Stat.DEF, Stat.AIM, Stat.COU, Stat.DIS), (5, 6)
_MOST_RAGE = 5


def _tighten(table: Table, bearer: int, borne: Borne, about: About, rolled: Rolled) -> Rule[Rolled]:
    """X is the printed STR that he has lost."""
    yield from ()
    lost = int(borne.x) + min(2, table.printed(bearer, Stat.STR))
    if rolled.test.stat is Stat.ATT and lost > borne.x:
        table.gain(bearer, borne.effect, borne.until, lost, by=borne.by)
        table.emit("event.chains-tighten", subject=bearer, name=borne.effect, points=lost)
    return rolled


def _tempt_fate(table: Table, bearer: int, borne: Borne, about: About, rolled: Rolled) -> Rule[Rolled]:
    if rolled.test.stat in _WHIM_TESTS and rolled.thrown.natural in _WHIM_FACES and may_roll_again(table, rolled):
        # Auras of one effect count once, so this asks every faithful who knows it.
        for one in table.standing(table[bearer].seat):
            knows = any(held.effect == _WHIM and held.known for held in table[one].effects)
            if knows and table[bearer].pose is not None and (yield from offer(table, one, _WHIM, [bearer])):
                table.emit("event.test-given-up", subject=bearer, stat=rolled.test.stat.value)
                return (yield from roll_again(rolled))
    return rolled


def _reward(table: Table, cast: Cast, fighter: int) -> Rule[None]:
    yield from ()
    gain_faith(table, cast.caster, 4)


def _rage(table: Table, cast: Cast) -> int:
    return min(table.value(cast.target, Stat.DEF), _MOST_RAGE)


def _doom(table: Table, bearer: int, borne: Borne, test: Test) -> Test:
    return replace(test, doomed=source_of(borne))


EFFECTS = (
    _miracle(
        N_("Chains of Fury"),
        N_("For the round, each Attack test of an enemy takes 2 off his printed STR, down to 0, before any damage."),
        Amends(Hook.AFTER_TEST, _tighten),
        Reprints(Stat.STR, X(times=-1)),
        aspects=(0, 0, 1),
        fervour=2,
        difficulty=Targets(Stat.ATT, 2),
        reach=15,
        aim=Aim.ENEMY,
        until=Until.ROUND,
        texts={"difficulty": N_("Target's ATT + 2")},
        cost=10,
    ),
    _miracle(
        N_("Shield of Fervour"),
        N_("For the round, a friend may use sustained defence even with more dice in attack than in defence."),
        Makes(Hook.MAY_SUSTAIN),
        aspects=(0, 2, 0),
        fervour=2,
        difficulty=Targets(Stat.DEF, 2),
        reach=15,
        aim=Aim.FRIEND,
        until=Until.ROUND,
        texts={"difficulty": N_("Target's DEF + 2")},
        cost=11,
    ),
    _miracle(
        N_("Instinct of the Warrior"),
        N_("For the round, a friend sees the result of each attack before he says how he parries it."),
        Makes(Hook.PARRIES_LATE),
        aspects=(1, 1, 0),
        fervour=3,
        difficulty=8,
        reach=15,
        aim=Aim.FRIEND,
        until=Until.ROUND,
        cost=11,
    ),
    _miracle(
        N_("Whim of Destiny"),
        N_(
            "Called when a friend's Initiative, Attack, Defence, Aim, Courage or Discipline test shows a natural 5 or "
            "6. He makes the test again, and the faithful gains 4 T.F. Never more than once a round."
        ),
        ready=(Radiates(Amends(Hook.AFTER_TEST, _tempt_fate), Friend()), AtMost(Hook.FREQUENCY, 1, when=Styled(_WHIM))),
        aspects=(0, 1, 0),
        fervour=1,
        difficulty=5,
        reach=30,
        aim=Aim.FRIEND,
        outcomes=(Then(_reward),),
        cost=8,
    ),
    _miracle(
        N_("Cleaver of Destiny"),
        N_("For the round, a friend is Ferocious."),
        **giving("ferocious"),
        aspects=(0, 0, 1),
        fervour=2,
        difficulty=7,
        reach=30,
        cost=10,
    ),
    _miracle(
        N_("Blind Rage"),
        N_(
            "For the round, a friendly believer adds his DEF, up to 5, to his STR. He has DEF 0, and every parry fails."
        ),
        Adds(VALUE[Stat.STR], X()),
        AtMost(VALUE[Stat.DEF], 0),
        Changes(TEST[Stat.DEF], _doom),
        aspects=(0, 1, 0),
        fervour=3,
        difficulty=Targets(Stat.DEF, 2),
        reach=10,
        aim=Aim.FRIEND,
        needs=Believer(),
        x=Worked(_rage),
        until=Until.ROUND,
        texts={"difficulty": N_("Target's DEF + 2")},
        cost=14,
    ),
    _miracle(
        N_("Spirit of War"),
        N_("For the round, a friend has +X on Initiative tests. X is the Fervour chosen, up to 6."),
        Bonus(X(), on=(Stat.INI,)),
        aspects=(0, 1, 0),
        fervour=Chosen(),
        choices=tuple(range(1, 7)),
        difficulty=Targets(Stat.INI, 8, times=-1, printed=True, least=3),
        reach=20,
        aim=Aim.FRIEND,
        until=Until.ROUND,
        texts={"price": N_("Free"), "difficulty": N_("8 - target's printed INI, and at least 3")},
        cost=9,
    ),
    _miracle(
        N_("Blood of the Earth"),
        N_("Heals a friend by X degrees. X is 1, or 2 for 3 more T.F."),
        aspects=(1, 0, 0),
        fervour=2,
        difficulty=Targets(Stat.RES, least=6),
        reach=15,
        aim=Aim.FRIEND,
        needs=Healable(),
        x=1,
        boosts=(Boost(2, {FAITH: 3}, Healable(2)),),
        outcomes=(Heals(Chosen()),),
        texts={"difficulty": N_("Target's RES, and at least 6")},
        cost=14,
    ),
    _miracle(
        N_("Mark of Blood"),
        N_("For the round, a friend has Instinctive firing."),
        **giving("instinctive-firing"),
        aspects=(1, 0, 0),
        fervour=2,
        difficulty=6,
        reach=15,
        cost=8,
    ),
)
