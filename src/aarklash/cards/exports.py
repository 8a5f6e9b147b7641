"""An army as TOML, as text for a forum, or as CSV. Each holds every card, and so reads back with no library."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from io import StringIO
from itertools import count

from msgspec import to_builtins
from msgspec.structs import replace

from aarklash.cards import cells as cell
from aarklash.cards import library
from aarklash.cards.armies import Army, Card, UnitPlan
from aarklash.cards.army_files import army_as_data, as_toml
from aarklash.cards.entries import Formation
from aarklash.cards.extras import LISTS, Extra
from aarklash.cards.numbering import Numbering
from aarklash.cards.stat_lines import as_line, label
from aarklash.kernel.documents import VERSION
from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import tr

SUFFIXES = {"toml": ".toml", "text": ".txt", "csv": ".csv"}
# Where a formula could begin. A French spreadsheet parts cells at a semicolon, even one in quotes.
_FORMULA = re.compile(r"""^(?=\s*[-=+@'])|(?<=[;\t\r\n])(?=[ "]{0,20}[-=+@])""")


def export(army: Army, form: str, cost: Callable[[Army], int]) -> str:
    """`form` is one of `SUFFIXES`, and `cost` is the edition's."""
    if form == "toml":
        return as_toml(army_as_data(army, library.ids()))
    if form == "text":
        return _as_text(army, cost)
    if form == "csv":
        return _as_csv(army, cost)
    raise BadInput(tr('an army cannot be exported as "{form}"; choose {names}', form=form, names=", ".join(SUFFIXES)))


def _head(army: Army, cost: Callable[[Army], int], text: Callable[[str], str]) -> dict[str, str]:
    head = {
        "people": text(army.people),
        "edition": text(army.edition),
        "limit": str(army.points or ""),
        "format": text(army.format) if army.format else "",
        "waived": cell.listed(army.waived),
        "affiliation": cell.as_json(to_builtins(army.affiliation)) if army.affiliation else "",
        "total": str(cost(army)),
    }
    return {field: value for field, value in head.items() if value}


def _lists(card: Card) -> dict[str, str]:
    lists = {field: getattr(card, field) for field in LISTS.values()}
    lists["posts"] = [name for field, name in cell.POSTS.items() if getattr(card, field)]
    leaders = {"leaders": str(card.leaders)} if card.leaders else {}
    asked = {field: dict(pairs) for field in ("figures", "summons") if (pairs := getattr(card, field))}
    given = {"given": cell.as_json(to_builtins(asked))} if asked else {}
    return leaders | {field: cell.listed(names) for field, names in lists.items() if names} | given


def _in_order(army: Army) -> Iterator[tuple[UnitPlan | None, Card]]:
    """Each card, with the plan of the Unit that it begins, if any."""
    for plan, cards in army.by_unit():
        for number in cards:
            yield plan if army.units and number == cards[0] else None, army.cards[number]


def _shape(plan: UnitPlan) -> dict[str, str]:
    shape = {"front": str(plan.front or ""), "formation": Formation.SCATTERED.value * plan.scattered}
    return {field: value for field, value in shape.items() if value}


def _copies(army: Army) -> list[Extra]:
    return list(dict.fromkeys(one for card in army.cards for one in card.copies))


def _as_text(army: Army, cost: Callable[[Army], int]) -> str:
    numbering = Numbering(" #")
    names = {profile: numbering.free(profile.name) for profile in dict.fromkeys(army.profiles)}
    lines = [f"Army: {cell.quoted(army.name)}"]
    for field, value in _head(army, cost, cell.quoted).items():
        lines.append(f"{cell.label_of(field)}: {value}{' AP' if field in ('limit', 'total') else ''}")
    lines.append("")
    units = count(1)
    for plan, card in _in_order(army):
        if plan:
            lines += [""] * bool(lines[-1]) + [f"Unit {next(units)}: {label(plan.name) if plan.name else ''}".strip()]
            lines += [f"  {cell.label_of(field)}: {value}" for field, value in _shape(plan).items()]
        lines.append(f"{card.count} x {label(names[card.fighter])} ({cost(replace(army, cards=(card,)))} AP)")
        company = {field: cell.listed(names[one] for one in getattr(card, field)) for field in ("staff", "crew")}
        lines += [f"  {cell.label_of(field)}: {value}" for field, value in (company | _lists(card)).items() if value]
    lines += ["", f"Cards (Aarklash {VERSION})"]
    for profile, name in names.items():
        key = {} if name == profile.name else {"id": cell.quoted(name)}
        lines.append(as_line(cell.cells_of(profile) | {"name": label(profile.name)} | key))
    for one in _copies(army):
        lines.append("; ".join(f"{cell.label_of(field)}: {value}" for field, value in cell.cells_of(one).items()))
    return "\n".join(lines) + "\n"


def _in_a_cell(text: str) -> str:
    return cell.quoted(text, r'[^";][^;]*')


def _as_csv(army: Army, cost: Callable[[Army], int]) -> str:
    rows = [{"type": "army", "name": _in_a_cell(army.name), "aarklash": str(VERSION)} | _head(army, cost, _in_a_cell)]
    for plan, card in _in_order(army):
        if plan:
            rows.append({"type": "unit", "name": _in_a_cell(plan.name) if plan.name else ""} | _shape(plan))
        rows.append(
            {"type": "fighter", "count": str(card.count)} | cell.cells_of(card.fighter, _in_a_cell) | _lists(card)
        )
        for field in ("staff", "crew"):
            rows += [{"type": field, "count": "1"} | cell.cells_of(one, _in_a_cell) for one in getattr(card, field)]
    rows += [cell.cells_of(one, _in_a_cell) for one in _copies(army)]
    fields = [field for field in cell.FIELDS if any(field in row for row in rows)]
    return as_csv([list(map(cell.label_of, fields)), *([row.get(field, "") for field in fields] for row in rows)])


def as_csv(rows: Sequence[Sequence[str | float]]) -> str:
    """An apostrophe keeps a spreadsheet from running a name as a formula, and the mark makes Excel read UTF-8."""
    out = StringIO()
    for row in rows:
        csv.writer(out).writerow(_FORMULA.sub("'", one) if isinstance(one, str) else one for one in row)
    return "\ufeff" + out.getvalue()
