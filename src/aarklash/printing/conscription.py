"""The conscription sheet of an army of Units: a dot for each Wound level, and a square for each combat die."""

from collections.abc import Iterator

from reportlab.lib.units import mm

from aarklash.editions.rolls import Entry, MusterRoll, UnitFacts
from aarklash.kernel.naming import named
from aarklash.printing import wording
from aarklash.printing.pen import BOLD, GREY, ITALIC, REGULAR, Pen, Strip, height
from aarklash.printing.wording import say

_TEXT, _SMALL = 9.0, 7.5
# From the right edge to the Wound levels and to the combat dice, and the room for the first.
_LEVELS, _DICE, _ROOM = 96 * mm, 36 * mm, 57 * mm
_DOT, _BETWEEN, _ROW = 2.6 * mm, 1.3 * mm, 3.8 * mm
_MOST_DOTS, _MOST_SQUARES = 20, 6


def conscription(pen: Pen, roll: MusterRoll, width: float) -> Iterator[list[Strip]]:
    def headings(x: float, top: float) -> None:
        for key, back in (("wound-levels", _LEVELS), ("combat-dice", _DICE)):
            pen.write([(REGULAR, say(f"heading.{key}"))], _SMALL, x + width - back, top - _SMALL, ink=GREY)

    yield [Strip(12, headings)]
    for unit in roll.units:
        block = [_price(pen, unit.cost, BOLD, width), *pen.paragraph([(BOLD, named(unit.name))], 10.5, width - 22 * mm)]
        block += [*pen.paragraph([(ITALIC, _about(unit))], _SMALL, width, ink=GREY), Strip(2)]
        for entry in (entry for card in unit.cards for entry in roll.cards[card]):
            block += _line(pen, entry, width)
        yield [*block, pen.rule(width, 7, 0.3, 0.7)]
    yield [_price(pen, roll.cost, BOLD, width), *pen.paragraph([(BOLD, say("heading.total"))], 10.5, width)]


def _about(unit: UnitFacts) -> str:
    formation = say("unit.scattered" if unit.scattered else "unit.close", front=unit.front)
    return say("unit.about", numbers=unit.numbers, formation=formation, category=unit.category, factor=unit.domination)


def _price(pen: Pen, cost: int, font: str, width: float) -> Strip:
    return Strip(0, lambda x, top: pen.write([(font, wording.points(cost))], _TEXT, x + width, top - _TEXT, align=1))


def _line(pen: Pen, entry: Entry, width: float) -> list[Strip]:
    room, part = width - _LEVELS - 2 * mm, [say(f"list.{entry.part}")] if entry.part else []
    runs = [(REGULAR, wording.counted(entry.number, named(entry.profile.name)))]
    runs += [(ITALIC, f" ({', '.join(posts)})") for posts in ([*part, *entry.posts],) if posts]
    text = pen.paragraph(runs, _TEXT, room, 3 * mm)
    if entry.extras:
        extras = say("list.each-with" if entry.number > 1 else "list.with", extras=wording.extras(entry.extras))
        text += pen.paragraph([(ITALIC, extras)], _SMALL, room, 6 * mm)
    levels = min(entry.hit_points, _MOST_DOTS)
    each = levels * _DOT + _BETWEEN * (1 if levels > 1 else 0.4)
    across = max(int(_ROOM // each), 1)

    def marks(x: float, top: float) -> None:
        pen.canvas.setLineWidth(0.5)
        pen.canvas.setStrokeGray(0)
        for fighter in range(entry.number):
            left, y = x + width - _LEVELS + fighter % across * each, top - fighter // across * _ROW - _ROW / 2
            for level in range(levels):
                pen.canvas.circle(left + (level + 0.5) * _DOT, y, _DOT / 2 - 0.2)
        for die in range(min(entry.combat_dice, _MOST_SQUARES)):
            pen.plate(x + width - _DICE + die * (_DOT + 1.5), top - (_ROW - _DOT) / 2, (_DOT, _DOT), 0.5, GREY)

    rest = -(-entry.number // across) * _ROW - height(text)
    return [Strip(0, marks), _price(pen, entry.cost, REGULAR, width), *text, Strip(max(rest, 0) + 1.5)]
