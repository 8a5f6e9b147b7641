"""Cards nine to a sheet, edge to edge, so that one cut serves two cards."""

from collections.abc import Sequence

from reportlab.lib.units import mm

from aarklash.printing.faces import HEIGHT, WIDTH, Face, draw_face
from aarklash.printing.pen import GREY, REGULAR, Pen
from aarklash.printing.wording import say

_ACROSS = _DOWN = 3


def draw_sheets(pen: Pen, faces: Sequence[Face]) -> None:
    left, top = (pen.width - _ACROSS * WIDTH) / 2, (pen.height + _DOWN * HEIGHT) / 2
    for first in range(0, len(faces), _ACROSS * _DOWN):
        sheet = faces[first : first + _ACROSS * _DOWN]
        for place, face in enumerate(sheet):
            draw_face(pen, face, left + place % _ACROSS * WIDTH, top - place // _ACROSS * HEIGHT)
        xs = [left + column * WIDTH for column in range(min(len(sheet), _ACROSS) + 1)]
        ys = [top - row * HEIGHT for row in range((len(sheet) - 1) // _ACROSS + 2)]
        _cut_marks(pen, xs, ys)
        pen.write([(REGULAR, say("card.actual-size"))], 6, left + WIDTH / 2, ys[-1] - 2 * mm, align=0.5, ink=GREY)
        pen.canvas.showPage()


def _cut_marks(pen: Pen, xs: list[float], ys: list[float]) -> None:
    """A cross at each corner too, since the first cut takes away the marks in the margin."""
    arm, reach, weight = 1.2 * mm, 5 * mm, 0.25
    for x in xs:
        for y in ys:
            pen.line(x - (reach if x == xs[0] else arm), y, x + (reach if x == xs[-1] else arm), y, weight)
            pen.line(x, y + (reach if y == ys[0] else arm), x, y - (reach if y == ys[-1] else arm), weight)
