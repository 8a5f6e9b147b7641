"""What the list and the cards both say of a fighter or a rule."""

from collections import Counter
from collections.abc import Iterable, Iterator

from aarklash.cards.extras import LISTS
from aarklash.cards.profiles import Machine, Profile, Weapon
from aarklash.editions.rolls import Entry, Summary
from aarklash.kernel.language import decimal, filled, tr, translated
from aarklash.kernel.messages import words_of
from aarklash.kernel.naming import named, term
from aarklash.printing.pen import BOLD, ITALIC, REGULAR, Run

NONE = "\N{EN DASH}"
KINDS = ("ability", "equipment", *(kind.value for kind in LISTS))
_PEOPLES = {
    "tir-na-bor": "Tir-Nâ-Bor",
    "bran-o-kor": "Bran-Ô-Kor",
    "no-dan-kar": "No-Dan-Kar",
    "mid-nor": "Mid-Nor",
    "cynwall": "Cynwäll",
    "daikinee": "Daïkinee",
}


def say(key: str, **facts: object) -> str:
    return filled(words_of("aarklash.printing")[key], **facts)


def label(heading: str) -> Run:
    return BOLD, tr("{heading}: ", heading=say(f"heading.{heading}"))


def points(cost: int) -> str:
    return say("cost.points", cost=cost)


def title(word: str) -> str:
    """An id as a name. What a user wrote with capitals stays as it is."""
    return term(word, _PEOPLES.get(word) or (word.replace("-", " ").capitalize() if word.islower() else word))


def counted(number: int, name: str) -> str:
    return f"{number} \N{MULTIPLICATION SIGN} {name}" if number > 1 else name


def standing(entry: Entry) -> str:
    card = entry.profile
    words = [title(card.people), title(card.rank), say("fighter.character") * card.character, title(card.role or "")]
    return " · ".join(filter(None, [*words, *entry.posts, entry.part and say(f"fighter.{entry.part}")]))


def build(card: Profile) -> str:
    return say("fighter.build", size=title(card.size), base=title(card.base))


def characteristics(card: Profile) -> list[tuple[str, str]]:
    values = {
        "MOV": f"{card.mov:g}" + ("" if card.mov_flying is None else f"/{card.mov_flying:g}"),
        "INI": card.ini,
        "ATT": card.att,
        "STR": card.strength,
        "DEF": card.defence,
        "RES": card.res,
        "AIM": card.aim,
        **({"COU": card.cou} if card.fear is None else {"FEAR": card.fear}),
        "DIS": card.dis,
        "POW": card.pow,
    }
    return [(translated(name), NONE if value is None else decimal(str(value))) for name, value in values.items()]


def particulars(entry: Entry, crew: Iterable[Entry] = ()) -> list[list[Run]]:
    """A paragraph for each thing that a fighter has beyond his characteristics."""
    card = entry.profile
    lines = {
        "wound-levels" if entry.combat_dice else "hit-points": str(entry.hit_points or ""),
        "combat-dice": str(entry.combat_dice or ""),
        "weapon": _weapon(card.weapon) if card.weapon else "",
        "machine": tr("; ").join(_machine(card.machine, transport=card.prints("transport"))) if card.machine else "",
        "crew": ", ".join(counted(one.number, named(one.profile.name)) for one in crew if one.part == "crew"),
        "magic": tr("; ").join(", ".join(map(title, names)) for names in (card.elements, card.paths) if names),
        "faith": tr("; ").join(_faith(card)),
        "ability": ", ".join(_marked(named(name), name not in entry.unenforced) for name in card.abilities),
        "by-right": ", ".join(entry.by_right),
        "equipment": ", ".join(map(named, card.equipment)),
    }
    for kind in LISTS:
        lines[kind.value] = extras(one for one in entry.extras if one.kind == kind)
    return [[label(heading), (REGULAR, text)] for heading, text in lines.items() if text]


def extras(summaries: Iterable[Summary], *, priced: bool = False) -> str:
    def noted(one: Summary) -> str:
        notes = [points(one.cost)] if priced and one.cost is not None else []
        notes += [say("card.not-enforced")] * (not one.enforced)
        return f"{one.name} ({', '.join(notes)})" if notes else one.name

    return ", ".join(counted(number, noted(one)) for one, number in Counter(summaries).items())


def texts(summary: Summary) -> list[list[Run]]:
    paragraphs: list[list[Run]] = [
        [(ITALIC, "" if summary.enforced else say("card.by-hand"))],
        [(REGULAR, summary.text.strip())],
        [label("own-text"), (REGULAR, summary.own_text.strip())],
    ]
    return [runs for runs in paragraphs if runs[-1][1]]


def _marked(name: str, enforced: bool) -> str:
    return name if enforced else f"{name} ({say('card.not-enforced')})"


def _weapon(weapon: Weapon) -> str:
    ranges = "/".join(decimal(f"{reach:g}") for reach in weapon.ranges)
    figures = say("weapon.figures", name=named(weapon.name), strength=weapon.strength, ranges=ranges)
    if weapon.artillery is None:
        return figures
    return say(
        "weapon.zone" if weapon.zone else "weapon.perforating",
        figures=figures,
        calibre=term(weapon.artillery, weapon.artillery, "artillery"),
    )


def _machine(machine: Machine, *, transport: bool) -> Iterator[str]:
    for name, value in (("structure", machine.structure), ("weight", machine.weight), ("crew", machine.crew)):
        if value:
            yield say(f"machine.{name}", value=value)
    least = (("AIM", machine.substitute_aim), ("DIS", machine.substitute_dis))
    if needs := [f"{translated(name)}\xa0{value}" for name, value in least if value is not None]:
        yield say("machine.substitutes", needs=say("machine.and").join(needs))
    if machine.undermanned is not None:
        yield say("machine.undermanned", value=machine.undermanned)
    if machine.turret:
        yield say("machine.turret")
    if transport:
        yield say("machine.access", access=machine.access)


def _faith(card: Profile) -> Iterator[str]:
    if card.aspects is not None:
        creation, alteration, destruction = card.aspects
        yield say("fighter.aspects", creation=creation, alteration=alteration, destruction=destruction)
    if card.cult:
        yield say("fighter.cult", cult=title(card.cult))
    if card.aura is not None:
        yield say("fighter.aura", aura=card.aura)
