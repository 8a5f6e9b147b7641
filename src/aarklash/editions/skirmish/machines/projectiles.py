"""Where an artillery shot goes after its Aim test: on through the ranks, or down under the template."""

from math import ceil

from aarklash.cards.profiles import Calibre, Weapon
from aarklash.editions.skirmish.reconstructions import reconstructed
from aarklash.editions.skirmish.rules.wounds import hit
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.paths import crosses
from aarklash.geometry.shapes import HEADINGS, TOLERANCE, Point, bearing, clip, distance, gap
from aarklash.kernel.messages import Term
from aarklash.kernel.requests import Roll, Rule

ARTILLERY = "artillery"
# Half the thickness of the line of a perforating shot.
_THREAD = 0.05


def template_radius(table: Table) -> float:
    return reconstructed(table, "template")[0] / 2


def under_template(table: Table, x: float, y: float, level: int = 0) -> list[int]:
    """The fighters of both camps at this altitude whom a template centred here covers, even in part."""
    reach = template_radius(table)
    present = [one for one in table.state.fighters if one.pose is not None and one.level == level]
    return [one.id for one in present if table.box(one.id).distance_to(x, y) < reach]


def trajectory(table: Table, fighter: int, target: int, reach: float) -> tuple[Point, Point]:
    """From the middle of a machine through that of its target, to the end of its range or a solid obstacle."""
    own, aimed = table.box(fighter), table.box(target)
    far = distance(own.x, own.y, aimed.x, aimed.y)
    scale = max((reach + own.radius) / far, 1.0) if far else 1.0
    x, y = own.x + (aimed.x - own.x) * scale, own.y + (aimed.y - own.y) * scale
    solid = table.terrain.solid_at(table[target].level)
    spans = [clip(box, aimed.x, aimed.y, x, y) for box, _ in table.terrain.standing if box in solid]
    share = min([1.0, *(span[0] for span in spans if span)])
    return (own.x, own.y), (aimed.x + (x - aimed.x) * share, aimed.y + (y - aimed.y) * share)


def on_trajectory(table: Table, fighter: int, target: int, weapon: Weapon | None = None) -> list[tuple[int, int]]:
    """Those beyond a target and in range of a perforating shot at him, nearest first, each with the roll that hits."""
    weapon = weapon or table[fighter].profile.weapon
    if weapon is None:
        return []
    own, aimed = table.box(fighter), table.box(target)
    end, found = trajectory(table, fighter, target, weapon.ranges[2])[1], []
    for one in table.state.fighters:
        if one.pose is None or one.id in (fighter, target) or one.level != table[target].level:
            continue
        if crosses(box := table.box(one.id), aimed.x, aimed.y, *end, _THREAD):
            far = gap(own, box) - TOLERANCE
            bands = zip(reconstructed(table, "perforation"), weapon.ranges, strict=True)
            found += [(far, one.id, int(needed)) for needed, most in bands if far <= most][:1]
    return [(one, needed) for _, one, needed in sorted(found)]


def perforate(table: Table, fighter: int, weapon: Weapon, target: int, struck: int | None) -> Rule[None]:
    """The shot goes on for as long as it misses or eliminates."""
    through = target if struck is None else struck
    beyond, hits = on_trajectory(table, fighter, through, weapon), 0
    line = [(round(x, 2), round(y, 2)) for x, y in trajectory(table, fighter, through, weapon.ranges[2])]
    table.emit("event.trajectory", subject=fighter, target=through, line=line)
    for one, needed in ([] if struck is None else [(struck, 0)]) + beyond:
        if table[one].pose is None or (
            needed and not (yield from _catches(table, fighter, one, "perforation", needed))
        ):
            continue
        strength: list[Term] = [("source.weapon", weapon.strength)]
        if hits and weapon.artillery is Calibre.LIGHT:
            strength.append(("source.perforation", -min(2 * hits, weapon.strength)))
        yield from hit(table, fighter, one, strength, melee=False, style=ARTILLERY)
        if not table[one].out:
            return
        hits += 1


def _catches(table: Table, fighter: int, target: int, kind: str, needed: int) -> Rule[bool]:
    faces: tuple[int, ...] = yield Roll(kind, table[fighter].seat)
    caught = faces[0] >= needed
    table.emit(f"event.{kind}-{'hit' if caught else 'missed'}", target=target, rolls=(faces,), difficulty=needed)
    return caught


def burst(table: Table, fighter: int, weapon: Weapon, target: int, struck: int | None, *, strays: bool) -> Rule[None]:
    """A shot with a zone effect. One that strays comes down on the ground."""
    centre = target if struck is None else struck
    x, y, level = table.box(centre).x, table.box(centre).y, 0 if strays else table[centre].level
    if strays:
        x, y = yield from _scatter(table, fighter, x, y)
    table.emit("event.template", subject=fighter, x=round(x, 2), y=round(y, 2), radius=template_radius(table))
    bystanders = [one for one in under_template(table, x, y, level) if one != struck]
    whole: list[Term] = [("source.weapon", weapon.strength)]
    if struck is not None:
        yield from hit(table, fighter, struck, whole, melee=False, style=ARTILLERY)
    heavy = weapon.artillery is Calibre.HEAVY
    needed = int(reconstructed(table, "bystanders")[heavy])
    strength = whole if heavy else [("source.blast", ceil(weapon.strength / 2))]
    for one in bystanders:
        if not table[one].out and (yield from _catches(table, fighter, one, "bystander", needed)):
            yield from hit(table, fighter, one, strength, melee=False, style=ARTILLERY)


def _scatter(table: Table, fighter: int, x: float, y: float) -> Rule[Point]:
    own, seat = table.box(fighter), table[fighter].seat
    length = yield Roll("scatter", seat)
    arrow = yield Roll("scatter-arrow", seat)
    far = 2 + 2 * length[0]
    ux, uy = HEADINGS[(bearing(own.x, own.y, x, y) + 60 * (arrow[0] - 1)) % 360]
    table.emit("event.scatters", rolls=(length, arrow), far=far, arrow=arrow[0])
    return x + ux * far, y + uy * far
