"""The `rules` commands."""

from typing import Annotated, Any

import typer

from aarklash.cards import DEFAULT_EDITION
from aarklash.cli.options import Edition, Json, OnlyEdition, Packs, check_edition, listed, ruleset_of
from aarklash.cli.output import show, show_json, show_table
from aarklash.kernel.language import tr, translated
from aarklash.kernel.naming import term

rules_app = typer.Typer(help="The rules that the table enforces.", no_args_is_help=True)


@rules_app.command("list")
def list_rules(
    context: typer.Context, edition: Edition = DEFAULT_EDITION, as_json: Json = False, packs: Packs = None
) -> None:
    """List the abilities, equipment, states, scenarios and adventures that work."""
    from aarklash.editions.lookup import edition_of
    from aarklash.packs.adventures import provided

    rules = ruleset_of(edition, packs)
    known = {**provided(edition), **rules.effects}
    effects = [effect for effect in known.values() if effect.kind not in ("mark", "untold")]
    words = edition_of(rules).wording
    # Scripts match these names, so only --lang changes them.
    as_it_is = as_json and not context.obj
    rows = [
        {
            "kind": effect.listed_as or effect.kind,
            "name": effect.name if as_it_is else words.get(f"effect.{effect.id}") or translated(effect.name),
            "group": effect.group,
            "summary": words.own(effect.summary) or translated(effect.summary),
        }
        for effect in sorted(effects, key=lambda effect: (effect.listed_as or effect.kind, effect.name))
    ]
    if as_json:
        show_json(rows)
    else:
        show_table(
            (tr("Kind"), tr("Name"), tr("Summary")),
            [(term(row["kind"], row["kind"]), row["name"], row["summary"]) for row in rows],
        )


@rules_app.command("editions")
def list_editions(as_json: Json = False, edition: OnlyEdition = None) -> None:
    """List the editions, with the scenarios, tables and options of each."""
    from aarklash.editions.lookup import edition_of, editions, ruleset_for

    check_edition(edition)
    rows: list[dict[str, Any]] = []
    for key, name in editions().items():
        if edition not in (None, key):
            continue
        rules = edition_of(ruleset_for(key))
        scenarios = sorted(rules.scenarios(own=True), key=lambda one: one != rules.default_scenario)
        tables = sorted(rules.tables(own=True), key=lambda one: one != rules.default_table)
        options = [one.id for one in rules.options()]
        rows.append({"id": key, "name": name, "scenarios": scenarios, "tables": tables, "options": options})
    if as_json:
        show_json(rows)
        return
    for row in rows:
        show(f"{row['id']}: {row['name']}")
        for field, heading in (("scenarios", tr("scenarios")), ("tables", tr("tables")), ("options", tr("options"))):
            show("  " + tr("{heading}: ", heading=heading) + (", ".join(row[field]) or tr("none")))


@rules_app.command("compare")
def compare_rule(
    context: typer.Context,
    name: Annotated[str, typer.Argument(help="An ability, a state or a core rule.", show_default=False)],
    as_json: Json = False,
    edition: Annotated[list[str] | None, typer.Option(help="Compare only these editions. Repeatable.")] = None,
) -> None:
    """Show what each edition says of a rule."""
    from aarklash.editions.comparing import compare
    from aarklash.editions.lookup import editions
    from aarklash.editions.translating import row_for_reader

    for key in listed(edition):
        check_edition(key)
    shown = {key: title for key, title in editions().items() if not edition or key in listed(edition)}
    rows = [
        row | {"entries": {key: one for key, one in row["entries"].items() if key in shown}} for row in compare(name)
    ]
    lacking = {"name": "-", "text": tr("It has no such rule.")}
    if as_json:
        show_json(list(map(row_for_reader, rows)) if context.obj else rows)
        return
    for row in map(row_for_reader, rows):
        entries = {title: row["entries"].get(key, lacking) for key, title in shown.items()}
        show_table(
            (tr("Edition"), tr("Name"), tr("Rule")), [(key, one["name"], one["text"]) for key, one in entries.items()]
        )
