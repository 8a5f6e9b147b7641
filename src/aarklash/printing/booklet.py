"""The whole PDF."""

from io import BytesIO
from threading import Lock
from typing import Any, NamedTuple

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.pdfgen.canvas import Canvas

from aarklash.cards.armies import Army
from aarklash.editions.base import Playable
from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import tr
from aarklash.kernel.naming import named
from aarklash.printing.army_list import draw_list
from aarklash.printing.card_sheets import draw_sheets
from aarklash.printing.faces import faces
from aarklash.printing.pen import REGULAR, Pen

PAPERS = {"a4": A4, "letter": LETTER}
PARTS = ("list", "cards", "both")
# ReportLab's fonts are shared, and keep a position in their files.
PRESS = Lock()


class Printout(NamedTuple):
    pdf: bytes
    pages: int
    cards: int
    # What could not be printed as it is.
    warnings: list[str]


def army_pdf(edition: Playable, army: Army, what: str = "both", paper: str = "a4") -> bytes:
    return print_army(edition, army, what, paper).pdf


def print_army(edition: Playable, army: Army, what: str = "both", paper: str = "a4") -> Printout:
    what, paper = what.casefold(), paper.casefold()
    if what not in PARTS:
        raise BadInput(tr('cannot print "{what}": choose list, cards or both', what=what))
    if paper not in PAPERS:
        raise BadInput(tr('no such paper as "{paper}": choose a4 or letter', paper=paper))
    roll, file = edition.muster_roll(army), BytesIO()
    with PRESS:
        Pen.load_fonts()
        # The default font is not embedded. ReportLab's stubs mistake the type of this option.
        font: dict[str, Any] = {"initialFontName": REGULAR}
        canvas = Canvas(file, pagesize=PAPERS[paper], invariant=True, pageCompression=True, **font)
        canvas.setTitle(named(army.name))
        canvas.setAuthor("")
        canvas.setSubject(edition.name)
        canvas.setCreator("Aarklash")
        # A card that is shrunk to the printer's margins no longer fits its sleeve.
        canvas.setViewerPreference("PrintScaling", "None")
        pen = Pen(canvas, *PAPERS[paper])
        cards = faces(pen, roll, edition.name) if what != "list" else []
        if what != "cards":
            draw_list(pen, roll, " + ".join((edition.name, *(one.name for one in edition.packs))))
        draw_sheets(pen, cards)
        pages = canvas.getPageNumber() - 1
        canvas.save()
    return Printout(file.getvalue(), pages, len(cards), pen.warnings())
