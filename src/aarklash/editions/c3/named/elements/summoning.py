"""Summoning an elemental, and the moods that it goes through."""

from typing import Any

from aarklash.cards.profiles import Base, Profile, Rank, Size
from aarklash.editions.c3.named.elements.cards import ELEMENTALS, IMPLIED
from aarklash.editions.c3.named.elements.unruly import ALLIANCE, DISCORD
from aarklash.editions.common.asks import Ask, AskProfile
from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import VALUE, About, Stat
from aarklash.editions.common.mystic.powers import Cast, Outcome
from aarklash.editions.common.mystic.reserves import ELEMENTS, Bill, can_pay, only, pay
from aarklash.editions.common.pieces import Adds
from aarklash.editions.skirmish.conditions import Holds
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.summoning import Controls, mark_a_place, summon_at
from aarklash.editions.skirmish.pieces import Radiates, Script
from aarklash.editions.skirmish.rules.wounds import eliminate
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne, Effect, Piece
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_RANGE, _BAND, _TO_HOLD, _TO_IMPROVE = 15, 5, 3, 5
_BOND = "elemental-summoning"
_FIERCE = ("darkness", "fire", "air")


def _boons(amount: int) -> list[Piece]:
    """The elemental's, and +1 for its summoner."""
    pieces: list[Piece] = []
    for stats, fierce in (((Stat.ATT, Stat.STR), True), ((Stat.DEF, Stat.RES), False)):

        def of_that_kind(table: Table, elemental: int, about: About, fierce: bool = fierce) -> bool:
            return any(one.effect == _BOND and (one.label in _FIERCE) == fierce for one in table[elemental].effects)

        def its_summoner(table: Table, elemental: int, about: About, kind: Any = of_that_kind) -> bool:
            return about.other == table[elemental].summoner and kind(table, elemental, about)

        pieces += [Radiates(Adds(VALUE[stat], 1), Holds(its_summoner)) for stat in stats]
        pieces += [Adds(VALUE[stat], amount, when=Holds(of_that_kind)) for stat in stats if amount]
    return pieces


# From the worst. Before the first comes Annihilation.
MOODS = (
    DISCORD,
    ALLIANCE,
    mark(N_("Obedience"), N_("The elemental acts as any other fighter does."), id="elemental-obedience"),
    mark(
        N_("Synergy"),
        N_("Its summoner has +1 in ATT and STR (Darkness, Fire, Air) or in DEF and RES (Light, Earth, Water)."),
        *_boons(0),
        id="elemental-synergy",
    ),
    mark(
        N_("Symbiosis"),
        N_("Its summoner has the bonus of Synergy, and the elemental has +2 in the same characteristics."),
        *_boons(2),
        id="elemental-symbiosis",
    ),
)
_OBEDIENT = 2


def _set_mood(table: Table, elemental: int, mood: int) -> None:
    for old in MOODS:
        table.lose(elemental, old.id)
    if mood < 0:
        eliminate(table, elemental, "event.annihilated")
    else:
        table.gain(elemental, MOODS[mood].id)
        table.emit("event.elemental-mood", subject=elemental, name=MOODS[mood].id)


class _Conjures(Outcome, frozen=True):
    element: str
    card: AskProfile

    def designate(self, table: Table, cast: Cast) -> Rule[Cast]:
        return mark_a_place(table, cast, self.card.of(table, cast.caster), _RANGE)

    def apply(self, table: Table, cast: Cast, fighter: int) -> Rule[object]:
        if cast.point is None:
            return None
        elemental = yield from summon_at(table, cast.caster, self.card.of(table, cast.caster), cast.point)
        if elemental is not None and not table[elemental].out:
            table.gain(elemental, _BOND, label=self.element)
            _set_mood(table, elemental, min(max(cast.result - 1, 0) // _BAND, len(MOODS) - 1))
        return None

    def worth(self, table: Table, cast: Cast) -> float:
        """It sinks by one mood before it first acts, so a weak magician does well not to call it."""
        lasts = table.state.round < table.setup.scenario.rounds and table.value(cast.caster, Stat.POW) >= _BAND - 1
        return self.card.of(table, cast.caster).cost / 3 * lasts


def _keep_in_hand(table: Table, elemental: int, borne: Borne, about: About) -> Rule[None]:
    mood = next((number for number, one in enumerate(MOODS) if table.has(elemental, one.id)), None)
    master = table[elemental].summoner
    if mood is None or master is None:
        return
    ways = {
        Answer("annihilate" if not mood else "let-sink", master, name=MOODS[max(mood - 1, 0)].id): (mood - 1, Bill())
    }
    for after, gems in ((mood, _TO_HOLD), (mood + 1, _TO_IMPROVE)):
        bill = Bill(only(ELEMENTS.index(borne.label), gems))
        if after < len(MOODS) and not table[master].out and can_pay(table, master, bill):
            ways[Answer("sway", master, values=(gems,), name=MOODS[after].id)] = (after, bill)
    # The default is the cheapest way to an obedient elemental, or failing that to one that fights the enemy.
    options = sorted(ways, key=lambda way: (-min(ways[way][0], _OBEDIENT) * (ways[way][0] > 0), ways[way][1].total))
    facts = {"subject": master, "target": elemental, "name": MOODS[mood].id}
    after, bill = ways[(yield from choose(table[master].seat, "sway", options, **facts))]
    yield from pay(table, master, bill)
    if after != mood:
        _set_mood(table, elemental, after)


_STAND_IN: dict[str, Any] = {"mov": 12.5, "ini": 3, "att": 4, "strength": 8, "defence": 4, "res": 8, "fear": 6}
_KINDS: dict[str, tuple[str, str, str, dict[str, Any]]] = {
    "light": (N_("Summoning of Light"), "Invocation de la Lumière", N_("Light Elemental"), {"defence": 5}),
    "darkness": (N_("Summoning of Darkness"), "Invocation des Ténèbres", N_("Darkness Elemental"), {"fear": 8}),
    "air": (N_("Summoning of Air"), "Invocation de l'Air", N_("Air Elemental"), {"mov": 17.5, "ini": 5, "res": 6}),
    "fire": (N_("Summoning of Fire"), "Invocation du Feu", N_("Fire Elemental"), {"strength": 11, "defence": 3}),
    "earth": (N_("Summoning of Earth"), "Invocation de la Terre", N_("Earth Elemental"), {"mov": 7.5, "res": 11}),
    "water": (N_("Summoning of Water"), "Invocation de l'Eau", N_("Water Elemental"), {"ini": 4}),
}


def _summoning(element: str, name: str, french: str, creature: str, figures: dict[str, Any]) -> Effect:
    build = {"rank": Rank.CREATURE, "size": Size.LARGE, "base": Base.CREATURE, **_STAND_IN, **figures}
    card = AskProfile(f"{element}-elemental", creature, Profile(name=creature, people="elemental", cost=50, **build))
    conjures = _Conjures(element, card)
    return IMPLIED.spell(
        name,
        N_(
            "An elemental appears at a place within 15 cm, which is picked first. The Power test's result sets its "
            "mood: see Elemental Summoning."
        ),
        price={element: 5},
        reach=_RANGE,
        needs=Controls(card),
        outcomes=(conjures,),
        worth=conjures.worth,
        asks=(card,),
        cost=Ask(f"summoning-of-{element}-cost", N_("The spell's cost in A.P."), 30),
        lacks=N_("its gems and its Intensity, which are those of the French cards"),
        aliases=(french,),
        intensity=3,
    )


EFFECTS = (
    ELEMENTALS.card(
        "rule",
        N_("Elemental Summoning"),
        N_(
            "The Power test sets a summoned elemental's mood: Discord on 1 to 5, Alliance on 6 to 10, Obedience on 11 "
            "to 15, Synergy on 16 to 20, and Symbiosis above. In each maintenance phase it sinks by one, and after "
            "Discord it vanishes. For 3 gems of its Element it stays as it is, and for 5 it rises by one."
        ),
        Script(Hook.OTHER_UPKEEP, _keep_in_hand),
    ),
    *MOODS,
    *(_summoning(element, *kind) for element, kind in _KINDS.items()),
)
