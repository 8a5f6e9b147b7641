"""What may stand in the blanks of a phrase: figures, formulas, characteristics and names."""

import re
from collections.abc import Mapping
from typing import Any

from aarklash.cards.profiles import Profile, Size, slug
from aarklash.editions.common.building.alliances import PATH_OF
from aarklash.editions.common.hooks import VALUE, Stat
from aarklash.editions.common.mystic.powers import Amount, ByX, Casters, Chosen, Targets
from aarklash.editions.common.mystic.reserves import ELEMENTS
from aarklash.editions.common.pieces import X
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.outcomes import ByWound
from aarklash.editions.skirmish.mystic.standings import TargetsForce
from aarklash.editions.skirmish.mystic.targeting import attempt
from aarklash.editions.skirmish.rules.damage import Harm
from aarklash.editions.skirmish.talents.mutagen import MOST_IN_ONE
from aarklash.kernel.effects import Grant, Until
from aarklash.kernel.language import N_, tr, translated
from aarklash.packs.phrases import Misread, Names, Slot, Unsayable, nearest, tidy

STATS = {stat.upper(): stat for stat in Stat if stat is not Stat.FAITH}
_TESTS = {
    "Initiative": Stat.INI,
    "Attack": Stat.ATT,
    "Defence": Stat.DEF,
    "Aim": Stat.AIM,
    "Courage": Stat.COU,
    "Discipline": Stat.DIS,
    "Power": Stat.POW,
    "divination": Stat.FAITH,
}
_TESTS |= {"Defense": Stat.DEF} | {name: stat for name, stat in STATS.items() if stat in _TESTS.values()}
FIGURES: dict[str, str] = {name: VALUE[stat] for name, stat in STATS.items()} | {
    "Force": Hook.FORCE,
    "Force when charging": Hook.FORCE_CHARGING,
    "Force when charged": Hook.FORCE_CHARGED,
    "wound penalty": Hook.WOUND_PENALTY,
    "Leadership range": Hook.LEADERSHIP,
    "aura of faith": Hook.AURA_OF_FAITH,
    "difficulty of his shots": Hook.SHOT,
    "difficulty of shots at him": Hook.SHOT_AT,
    "difficulty of moving and firing": Hook.MOVING_SHOT,
    "difficulty of disengaging": Hook.ENTANGLED,
    "T.F. gained": Hook.FAITH_GAINED,
    "Force that he controls": Hook.CONTROL,
}
# These multiply what a player is asked, so they take a small number, and no X.
COUNTS: dict[str, str] = {
    "combat dice": Hook.COMBAT_DICE,
    "attack dice": Hook.ATTACK_DICE,
    "attacks in an exchange": Hook.EXTRA_STRIKES,
    "shots": Hook.SHOTS,
    "pursuits": Hook.PURSUITS,
    "cards in the enemy's reserve": Hook.ENEMY_RESERVES,
    "Mutagenic points in one characteristic": MOST_IN_ONE,
}
_DURATIONS = {
    "for the round": Until.ROUND,
    "for the game": Until.GAME,
    "for the combat": Until.COMBAT,
    "for his activation": Until.ACTIVATION,
    "for the phase": Until.PHASE,
}
_HARMS = {"Stunned": Harm.STUNNED} | {f"a {one.name.title()} Wound": one for one in list(Harm)[2:5]}
_HARMS |= {"Killed Outright": Harm.KILLED, "no effect": Harm.NONE}
_FORMULA = re.compile(
    r"(?:(?P<first>[+-]?\d{1,2}) ?(?=[+-]))?(?P<sign>[+-])? ?(?:(?P<times>\d{1,2}) ?(?:\*|times|x(?= ))? ?)?"
    r"(?:x|(?:the )?(?P<whose>target's|caster's|his) (?P<printed>printed )?(?P<stat>[a-z]+))"
    r"(?: ?/ ?(?P<over>[1-9]))?(?: ?(?P<plus>[+-] ?\d{1,2}))?(?:,? at least (?P<least>\d{1,2}))?",
    re.IGNORECASE,
)
_LIST = re.compile(r"(\d{1,2}(?:, ?\d{1,2})+) by (wound|x)(?: from (\d{1,2}))?", re.IGNORECASE)
_FORMULAS = N_('''; write a number, or a formula such as "X + 2", "target's RES + 2" or "5, 6, 7, 8 by wound"''')


def pick(words: Mapping[str, Any], text: str) -> Any:
    for word, value in words.items():
        if word.casefold() == text.casefold():
            return value
    raise Misread(
        tr('"{text}" has no meaning here', text=text)
        + (nearest(text, words) or tr("; there are {names}", names=", ".join(words)))
    )


def word_for(words: Mapping[str, Any], value: Any) -> str:
    for word, meant in words.items():
        if meant == value:
            return word
    raise Unsayable(str(value))


def _word(words: Mapping[str, Any], sample: str, *, loose: bool = False) -> Slot:
    """A `loose` one takes any words, so that a slip is told apart from another phrase."""
    pattern = ".+?" if loose else "|".join(map(re.escape, words))
    return Slot(pattern, lambda text, names: pick(words, text), lambda value, names: word_for(words, value), sample)


def _several(read: Any, write: Any, sample: str, joint: str = "and") -> Slot:
    def written(values: tuple[Any, ...], names: Names) -> str:
        *first, last = map(write, values)
        return f"{', '.join(first)} {joint} {last}" if first else str(last)

    def parts(text: str, names: Names) -> tuple[Any, ...]:
        return tuple(dict.fromkeys(map(read, re.split(r",? (?:and|or) |, ?", text))))

    return Slot(".+?", parts, written, sample)


def _number(least: float, most: float, sample: str, *, whole: bool = True, sign: str = "") -> Slot:
    def read(text: str, names: Names) -> float:
        value = float(text.replace(",", ".").replace(" ", ""))
        if not least <= value <= most or (whole and not value.is_integer()):
            raise Misread(
                tr(
                    N_("{text} cannot stand here; write a whole number from {least:g} to {most:g}")
                    if whole
                    else N_("{text} cannot stand here; write a number from {least:g} to {most:g}"),
                    text=text,
                    least=least,
                    most=most,
                )
            )
        return int(value) if value.is_integer() else value

    def write(value: Any, names: Names) -> str:
        if not isinstance(value, int | float):
            raise Unsayable(type(value).__name__)
        return f"{value:{sign}g}"

    return Slot(("[+-] ?" if sign else "") + r"\d+(?:[.,]\d+)?", read, write, sample)


def read_amount(written: int | str, names: Names | None = None) -> Amount:
    text = tidy(str(written))
    if re.fullmatch(r"[0-9]{1,2}", text):
        return int(text)
    if found := _LIST.fullmatch(text):
        figures: Any = tuple(map(int, found[1].split(",")))
        if found[2].lower() == "x":
            return ByX(figures, int(found[3] or 1))
        if len(figures) != 4:
            raise Misread(tr('"by wound" takes four figures; they are for unhurt, Light, Serious and Critical'))
        return ByWound(figures)
    if not (found := _FORMULA.fullmatch(text)):
        raise Misread(tr('"{text}" is not a figure{formulas}', text=text, formulas=translated(_FORMULAS)))
    times = int(found["times"] or 1) * (-1 if found["sign"] == "-" else 1)
    plus = int(found["first"] or 0) + int((found["plus"] or "0").replace(" ", ""))
    if not found["whose"] and not found["least"]:
        return Chosen(times, plus, int(found["over"] or 1))
    if not found["whose"] or found["over"]:
        raise Misread(
            tr('only X can be divided, and only a characteristic can have "at least"') + translated(_FORMULAS)
        )
    kind = Targets if found["whose"].lower() == "target's" else Casters
    if found["stat"].lower() == "force" and (kind, times, found["least"]) == (Targets, 1, None):
        return TargetsForce(plus)
    stat = pick(STATS | {"Aspects": Stat.FAITH}, found["stat"])
    return kind(stat, plus, times, bool(found["printed"]), int(found["least"] or 0))


def _linear(name: str, times: int, plus: int) -> str:
    term = name if abs(times) == 1 else f"{abs(times)} * {name}"
    if times < 0:
        return f"{plus} - {term}" if plus else f"-{term}"
    return f"{term} {'+' if plus > 0 else '-'} {abs(plus)}" if plus else term


def write_amount(amount: Any, names: Names | None = None) -> str:
    match amount:
        case int():
            return str(amount)
        case ByWound():
            return f"{', '.join(map(str, amount.figures))} by wound"
        case ByX():
            return f"{', '.join(map(str, amount.figures))} by X" + f" from {amount.first}" * (amount.first != 1)
        case Chosen():
            return _linear("X" + f" / {amount.over}" * (amount.over != 1), amount.times, amount.plus)
        case TargetsForce():
            return _linear("target's Force", 1, amount.plus)
        case Targets() if type(amount) in (Targets, Casters):
            whose = "caster's" if isinstance(amount, Casters) else "target's"
            name = f"{whose} {'printed ' * amount.printed}{word_for(STATS | {'Aspects': Stat.FAITH}, amount.stat)}"
            return _linear(name, amount.times, amount.plus) + f", at least {amount.least}" * bool(amount.least)
    raise Unsayable(type(amount).__name__)


def _or_x(plain: Slot, sign: str) -> Slot:
    """A number, or the effect's own X."""

    def read(text: str, names: Names) -> Any:
        if re.fullmatch(plain.pattern, text):
            return plain.read(text, names)
        amount = read_amount(text)
        if not isinstance(amount, Chosen) or amount.over != 1:
            raise Misread(tr('"{text}" cannot stand here; write a number, or X, as in "+X" or "+2 * X"', text=text))
        return X(amount.times, amount.plus)

    def write(amount: Any, names: Names) -> str:
        if not isinstance(amount, X):
            return plain.write(amount, names)
        text = _linear("X", amount.times, amount.plus)
        return text if text.startswith("-") else sign + text

    return Slot(("[+-] ?" if sign else "") + r"[\dx][\dx+*/., -]*", read, write, plain.sample)


def read_grant(text: str, names: Names) -> Grant:
    """An ability as a card prints it, or a state. "Name/X" passes on the X of the card that gives it."""
    text = tidy(text)
    if not text.upper().endswith("/X") and (borne := names.cards.parse(text)):
        if not isinstance(borne.x, int):
            raise Misread(tr('"{text}" cannot be given; write a whole number', text=text))
        return Grant(borne.effect, borne.x, borne.label)
    name, _, figure = text.partition("/")
    effect = names.effect(name.strip())
    if effect.kind not in ("ability", "equipment", "innate") and "pack-state" not in effect.tags:
        raise Misread(
            tr(
                '"{name}" is a {kind}; only an ability, or a state of this pack, can be given',
                name=effect.name,
                kind=effect.kind,
            )
        )
    if figure.strip().upper() == "X" and effect.takes_x and not effect.takes_word:
        return Grant(effect.id, None)
    if re.fullmatch(r" ?[0-9]{1,2}", figure) and effect.takes_x and not effect.takes_word:
        return Grant(effect.id, int(figure))
    if figure or effect.takes_x or effect.takes_word:
        usual = f"{effect.name}/{'...' if effect.takes_word else 2}" if effect.takes_x else effect.name
        raise Misread(tr('"{text}" is not how a card prints it; write "{usual}"', text=text, usual=usual))
    return Grant(effect.id)


def write_grant(grant: Grant, names: Names) -> str:
    name = write_name(grant.effect, names)
    x, words = "X" if grant.x is None else grant.x, grant.label.upper().replace(" ", ", ")
    for text in (name, f"{name}/{x}", f"{name}/{x} ({words})", f"{name}/{grant.label}"):
        try:
            if read_grant(text, names) == Grant(grant.effect, grant.x, grant.label):
                return text
        except Misread:
            continue
    raise Unsayable(name)


def write_name(key: str, names: Names) -> str:
    if key not in names.effects:
        raise Unsayable(key)
    name = names.effects[key].name
    return name if names.effect(name).id == key else key


def _read_fighter(text: str, names: Names) -> Profile:
    known = {one.name: one for one in names.fighters.values()} | names.fighters
    if found := next((one for name, one in known.items() if slug(name) == slug(text)), None):
        return found
    raise Misread(
        tr('this pack has no fighter "{text}"', text=text)
        + (nearest(text, known) or tr("; add [fighters.{key}]", key=slug(text)))
    )


def _write_fighter(card: Any, names: Names) -> str:
    if not isinstance(card, Profile):
        raise Unsayable("a profile that the book leaves to a card")
    names.fighters[slug(card.name)] = card
    return card.name


def read_people(text: str) -> str:
    """Any people can be named, since imports bring more, but not one that is a letter or two from a known one."""
    from rapidfuzz import fuzz  # slow to import

    key = slug(text)
    if key not in PATH_OF and (slips := [one for one in PATH_OF if fuzz.ratio(key, one) >= 80]):
        raise Misread(tr('"{text}" is no people (did you mean "{slips}"?)', text=text, slips=slips[0]))
    return key


def _read_attempt(text: str, names: Names) -> str:
    return attempt(names.effect(text).id)


SLOTS = {
    "stat": _word(STATS, "RES", loose=True),
    "stats": _several(lambda text: pick(STATS, text), lambda stat: word_for(STATS, stat), "ATT and STR"),
    "tests": _several(lambda text: pick(_TESTS, text), lambda stat: word_for(_TESTS, stat), "Attack and Defence"),
    "figure": _word(FIGURES, "ATT"),
    "count": _word(COUNTS, "combat dice"),
    "until": _word(_DURATIONS, "for the round"),
    "harm": _word(_HARMS, "a Light Wound"),
    "wound": _word({word: harm for word, harm in _HARMS.items() if word.endswith("Wound")}, "a Light Wound"),
    "element": _word({name.title(): number for number, name in enumerate(ELEMENTS[:6])}, "Fire", loose=True),
    "size": _word({size.replace("-", " ").title(): size for size in Size}, "Large"),
    "peoples": _several(read_people, str, "wolfen or devourers", "or"),
    "face": _number(2, 6, "5"),
    "few": _number(0, 5, "2"),
    "some": _number(1, 99, "2"),
    "step": _number(-5, 5, "+1", sign="+"),
    "cm": _number(0.5, 200, "10", whole=False),
    "stride": _or_x(_number(-50, 50, "-2.5", whole=False, sign="+"), "+"),
    "change": _or_x(_number(-50, 50, "+1", sign="+"), "+"),
    "level": _or_x(_number(0, 99, "3"), ""),
    "amount": Slot(".+?", read_amount, write_amount, "4"),
    "name": Slot(".+?", lambda text, names: names.effect(text).id, write_name, "Bravery"),
    "tried": Slot(".+?", _read_attempt, lambda deed, names: write_name(deed.partition(":")[2], names), "Minor Cure"),
    "grant": Slot(".+?", read_grant, write_grant, "Bravery"),
    "fighter": Slot(".+?", _read_fighter, _write_fighter, "Bog lurker"),
}
