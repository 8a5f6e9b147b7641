"""A PDF to draw on."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from threading import Lock
from typing import Any

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.pdfgen.canvas import Canvas

from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import language, tr
from aarklash.printing.pen import REGULAR, Pen

_PAPERS = {"a4": A4, "letter": LETTER}
# ReportLab's fonts are shared, and keep a position in their files.
_PRESS = Lock()


@contextmanager
def pressing(file: BytesIO, paper: str, title: str, subject: str = "") -> Iterator[Pen]:
    """What is drawn with the pen is in the file once the block ends."""
    if (size := _PAPERS.get(paper.casefold())) is None:
        raise BadInput(tr('no such paper as "{paper}": choose a4 or letter', paper=paper))
    with _PRESS:
        Pen.load_fonts()
        # The default font is not embedded. ReportLab's stubs mistake the type of this option.
        font: dict[str, Any] = {"initialFontName": REGULAR}
        canvas = Canvas(file, pagesize=size, invariant=True, pageCompression=True, lang=language(), **font)
        canvas.setTitle(title)
        canvas.setAuthor("")
        canvas.setSubject(subject)
        canvas.setCreator("Aarklash")
        yield Pen(canvas, *size)
        canvas.save()
