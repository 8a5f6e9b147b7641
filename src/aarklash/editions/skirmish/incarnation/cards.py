"""The project's own experience cards, since the book prints none. They serve all three skirmish editions."""

from collections.abc import Callable

from aarklash.editions.common.conditions import All, Condition, Friend, InMelee, Not
from aarklash.editions.common.hooks import VALUE, About, Stat
from aarklash.editions.common.mystic.reserves import room_for_gems
from aarklash.editions.common.pieces import Adds, AtMost, Makes
from aarklash.editions.skirmish.conditions import Charged, FoeWithin, Free, Holds, OtherWithin
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.incarnation.experience import (
    ALL_GAME,
    TRIES_AGAIN,
    Experience,
    Needs,
    Plays,
    Use,
    adds_to_a_test,
    experience,
)
from aarklash.editions.skirmish.incarnation.roles import is_personality
from aarklash.editions.skirmish.mystic.consequences import DrawsGems, Walks
from aarklash.editions.skirmish.mystic.outcomes import Heals
from aarklash.editions.skirmish.pieces import Radiates
from aarklash.editions.skirmish.rules.characteristics import routed, stature
from aarklash.editions.skirmish.rules.exchanges import opponents_of
from aarklash.editions.skirmish.rules.pieces import DamageBonus, Rerolls
from aarklash.editions.skirmish.rules.wounds import may_heal
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.effects import Until
from aarklash.kernel.messages import N_


def _least(**figures: int) -> Needs:
    return Needs(tuple((Stat(stat.removesuffix("_")), least) for stat, least in figures.items()))


def _in_combat(when: Condition | None = None) -> Plays:
    return Plays(Hook.BEFORE_COMBAT, Until.COMBAT, when=when)


def _of_him(test: Callable[[Table, int], bool]) -> Condition:
    return Holds(lambda table, bearer, about: test(table, bearer))


def _other_is_larger(table: Table, bearer: int, about: About) -> bool:
    return about.other is not None and stature(table, about.other) > stature(table, bearer)


def _could_maim(table: Table, bearer: int, about: About) -> bool:
    strong = about.other is not None and table.value(about.other, Stat.STR) >= table.value(bearer, Stat.RES)
    return table[bearer].wound > 0 or (strong and about.melee)


_STEADY_AND_FREE = All((Free(), Not(_of_him(routed))))
_BY_AN_ENEMY = All((Holds(lambda table, bearer, about: about.other is not None), Not(Friend())))
_PERSONALITY, _MARKSMAN, _MAGICIAN = (Needs(aptitudes=(one,)) for one in ("personality", "marksman", "magician"))

_SWORDPLAY = (
    experience(
        N_("Measured Blow"),
        N_("Play as his combat begins. He has ATT +2 in it."),
        Experience(needs=_least(att=3), deed="wound", times=2, use=Use.ROUND, recuperation=3),
        5,
        _in_combat(),
        Adds(VALUE[Stat.ATT], 2),
    ),
    experience(
        N_("Iron Wrist"),
        N_("Play as his combat begins. He has DEF +2 in it."),
        Experience(needs=_least(def_=3), deed="parry", times=2, use=Use.ROUND, recuperation=2),
        5,
        _in_combat(),
        Adds(VALUE[Stat.DEF], 2),
    ),
    experience(
        N_("First to the Draw"),
        N_("Play as his combat begins. He has INI +3 in it."),
        Experience(needs=_least(ini=3), deed="unscathed", times=2, use=Use.ROUND, recuperation=2),
        4,
        _in_combat(),
        Adds(VALUE[Stat.INI], 3),
    ),
    experience(
        N_("Bone-breaker"),
        N_("Play as his combat begins. He has STR +3 in it."),
        Experience(needs=_least(str=5), deed="kill", times=2, use=Use.ROUND, recuperation=3),
        6,
        _in_combat(),
        Adds(VALUE[Stat.STR], 3),
    ),
    experience(
        N_("Gritted Teeth"),
        N_("Play as his combat begins. He has RES +3 in it."),
        Experience(deed="suffer", times=2, use=Use.ROUND, recuperation=3),
        6,
        _in_combat(),
        Adds(VALUE[Stat.RES], 3),
    ),
    experience(
        N_("Back to the Wall"),
        N_("Play as a combat begins in which he faces several opponents. He has one more combat die in it."),
        Experience(deed="outnumbered", use=Use.GAME, recuperation=2),
        4,
        _in_combat(_of_him(lambda table, me: len(opponents_of(table, me)) > 1)),
        Adds(Hook.COMBAT_DICE, 1),
    ),
    experience(
        N_("Feller of Giants"),
        N_("Play as a combat with a larger enemy begins. In it, his Damage rolls against such enemies have +5."),
        Experience(deed="kill-larger", use=Use.ROUND, recuperation=2),
        4,
        _in_combat(
            _of_him(lambda table, me: any(_other_is_larger(table, me, About(one)) for one in opponents_of(table, me)))
        ),
        DamageBonus(5, when=Holds(_other_is_larger)),
    ),
    experience(
        N_("Worthy Opponent"),
        N_("Play as a combat with a Personality begins. He has INI, ATT and DEF +1 in it."),
        Experience(needs=_PERSONALITY, deed="kill-personality", use=Use.ROUND, recuperation=2),
        5,
        _in_combat(
            _of_him(lambda table, me: any(is_personality(table[one].profile) for one in opponents_of(table, me)))
        ),
        *(Adds(VALUE[stat], 1) for stat in (Stat.INI, Stat.ATT, Stat.DEF)),
    ),
    experience(
        N_("Red Mist"),
        N_("Play as his combat begins. He has STR +5 and DEF -2 in it."),
        Experience(
            needs=Needs(abilities=("war-fury", "brutal", "born-killer")), deed="kill", use=Use.GAME, recuperation=3
        ),
        4,
        _in_combat(),
        Adds(VALUE[Stat.STR], 5),
        Adds(VALUE[Stat.DEF], -2),
    ),
    experience(
        N_("Master of the Bind"),
        N_("Play as his combat begins. In it, he may roll a 5 again on Attack and Defence tests."),
        Experience(
            needs=Needs(abilities=("fencer", "ambidextrous", "feint")), deed="parry", use=Use.ROUND, recuperation=2
        ),
        3,
        _in_combat(),
        Rerolls(5, on=(Stat.ATT, Stat.DEF)),
    ),
    experience(
        N_("Weight of the Charge"),
        N_("Play as his combat begins, in a round in which he has charged. He has ATT +1 and STR +3 in it."),
        Experience(deed="kill-charging", use=Use.ROUND, recuperation=2),
        5,
        _in_combat(Charged()),
        Adds(VALUE[Stat.ATT], 1),
        Adds(VALUE[Stat.STR], 3),
    ),
    experience(
        N_("Stroke of a Lifetime"),
        N_("Play as his combat begins. He has ATT +3 and STR +6 in it."),
        Experience(deed="kill-dearer", use=Use.ONCE),
        5,
        _in_combat(),
        Adds(VALUE[Stat.ATT], 3),
        Adds(VALUE[Stat.STR], 6),
    ),
)

_ENDURANCE = (
    experience(
        N_("Deaf to Pain"),
        N_("Play as his combat begins, if he is wounded. He suffers no wound penalty in it."),
        Experience(deed="bloodied", use=Use.ROUND, recuperation=3),
        5,
        _in_combat(_of_him(lambda table, me: table[me].wound > 0)),
        AtMost(Hook.WOUND_PENALTY, 0),
    ),
    experience(
        N_("Tough as Old Boots"),
        N_("Play as his combat begins. He is Hard-boiled in it."),
        Experience(needs=_least(res=6), deed="outnumbered", times=2, use=Use.ROUND, recuperation=3),
        6,
        _in_combat(_of_him(lambda table, me: not table.has(me, "hard-boiled"))),
        grants=("hard-boiled",),
    ),
    experience(
        N_("Old Scars"),
        N_("He has RES +1."),
        Experience(deed="suffer", times=3, use=Use.ALWAYS, recuperation=2),
        3,
        ALL_GAME,
        Adds(VALUE[Stat.RES], 1),
    ),
    experience(
        N_("Fresh Heart"),
        N_("Play as a round begins. His wounds improve by one degree."),
        Experience(deed="bloodied", use=Use.GAME, recuperation=3, several=True),
        5,
        Plays(Hook.ROUND_BEGINS, does=(Heals(),), when=_of_him(may_heal)),
    ),
    experience(
        N_("By a Hair"),
        N_("Play when an enemy is about to make a Damage roll against him. It is not made."),
        Experience(needs=_least(ini=4), deed="parry", times=3, use=Use.GAME, recuperation=4),
        8,
        Plays(Hook.SAVES, cancels=True, when=_BY_AN_ENEMY, wise=Holds(_could_maim)),
    ),
    experience(
        N_("Not Today"),
        N_("Play when he is killed. He stays on the table, one degree from death."),
        Experience(deed="bloodied", times=2, use=Use.ONCE, several=True),
        7,
        Plays(Hook.SURVIVES, cancels=True),
    ),
    experience(
        N_("Second Chance"),
        N_("Play when he has failed a test. He makes it again."),
        Experience(deed="unscathed", times=3, use=Use.GAME, recuperation=3, several=True),
        4,
        TRIES_AGAIN,
    ),
)

_FIELDCRAFT = (
    experience(
        N_("Long Stride"),
        N_("Play when he is activated, free of any opponent. He has MOV +2.5 for the round."),
        Experience(deed="charge", times=2, use=Use.ROUND, recuperation=2),
        3,
        Plays(Hook.ACTIVATED, Until.ROUND, when=_STEADY_AND_FREE, wise=All((FoeWithin(35), Not(FoeWithin(15))))),
        Adds(VALUE[Stat.MOV], 2.5),
    ),
    experience(
        N_("Stolen March"),
        N_("Play as a round begins, if he is free of any opponent. He walks up to 10 cm at once."),
        Experience(needs=_least(mov=10), deed="behind-the-lines", use=Use.GAME, recuperation=3),
        4,
        Plays(Hook.ROUND_BEGINS, does=(Walks(10),), when=_STEADY_AND_FREE),
    ),
    experience(
        N_("Low to the Ground"),
        N_("Shots at him are 2 harder."),
        Experience(
            needs=Needs(abilities=("scout", "harassment", "assassin")),
            deed="behind-the-lines",
            times=2,
            use=Use.ALWAYS,
            recuperation=2,
        ),
        3,
        ALL_GAME,
        Adds(Hook.SHOT_AT, 2),
    ),
    experience(
        N_("Held Breath"),
        N_("Play before he makes an Aim test. It has +2."),
        Experience(needs=_MARKSMAN, deed="shoot", use=Use.ROUND, recuperation=3),
        4,
        adds_to_a_test(Stat.AIM, 2),
    ),
    experience(
        N_("Chink in the Armour"),
        N_("Play as he fires. For the round, his Damage rolls from afar have +4."),
        Experience(needs=_MARKSMAN, deed="shoot", times=2, use=Use.GAME, recuperation=2),
        4,
        Plays(Hook.FIRING, Until.ROUND),
        DamageBonus(4, when=Not(InMelee())),
    ),
    experience(
        N_("Eye for Distance"),
        N_("He has AIM +1."),
        Experience(
            needs=Needs(((Stat.AIM, 3),), aptitudes=("marksman",)), deed="long-shot", use=Use.ALWAYS, recuperation=3
        ),
        4,
        ALL_GAME,
        Adds(VALUE[Stat.AIM], 1),
    ),
)

_COMMAND = (
    experience(
        N_("Steady Heart"),
        N_("Play before he makes a Courage test. It has +3."),
        Experience(needs=Needs(aptitudes=("living",)), deed="brave", use=Use.ROUND, recuperation=2),
        2,
        adds_to_a_test(Stat.COU, 3),
    ),
    experience(
        N_("Seen Worse"),
        N_("He makes no Courage test against FEAR."),
        Experience(
            needs=Needs(((Stat.COU, 4),), aptitudes=("living",)), deed="kill-fearsome", use=Use.ALWAYS, recuperation=3
        ),
        5,
        ALL_GAME,
        Makes(Hook.FEARLESS),
    ),
    experience(
        N_("Reek of the Barrow"),
        N_("He has FEAR +2."),
        Experience(needs=Needs(abilities=("living-dead",)), deed="kill", times=2, use=Use.ALWAYS, recuperation=3),
        5,
        ALL_GAME,
        Adds(VALUE[Stat.FEAR], 2),
    ),
    experience(
        N_("Carrying Voice"),
        N_("His Leadership reaches 5 cm further."),
        Experience(needs=Needs(abilities=("leadership",)), deed="hold-the-line", use=Use.ALWAYS, recuperation=2),
        3,
        ALL_GAME,
        Adds(Hook.LEADERSHIP, 5),
        tags=("leadership",),
    ),
    experience(
        N_("Reader of Battles"),
        N_("Play before the Tactical roll. He has DIS +3 for the round."),
        Experience(
            needs=Needs(((Stat.DIS, 4),), aptitudes=("personality",)),
            deed="hold-the-line",
            times=2,
            use=Use.ROUND,
            recuperation=3,
        ),
        3,
        Plays(Hook.STRATEGY, Until.ROUND, wise=FoeWithin(25)),
        Adds(VALUE[Stat.DIS], 3),
    ),
    experience(
        N_("Locked Shields"),
        N_("Play as a round begins. For the round, he and his friends within 5 cm have DEF +1."),
        Experience(needs=_least(def_=3), deed="guard", use=Use.GAME, recuperation=3),
        4,
        Plays(Hook.ROUND_BEGINS, Until.ROUND, wise=Not(Free())),
        Radiates(Adds(VALUE[Stat.DEF], 1), All((Friend(), OtherWithin(5)))),
    ),
)

_MYSTIC = (
    experience(
        N_("Deep Well"),
        N_("Play as a round begins. He gains 3 gems."),
        Experience(needs=_MAGICIAN, deed="spell", times=2, use=Use.GAME, recuperation=3, several=True),
        4,
        Plays(
            Hook.ROUND_BEGINS,
            does=(DrawsGems(3),),
            when=_of_him(lambda table, me: room_for_gems(table, me) > 0),
            wise=All((FoeWithin(40), _of_him(lambda table, me: room_for_gems(table, me) >= 3))),
        ),
    ),
    experience(
        N_("Sure Word"),
        N_("Play before he makes a Power test. It has +2."),
        Experience(needs=_MAGICIAN, deed="spell", times=3, use=Use.ROUND, recuperation=3),
        6,
        adds_to_a_test(Stat.POW, 2),
    ),
    experience(
        N_("Ear of the God"),
        N_("Play before he makes a Divination test. It has +2."),
        Experience(needs=Needs(aptitudes=("faithful",)), deed="miracle", times=2, use=Use.ROUND, recuperation=3),
        6,
        adds_to_a_test(Stat.FAITH, 2),
    ),
    experience(
        N_("Sign Against Evil"),
        N_("Play when an enemy's spell or miracle would affect him. It does not."),
        Experience(deed="kill-mystic", use=Use.GAME, recuperation=3),
        4,
        Plays(Hook.RESISTS, cancels=True, when=_BY_AN_ENEMY),
    ),
)

EFFECTS = (*_SWORDPLAY, *_ENDURANCE, *_FIELDCRAFT, *_COMMAND, *_MYSTIC)
