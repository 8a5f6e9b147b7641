"""Setting text. It is drawn as it is, and never read as markup."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache, partial
from io import BytesIO
from typing import NamedTuple

from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from aarklash.kernel.language import tr

REGULAR, BOLD, ITALIC = "aarklash", "aarklash-bold", "aarklash-italic"
BLACK, GREY, PALE, WHITE = 0.0, 0.3, 0.91, 1.0
LEADING = 1.24
# For each style, its name in pymupdf-fonts, and the smaller font that comes with ReportLab.
_FILES = {REGULAR: ("figo", "Vera.ttf"), BOLD: ("figbo", "VeraBd.ttf"), ITALIC: ("figit", "VeraIt.ttf")}
# French sets a space beside some marks, where a line must not break.
_WORDS = re.compile(r"\n| +|(?:« | [»:;!?]|[^ \n])+")

# A font, and words in it.
Run = tuple[str, str]
Line = list[Run]


class Strip(NamedTuple):
    """Something that is never split between two pages or cards. `draw` takes its top left corner."""

    height: float
    draw: Callable[[float, float], None] | None = None


def height(strips: Iterable[Strip]) -> float:
    return sum(strip.height for strip in strips)


def stack(strips: Iterable[Strip], x: float, top: float) -> None:
    for strip in strips:
        if strip.draw:
            strip.draw(x, top)
        top -= strip.height


@cache
def _letters() -> frozenset[int]:
    """Registers the fonts, and gives the characters that all of them have."""
    try:
        from pymupdf_fonts import myfont
    except ImportError:
        fonts = [TTFont(style, file) for style, (_, file) in _FILES.items()]
    else:
        fonts = [TTFont(style, BytesIO(myfont(name))) for style, (name, _) in _FILES.items()]
    for font in fonts:
        registerFont(font)
    return frozenset.intersection(*(frozenset(font.face.charToGlyph) for font in fonts))


@lru_cache(maxsize=20_000)
def _width(word: str, font: str) -> float:
    return stringWidth(word, font, 1)


class Pen:
    load_fonts = staticmethod(_letters)

    def __init__(self, canvas: Canvas, width: float, height: float) -> None:
        self.canvas, self.width, self.height = canvas, width, height
        self._lacking: set[str] = set()
        self._troubles: list[str] = []

    def warn(self, trouble: str) -> None:
        self._troubles.append(trouble)

    def warnings(self) -> list[str]:
        codes = ", ".join(map(_code, sorted(self._lacking)))
        lacking = (
            [tr("the font lacks some characters, which are printed as their codes: {codes}", codes=codes)]
            if codes
            else []
        )
        return [*dict.fromkeys(self._troubles), *lacking]

    def _legible(self, text: str) -> str:
        if text.isascii() and text.isprintable():
            return text
        return "".join(map(self._letter, unicodedata.normalize("NFC", re.sub(r"\r\n?", "\n", text))))

    def _letter(self, letter: str) -> str:
        if letter.isspace():
            return "\n" if letter in "\n\u2028\u2029" else "\xa0" if letter in "\xa0\u202f" else " "
        if letter in "\xad\u200b\ufeff":  # they only say where a line may break
            return ""
        # A script that runs from the right would come out backwards.
        backwards = unicodedata.bidirectional(letter) in ("R", "AL")
        if ord(letter) in _letters() and letter.isprintable() and letter <= "\uffff" and not backwards:
            return letter
        self._lacking.add(letter)
        return f"[{_code(letter)}]"

    def wrap(self, runs: Sequence[Run], size: float, width: float) -> list[Line]:
        """Lines no wider than `width`. A word that is wider is broken."""
        lines: list[Line] = [[]]
        used = 0.0
        for font, text in runs:
            for word in _WORDS.findall(self._legible(text)):
                if word == "\n":
                    lines.append([])
                    used = 0.0
                    continue
                for piece in " " if word[0] == " " else word if _width(word, font) * size > width else [word]:
                    wide = _width(piece, font) * size
                    if piece == " " and not lines[-1]:
                        continue
                    if piece != " " and lines[-1] and used + wide > width:
                        lines.append([])
                        used = 0.0
                    line = lines[-1]
                    line.append((font, (line.pop()[1] if line and line[-1][0] == font else "") + piece))
                    used += wide
        return [[*line[:-1], (line[-1][0], line[-1][1].rstrip(" "))] if line else [] for line in lines]

    def fit(self, run: Run, sizes: Sequence[float], width: float, room: float) -> tuple[float, list[Line]]:
        """The largest size at which a heading fits this height. Failing that it is cut, and ends with an ellipsis."""
        for size in sizes:
            lines = self.wrap([run], size, width)
            whole_words = len(lines) <= len(run[1].split())
            if len(lines) * size * LEADING <= room and (whole_words or size == sizes[-1]):
                return size, lines
        lines = self.wrap([run], sizes[-1], width - sizes[-1])[: max(1, int(room / sizes[-1] / LEADING))]
        return sizes[-1], [*lines[:-1], [*lines[-1], (run[0], "…")]]

    def write(self, line: Line, size: float, x: float, y: float, *, align: float = 0, ink: float = BLACK) -> None:
        """`align` is the share of the line that lies left of x."""
        x -= align * sum(stringWidth(text, font, size) for font, text in line)
        self.canvas.setFillGray(ink)
        for font, text in line:
            self.canvas.setFont(font, size)
            self.canvas.drawString(x, y, text)
            x += stringWidth(text, font, size)

    def label(self, run: Run, size: float, x: float, y: float, width: float, align: float, ink: float = BLACK) -> None:
        """A few words on one line, shrunk to the width if need be."""
        font, text = run[0], self._legible(run[1])
        size = min(size, width / (stringWidth(text, font, 1) or 1))
        self.write([(font, text)], size, x, y, align=align, ink=ink)

    def strips(self, lines: Iterable[Line], size: float, indent: float = 0, ink: float = BLACK) -> list[Strip]:
        def draw(line: Line, x: float, top: float) -> None:
            self.write(line, size, x + indent, top - size * 0.95, ink=ink)

        return [Strip(size * LEADING, partial(draw, line)) if line else Strip(size / 2) for line in lines]

    def paragraph(
        self, runs: Sequence[Run], size: float, width: float, indent: float = 0, ink: float = BLACK
    ) -> list[Strip]:
        return self.strips(self.wrap(runs, size, width - indent), size, indent, ink)

    def rule(self, width: float, space: float, weight: float = 0.4, ink: float = BLACK) -> Strip:
        return Strip(space, lambda x, top: self.line(x, top - space / 2, x + width, top - space / 2, weight, ink))

    def line(self, x: float, y: float, to_x: float, to_y: float, weight: float = 0.4, ink: float = BLACK) -> None:
        self.canvas.setLineWidth(weight)
        self.canvas.setStrokeGray(ink)
        self.canvas.line(x, y, to_x, to_y)

    def shape(self, points: Sequence[tuple[float, float]], fill: float | None, weight: float = 0) -> None:
        path = self.canvas.beginPath()
        path.moveTo(*points[0])
        for point in points[1:]:
            path.lineTo(*point)
        path.close()
        self.canvas.setFillGray(fill or BLACK)
        self.canvas.setStrokeGray(BLACK)
        self.canvas.setLineWidth(weight)
        self.canvas.drawPath(path, stroke=int(weight > 0), fill=int(fill is not None))

    def plate(
        self, x: float, top: float, size: tuple[float, float], bevel: float, fill: float | None, weight: float = 0
    ) -> None:
        """A rectangle with its corners cut."""
        right, foot = x + size[0], top - size[1]
        upper = [(x, top - bevel), (x + bevel, top), (right - bevel, top), (right, top - bevel)]
        lower = [(right, foot + bevel), (right - bevel, foot), (x + bevel, foot), (x, foot + bevel)]
        self.shape(upper + lower, fill, weight)


def _code(letter: str) -> str:
    return f"U+{ord(letter):04X}"
