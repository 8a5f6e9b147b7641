"""The cards that come with Enoch the Elementalist."""

from aarklash.editions.c3.named.sessairs import KELTS
from aarklash.editions.c3.named.shared.attack_results import one_blow, strikes_as_he_rolls
from aarklash.editions.c3.named.shared.beings import IsElemental
from aarklash.editions.common.conditions import AnyOf, Not, Other, OtherHas
from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.mystic.powers import UNLIMITED, Aim, Targets
from aarklash.editions.common.mystic.reserves import ELEMENTS, NEUTRAL, Bill, elements_of, pay
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.opposing import RECOVERY
from aarklash.editions.skirmish.mystic.outcomes import Around, Harms, OnRoll
from aarklash.editions.skirmish.pieces import Script
from aarklash.editions.skirmish.rules.pieces import Bonus, Styled
from aarklash.editions.skirmish.rules.trials import roll_die
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne, Grant, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_ENOCH = ("Enoch",)
_BLOW = one_blow(N_("Edge of Malachite/X"))
_SHIFT = 3
_SAGE = mark(N_("Contemplation of the Sage"), N_("For the round, he has Authority."), grants=("authority",))
_KING = mark(
    N_("Incarnation of the King"),
    N_("For the round, he has Authority and Strategist."),
    grants=("authority", "strategist"),
)
_QUIETUDE = mark(N_("Quietude"), N_("For the round, he has the Spirit of one Element."), id="mask-quietude")
_APOGEE = mark(
    N_("Mystical Apogee"),
    N_("For the round, he has the Spirit of one Element, and +1 on Power tests but for mana recovery."),
    Bonus(1, on=(Stat.POW,), when=Not(Styled(RECOVERY))),
)
# By the result, from 2 or less to 6 or more.
_MOODS = (_SAGE.id, _KING.id, _QUIETUDE.id, _QUIETUDE.id, _APOGEE.id)


def _contemplate(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    seat, shifts = table[bearer].seat, [0]
    options = [Answer("decline", bearer), *[Answer("mask-gem", bearer)] * bool(table[bearer].gems)]
    if (yield from choose(seat, "mask-gem", options, subject=bearer)) != options[0]:
        yield from pay(table, bearer, Bill(any=1))
        shifts = [_SHIFT, 0, -_SHIFT]
    face = yield from roll_die(table, bearer, borne.effect)
    moods = dict.fromkeys(_MOODS[min(max(face + shift, 2), 6) - 2] for shift in shifts)
    options = [Answer("mask-mood", bearer, name=mood) for mood in moods]
    mood = (yield from choose(seat, "mask-mood", options, subject=bearer)).name
    table.confer(bearer, mood, Until.ROUND)
    if mood in (_QUIETUDE.id, _APOGEE.id):
        own = elements_of(table, bearer)
        elements = sorted(range(NEUTRAL), key=lambda element: element not in own)
        options = [Answer("mask-element", bearer, name=ELEMENTS[element]) for element in elements]
        element = (yield from choose(seat, "mask-element", options, subject=bearer)).name
        table.gain(bearer, "spirit-of", Until.ROUND, label=element)
        table.emit("event.mask-element", subject=bearer, name=element)


_BLOODLESS = AnyOf((Other(IsElemental()), *map(OtherHas, ("living-dead", "construct", "regeneration", "cold-blood"))))

EFFECTS = (
    KELTS.artefact(
        N_("Lance of Malachite"),
        N_("The Damage roll of each blow gains the final result of its Attack test. He has no Master strike."),
        *strikes_as_he_rolls(_BLOW, natural=False),
        strips=("master-strike",),
        bearers=_ENOCH,
        aliases=("Lance de Malachite",),
        cost=29,
    ),
    _BLOW,
    KELTS.artefact(
        N_("Mask of Contemplation"),
        N_(
            "Gives Leadership/10, and a die as each round begins. 2 or less: Authority. 3: Authority and Strategist. "
            "4-5: the Spirit of one Element. 6 or more: that, and +1 on Power tests but for mana recovery. A gem given "
            "up before the roll lets him add or subtract 3."
        ),
        Script(Hook.ROUND_BEGINS, _contemplate),
        grants=(Grant("leadership", 10),),
        bearers=_ENOCH,
        aliases=("Masque de contemplation",),
        cost=25,
    ),
    _SAGE,
    _KING,
    _QUIETUDE,
    _APOGEE,
    KELTS.spell(
        N_("Devouring Fire"),
        N_("Each other fighter within 10 cm of the magician suffers a Damage roll of STR 6 on a roll of 5 or 6."),
        paths=("shamanism",),
        price={"fire": 1},
        difficulty=9,
        outcomes=(Around(10, (OnRoll(5, (Harms(6),)),)),),
        intensity=4,
        aliases=("Feu dévorant",),
        cost=12,
    ),
    KELTS.spell(
        N_("Cold Blood"),
        N_(
            "An enemy has Ephemeral/6 for the rest of the game, unless he is an elemental, is Living-dead or a "
            "Construct, or has Regeneration."
        ),
        grants=(Grant("ephemeral", 6, lowers=True),),
        price={"earth": 3},
        difficulty=Targets(Stat.RES),
        reach=25,
        aim=Aim.ENEMY,
        needs=Not(_BLOODLESS),
        until=Until.GAME,
        frequency=UNLIMITED,
        texts={"difficulty": N_("The target's RES")},
        bearers=_ENOCH,
        aliases=("Sang froid",),
        cost=11,
    ),
)
