"""A profile that was typed by hand, as a fighter's card."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from aarklash.cards import french
from aarklash.cards.cells import Unreadable, checked
from aarklash.cards.importers.battlescribe.abilities import absorb, english, from_french, mentions
from aarklash.cards.importers.battlescribe.conditions import Setting
from aarklash.cards.importers.battlescribe.kit import Kit
from aarklash.cards.importers.battlescribe.reading import Reading
from aarklash.cards.importers.battlescribe.trees import Node
from aarklash.cards.importers.battlescribe.words import FIELDS, key
from aarklash.cards.profiles import SMALL_PEOPLES, Profile, Rank, slug
from aarklash.cards.wording import MOST_LETTERS
from aarklash.kernel.language import tr, translated
from aarklash.kernel.naming import term

Guess = Callable[[str], None]
_KEYS = {"strength": "str", "defence": "def"}
_FEARSOME = ("acheron", "mid-nor", "drune", "wolfen", "devourers", "ophidian")
_RIDER = re.compile(r"\b(mounted|centaur|rider|cavalry|horseman|on-(\w+-)?(razorback|horse\w*))\b")


class Recruit(NamedTuple):
    """What the entry round a profile says of its fighter."""

    name: str
    people: str
    cost: float
    categories: Iterable[str]
    kit: Sequence[Kit] = ()


@lru_cache(maxsize=256)
def _fields(characteristic: str) -> tuple[str, ...]:
    """One characteristic may hold two fields, as "Atk-Str" does."""
    return tuple(FIELDS.get(word, "") for word in slug(characteristic).split("-"))


def has_our_figures(profile: Node) -> bool:
    return {field for one in profile.each("characteristics") for field in _fields(one["name"])} >= {"ini", "res", "dis"}


def is_fighter(profile: Node) -> bool:
    return profile.tag == "profile" and (profile["typeName"] == "Profile Card" or has_our_figures(profile))


def fighter_from(profile: Node, recruit: Recruit, setting: Setting, reading: Reading) -> Profile:
    node = Node("", profile.place, {"name": recruit.name})

    def guess(text: str) -> None:
        reading.warn(node, text)

    cells = {}
    for one in profile.each("characteristics"):
        text = reading.links.modified(profile, one["typeId"], one["$text"] or one["value"], setting).strip()
        if len(text) > MOST_LETTERS:
            raise Unreadable(
                tr("{name} is longer than the limit of {limit} characters", name=one.name, limit=MOST_LETTERS)
            )
        reading.links.step(profile, len(text))
        if all(_fields(one["name"])):
            cells[_fields(one["name"])] = text
        elif slug(text):
            guess(tr('{name} "{text}" is not understood, and is left out', name=one.name, text=text[:100]))
    if not any(re.search(r"\d", text) for text in cells.values()):
        raise Unreadable(tr("its profile has no figures"))
    labels = ", ".join(one.label for one in recruit.kit if one.label)
    name = f"{recruit.name} ({labels})"[:200] if labels else recruit.name
    card: dict[str, Any] = {"name": name, "people": recruit.people, "cost": round(recruit.cost), "abilities": []}
    if card["cost"] != recruit.cost:
        guess(tr("the cost of {cost:g} is rounded to {rounded}", cost=recruit.cost, rounded=card["cost"]))
    card["equipment"] = mentions(cells.pop(("equipment",), ""))
    in_french = any(key(one.name) in ("mou", "competences") for one in profile.each("characteristics"))
    _read_abilities(cells.pop(("abilities",), ""), card, reading, guess, in_french=in_french)
    standing = [*recruit.categories, printed_rank := cells.pop(("rank",), "")]
    if rank := french.rank_named(printed_rank):
        card["rank"] = rank
    if size := cells.pop(("size",), ""):
        absorb(size, card, guess)
    for fields, text in cells.items():
        _read_cell(fields, " ".join(text.split()), card, guess)
    for kit in recruit.kit:
        _equip(kit, card, guess)
    _complete(card, guess)
    _read_standing(card, standing)
    if "rank" not in card:
        card["rank"] = "initiate" if "pow" in card else "devout" if "aspects" in card else "regular"
        reading.note(
            profile,
            tr("no rank is given, so these are taken for {rank}", rank=term(card["rank"], card["rank"])),
            recruit.name,
        )
    if stature := _infer_stature(card):
        reading.note(
            profile, tr("no size or base is given, so these are taken for {stature}", stature=stature), recruit.name
        )
    return checked(card, Profile)


def _read_abilities(line: str, card: dict[str, Any], reading: Reading, guess: Guess, *, in_french: bool) -> None:
    enforces = reading.knowledge.enforces
    for printed in mentions(line):
        if absorb(printed, card, guess):
            continue
        # "Brutal" is one ability in French and another in English.
        known = from_french(printed, enforces) if in_french else ()
        known = known or tuple(filter(None, [english(printed, enforces, guess)]))
        if not known and (known := from_french(printed, enforces)):
            guess(tr('"{printed}" is read as {names}', printed=printed, names=", ".join(known)))
        card["abilities"] += known or [printed]
        reading.enforced += bool(known)
        reading.unmapped.update([] if known else [printed])


def _read_cell(fields: tuple[str, ...], text: str, card: dict[str, Any], guess: Guess) -> None:
    title = "/".join(_KEYS.get(field, field) for field in fields).upper()
    if fields == ("mov",):
        _read_movement(text, card, guess)
    elif set(fields) == {"cou", "fear"}:
        _read_morale(text, card, guess)
    elif fields == ("aspects",):
        if len(figures := re.findall(r"\d{1,9}", text)) == 3:
            card["aspects"] = list(map(int, figures))
        elif slug(text):
            guess(tr('"{text}" is not three aspects, and is left out', text=text[:40]))
        if rank := re.search("devout|zealot|dean|avatar", text.lower()):
            card["rank"] = rank[0]
    else:
        # In a pair, "-10" lacks its first figure and "4-" its second.
        found = re.search(r"(\d{1,9})?\s*[-/\\\u2013\u2014]+\s*(\d{1,9})?", text) if len(fields) > 1 else None
        values = found.groups() if found and any(found.groups()) else re.findall(r"\d{1,9}", text)
        read = {_KEYS.get(field, field): int(value) for field, value in zip(fields, values, strict=False) if value}
        card.update(read)
        if slug(text) and (len(read) < len(fields) or _plain(text) != list(read.values())):
            meaning = ", ".join(f"{field.upper()} {value}" for field, value in read.items())
            guess(
                tr('{title} "{text}" is read as {meaning}', title=title, text=text[:40], meaning=meaning or tr("none"))
            )
        elif not text and fields[0] in ("ini", "att", "defence"):
            guess(tr("{title} is empty, and is read as 0", title=title))


def _plain(text: str) -> list[int] | None:
    """The figures of a cell that holds nothing else."""
    found = re.fullmatch(r"(\d{1,9})(?: ?[-/\\\u2013] ?(\d{1,9}))?", text)
    return [int(one) for one in found.groups() if one] if found else None


def _read_movement(text: str, card: dict[str, Any], guess: Guess) -> None:
    figures = [float(one.replace(",", ".")) for one in re.findall(r"\d{1,9}(?:[.,]\d+)?", text)]
    # MOV goes by steps of 2.5 cm, so a 1 or a 2 has lost its 0.
    speeds = [figure * 10 if figure in (1, 2) else figure for figure in figures[:2]]
    card.update(zip(("mov", "mov_flying"), speeds, strict=False))
    if speeds != figures or not re.fullmatch(r"-|[\d.,]+( ?/ ?[\d.,]+)?( ?cm)?", text):
        guess(
            tr(
                'MOV "{text}" is read as {names}',
                text=text[:40],
                names="/".join(f"{speed:g}" for speed in speeds) or 0,
            )
        )


def _read_morale(text: str, card: dict[str, Any], guess: Guess) -> None:
    figure, letters = re.search(r"\d{1,9}", text), re.sub(r"[^a-z]", "", text.lower())
    if not figure:
        if text != "-":
            guess(tr('COU/FEAR "{text}" is read as neither', text=text[:40]))
        return
    fear = letters.startswith(("f", "p"))
    if not fear and not letters.startswith("c"):
        dreadful = text.startswith("-") or {"Living-dead", "Dreadful"} & set(card["abilities"])
        fear = bool(dreadful) or (card["people"] in _FEARSOME and "Bravery" not in card["abilities"])
        guess(
            tr(
                '"{text}" has no C or F, and is read as {stat} {figure}',
                text=text[:40],
                stat=translated("FEAR" if fear else "COU"),
                figure=figure[0],
            )
        )
    card["fear" if fear else "cou"] = int(figure[0])


def _equip(kit: Kit, card: dict[str, Any], guess: Guess) -> None:
    card["equipment"] += [one for one in kit.equipment if one not in card["equipment"]]
    card["abilities"] += [one for one in kit.abilities if one not in card["abilities"]]
    for field, bonus in kit.bonuses:
        field = _KEYS.get(field, field)
        if field not in card and field in ("cou", "fear", "pow"):
            guess(tr("{bonus:+g} {field} is left out, since the profile has none", bonus=bonus, field=field.upper()))
        else:
            card[field] = max(card.get(field, 0) + bonus, 0)
    if kit.weapon and "weapon" in card:
        card["equipment"].append(kit.weapon["name"])
        guess(tr("a card has one ranged weapon, so {name} is only listed", name=kit.weapon["name"]))
    elif kit.weapon:
        card["weapon"] = kit.weapon | {"ranges": sorted(kit.weapon["ranges"])}
        if card["weapon"] != kit.weapon:
            guess(tr("the ranges of {name} are put in order", name=kit.weapon["name"]))


def _complete(card: dict[str, Any], guess: Guess) -> None:
    """Join the parts that are typed in different places, and say which are lacking."""
    artillery = card.pop("artillery", {})
    if "weapon" in card:
        card["weapon"] |= artillery
        if "aim" not in card:
            guess(tr("has a ranged weapon but no AIM, so cannot fire"))
    elif artillery or "machine" in card or "aim" in card:
        guess(tr("no ranged weapon is given in figures, so it cannot fire"))
    if "paths" in card and "pow" not in card:
        guess(tr("has a path of magic but no POW, so cannot cast"))
    if "cult" in card and "aspects" not in card:
        guess(tr("has a cult but no aspects, so cannot call miracles"))
    if not card["cost"]:
        guess(tr("costs 0; another entry may pay for it"))


def _read_standing(card: dict[str, Any], categories: Sequence[str]) -> None:
    for category in map(slug, categories):
        if re.match(r"character|person|champion|hero", category):
            card["character"] = True
        if (rank := category.removesuffix("s")) in tuple(Rank):
            card.setdefault("rank", rank)
    if role := re.search(r"musician|standard|banner|oriflamme", slug(card["name"])):
        card["role"] = "musician" if role[0] == "musician" else "standard-bearer"


def _infer_stature(card: dict[str, Any]) -> str:
    """Fill in the size and the base. They are returned if they are a guess beyond the people's usual."""
    name, abilities, given = slug(card["name"]), set(card["abilities"]), card.get("size")
    people = card["people"]
    usual = "large" if people in ("wolfen", "devourers") else "small" if people in SMALL_PEOPLES else "medium"
    rider = "War-horse" in abilities or bool(_RIDER.search(name))
    if abilities & {"Enormous", "Colossal", "Gigantic"}:
        size = "very-large"
    elif rider or "machine" in card or re.search(r"\b(wolfen|minotaur|giant|troll|golem)\b", name):
        size = "large"
    else:
        size = "small" if re.search(r"\b(dwarf|goblin|familiar)\b", name) else usual
    size = card["size"] = given or size
    base = {"large": "creature", "very-large": "large-creature"}.get(size, "infantry")
    card["base"] = "cavalry" if rider and size != "very-large" else base
    return (
        tr("{size}, with the {base} base", size=term(size, size), base=term(card["base"], card["base"]))
        if rider or size not in (usual, given)
        else ""
    )
