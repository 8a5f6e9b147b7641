"""The regulations that a new tournament starts from."""

from msgspec.structs import replace

from aarklash.cards.armies import Army
from aarklash.club.tournaments.model import Limits, Regulations, Scoring
from aarklash.editions.base import Playable
from aarklash.editions.common.building.army_hooks import TOURNAMENT, TOURNAMENT_MINIATURES, TOURNAMENT_POINTS
from aarklash.rooms.charter import Terms

# The third edition's appendix.
BOOK = Limits(
    points=TOURNAMENT_POINTS,
    fewest_miniatures=4,
    most_miniatures=TOURNAMENT_MINIATURES,
    dearest=200,
    least_characters=80,
    most_characters=200,
    most_machines=120,
    allies=False,
)
_OPEN_GROUND = "open-ground"
_BATTLE_MINUTES = 180


def presets(edition: Playable) -> dict[str, Regulations]:
    """An edition whose book has no tournament rules keeps its own limits on an army."""
    builder = edition.builder()
    by_the_book = any(one.id == TOURNAMENT for one in builder.formats())
    # The book's table is bare. Other editions' scenarios are made for their own tables.
    table = _OPEN_GROUND if by_the_book else edition.default_table
    # As at a real table: nobody measures before announcing, and nobody is advised.
    terms = Terms(
        edition.id, scenario=edition.default_scenario, table=table, measuring=False, hints=False, chances=False
    )
    # The usual format may cap the budget.
    blank = Army(name="Trial", edition=edition.id, people="none", points=builder.usual_points, cards=())
    budget = next(one.limit for one in builder.check(blank).quotas if one.id == "points")
    day = Regulations(
        minutes=_BATTLE_MINUTES if builder.makes_units else 90,
        limits=BOOK if by_the_book else Limits(points=budget),
        terms=terms,
    )
    # Where all meet all, those level on points have much the same opponents' points.
    league = Scoring(tie_breaks=("head-to-head", "difference"))
    return {
        "one-day": day,
        "two-days": replace(day, heats=6),
        "league": replace(day, system="round-robin", minutes=None, scoring=league),
    }
