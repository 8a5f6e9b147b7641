"""Who leads a club campaign."""

from collections.abc import Sequence
from typing import NamedTuple

from aarklash.club.campaigns.model import Campaign
from aarklash.club.campaigns.sheets import Sheet


class Standing(NamedTuple):
    player: int
    points: int
    won: int
    drawn: int
    lost: int
    objectives: int
    elixirs: int
    experience: int
    rank: int = 0

    @property
    def merit(self) -> tuple[int, int, int]:
        return self.points, self.objectives, self.experience


def standings(campaign: Campaign, sheets: Sequence[Sheet]) -> list[Standing]:
    """By points, then objectives accomplished, then experience cards held. Equals share a rank."""
    lines = sorted((_line(campaign, *one) for one in enumerate(sheets)), key=lambda one: one.merit, reverse=True)
    merits = [one.merit for one in lines]
    return [one._replace(rank=merits.index(one.merit) + 1) for one in lines]


def _line(campaign: Campaign, player: int, sheet: Sheet) -> Standing:
    results = [
        (one.report.sides[seat].accomplished, one.report.sides[1 - seat].accomplished)
        for one in campaign.battles
        if one.report and (seat := one.seat_of(player)) is not None
    ]
    won, lost = results.count((True, False)), results.count((False, True))
    drawn, elixirs = len(results) - won - lost, sum(one.end == "triumph" for one in sheet.quests)
    score = campaign.scoring
    points = won * score.win + drawn * score.draw + lost * score.loss + elixirs * score.elixir
    objectives, experience = sum(mine for mine, _ in results), sum(len(one.experience) for one in sheet.soldiers)
    return Standing(player, points, won, drawn, lost, objectives, elixirs, experience)
