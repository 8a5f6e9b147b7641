"""What goes on each card. A text is made smaller to fit, then continued on further cards."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from typing import NamedTuple

from reportlab.lib.units import mm
from reportlab.lib.utils import ImageReader

from aarklash.cards.profiles import Profile
from aarklash.editions.rolls import Entry, MusterRoll, Summary
from aarklash.kernel.language import tr
from aarklash.kernel.naming import named, term
from aarklash.printing import wording
from aarklash.printing.pen import BOLD, GREY, ITALIC, LEADING, PALE, REGULAR, WHITE, Line, Pen, Strip, height, stack
from aarklash.printing.pictures import picture_of
from aarklash.printing.wording import say

WIDTH, HEIGHT = 63 * mm, 88 * mm
# From the cut to the frame, and to the text.
_FRAME, _INSET = 2.2 * mm, 4.4 * mm
_INNER = WIDTH - 2 * _INSET
_SEAL, _FOOT = 10 * mm, 7.6 * mm
_NAME_WIDTH = _INNER - _SEAL - 1 * mm
_SIZES = (8.5, 8.0, 7.5, 7.0, 6.5, 6.0)
# The size of a text that takes several cards anyway.
_CONTINUED = 6.5
_MOST_RECALLED = 8


class Head(NamedTuple):
    size: float
    lines: list[Line]
    cost: int | None
    # A fighter's name is white on black, so that his card stands out from the others.
    dark: bool

    @property
    def height(self) -> float:
        return max(12.4 * mm, len(self.lines) * self.size * LEADING + 3 * mm)

    @property
    def room(self) -> float:
        """The height that it leaves for the body."""
        return HEIGHT - _FRAME - self.height - 2 * mm - _FOOT


class Face(NamedTuple):
    head: Head
    body: list[Strip]
    foot: str


def faces(pen: Pen, roll: MusterRoll, edition: str) -> list[Face]:
    """Each card of the army has its own, even of one profile, because the draw pile needs them all."""
    found, pictures = [], dict[str | None, ImageReader | None]()
    for card in roll.cards:
        for entry in _one_a_profile(card):
            profile = entry.profile
            foot = " · ".join([wording.build(profile), *([edition] if profile.edition else [])])
            if profile.picture not in pictures:
                pictures[profile.picture] = picture_of(profile, pen.warn)
            body = partial(_fighter, pen, entry, () if entry.part else card, pictures[profile.picture])
            found += _faces(pen, named(profile.name), profile.cost, foot, body, entry.rules, dark=True)
    for one in dict.fromkeys(one for entry in roll.entries for one in entry.extras):
        found += _faces(
            pen, one.name, one.cost, term(one.kind, one.kind.title()), partial(_extra, pen, one), one.gives, dark=False
        )
    return found


def _one_a_profile(card: Iterable[Entry]) -> Iterable[Entry]:
    """A Leader is on the card of his troops, since a Unit's pack has one card for each profile."""
    merged: dict[tuple[str, Profile], Entry] = {}
    for entry in card:
        if (first := merged.setdefault((entry.part, entry.profile), entry)) is not entry:
            whole = first._replace(number=first.number + entry.number, cost=first.cost + entry.cost)
            merged[entry.part, entry.profile] = whole
    return merged.values()


def _faces(
    pen: Pen,
    name: str,
    cost: int | None,
    foot: str,
    body: Callable[[float], list[Strip]],
    rules: tuple[Summary, ...],
    *,
    dark: bool,
) -> list[Face]:
    size, lines = pen.fit((BOLD, name), (11, 10, 9, 8, 7), _NAME_WIDTH, 35.5)
    head = Head(size, lines, cost, dark)
    cut = lines != pen.wrap([(BOLD, name)], size, _NAME_WIDTH)

    @cache
    def whole(size: float) -> list[Strip]:
        return ([*pen.paragraph([(BOLD, name)], size, _INNER), Strip(3)] if cut else []) + body(size)

    # The room that is left recalls as many rules as it can.
    recalled = [one for one in rules if one.text]
    for count in range(min(len(recalled), _MOST_RECALLED), -1, -1):
        for size in _SIZES[:4] if count else _SIZES:
            strips = whole(size) + _reminders(pen, recalled[:count], size - 1)
            if 0 < count < len(recalled):
                strips += pen.paragraph([(ITALIC, say("card.more-rules"))], _SIZES[-1], _INNER)
            if height(strips) <= head.room:
                return [Face(head, strips, foot)]
    parts = list(_split(whole(_CONTINUED), head.room))
    return [
        Face(head, part, say("card.continued", foot=foot, number=number, count=len(parts)))
        for number, part in enumerate(parts, 1)
    ]


def _split(strips: Iterable[Strip], room: float) -> Iterator[list[Strip]]:
    part: list[Strip] = []
    for strip in strips:
        if strip.draw and height(part) + strip.height > room:
            yield part
            part = []
        part.append(strip)
    yield part


def _fighter(pen: Pen, entry: Entry, crew: Iterable[Entry], picture: ImageReader | None, size: float) -> list[Strip]:
    standing = wording.standing(entry) + (" · " + say("list.fighters", number=entry.number) if entry.number > 1 else "")
    body = [*pen.paragraph([(ITALIC, standing)], 6.5, _INNER), Strip(3), _characteristics(pen, entry.profile, picture)]
    for runs in wording.particulars(entry, crew):
        body += [Strip(1.5), *pen.paragraph(runs, size, _INNER)]
    if entry.cost != entry.profile.cost:
        body += [
            Strip(1.5),
            *pen.paragraph([wording.label("in-army"), (REGULAR, wording.points(entry.cost))], size, _INNER),
        ]
    return body


def _characteristics(pen: Pen, card: Profile, picture: ImageReader | None) -> Strip:
    row, gap = 7.8 * mm, 1.6
    side = 2 * row - gap

    def draw(x: float, top: float) -> None:
        taken = side + gap if picture else 0
        if picture:
            pen.canvas.drawImage(picture, x, top - side, side, side)
            pen.plate(x, top, (side, side), 0, None, 0.5)
        wide = (_INNER - taken + gap) / 5 - gap
        for place, (name, value) in enumerate(wording.characteristics(card)):
            left, upper = x + taken + place % 5 * (wide + gap), top - place // 5 * row
            pen.plate(left, upper, (wide, row - gap), 2.2, PALE)
            pen.label((REGULAR, name), 5.5, left + wide / 2, upper - 6.6, wide - 2, 0.5)
            pen.label((BOLD, value), 11, left + wide / 2, upper - 17.3, wide - 2, 0.5)

    return Strip(2 * row + 1, draw)


def _reminders(pen: Pen, rules: Iterable[Summary], size: float) -> list[Strip]:
    body = []
    for one in rules:
        body += [*pen.paragraph([(BOLD, f"{one.name}. "), (REGULAR, one.text)], size, _INNER), Strip(1.2)]
    return [_flourish(pen), *body] if body else []


def _extra(pen: Pen, summary: Summary, size: float) -> list[Strip]:
    body, small, indent = [], min(size, 7), 15.5 * mm
    for heading, text in summary.figures:
        label = pen.wrap([(BOLD, heading)], small, indent - 2)
        if len(label) == 1 and text.strip():
            beside = pen.strips(label, small)[0]._replace(height=0)
            first, *rest = pen.paragraph([(REGULAR, text.strip())], small, _INNER, indent)
            body += [Strip(first.height, partial(stack, [beside, first])), *rest, Strip(0.8)]
        else:
            body += [
                *pen.paragraph([(BOLD, tr("{heading}: ", heading=heading)), (REGULAR, text)], small, _INNER),
                Strip(0.8),
            ]
    body += [_flourish(pen)] if body else []
    for runs in wording.texts(summary):
        body += [*pen.paragraph(runs, min(size, 7) if runs[0][0] == ITALIC else size, _INNER), Strip(2.5)]
    return body


def _flourish(pen: Pen) -> Strip:
    def draw(x: float, top: float) -> None:
        middle, y = x + _INNER / 2, top - 4.5
        pen.line(x, y, middle - 5, y, 0.3)
        pen.line(middle + 5, y, x + _INNER, y, 0.3)
        pen.shape([(middle - 3, y), (middle, y + 1.8), (middle + 3, y), (middle, y - 1.8)], 0)

    return Strip(9, draw)


def draw_face(pen: Pen, face: Face, x: float, top: float) -> None:
    head, bevel = face.head, 2.2 * mm
    left, right, upper = x + _FRAME, x + WIDTH - _FRAME, top - _FRAME
    lower, middle = upper - head.height, x + WIDTH / 2
    band = [(left, lower), (left, upper - bevel), (left + bevel, upper), (right - bevel, upper), (right, upper - bevel)]
    point = [(right, lower), (middle + 5, lower), (middle, lower - 3.2), (middle - 5, lower)]
    pen.shape(band + point, 0.1 if head.dark else PALE, 0.5)
    pen.plate(left, upper, (WIDTH - 2 * _FRAME, HEIGHT - 2 * _FRAME), bevel, None, 1)
    name = pen.strips(head.lines, head.size, ink=WHITE if head.dark else 0)
    stack(name, x + _INSET, upper - (head.height - height(name)) / 2)
    _seal(pen, head.cost, right - 1.5 * mm - _SEAL, upper - (head.height - _SEAL) / 2)
    stack(face.body, x + _INSET, lower - 2 * mm)
    rule = top - HEIGHT + _FRAME + 4.4 * mm
    pen.line(x + _INSET, rule, x + WIDTH - _INSET, rule, 0.3)
    pen.label((REGULAR, face.foot), 6, middle, rule - 8, _INNER, 0.5, GREY)


def _seal(pen: Pen, cost: int | None, x: float, top: float) -> None:
    pen.plate(x, top, (_SEAL, _SEAL), _SEAL * 0.29, WHITE, 0.6)
    middle = x + _SEAL / 2
    pen.label((BOLD, wording.NONE if cost is None else str(cost)), 12, middle, top - 15.8, _SEAL - 6, 0.5)
    pen.label((REGULAR, say("cost.unit")), 5, middle, top - 23, _SEAL, 0.5)
