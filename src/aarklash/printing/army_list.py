"""The list: what each card costs, the warnings, the profiles and the rules."""

import re
from collections.abc import Iterable, Iterator

from reportlab.lib.units import mm

from aarklash.cards.profiles import Profile, slug
from aarklash.editions.rolls import Entry, MusterRoll, Summary
from aarklash.kernel.naming import named
from aarklash.printing import wording
from aarklash.printing.conscription import conscription
from aarklash.printing.pen import BOLD, GREY, ITALIC, PALE, REGULAR, WHITE, Pen, Strip, height, stack
from aarklash.printing.wording import say

_MARGIN, _FOOT, _GUTTER = 16 * mm, 20 * mm, 7 * mm
_TEXT, _SMALL = 9.0, 8.0
_CELL = 10.2 * mm
# Strips that stay on one page if they can.
Block = list[Strip]


def draw_list(pen: Pen, roll: MusterRoll, edition: str) -> None:
    width = pen.width - 2 * _MARGIN
    pages = _Pages(pen, named(roll.army.name))
    costs = conscription if roll.units else _costs
    pages.pour([_masthead(pen, roll, edition, width), *costs(pen, roll, width)])
    warnings = [_warning(pen, text, width) for text in roll.warnings]
    pages.pour(_headed(pen, "warnings", width, warnings))
    pages.pour(_headed(pen, "profiles", width, _profiles(pen, roll, width)))
    column, rules = (width - _GUTTER) / 2, []
    summaries = sorted(roll.summaries, key=lambda one: slug(one.name))
    for kind in wording.KINDS:
        rules += _headed(pen, kind, column, [_rule(pen, one, column) for one in summaries if one.kind == kind])
    pages.pour(rules, (0, column + _GUTTER))
    pages.turn()


class _Pages:
    def __init__(self, pen: Pen, name: str) -> None:
        self._pen, self._name = pen, name
        self._head = self._top = pen.height - _MARGIN

    def pour(self, blocks: Iterable[Block], columns: tuple[float, ...] = (0,)) -> None:
        start, column = self._top, 0
        for block in blocks:
            # A long block begins where there is room for a few lines of it.
            needed = height(block) if height(block) < 70 * mm else 25 * mm
            for strip in block:
                while self._top - max(needed, strip.height) < _FOOT:
                    column = (column + 1) % len(columns)
                    if column == 0:
                        self.turn()
                        start = self._head
                    self._top = start
                stack([strip], _MARGIN + columns[column], self._top)
                self._top -= strip.height
                needed = 0

    def turn(self) -> None:
        pen, right = self._pen, self._pen.width - _MARGIN
        pen.line(_MARGIN, 16 * mm, right, 16 * mm)
        size, lines = pen.fit((REGULAR, self._name), [7], right - _MARGIN - 20 * mm, 9)
        pen.write(lines[0], size, _MARGIN, 12.5 * mm, ink=GREY)
        pen.write(
            [(REGULAR, say("list.page", number=pen.canvas.getPageNumber()))], size, right, 12.5 * mm, align=1, ink=GREY
        )
        pen.canvas.showPage()
        self._top = self._head


def _masthead(pen: Pen, roll: MusterRoll, edition: str, width: float) -> Block:
    army, room = roll.army, width - 34 * mm
    size = 22 if len(pen.wrap([(BOLD, named(army.name))], 22, room)) <= 2 else 14
    number = len(army.profiles)
    facts = [
        wording.title(army.people),
        edition,
        say("list.fighters", number=number),
    ]
    facts += [say("list.affiliation", name=named(army.affiliation.name))] if army.affiliation else []
    facts += [say("list.format", name=wording.title(army.format))] if army.format else []
    facts += [say("list.waived", rules=", ".join(army.waived))] if army.waived else []

    def total(x: float, top: float) -> None:
        pen.plate(x + width - 29 * mm, top, (29 * mm, 16 * mm), 2.5 * mm, 0)
        middle = x + width - 14.5 * mm
        pen.label((BOLD, str(roll.cost)), 22, middle, top - 8.8 * mm, 25 * mm, 0.5, WHITE)
        limit = say("cost.limit", points=army.points) if army.points else say("cost.unit")
        pen.label((REGULAR, limit), _SMALL, middle, top - 13.2 * mm, 25 * mm, 0.5, WHITE)

    block = [Strip(0, total), *pen.paragraph([(BOLD, named(army.name))], size, room), Strip(2)]
    block += pen.paragraph([(REGULAR, " · ".join(facts))], 10, room, ink=GREY)
    return [*block, Strip(max(0, 16 * mm - height(block))), pen.rule(width, 12, 1.2)]


def _headed(pen: Pen, heading: str, width: float, blocks: Iterable[Block]) -> list[Block]:
    found = list(blocks)
    head = [Strip(9), *pen.paragraph([(BOLD, say(f"heading.{heading}"))], 12, width), pen.rule(width, 6, 0.8)]
    return [head + found[0], *found[1:]] if found else []


def _costs(pen: Pen, roll: MusterRoll, width: float) -> Iterator[Block]:
    def sides(left: str, cost: int) -> Strip:
        def draw(x: float, top: float) -> None:
            pen.write([(REGULAR, left)], _TEXT, x + 5 * mm, top - _TEXT * 0.95, align=1, ink=GREY)
            pen.write([(BOLD, wording.points(cost))], _TEXT, x + width, top - _TEXT * 0.95, align=1)

        return Strip(0, draw)

    room = width - 22 * mm
    for number, card in enumerate(roll.cards, 1):
        block = [sides(str(number), sum(entry.cost for entry in card))]
        for entry in card:
            name = wording.counted(entry.number, named(entry.profile.name))
            price = " · " + say("cost.each" if entry.number > 1 else "cost.points", cost=entry.profile.cost)
            runs = [(REGULAR, f"{say(f'list.{entry.part}')}: {name}") if entry.part else (BOLD, name), (REGULAR, price)]
            block += pen.paragraph(runs, _TEXT, room, 12 * mm if entry.part else 8 * mm)
            if entry.extras:
                names = wording.extras(entry.extras, priced=True)
                extras = say("list.each-with" if entry.number > 1 else "list.with", extras=names)
                block += pen.paragraph([(ITALIC, extras)], _SMALL, room, 12 * mm)
        yield [*block, pen.rule(width, 5, 0.3, 0.7)]
    yield [sides("", roll.cost), *pen.paragraph([(BOLD, say("heading.total"))], _TEXT, room, 8 * mm)]


def _warning(pen: Pen, text: str, width: float) -> Block:
    mark = Strip(0, lambda x, top: pen.write([(BOLD, "!")], _TEXT, x + 2, top - _TEXT * 0.95))
    runs = [(REGULAR, re.sub(r"^(illegal|interdit)(?=\s?:)", lambda word: word[0].capitalize(), text))]
    return [mark, *pen.paragraph(runs, _TEXT, width, 4 * mm), Strip(2)]


def _profiles(pen: Pen, roll: MusterRoll, width: float) -> Iterator[Block]:
    seen = set()
    for card in roll.cards:
        for entry in card:
            crew = () if entry.part else card[1:]
            if (key := (entry.profile, entry.extras, tuple(one for one in crew if one.part))) not in seen:
                seen.add(key)
                yield _profile(pen, entry._replace(posts=()), crew, width)


def _profile(pen: Pen, entry: Entry, crew: Iterable[Entry], width: float) -> Block:
    room = width - 10 * _CELL - 3 * mm
    block = [
        _characteristics(pen, entry.profile, width),
        *pen.paragraph([(BOLD, named(entry.profile.name))], 10.5, room),
    ]
    block += pen.paragraph([(ITALIC, wording.standing(entry))], 7.5, room, ink=GREY)
    block += pen.paragraph([(ITALIC, wording.build(entry.profile))], 7.5, room, ink=GREY)
    block.append(Strip(2))
    for runs in wording.particulars(entry, crew):
        block += pen.paragraph(runs, 8.5, width)
    return [*block, pen.rule(width, 10, 0.3, 0.7)]


def _characteristics(pen: Pen, card: Profile, width: float) -> Strip:
    def draw(x: float, top: float) -> None:
        for place, (name, value) in enumerate(wording.characteristics(card)):
            left, wide = x + width - (10 - place) * _CELL + 1.5, _CELL - 1.5
            pen.plate(left, top - 1, (wide, 25), 2.5, PALE)
            pen.label((REGULAR, name), 6, left + wide / 2, top - 9, wide - 2, 0.5)
            pen.label((BOLD, value), 11, left + wide / 2, top - 21.5, wide - 2, 0.5)

    return Strip(0, draw)


def _rule(pen: Pen, summary: Summary, width: float) -> Block:
    price = "" if summary.cost is None else f" · {wording.points(summary.cost)}"
    block = pen.paragraph([(BOLD, summary.name), (REGULAR, price)], _TEXT, width)
    if summary.figures:
        figures = " · ".join(f"{heading}:\xa0{text}" for heading, text in summary.figures)
        block += pen.paragraph([(REGULAR, figures)], 7.5, width, ink=GREY)
    for runs in wording.texts(summary):
        block += pen.paragraph(runs, _SMALL, width)
    if summary.caveat:
        block += pen.paragraph([(ITALIC, summary.caveat)], 7.5, width, ink=GREY)
    return [*block, Strip(4.5)]
