"""What the list and the cards both say of a fighter or a rule."""

from collections import Counter
from collections.abc import Iterable, Iterator

from aarklash.cards.extras import LISTS
from aarklash.cards.profiles import Machine, Profile, Weapon
from aarklash.editions.rolls import Entry, Summary
from aarklash.printing.pen import BOLD, ITALIC, REGULAR, Run

NOT_ENFORCED = "not enforced"
BY_HAND = "Not enforced: the players apply it."
NONE = "\N{EN DASH}"
HEADINGS = {"ability": "Abilities", "equipment": "Equipment", **{kind.value: LISTS[kind].title() for kind in LISTS}}
_PARTS = {"staff": "War-staff", "crew": "Crew"}
_PEOPLES = {
    "tir-na-bor": "Tir-Nâ-Bor",
    "bran-o-kor": "Bran-Ô-Kor",
    "no-dan-kar": "No-Dan-Kar",
    "mid-nor": "Mid-Nor",
    "cynwall": "Cynwäll",
    "daikinee": "Daïkinee",
}


def title(word: str) -> str:
    """An id as a name. What a user wrote with capitals stays as it is."""
    return _PEOPLES.get(word) or (word.replace("-", " ").capitalize() if word.islower() else word)


def counted(number: int, name: str) -> str:
    return f"{number} \N{MULTIPLICATION SIGN} {name}" if number > 1 else name


def standing(entry: Entry) -> str:
    card = entry.profile
    words = [title(card.people), title(card.rank), "Character" * card.character, title(card.role or "")]
    return " · ".join(filter(None, [*words, _PARTS.get(entry.part)]))


def build(card: Profile) -> str:
    return f"{title(card.size)} size · {title(card.base)} base"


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
    return [(name, NONE if value is None else str(value)) for name, value in values.items()]


def particulars(entry: Entry, crew: Iterable[Entry] = ()) -> list[list[Run]]:
    """A paragraph for each thing that a fighter has beyond his characteristics."""
    card = entry.profile
    lines = {
        "Weapon": _weapon(card.weapon) if card.weapon else "",
        "Machine": "; ".join(_machine(card.machine)) if card.machine else "",
        "Crew": ", ".join(counted(one.number, one.profile.name) for one in crew if one.part == "crew"),
        "Magic": "; ".join(", ".join(map(title, names)) for names in (card.elements, card.paths) if names),
        "Faith": "; ".join(_faith(card)),
        "Abilities": ", ".join(_marked(name, name not in entry.unenforced) for name in card.abilities),
        "By right": ", ".join(entry.by_right),
        "Equipment": ", ".join(card.equipment),
    }
    for kind in LISTS:
        lines[HEADINGS[kind]] = extras(one for one in entry.extras if one.kind == kind)
    return [[(BOLD, f"{heading}: "), (REGULAR, text)] for heading, text in lines.items() if text]


def extras(summaries: Iterable[Summary], *, priced: bool = False) -> str:
    def named(one: Summary) -> str:
        notes = [f"{one.cost}\xa0A.P."] * (priced and one.cost is not None) + [NOT_ENFORCED] * (not one.enforced)
        return f"{one.name} ({', '.join(notes)})" if notes else one.name

    return ", ".join(counted(number, named(one)) for one, number in Counter(summaries).items())


def texts(summary: Summary) -> list[list[Run]]:
    paragraphs: list[list[Run]] = [
        [(ITALIC, "" if summary.enforced else BY_HAND)],
        [(REGULAR, summary.text.strip())],
        [(BOLD, "Your card: "), (REGULAR, summary.own_text.strip())],
    ]
    return [runs for runs in paragraphs if runs[-1][1]]


def _marked(name: str, enforced: bool) -> str:
    return name if enforced else f"{name} ({NOT_ENFORCED})"


def _weapon(weapon: Weapon) -> str:
    ranges = "/".join(f"{reach:g}" for reach in weapon.ranges)
    effect = "zone effect" if weapon.zone else "perforating"
    artillery = f", {weapon.artillery} artillery, {effect}" if weapon.artillery else ""
    return f"{weapon.name}, STR\xa0{weapon.strength}, range {ranges}\xa0cm{artillery}"


def _machine(machine: Machine) -> Iterator[str]:
    for name, value in (("structure", machine.structure), ("weight", machine.weight), ("crew", machine.crew)):
        if value:
            yield f"{name}\xa0{value}"
    least = (("AIM", machine.substitute_aim), ("DIS", machine.substitute_dis))
    if needs := [f"{name}\xa0{value}" for name, value in least if value is not None]:
        yield f"substitutes need {' and '.join(needs)}"
    if machine.undermanned is not None:
        yield f"+{machine.undermanned} difficulty for each missing crewman"
    if machine.turret:
        yield "turret"
    yield f"access by the {machine.access}"


def _faith(card: Profile) -> Iterator[str]:
    if card.aspects is not None:
        yield "Creation\xa0{}, Alteration\xa0{}, Destruction\xa0{}".format(*card.aspects)
    if card.cult:
        yield f"cult of {title(card.cult)}"
    if card.aura is not None:
        yield f"aura {card.aura:g}\xa0cm"
