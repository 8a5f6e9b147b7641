"""The armies and scenarios that `champion` is fitted on, and the others, on which it is measured."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from veteran import choices

from aarklash import Game
from aarklash.cards.library import armies
from aarklash.editions.lookup import edition_of, ruleset_for

EDITIONS = ("c3", "evo", "c2", "ragnarok")
POINTS = {"c3": 300, "evo": 200, "c2": 300, "ragnarok": 1000}
# The skirmish games are fitted on scenarios of their own. Rag'Narok takes no scenario files, so it gives up two.
FITTING = [str(path) for path in sorted((Path(__file__).parent / "fitting").glob("*.toml"))]
FITTING_BATTLES = ["war-of-positions", "scorched-earth"]
# Those of the size that the scenarios for fitting are drawn on.
TABLES = ["crossroads", "ruined-abbey", "black-fen"]


class Grounds(NamedTuple):
    armies: list[str]
    scenarios: list[str]
    tables: list[str]

    def terms(self, seed):
        """Consecutive seeds go through every pair of an army and a scenario."""
        army, lap = seed % len(self.armies), seed // len(self.armies)
        scenario = self.scenarios[(army + lap) % len(self.scenarios)]
        return self.armies[army], scenario, self.tables[(army // 2 + lap // len(self.scenarios)) % len(self.tables)]

    def mirror(self, seed):
        army, scenario, table = self.terms(seed)
        return Game.start(army, army, scenario=scenario, table=table, seed=seed, log=False)


@cache
def grounds(edition, *, fitting):
    """Every other army, in the order of their ids, is for fitting."""
    rules, found = edition_of(ruleset_for(edition)), armies(own=False)[0]
    ids = sorted(key for key, army in found.items() if army.edition == edition and key.endswith(f"-{POINTS[edition]}"))
    if rules.takes_files:
        books = [one for one in rules.scenarios() if one not in rules.scenario_cards()]
        scenarios, tables = (FITTING, TABLES) if fitting else (books, choices(edition)[1])
    else:
        scenarios = [one for one in rules.scenarios() if (one in FITTING_BATTLES) == fitting]
        tables = list(rules.tables())
    return Grounds(ids[not fitting :: 2], scenarios, tables)
