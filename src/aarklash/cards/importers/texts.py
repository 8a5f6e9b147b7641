"""Pasted text: stat lines, and lists as forums write them."""

import html
import re
from hashlib import sha256

from msgspec import json

from aarklash.cards import cells as cell
from aarklash.cards import french, stat_lines
from aarklash.cards.cells import QUOTED, Unreadable
from aarklash.cards.extras import LISTS, Extra
from aarklash.cards.importers import sheets, tomls
from aarklash.cards.importers.bundles import File
from aarklash.cards.importers.haul import PASTED, Haul, Knowledge, Skipped, shelve_new, source_for
from aarklash.cards.importers.musters import (
    GIVEN,
    IN_A_UNIT,
    OF_A_UNIT,
    Entry,
    Muster,
    check_version,
)
from aarklash.cards.profiles import Profile, slug
from aarklash.cards.stat_lines import COST, UNNAMED, labelled, stats_in
from aarklash.cards.wording import MOST_LETTERS, Wording
from aarklash.kernel.errors import BadInput
from aarklash.kernel.files import decode_export
from aarklash.kernel.language import tr

MOST_BYTES = 2**20
MOST_LINES = 5000
_TAGS = "b|i|u|s|em|strong|color|size|font|url|list|ul|ol|li|quote|code|center|left|right|spoiler|h[1-6r]|p|span|div"
_MARKUP = re.compile(rf"(?i)[\[<]/?(?:{_TAGS}|\*)(?:[= ][^\]>\n]{{0,200}})?[\]>]|\*\*|__|^```\w*$")
_BULLET = re.compile(r"(?:[-*+>#=~\u2022\u00b7\u2013\u2014\u25aa\u25e6] ?|\d{1,2}[.)] )*")
_MARK = re.compile(r"Cards \(Aarklash (\d+)\)")
_COUNTS = (
    r"^(\d+) ?[x\xd7*] ",
    r"^(\d+)[x\xd7] ?",
    r"^[x\xd7] ?(\d+) ",
    r"[(\[]?(?<!\w)[x\xd7] ?(\d+)\b[)\]]?",
    r"^(\d+) ",
)
_HEAD = {"name": "name", "people": "people", "edition": "edition", "limit": "limit", "cost": "limit"}
_HEAD |= {"format": "format", "waived": "waived", "affiliation": "affiliation", "total": "total"}
_OF_A_CARD = ("staff", "crew", *LISTS.values(), *IN_A_UNIT, GIVEN)
_UNIT = re.compile(r"(?i)unit(?: \d+)? ?: ?(.*)")
_EDGES = " ,:;=@.-\u2013\u2014"


def read_pasted(text: str, knowledge: Knowledge) -> Haul:
    """Stat lines, a list, an army file, or cells copied from a spreadsheet. Its cards join those pasted before."""
    file = File(tr("pasted text"), text.encode(errors="replace"))
    found = tomls.read_file(file, knowledge) or sheets.read_file(file, knowledge) or _read(file, knowledge, alone=True)
    haul = Haul(PASTED, "Pasted text", {}, {}, found.armies, found.skipped, found.warnings, adds=True)
    known = {*knowledge.fighters.values(), *knowledge.extras.values()}
    for key, card in found.cards():
        # A name that is pasted again is a correction, but fighters with no name are not each other's.
        wanted = key.partition("/")[2]
        if card.name == UNNAMED:
            wanted = f"fighter-{sha256(json.encode(card)).hexdigest()[:6]}"
        if not haul.armies or card not in known:
            haul.add(card, wanted)
    return haul


def read_file(file: File, knowledge: Knowledge, *, alone: bool = True) -> Haul | None:
    """None if it holds no stat line and no list. A text that came `alone` is refused instead, with the cause."""
    if file.suffix not in (".txt", *((".text", ".md", ".bbcode", "") if alone else ())):
        return None
    try:
        return _read(file, knowledge, alone=alone)
    except BadInput:
        if alone or b"(Aarklash " in file.data:
            raise
        return None


def _read(file: File, knowledge: Knowledge, *, alone: bool) -> Haul:
    lines = re.sub(r"(?i)<br ?/?>|(?<=\S)(?=\[\*\])", "\n", decode_export(file.data, file.place, MOST_BYTES)).split(
        "\n"
    )
    if len(lines) > MOST_LINES:
        raise BadInput(tr("{place}: more lines than the limit of {limit}", place=file.place, limit=MOST_LINES))
    # An export holds each card's whole text on a line.
    most = MOST_LETTERS * (100 if any(map(_MARK.search, lines)) else 1)
    if long := next((number for number, line in enumerate(lines, 1) if len(line.strip()) > most), None):
        raise BadInput(
            tr(
                "{place}, line {long}: longer than the limit of {most} characters",
                place=file.place,
                long=long,
                most=most,
            )
        )
    haul = Haul(source_for(file.stem), file.name)
    text = _Text(haul, knowledge)
    text.read(
        [
            (tr("{place}, line {number}", place=file.place, number=number), _bare(line))
            for number, line in enumerate(lines, 1)
        ]
    )
    # Among other files, a README that happens to name a card is no list.
    if not (text.muster.fighters or text.muster.entries) or not (alone or text.muster.fighters or text.counted):
        reasons = "".join(f"\n  {one.reason}" for one in haul.skipped[:10])
        raise BadInput(
            tr(
                '{place}: holds no stat line, and no list such as "3 x Ford spearman"{reasons}',
                place=file.place,
                reasons=reasons,
            )
        )
    try:
        if text.muster.entries:
            haul.armies.append(text.muster.army(file.stem if file.suffix else "Pasted list"))
    except Unreadable as error:
        raise BadInput(f"{file.place}: {error}") from None
    return haul


def _bare(line: str) -> str:
    line = cell.tidy(_MARKUP.sub("", line))
    line = line if '"' in line else cell.tidy(html.unescape(line))
    return _BULLET.sub("", line, count=1).strip() if re.search(r'[^\W_]|"', line) else ""


def _cut(text: str, pattern: str) -> tuple[int | None, str]:
    """The last figure that the pattern finds outside quotes, and the text without any."""
    value = None
    for found in reversed(list(re.finditer(pattern, cell.masked(text)))):
        value = int(found[1][:9]) if value is None else value
        text = f"{text[: found.start()]} {text[found.end() :]}"
    return value, text.strip()


def _counted(line: str) -> tuple[int | None, str]:
    cuts = (_cut(line, f"(?i){pattern}") for pattern in _COUNTS)
    return next((cut for cut in cuts if cut[0] is not None), (None, line))


class _Text:
    def __init__(self, haul: Haul, knowledge: Knowledge) -> None:
        self.haul, self.knowledge, self.muster = haul, knowledge, Muster(knowledge, haul)
        self.wording = Wording(knowledge.enforces)
        self.last: Entry | None = None
        self.counted = False

    def read(self, lines: list[tuple[str, str]]) -> None:
        for place, line in lines:
            if mark := _MARK.fullmatch(line):
                check_version(mark[1], place)
                self.muster.exact = self.wording.exact = True
        rest = self._take_cards([(place, line) for place, line in lines if not _MARK.fullmatch(line)])
        for number, (place, line) in enumerate(rest):
            try:
                self._line(line, place, first=number == 0)
            except Unreadable as error:
                self.haul.skipped.append(Skipped(line[:200], f"{place}: {error}"))
        self.haul.warnings += self.wording.warnings()
        cards: list[Profile | Extra] = [*self.muster.fighters.values(), *self.muster.extras]
        if self.muster.exact:
            shelve_new(self.haul, (("", card) for card in cards), self.knowledge)
        else:
            for card in cards:
                self.haul.add(card)

    def _take_cards(self, lines: list[tuple[str, str]]) -> list[tuple[str, str]]:
        """Read the cards that are spelt out, each on a line or on several. The other lines are returned."""
        rest: list[tuple[str, str]] = []
        at = 0
        while at < len(lines):
            place, line = lines[at]
            start, at = at, at + 1
            is_extra = self.muster.exact and line.startswith("Name: ") and "; Type: " in line
            if not is_extra and stats_in(line):
                end = at
                while end < len(lines) and not self.muster.exact and _goes_on(line, lines[end][1]):
                    line, end = f"{line}; {lines[end][1]}", end + 1
                if len(stats_in(line)) >= 3:
                    at = end
            if not is_extra and (not stats_in(lines[start][1]) or len(stats_in(line)) < 3):
                rest += [lines[start]] if lines[start][1] else []
                continue
            if not is_extra and stats_in(line)[0][0].start() == 0 and start and rest[-1:] == [lines[start - 1]]:
                place, line = rest[-1][0], f"{rest.pop()[1]}; {line}"
            try:
                rest += self._card(line, place)
            except Unreadable as error:
                self.haul.skipped.append(Skipped(line[:200], f"{place}: {error}"))
        return rest

    def _card(self, line: str, place: str) -> list[tuple[str, str]]:
        """A stat line with a count is also a line of the list."""
        number, line = _cut(line, r"(?i)^(\d+) ?[x\xd7] ")
        cells, self.wording.in_french = stat_lines.cells_in(line)
        if extra := sheets.extra_from(cells, exact=self.muster.exact):
            self.muster.extras.append(extra)
            return []
        profile = self.wording.profile({"name": UNNAMED} | cells, place)
        wanted = cell.unquoted(cells.get("id", "")) or profile.name
        key = (
            wanted if self.muster.fighters.get(wanted, profile) == profile else f"{wanted} #{len(self.muster.fighters)}"
        )
        self.muster.spell_out(key, profile)
        lists = [(place, f"{field}: {cells[field]}") for field in _OF_A_CARD if field in cells]
        return lists if number is None else [(place, f"{number} x {cell.as_json(key)}"), *lists]

    def _line(self, line: str, place: str, *, first: bool) -> None:
        field, value, _ = labelled(line) or ("", "", False)
        if not field and len(cell.masked(line).replace("\0", "")) > MOST_LETTERS:
            raise Unreadable(tr("longer than the limit of {limit} characters", limit=MOST_LETTERS))
        if slug(line.partition(":")[0]) in ("army", "armee", "list", "liste") and ":" in line:
            field, value = "name", line.partition(":")[2].strip()
        if (unit := _UNIT.fullmatch(line)) and (self.muster.exact or self.muster.of_units):
            self.muster.begin_unit(unit[1])
        elif field in OF_A_UNIT:
            self.muster.shape(field, value)
        elif field in _OF_A_CARD:
            if self.last is None:
                raise Unreadable(tr("no fighter above it was read, to take these"))
            self.muster.give(self.last, field, value, place)
        elif field == "format" and (limit := re.fullmatch(COST, value)) and not self.muster.exact:
            self.muster.head["limit"] = limit[1]
        elif field in _HEAD and value:
            self.muster.head[_HEAD[field]] = value
        elif not re.match(r"(?i)total\b\W*\d", line):
            self._entry(line, place, first=first)

    def _entry(self, line: str, place: str, *, first: bool) -> None:
        muster = self.muster
        if choices := muster.fighters_named(line) if not re.search(r'["\d]', line) else {}:
            return self._enlist(Entry(place, choices))
        cost, text = _cut(line, COST)
        number, text = _counted(text)
        name = _trimmed(text)
        if not muster.fighters_named(name) and cost is None:
            cost, text = _cut(text, r"(?:[(\[]|[:=-] )(\d+)[)\]]?$")
            name = _trimmed(text)
        if choices := muster.fighters_named(name):
            return self._enlist(Entry(place, choices, 1 if number is None else number, cost), number)
        parts = [_trimmed(part) for part in cell.split(name, r"[,+:()\[\]]| (?:with|avec|-) ")] or [name]
        if self.last and all(muster.extra_named(part) for part in ([name] if muster.extra_named(name) else parts)):
            return self._carry([name] if muster.extra_named(name) else parts, place, number or 1)
        if first and number is None and not muster.fighters_named(parts[0]):
            self.haul.warnings.append(
                tr('{place}: "{name}" is read as the name of the army', place=place, name=name[:200])
            )
            muster.head |= {"name": name[:200]} | ({"limit": str(cost)} if cost else {})
            self.wording.people = french.people_named(name[:200])
            return None
        if number is None and line.endswith(":"):
            raise Unreadable(tr("it is a heading, and no card"))
        try:
            gear = parts[1:] if muster.fighters_named(parts[0]) or any(map(muster.extra_named, parts[1:])) else []
            choices = muster.fighters_like(parts[0] if gear else name, place)
        except Unreadable:
            if self.last and (extra := muster.extra_like(name, place)):
                return self._carry([extra.name], place, number or 1)
            # What follows an unknown fighter must not go to the one before him.
            self.last = None
            raise
        self._enlist(Entry(place, choices, 1 if number is None else number, cost), number)
        return self._carry(gear, place)

    def _enlist(self, entry: Entry, number: int | None = None) -> None:
        if not entry.count:
            raise Unreadable(tr("its count is 0"))
        self.muster.enlist(entry)
        self.last, self.counted = entry, self.counted or number is not None

    def _carry(self, names: list[str], place: str, times: int = 1) -> None:
        for name in names:
            if self.last and (extra := self.muster.extra_like(name, place)):
                self.last.lists.setdefault(LISTS[extra.kind], []).extend([extra.name] * min(times, 101))
            else:
                self.haul.skipped.append(
                    Skipped(name, tr("{place}: no spell, miracle or artefact has this name", place=place))
                )


def _trimmed(text: str) -> str:
    if found := re.match(rf"({QUOTED})\W*$", text):
        return cell.unquoted(found[1])
    return cell.tidy(re.sub(r"(?i)[(\[]\W{0,20}(?:(?:each|chacun)\W{0,20})?[)\]]| each$", "", text)).strip(_EDGES)


def _goes_on(card: str, line: str) -> bool:
    """Whether a line is more of the card above it."""
    if len(card) > MOST_LETTERS:
        return False
    if stats := stats_in(line):
        return stats[0][0].start() == 0 and stats[0][1] not in {field for _, field, _ in stats_in(card)}
    field = (labelled(line) or ("",))[0]
    return bool(re.fullmatch(COST, line)) or field not in ("", "name", "total", "limit", *_OF_A_CARD)
