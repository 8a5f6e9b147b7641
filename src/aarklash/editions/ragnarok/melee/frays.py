"""The hand-to-hand combat phase: frays, their splitting, and the order of their combats (8.2.1, 8.2.2)."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from aarklash.editions.ragnarok.activation.marching import MOVED
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.ground.contact import fray_of
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.rules import fear
from aarklash.editions.ragnarok.rules.moments import moments
from aarklash.editions.ragnarok.state import Fray
from aarklash.editions.ragnarok.units.measures import able
from aarklash.kernel.decisions import Answer, choose_routinely
from aarklash.kernel.edition import Steps, step
from aarklash.kernel.requests import Rule

steps = Steps()
Pair = tuple[int, int]
# A deed of a Unit.
FOUGHT = "fought"
_MOST_CHANGES = 50


def fray(field: Field) -> Fray:
    if field.state.fray is None:
        raise LookupError("no fray is under way")
    return field.state.fray


def members(field: Field) -> list[int]:
    return [one for unit in fray(field).units for one in field.unit(unit).members]


def opponents(field: Field, fighter: int) -> list[int]:
    """Those whom the splitting gave him, and who are still standing."""
    seat = field[fighter].seat
    return [pair[1 - seat] for pair in fray(field).pairs if pair[seat] == fighter and able(field, pair[1 - seat])]


@steps("combat.phase")
def phase(field: Field) -> None:
    field.then(step("fray.next"), step("fray.aftermath"))


@steps("fray.next")
def next_fray(field: Field) -> Rule[None]:
    frays: list[list[int]] = []
    seen: set[int] = set()
    for unit in field.state.units:
        if unit.engaged and FOUGHT not in unit.did and unit.id not in seen:
            frays.append([one for one in fray_of(field, unit.id) if FOUGHT not in field.unit(one).did])
            seen.update(frays[-1])
    if not frays:
        return
    options = [Answer("fray", units[0], values=tuple(units)) for units in frays]
    units = (yield from choose_routinely(field.state.tactician, "fray", options)).values
    field.state.fray = Fray(units)
    for one in units:
        field.note(one, FOUGHT)
    field.emit("event.fray", units=units)
    field.then(
        *(step("fray.dread", one) for one in units),
        *moments(
            field,
            Hook.BEFORE_SPLITTING,
            sorted(members(field), key=lambda one: field[one].seat != field.state.tactician),
        ),
        step("fray.split"),
        step("fray.combat"),
        step("fray.outcome"),
        step("fray.next"),
    )


@steps("fray.dread")
def dread(field: Field, unit: int) -> Rule[None]:
    """A Unit that is still fighting what it has not resisted tests its Courage in each later round (1.3.6.1)."""
    me = field.unit(unit)
    if me.pose and MOVED not in me.did and not field.inert(me):
        enemies = field.engaged_with(unit)
        # It has just faced those who came in this round.
        old = [one for one in enemies if MOVED not in field.unit(one).did]
        yield from fear.face(field, unit, fear.worst(field, old, unit))


def splitter(field: Field) -> int:
    seats = {
        field[group[0]].seat
        for group in field.groups([one for one in members(field) if able(field, one)])
        if field.modify(Hook.SPLITS_FRAYS, group[0], False)
    }
    return seats.pop() if len(seats) == 1 else field.state.tactician


def split(contacts: Sequence[Pair], wanted: Sequence[Pair] = ()) -> tuple[Pair, ...]:
    """Everyone in contact fights, and each combat has a single fighter on one side. Later `wanted` pairs prevail."""
    kept, counts = list(contacts), Counter(one for pair in contacts for one in pair)
    # The most crowded contacts go first, which leaves as many duels as it can.
    for pair in sorted(
        contacts, key=lambda pair: (wanted.index(pair) if pair in wanted else -1, -counts[pair[0]] - counts[pair[1]])
    ):
        if counts[pair[0]] > 1 < counts[pair[1]]:
            kept.remove(pair)
            counts.subtract(pair)
    return tuple(kept)


@steps("fray.split")
def split_fray(field: Field) -> Rule[None]:
    present = [one for one in members(field) if able(field, one)]
    enemies = {one for one in present if field[one].seat == 1}
    contacts = [(one, foe) for one in present for foe in field[one].foes if foe in enemies]
    wanted: list[Pair] = []
    for _ in range(_MOST_CHANGES):
        pairs = split(contacts, wanted)
        field.state.fray = replace(fray(field), pairs=pairs, waiting=pairs)
        others = [pair for pair in contacts if pair not in pairs and pair not in wanted]
        options = [Answer("as-suggested"), *(Answer("pair", *pair) for pair in others)]
        answer = yield from choose_routinely(splitter(field), "split", options)
        if answer.subject is None or answer.target is None:
            return
        wanted.append((answer.subject, answer.target))


def combats(field: Field, pairs: Iterable[Pair]) -> list[list[Pair]]:
    """A combat sets one group against another."""
    alive = [pair for pair in pairs if able(field, pair[0]) and able(field, pair[1])]
    groups = field.groups(dict.fromkeys(one for pair in alive for one in pair))
    group_of = {one: number for number, group in enumerate(groups) for one in group}
    found: dict[Pair, list[Pair]] = {}
    for pair in alive:
        found.setdefault((group_of[pair[0]], group_of[pair[1]]), []).append(pair)
    return list(found.values())


@steps("fray.combat")
def next_combat(field: Field) -> Rule[None]:
    if not (left := combats(field, fray(field).waiting)):
        return
    options = {Answer("combat", *pairs[0], values=(len(pairs),)): pairs for pairs in left}
    pairs = options[(yield from choose_routinely(splitter(field), "combat", list(options)))]
    field.state.fray = replace(fray(field), waiting=tuple(pair for pair in fray(field).waiting if pair not in pairs))
    field.then(step("combat.begin", *(one for pair in pairs for one in pair)), step("fray.combat"))
