"""An entry that is not a fighter, as a spell, a miracle, a virtue, an artefact or a capacity."""

import re
from collections.abc import Sequence

from aarklash.cards import french
from aarklash.cards.cells import Unreadable
from aarklash.cards.extras import Extra, Kind
from aarklash.cards.importers.battlescribe.conditions import Setting, number
from aarklash.cards.importers.battlescribe.fighters import is_fighter
from aarklash.cards.importers.battlescribe.links import in_points
from aarklash.cards.importers.battlescribe.reading import Reading
from aarklash.cards.importers.battlescribe.trees import Node
from aarklash.cards.importers.battlescribe.words import ELEMENTS, ITALIAN, key, nearest
from aarklash.cards.profiles import slug
from aarklash.kernel.language import tr

_ASPECTS = re.compile(r"\( ?(\d\d?)[ /-](\d\d?)[ /-](\d\d?) ?\)")
_BY_PROFILE = {"spell|sortil": Kind.SPELL, "mirac": Kind.MIRACLE, "relic|art[ei]fa": Kind.ARTEFACT}
# A paladin's virtues are not those of the faithful.
_BY_GROUP = {"art[ei]fa|relic|potion": Kind.ARTEFACT, "paladin": Kind.CAPACITY, "virtue|vertu": Kind.VIRTUE}
_FACTS = {"aspetti": "aspects", "fervore": "fervour", "difficolta": "difficulty", "portata": "range"}
_FACTS |= {"durata": "duration", "frequence": "frequency", "area": "area of effect"}


def descriptions(entry: Node, reading: Reading) -> list[Node]:
    if entry.tag == "rule":
        return [entry]
    links = reading.links
    return [one for one in links.information(entry) if not is_fighter(one) and links.shown(one, Setting(taken=None))]


def printed_kind(entry: Node, reading: Reading) -> Kind | None:
    types = " ".join(one["typeName"] for one in descriptions(entry, reading)).lower()
    return next((kind for pattern, kind in _BY_PROFILE.items() if re.search(pattern, types)), None)


def kind_of(entry: Node, groups: Sequence[str], reading: Reading) -> Kind:
    """From the type of its profile, or else from the groups that it is in."""
    if kind := printed_kind(entry, reading):
        return kind
    if entry.tag == "rule" or re.match(r"\w+ ?/", entry.name):
        return Kind.CAPACITY
    inmost = (kind for group in reversed(groups) for words, kind in _BY_GROUP.items() if re.search(words, slug(group)))
    return next(inmost, Kind.CAPACITY)


def name_of(entry: Node, groups: Sequence[str], reading: Reading) -> str:
    name = _ASPECTS.sub("", entry.name).removeprefix("Rule:").strip()
    if not re.search(r"[^\W\d]", name):
        name = next((one.name for one in descriptions(entry, reading) if one.name), name)
    if groups and re.fullmatch(r"(?i)minor|major|supreme|[\W\d]*", name):
        name = f"{groups[-1][:40]}: {name}"
    return name or "Unnamed"


def plays_as(kind: Kind, name: str, reading: Reading) -> str | None:
    book = {key(one.name): one.name for one in reading.knowledge.book if one.kind is kind}
    plain = key(re.sub(r"\(.*\)", "", name))
    return book.get(key(ITALIAN.get(plain, plain))) or book.get(key(french.english_extra(name, kind) or ""))


def extra_from(entry: Node, kind: Kind, name: str, cost: float, reading: Reading) -> Extra:
    if cost < 0:
        reading.warn(entry, tr("gives back {cost:g} A.P., and is listed at 0", cost=-cost))
        cost = 0
    if cost > 9999:
        raise Unreadable(tr("a card cannot cost {cost:g}", cost=cost))
    if cost != round(cost):
        reading.warn(entry, tr("the cost of {cost:g} is rounded to {rounded}", cost=cost, rounded=round(cost)))
    texts, facts = [], dict[str, str]()
    for one in descriptions(entry, reading):
        texts.append(one["description"])
        for cell in one.each("characteristics"):
            title, text = slug(cell.name).replace("-", " "), cell["$text"] or cell["value"]
            if title.startswith("descri") or not title:
                texts.append(text)
            elif len(text) > 200 or len(facts) >= 16:
                texts.append(f"{cell.name}: {text}")
            elif text:
                facts[_FACTS.get(title, title)] = text
    # C5 pays for spells and miracles with POW or faith, not A.P.
    for price in [one for one in entry.each("costs") if not in_points(one) and number(one["value"])][:4]:
        facts[f"cost in {price.name}"] = f"{number(price['value']):g}"
    text = "\n\n".join(dict.fromkeys(filter(None, texts)))
    if len(text) > 20_000:
        reading.warn(entry, tr("its text is cut to 20,000 characters"))
    aspects = _ASPECTS.search(f"({facts.get('aspects', '')}) {entry.name}") if kind is Kind.MIRACLE else None
    intensity = facts.get("intensity", "")
    gems = [nearest(word, ELEMENTS) for word in slug(facts.get("mana cost", "")).split("-")]
    return Extra(
        kind=kind,
        name=name,
        plays_as=plays_as(kind, name, reading),
        cost=round(cost) if cost or kind not in (Kind.SPELL, Kind.MIRACLE) else None,
        text=text[:20_000],
        facts=tuple(facts.items()),
        elements=tuple(dict.fromkeys(filter(None, gems))),
        intensity=int(intensity) if re.fullmatch(r"\d\d?", intensity) else 0,
        aspects=(int(aspects[1]), int(aspects[2]), int(aspects[3])) if aspects else None,
    )
