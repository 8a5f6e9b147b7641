"""The bards of Alahan, and their spells."""

from collections.abc import Iterator
from typing import cast as as_type

from msgspec.structs import replace

from aarklash.editions.c3.named.alahan import LIONS
from aarklash.editions.common.arena import box_at
from aarklash.editions.common.conditions import All, Friend, Has, Not
from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.mystic.powers import UNLIMITED, Aim, Cast
from aarklash.editions.common.offers import agrees
from aarklash.editions.common.pieces import Makes
from aarklash.editions.skirmish.conditions import Holds, OtherWithin, within
from aarklash.editions.skirmish.ground.movement import Move, approach, move_decision
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.outcomes import Heals, Then
from aarklash.editions.skirmish.pieces import Amends, Changes, Radiates, Script
from aarklash.editions.skirmish.rules.damage import BY_HIGHER_DIE, DamageRoll
from aarklash.editions.skirmish.rules.firing import SHOT, is_named, weapon_of
from aarklash.editions.skirmish.rules.moving import go, stuck
from aarklash.editions.skirmish.rules.pieces import Styled
from aarklash.editions.skirmish.rules.trials import Rolled, may_roll_again, roll_again
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.talents.boosts import Lapses
from aarklash.editions.skirmish.talents.luck import stakes
from aarklash.editions.skirmish.talents.swordplay import BUYS_ALL_DICE
from aarklash.geometry.shapes import Pose, against, gap
from aarklash.kernel.decisions import Answer, Placement, choose
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.errors import Refused
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_TELLERS, _TOLD, _EARSHOT = "the-tellers-of-legends", "told-a-destiny", 10
_DAGGERS = ("dagger", "dague", "knife", "knive")


def _can_tell(table: Table, bard: int, about: About) -> bool:
    if about.other is None or about.other == bard or _TOLD in table[bard].did:
        return False
    return table[about.other].profile.character and table[about.other].profile.people == "alahan"


_HEARS = All((Friend(), Holds(_can_tell), OtherWithin(_EARSHOT)))


def _one_die_again(rolled: Rolled) -> Rule[Rolled]:
    """Of several dice, the one that does least for him is rolled again."""
    test, old = rolled.test, rolled.thrown
    new = (yield from roll_again(replace(rolled, test=replace(test, dice=1)))).thrown
    if test.dice > 1 and test.worst and new.natural > (other := max(old.faces)):
        natural = 0 if other == 1 and test.one_fails else other
        new = replace(new, natural=natural, result=(max(natural + test.bonus, 0) or None) if natural else None)
    elif test.dice > 1 and not test.worst and (old.result or 0) > (new.result or 0):
        new = replace(old, final=True)
    return replace(rolled, thrown=new)


def _tell_destiny(table: Table, hero: int, borne: Borne, about: About, rolled: Rolled) -> Rule[Rolled]:
    test = rolled.test
    if test.stat is Stat.STR or not may_roll_again(table, rolled):
        return rolled
    friends = table.standing(table[hero].seat)
    bards = [one for one in friends if table.has(one, _TELLERS) and _HEARS.holds(table, one, About(hero))]
    for bard in bards[: test.dice]:
        lost, improvable = stakes(rolled)
        if not (lost or improvable):
            break
        use, keep = Answer("destiny-of-heroes", bard, hero), Answer("keep")
        facts = {"subject": bard, "target": hero, "stat": test.stat.value, "total": rolled.thrown.result or 0}
        if (yield from choose(test.seat, "destiny-of-heroes", [use, keep] if lost else [keep, use], **facts)) == keep:
            break
        table.note(bard, _TOLD)
        table.emit("event.destiny-of-heroes", **facts)
        rolled = yield from _one_die_again(rolled)
    return rolled


def _by_the_higher_die(table: Table, bearer: int, borne: Borne, roll: DamageRoll) -> DamageRoll:
    return replace(roll, located=BY_HIGHER_DIE)


_MASTER_SHOT = mark(
    N_("Master shot"),
    N_("The higher die of this shot's Damage roll gives the location too."),
    Changes(Hook.DAMAGE_DEALT, _by_the_higher_die, when=Styled(SHOT)),
    Lapses((Hook.ATTACK_OVER,)),
    id="bards-master-shot",
)
_THROWN = mark(N_("Master shot made"), N_("Has made his one master shot."), tags=("spent",))


def _offer_master_shot(table: Table, bard: int, borne: Borne, about: About) -> Rule[None]:
    if not is_named(weapon_of(table, bard), _DAGGERS):
        return
    if (yield from agrees(table[bard].seat, "bards-master-shot", Answer("use", bard, name=_MASTER_SHOT.id))):
        table.gain(bard, _THROWN.id)
        table.confer(bard, _MASTER_SHOT.id, Until.ROUND)


def _is_a_character(table: Table, caster: int, about: About) -> bool:
    return about.other is not None and table[about.other].profile.character


def _can_come(table: Table, caster: int, about: About) -> bool:
    hero = about.other
    if hero is None or hero == caster or stuck(table, hero) or not table.mov(hero):
        return False
    return len({one.edge for one in table.layout.touches(hero) if table[one.other].seat != table[hero].seat}) < 4


def _touches(table: Table, hero: int, magician: int) -> bool:
    return table[hero].level == table[magician].level and within(table, hero, magician, 0)


def _ways_to_his_side(table: Table, walk: Placement, magician: int) -> Iterator[Move]:
    depth = 2 * table.box(walk.subject).half_depth
    for edge in range(4 if table[walk.subject].level == table[magician].level else 0):
        answer = walk.place(against(table.box(magician), edge, 0, depth))
        if walk.refusal(answer) is None:
            yield walk.accept(answer)


def _come_to_him(table: Table, cast: Cast, hero: int) -> Rule[None]:
    if table[cast.caster].pose is None or table[hero].pose is None:
        return
    goal, walk = table.box(cast.caster), move_decision(table, hero, "walk", table.mov(hero))

    def check(at: Pose) -> Move:
        if gap(box_at(at, table[hero].profile.base), goal) >= gap(table.box(hero), goal):
            raise Refused("refusal.not-towards", target=cast.caster)
        return as_type(Move, walk.accept(walk.place(at)))

    def suggest() -> Iterator[Pose]:
        nearer = approach(table, hero, (goal.x, goal.y), table.mov(hero))
        return iter([move.to for move in (*sides, *filter(None, [nearer]))])

    there = _touches(table, hero, cast.caster)
    sides = [] if there else sorted(_ways_to_his_side(table, walk, cast.caster), key=lambda move: move.route.cost)
    # Contact is the engine's to find, so it is an answer of its own.
    options = [Answer("to-his-side", hero, cast.caster)] * bool(sides) + [Answer("stay", hero)]
    move = yield Placement(
        table[hero].seat, "glory-walk", hero, walk.area._replace(reach=None), check, suggest, options
    )
    if isinstance(move, Move) or move.verb != "stay":
        yield from go(table, hero, move if isinstance(move, Move) else sides[0], "event.walks")
    if _touches(table, hero, cast.caster):
        yield from Heals().apply(table, cast, hero)


EFFECTS = (
    LIONS.innate(
        N_("The Tellers of Legends"),
        N_(
            "Destiny of heroes: once a round, another friendly Character of Alahan within 10 cm may roll one die of a "
            "test again, for good. Master shot: once a game, the higher die of a thrown dagger's Damage roll gives "
            "the location too."
        ),
        Radiates(Amends(Hook.AFTER_TEST, _tell_destiny), _HEARS),
        Script(Hook.FIRING, _offer_master_shot, when=Not(Has(_THROWN.id))),
        bearers=("Bard", "Barde"),
        aliases=("Les Conteurs de Légendes", "Bardes", "Baladins"),
    ),
    _MASTER_SHOT,
    _THROWN,
    LIONS.spell(
        N_("For the Glory of the Bold"),
        N_(
            "A friendly Character may at once walk towards the magician, even out of a fray, and heals by one degree "
            "if he ends in contact with him. He may still move in his own activation."
        ),
        paths=("circaeus",),
        price={"light": 3},
        difficulty=8,
        reach=10,
        aim=Aim.FRIEND,
        needs=All((Holds(_is_a_character), Holds(_can_come))),
        outcomes=(Then(_come_to_him),),
        frequency=UNLIMITED,
        intensity=4,
        aliases=("À la gloire du hardi",),
        cost=16,
    ),
    LIONS.spell(
        N_("The Sad Gaze"),
        N_(
            "For the round, a friendly Character has Possessed and Fierce, and must buy every die that Sequence allows."
        ),
        Makes(BUYS_ALL_DICE),
        grants=("possessed", "fierce"),
        paths=("circaeus",),
        price={"light": 4},
        difficulty=7,
        reach=10,
        aim=Aim.FRIEND,
        needs=Holds(_is_a_character),
        until=Until.ROUND,
        frequency=UNLIMITED,
        intensity=4,
        aliases=("Triste regard",),
        cost=6,
    ),
)
