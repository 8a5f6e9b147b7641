"""The options that the `lab` commands share."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from aarklash.cli.options import Json, Options, OwnEdition, Packs, Scheduler, check_edition, listed
from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import tr

if TYPE_CHECKING:
    from aarklash.lab.designing import Terms

_Places = Annotated[list[str] | None, typer.Option(help="An id from `rules editions`, a file, or all. Repeatable.")]
_Games = Annotated[int, typer.Option(min=1, max=100_000, help="The most games for each army or version.")]


def sources(given: list[str] | None) -> list[str]:
    """Commas part ids, but may be in the name of a file."""
    return [one for text in given or () for one in ((text,) if Path(text[:4000]).suffix else listed([text]))]


@dataclass
class Setting:
    edition: OwnEdition = None
    scenario: _Places = None
    table: _Places = None
    option: Options = None
    packs: Packs = None
    bot: Annotated[str, typer.Option("--bot", "--bots", help="Who plays both sides: one of ours, or module:Name.")] = (
        "veteran"
    )
    games: _Games = 200
    fixed: Annotated[bool, typer.Option("--fixed", help="Play all of --games, for narrower intervals.")] = False
    within: Annotated[
        float, typer.Option(min=0.1, max=49, help="A difference in score, in percent, too small to matter.")
    ] = 5
    seed: Annotated[int | None, typer.Option(min=0, max=2**53, help="It fixes every game. By default, random.")] = None
    study: Annotated[
        Path | None, typer.Option(help="A new file to keep the study in. By default, the data folder.")
    ] = None

    def terms(self, against: list[str] | None = None) -> "Terms":
        from aarklash.lab.designing import Terms
        from aarklash.packs import find_packs

        check_edition(self.edition)
        # Typer's range lets "nan" through.
        if not 0 < self.within <= 100:
            raise BadInput(tr("--within {within}: give a percentage", within=self.within))
        if len(bots := {one if ":" in one else one.lower() for one in listed([self.bot])}) != 1:
            raise BadInput(
                tr("--bot {bot}: one bot plays both sides of a study; `simulate` compares two", bot=self.bot)
            )
        return Terms(
            edition=self.edition,
            bot=bots.pop(),
            games=self.games,
            seed=self.seed,
            within=self.within,
            stops=not self.fixed,
            against=sources(against),
            scenarios=sources(self.scenario),
            tables=sources(self.table),
            options=listed(self.option),
            packs=find_packs(self.packs or ()),
        )


@dataclass
class CostSetting(Setting):
    games: _Games = 400
    within: Annotated[float, typer.Option(min=1, max=100, help="How near is clear, in percent of its cost.")] = 25


@dataclass
class Workers:
    jobs: Annotated[int | None, typer.Option(min=1, max=256, help="Processes to play in. By default, one a core.")] = (
        None
    )
    scheduler: Scheduler = None


@dataclass
class Outputs:
    csv: Annotated[Path | None, typer.Option(help="A file to write the figures to.")] = None
    html: Annotated[Path | None, typer.Option(help="A file to write the report to, with its charts.")] = None
    as_json: Json = False

    @property
    def army(self) -> Path | None:
        return None


@dataclass
class SearchOutputs(Outputs):
    save_army: Annotated[Path | None, typer.Option(help="A file to write a search's best army to.")] = None

    @property
    def army(self) -> Path | None:
        return self.save_army
