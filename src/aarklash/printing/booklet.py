"""The whole PDF."""

from io import BytesIO
from typing import NamedTuple

from aarklash.cards.armies import Army
from aarklash.editions.base import Playable
from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import tr
from aarklash.kernel.naming import named
from aarklash.printing.army_list import draw_list
from aarklash.printing.card_sheets import draw_sheets
from aarklash.printing.faces import faces
from aarklash.printing.press import pressing

_PARTS = ("list", "cards", "both")


class Printout(NamedTuple):
    pdf: bytes
    pages: int
    cards: int
    # What could not be printed as it is.
    warnings: list[str]


def army_pdf(edition: Playable, army: Army, what: str = "both", paper: str = "a4") -> bytes:
    return print_army(edition, army, what, paper).pdf


def print_army(edition: Playable, army: Army, what: str = "both", paper: str = "a4") -> Printout:
    if (what := what.casefold()) not in _PARTS:
        raise BadInput(tr('cannot print "{what}": choose list, cards or both', what=what))
    roll, file = edition.muster_roll(army), BytesIO()
    with pressing(file, paper, named(army.name), edition.name) as pen:
        # A card that is shrunk to the printer's margins no longer fits its sleeve.
        pen.canvas.setViewerPreference("PrintScaling", "None")
        cards = faces(pen, roll, edition.name) if what != "list" else []
        if what != "cards":
            draw_list(pen, roll, " + ".join((edition.name, *(one.name for one in edition.packs))))
        draw_sheets(pen, cards)
        pages = pen.canvas.getPageNumber() - 1
    return Printout(file.getvalue(), pages, len(cards), pen.warnings())
