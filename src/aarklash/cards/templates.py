"""A spreadsheet to fill in with one's own cards."""

from io import BytesIO
from typing import Any

from aarklash.cards.cells import STATS, label_of
from aarklash.cards.exports import as_csv
from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import tr

_FIELDS: tuple[str, ...] = (
    "name",
    "people",
    "rank",
    "character",
    "cost",
    *STATS,
    "abilities",
    "equipment",
    "weapon",
    "weapon_str",
)
_FIELDS += ("ranges", "elements", "paths", "aspects", "cult", "aura", "role", "size", "base")
_COMMON = {"people": "alahan", "mov": 10, "ini": 3, "att": 3, "str": 4, "def": 3, "res": 5, "cou": 4, "dis": 4}
_EXAMPLES = (
    {"name": "Example archer", "rank": "regular", "character": "no", "cost": 17, "aim": 3, "abilities": "Bravery"}
    | {"weapon": "Bow", "weapon_str": 3, "ranges": "20, 40, 60"},
    {"name": "Example magician", "rank": "initiate", "character": "yes", "cost": 40, "pow": 4, "elements": "light"}
    | {"paths": "hermetism", "abilities": "Bravery, Leadership/10", "equipment": "Sacred armour"},
)


def template(suffix: str, edition: str | None = None) -> bytes:
    """A ".csv" or ".xlsx" file, with two examples."""
    fields = (*_FIELDS, "edition") if edition else _FIELDS
    rows: list[list[Any]] = [
        list(map(label_of, fields)),
        *([(_COMMON | one | {"edition": edition}).get(field, "") for field in fields] for one in _EXAMPLES),
    ]
    if suffix.lower() == ".csv":
        return as_csv([list(map(str, row)) for row in rows]).encode()
    if suffix.lower() != ".xlsx":
        raise BadInput(tr("a template's name ends in .csv or .xlsx"))
    from openpyxl import Workbook  # slow to import
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book, out = Workbook(), BytesIO()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = "Fighters", "B2"
    for row in rows:
        sheet.append([value or None for value in row])
    for field, column in zip(fields, sheet.iter_cols(), strict=True):
        column[0].font = Font(bold=True)
        shape = sheet.column_dimensions[get_column_letter(fields.index(field) + 1)]
        shape.width = max(len(str(one.value or "")) for one in column) + 3
        if field in ("ranges", "aspects"):
            # Otherwise 1/1/2 becomes a date.
            shape.number_format = "@"
    book.save(out)
    return out.getvalue()
