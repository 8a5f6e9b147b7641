"""The commands that check and fill an army: `check`, `rules`, `complete` and `random`."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Annotated

import typer

from aarklash.cards import DEFAULT_EDITION
from aarklash.cli.options import ArmySource, Edition, Json, OwnEdition, Packs, army_of, listed, ruleset_of
from aarklash.cli.output import show, show_file, show_json, show_table, warn
from aarklash.cli.statuses import ILLEGAL
from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import N_, tr
from aarklash.kernel.naming import named

if TYPE_CHECKING:
    from aarklash.cards.armies import Army

Format = Annotated[
    str | None, typer.Option("--format", help="standard; tournament in c3; open in evo.", show_default=False)
]
Seed = Annotated[int | None, typer.Option(min=0, max=2**128, help="The same seed and library give the same army.")]
Out = Annotated[Path | None, typer.Option(help="The file to write. By default the army is printed.")]


@contextmanager
def _in(source: str) -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        raise BadInput(f"{source}: {error}") from None


def check(
    army: ArmySource,
    form: Format = None,
    waive: Annotated[
        list[str] | None, typer.Option(help="A rule to switch off, from `army rules`. Repeatable.")
    ] = None,
    as_json: Json = False,
    edition: OwnEdition = None,
    against: Annotated[str | None, typer.Option(help="The opposing army, for the rules on a pair of armies.")] = None,
    option: Annotated[list[str] | None, typer.Option(help="An optional rule or a preset. Repeatable.")] = None,
    packs: Packs = None,
) -> None:
    """Check an army against the rules. The exit status is 1 if it is illegal."""
    from msgspec import to_builtins
    from msgspec.structs import replace

    from aarklash.editions.lookup import builder_for

    found = army_of(army, packs)
    found = replace(found, format=form or found.format, waived=(*found.waived, *listed(waive)))
    found, rival = replace(found, edition=edition or found.edition), army_of(against, packs) if against else None
    with _in(army):
        verdict = builder_for(ruleset_of(found.edition, packs)).check(found, rival, listed(option))
    if as_json:
        show_json(to_builtins(verdict))
    else:
        said = N_("{name}: legal, {cost} A.P.") if verdict.legal else N_("{name}: illegal, {cost} A.P.")
        show(tr(said, name=named(found.name), cost=verdict.cost))
        show(tr("; ").join(f"{one.name} {one.used}/{one.limit}" for one in verdict.quotas))
        places = {
            card: tr("Unit {number}", number=number)
            for number, unit in enumerate(verdict.units, 1)
            for card in unit.cards
        }
        for number, unit in enumerate(verdict.units, 1):
            show(
                tr(
                    "Unit {number}, {name}: Numbers {numbers}, {cost} A.P.",
                    number=number,
                    name=unit.name,
                    numbers=unit.numbers,
                    cost=unit.cost,
                )
            )
        for one in verdict.problems:
            about = [one.rule]
            if one.card is not None:
                about.append(places.get(one.card) or tr("card {number}", number=one.card + 1))
            said = N_("waived ({about}): {message}") if one.waived else N_("problem ({about}): {message}")
            show(tr(said, about=", ".join(about), message=one.message))
            if not one.waived:
                show(f"  {one.remedy}")
        for note in verdict.notes:
            show(tr("note: {note}", note=note))
    if not verdict.legal:
        raise typer.Exit(ILLEGAL)


def rules(edition: Edition = DEFAULT_EDITION, as_json: Json = False) -> None:
    """List the rules that an army is checked against."""
    from aarklash.editions.lookup import builder_for

    rows = [{"id": one.id, "name": one.name, "remedy": one.summary} for one in builder_for(edition).rules()]
    if as_json:
        show_json(rows)
    else:
        show_table((tr("Id"), tr("Rule"), tr("Remedy")), [list(row.values()) for row in rows])


def complete(
    army: ArmySource,
    points: Annotated[int | None, typer.Option(min=1, max=100_000, help="By default, the army's own limit.")] = None,
    form: Format = None,
    seed: Seed = None,
    out: Out = None,
    as_json: Json = False,
    edition: OwnEdition = None,
) -> None:
    """Fill an army's remaining points from the library. The exit status is 1 if it is still illegal."""
    from msgspec.structs import replace

    from aarklash.cards.library import fighters, load_army
    from aarklash.editions.lookup import builder_for

    found = load_army(army)
    found = replace(found, points=points or found.points, format=form or found.format, edition=edition or found.edition)
    with _in(army):
        filled = builder_for(found.edition).complete(found, fighters(), Random(seed))
    if filled == found:
        warn(tr("nothing in the library can be added to this army"))
    _hand_over(filled, out, as_json)


def random(
    people: Annotated[str, typer.Argument(help="A people of the library, such as wolfen.", show_default=False)],
    points: Annotated[int, typer.Option(min=1, max=100_000, help="The limit in A.P.")] = 300,
    form: Format = None,
    seed: Seed = None,
    out: Out = None,
    edition: Edition = DEFAULT_EDITION,
    as_json: Json = False,
) -> None:
    """Make a legal army from the library's fighters of one people."""
    from aarklash.cards.library import fighters
    from aarklash.editions.lookup import builder_for

    _hand_over(builder_for(edition).random_army(people, points, fighters(), Random(seed), form), out, as_json)


def _hand_over(army: "Army", out: Path | None, as_json: bool) -> None:
    from aarklash.cards.army_files import army_as_data, as_toml
    from aarklash.cards.library import fighters
    from aarklash.editions.lookup import builder_for
    from aarklash.kernel.files import write_whole

    verdict = builder_for(army.edition).check(army)
    data = army_as_data(army, {profile: key for key, profile in fighters().items()})
    if out:
        write_whole(out, as_toml(data).encode())
    if as_json:
        show_json({"legal": verdict.legal, "cost": verdict.cost, "file": out and str(out), "army": data})
    elif out:
        show(
            tr(
                "Wrote {out}: {count} {count:miniature|miniatures}, {cost} A.P.",
                out=out,
                count=len(army.profiles),
                cost=verdict.cost,
            )
        )
    else:
        show_file(as_toml(data))
    for problem in verdict.problems:
        if not problem.waived:
            warn(tr("still illegal ({rule}): {message}", rule=problem.rule, message=problem.message))
    if not verdict.legal:
        raise typer.Exit(ILLEGAL)
