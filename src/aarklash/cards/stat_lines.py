"""A fighter on one line, in English or French: "Warden: INI 3, ATT 3, STR 4, DEF 2, RES 5, Hard-boiled, 25 AP"."""

import re
from collections.abc import Callable, Mapping

from aarklash.cards import cells as cell
from aarklash.cards import french
from aarklash.cards.cells import QUOTED, STATS, Unreadable
from aarklash.cards.profiles import Profile, Rank, slug
from aarklash.cards.wording import MOST_LETTERS, WEAPON, Wording, weapon_cells
from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import tr

UNNAMED = "Fighter"
COST = r"(?i)(?<![\w/.,])(\d{1,6}) ?(?:a\.?p\b\.?|p\.?a\b\.?|pts?\b\.?|points?\b)"
_FIGURE = r"(?:-?\d+(?:\.\d+|,\d(?!\d))?|-(?!\w))"
_STAT = re.compile(
    rf"(?i)(?<![^\W\d])(?<!/)((?:att|d[eé]f|cou) ?[/-] ?[^\W\d]{{3,4}}|[^\W\d_]{{3,10}})\.? ?[:=]? ?"
    rf"({_FIGURE}(?: ?/ ?{_FIGURE}|-\d+)?)(?: ?cm\b)?"
)
_PAIRS = ("att/str", "def/res", "cou/fear")
_EDGES = " ,:-/\u2013\u2014"


def read_stat_line(text: str, enforces: Callable[[str], bool] | None = None) -> Profile:
    """The fighter on a stat line. What it leaves out is 0, or lacking. `enforces` is a `Knowledge`'s."""
    try:
        if len(text) > MOST_LETTERS:
            raise Unreadable(tr("longer than the limit of {limit} characters", limit=MOST_LETTERS))
        if not stats_in(cell.tidy(text)):
            raise Unreadable(tr('not a stat line, such as "INI 3, ATT 3, STR 4, DEF 2, RES 5, Hard-boiled"'))
        cells, in_french = cells_in(text)
        return Wording(enforces, in_french).profile({"name": UNNAMED} | cells, "")
    except Unreadable as error:
        raise BadInput(f'"{text[:80]}": {error}') from None


def stats_in(text: str) -> list[tuple[re.Match[str], str, bool]]:
    """Each characteristic with its figure, its field, and whether its name is French."""
    found = ((one, cell.field_named(one[1])) for one in _STAT.finditer(cell.masked(text)))
    return [(one, *name) for one, name in found if name and name[0] in (*STATS, *_PAIRS, "cost", "aura")]


def labelled(text: str) -> tuple[str, str, bool] | None:
    """The field, the value and whether it is in French, of "Abilities: Bravery"."""
    label, colon, value = text.partition(":")
    name = cell.field_named(label) if colon and not re.search(r"[\d(\[\"]", label) else None
    if not name or (name[0] in (*STATS, *_PAIRS, "cost") and not re.fullmatch(r"\S+( \w+)?", value.strip())):
        return None
    return name[0], value.strip(), name[1]


def cells_in(text: str) -> tuple[dict[str, str], bool]:
    """The fields of a stat line, and whether it is in French. It raises `Unreadable`."""
    cells: dict[str, str] = {}
    in_french = False

    def put(field: str, value: str) -> None:
        if field in ("abilities", "equipment") and field in cells:
            cells[field] += f", {value}"
        elif not cell.blank(value) and cells.setdefault(field, value) != value:
            raise Unreadable(tr("{field} is given twice", field=cell.label_of(field)))

    for number, part in enumerate(map(cell.tidy, cell.split(text, r"[;|\n]"))):
        if found := labelled(part):
            put(found[0], found[1])
            in_french |= found[2]
            continue
        if len(cell.masked(part).replace("\0", "")) > MOST_LETTERS:
            raise Unreadable(tr("longer than the limit of {limit} characters", limit=MOST_LETTERS))
        if weapon := WEAPON.search(cell.masked(part)):
            cells |= weapon_cells(weapon)
            part = f"{part[: weapon.start()]},{part[weapon.end() :]}"
        if cost := re.search(COST, cell.masked(part)):
            put("cost", cost[1])
            part = re.sub(r"\( ?, ?\)|\[ ?, ?\]", ",", f"{part[: cost.start()]},{part[cost.end() :]}", count=1)
        stats = stats_in(part)
        for stat, field, is_french in stats:
            put(field, stat[2])
            in_french |= is_french
        cuts = [0, *(end for stat, _, _ in stats for end in stat.span()), len(part)]
        rest = [part[start:end].strip(_EDGES) for start, end in zip(cuts[::2], cuts[1::2], strict=True)]
        if number == 0 and (name := rest.pop(0).rstrip(" (.")):
            put("name", name)
        for item in (item for words in rest for item in cell.items(words) if item.strip(" ()")):
            put(*_loose(item))
    return cells, in_french


def _loose(item: str) -> tuple[str, str]:
    """A word with no label is an ability, unless it can only be something else."""
    if (found := labelled(item)) and found[1]:
        return found[0], found[1]
    if slug(item) in ("character", "personnage"):
        return "character", "yes"
    if slug(item) in tuple(Rank) or (item.isalpha() and french.rank_named(item) and not french.english_ability(item)):
        return "rank", item
    if french.people_named(item) == slug(item):
        return "people", item
    return "abilities", cell.quoted(item)


def as_line(cells: Mapping[str, str]) -> str:
    """The line that `cells_in` reads back. The name must be a `label`."""
    figures = [f"{field.upper()} {cells[field]}" for field in STATS if field in cells]
    head = f"{cells['name']}: {', '.join([*figures, cells['cost'] + ' AP'])}"
    others = (field for field in cells if field not in (*STATS, "name", "cost"))
    return "; ".join([head, *(f"{cell.label_of(field)}: {cells[field]}" for field in others)])


def label(name: str) -> str:
    """A name that begins a line, in quotes if any of it could be taken for a figure or a heading."""
    plain = cell.quoted(name, r"[^\W\d_](?:(?:[^\W\d_]|[ '\u2019]|(?<! )-)*[^\W\d_])?")
    return cell.as_json(name) if not re.fullmatch(QUOTED, plain) and cell.field_named(name) else plain
