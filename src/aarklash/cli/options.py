"""The options and arguments that several commands take."""

from collections.abc import Callable, Iterable
from dataclasses import fields, is_dataclass
from functools import wraps
from inspect import Parameter, Signature, signature
from typing import TYPE_CHECKING, Annotated, Any

import typer

from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import tr

if TYPE_CHECKING:
    from aarklash.cards.armies import Army
    from aarklash.kernel.edition import Ruleset

Json = Annotated[bool, typer.Option("--json", help="Print one JSON value and nothing else.")]
Edition = Annotated[str, typer.Option(help="An id from `rules editions`.")]
OnlyEdition = Annotated[str | None, typer.Option(help="An id from `rules editions`. Show only what belongs to it.")]
SureEdition = Annotated[str | None, typer.Option(help="An id from `rules editions`. Refuse what is of another.")]
OwnEdition = Annotated[str | None, typer.Option(help="An id from `rules editions`. By default, the army's own.")]
Packs = Annotated[
    list[str] | None, typer.Option("--pack", help="A rule pack: an id from `pack list`, or a file. Repeatable.")
]
ArmySource = Annotated[str, typer.Argument(help="An army file, or an id from `army list`.", show_default=False)]
Options = Annotated[list[str] | None, typer.Option(help="An optional rule, a preset or a deployment. Repeatable.")]
Scheduler = Annotated[str | None, typer.Option(help="A Dask scheduler's address, to play on its workers.")]


def grouped(command: Callable[..., None]) -> Callable[..., None]:
    """Typer has no groups of options. Here a parameter whose type is a dataclass gives an option for each field."""
    own = signature(command).parameters
    groups: dict[str, Any] = {name: one.annotation for name, one in own.items() if is_dataclass(one.annotation)}

    def spread(name: str) -> list[Parameter]:
        if name not in groups:
            return [own[name].replace(kind=Parameter.KEYWORD_ONLY)]
        options = [(one.name, one.default, one.type) for one in fields(groups[name])]
        return [Parameter(key, Parameter.KEYWORD_ONLY, default=usual, annotation=kind) for key, usual, kind in options]

    @wraps(command)
    def gathered(**given: Any) -> None:
        made = {name: group(*(given.pop(one.name) for one in fields(group))) for name, group in groups.items()}
        command(**given, **made)

    gathered.__signature__ = Signature([one for name in own for one in spread(name)])  # type: ignore[attr-defined]
    return gathered


def listed(given: list[str] | None) -> tuple[str, ...]:
    """The values of an option that may be repeated, or given once with commas."""
    return tuple(one.strip() for text in given or () for one in text.split(",") if one.strip())


def check_edition(edition: str | None, what: object = "", found: Iterable[str] = ()) -> None:
    """An edition that is given must exist, and be the only one `found` in `what`."""
    if edition is None:
        return
    from aarklash.editions.lookup import ruleset_for

    ruleset_for(edition)
    if others := sorted(set(found) - {edition}):
        raise BadInput(
            tr(
                "{what}: written for {names}, but --edition is {edition}",
                what=what,
                names=tr(" and ").join(others),
                edition=edition,
            )
        )


def ruleset_of(edition: str, packs: list[str] | None) -> "Ruleset":
    from aarklash.packs import find_packs, ruleset_with

    return ruleset_with(edition, find_packs(packs or ()))


def army_of(source: str, packs: list[str] | None) -> "Army":
    from aarklash.packs import army_with, find_packs

    return army_with(source, find_packs(packs or ()))
