"""What a tournament pins to the wall or hands to a table: listings, and score sheets to cut apart."""

from collections.abc import Sequence
from io import BytesIO
from typing import NamedTuple

from aarklash.printing.pen import BOLD, GREY, LEADING, PALE, REGULAR, Pen, stack
from aarklash.printing.press import pressing

_MARGIN, _ROW, _SLIPS_A_PAGE = 42, 20, 4


class Listing(NamedTuple):
    title: str
    note: str
    # Each column's share of the page. The first row holds the headings.
    widths: Sequence[float]
    rows: Sequence[Sequence[str]]


class Slip(NamedTuple):
    title: str
    note: str
    players: tuple[str, str]
    # For a win, a draw, the victory points and the signature.
    labels: tuple[str, str, str, str]


def notices_pdf(name: str, listings: Sequence[Listing], slips: Sequence[Slip], paper: str = "a4") -> bytes:
    file = BytesIO()
    with pressing(file, paper, name) as pen:
        for listing in listings:
            _list(pen, name, listing)
        for number, slip in enumerate(slips):
            if number and not number % _SLIPS_A_PAGE:
                pen.canvas.showPage()
            _slip(pen, name, slip, number % _SLIPS_A_PAGE)
        if not (listings or slips):
            # A PDF with no page does not open.
            _heading(pen, name, "", "", pen.height - _MARGIN)
    return file.getvalue()


def _heading(pen: Pen, name: str, title: str, note: str, top: float) -> None:
    width = pen.width - 2 * _MARGIN
    pen.label((REGULAR, name), 10, _MARGIN, top - 10, width, 0, GREY)
    pen.label((BOLD, title), 17, _MARGIN, top - 30, width * 0.6, 0)
    pen.label((REGULAR, note), 10, pen.width - _MARGIN, top - 30, width * 0.38, 1)


def _list(pen: Pen, name: str, listing: Listing) -> None:
    width, top = pen.width - 2 * _MARGIN, pen.height - _MARGIN
    widths = [share * width / sum(listing.widths) for share in listing.widths]
    headings, *rows = listing.rows
    fit = int((top - 42 - _MARGIN) // _ROW) - 1
    for start in range(0, len(rows) or 1, fit):
        _heading(pen, name, listing.title, listing.note, top)
        for number, row in enumerate([headings, *rows[start : start + fit]]):
            x, y = float(_MARGIN), top - 42 - number * _ROW
            if number % 2:
                pen.plate(x, y, (width, _ROW), 0, PALE)
            for text, wide in zip(row, widths, strict=True):
                if number:
                    pen.label((REGULAR, text), 12, x + 4, y - 14, wide - 8, 0)
                else:
                    size, lines = pen.fit((BOLD, text), (9, 8, 7, 6), wide - 6, _ROW)
                    stack(pen.strips(lines, size), x + 4, y - _ROW + 2 + len(lines) * size * LEADING)
                x += wide
        pen.canvas.showPage()


def _slip(pen: Pen, name: str, slip: Slip, place: int) -> None:
    tall, width = (pen.height - _MARGIN) / _SLIPS_A_PAGE, pen.width - 2 * _MARGIN
    top = pen.height - _MARGIN / 2 - place * tall
    _heading(pen, name, slip.title, slip.note, top - 14)
    won, draw, points, signature = (_MARGIN + width * share for share in (0.42, 0.51, 0.6, 0.76))
    for x, label, wide in zip((won, draw, points, signature), slip.labels, (0.08, 0.08, 0.15, 0.24), strict=True):
        pen.label((BOLD, label), 9, x, top - 70, width * wide, 0)
    for seat, player in enumerate(slip.players):
        y = top - 80 - seat * 44
        pen.label((REGULAR, player), 14, _MARGIN, y - 22, width * 0.4, 0)
        pen.plate(won, y - 6, (20, 20), 0, None, 0.8)
        pen.plate(points, y, (width * 0.12, 32), 0, None, 0.8)
        pen.line(signature, y - 32, _MARGIN + width, y - 32)
    pen.plate(draw, top - 108, (20, 20), 0, None, 0.8)
    pen.canvas.setDash(3, 3)
    pen.line(0, top - tall, pen.width, top - tall, ink=GREY)
    pen.canvas.setDash()
