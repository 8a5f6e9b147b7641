"""The bounds of a skirmish's position."""

from collections.abc import Container

from aarklash.editions.bounds import COUNT, SEAT, Bounds, among, numbered_from, sized
from aarklash.editions.common.mystic.reserves import ELEMENTS
from aarklash.editions.skirmish.incarnation.ledger import Ledger
from aarklash.editions.skirmish.state import (
    NO_CARD,
    Assault,
    Camp,
    Combat,
    Fighter,
    Hand,
    Marker,
    State,
    Swing,
    Turn,
    Zone,
)
from aarklash.kernel.effects import Borne

_LEVELS = range(3)


def bounds_of(state: State, effects: Container[str]) -> Bounds:
    fighter = among(range(len(state.fighters)))
    return {
        State: {"fighters": numbered_from(0), "camps": sized(2), "tactician": SEAT, "round": COUNT, "combats": fighter},
        Fighter: {
            "seat": SEAT,
            "card": among(range(NO_CARD, 1000)),
            "level bound": among(_LEVELS),
            "gems": lambda gems: len(gems) in (0, len(ELEMENTS)) and COUNT(gems),
            "wound breaches arrived pursuits": COUNT,
            "aboard summoner slain_by": fighter,
        },
        Borne: {"by": fighter},
        Camp: {"unplayed pile reserve shown drawn": COUNT, "quarry coordinator": fighter},
        Ledger: {
            "hero fresh revealed victims lost escaped": fighter,
            "deck laid": lambda cards: all(one in effects for one in cards),
            "tally": lambda deeds: all(fighter(one) for one, _, _ in deeds),
        },
        Turn: {"seat": SEAT, "fighters waiting covering fled acting announced engaged": fighter},
        Assault: {"fighter target": fighter},
        Combat: {"first": SEAT, "exchange": COUNT},
        Hand: {"fighter struck": fighter, "attack defence spare ward placed": COUNT},
        Swing: {"attacker target barred": fighter, "guard": COUNT},
        Marker: {"seat": SEAT, "owner": fighter},
        Zone: {"owner body": fighter},
    }
