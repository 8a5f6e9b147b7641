"""The effect of a change to a card, of another version of an army, or of rule packs, on paired seeds."""

import re
from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from aarklash.cards.armies import Army, Card
from aarklash.cards.extras import LISTS
from aarklash.cards.profiles import Profile, slug
from aarklash.editions.base import Playable
from aarklash.kernel.causes import cause_of
from aarklash.kernel.errors import BadInput
from aarklash.kernel.hints import did_you_mean
from aarklash.kernel.language import tr
from aarklash.kernel.packs import MOST_PACKS, Pack
from aarklash.lab.designing import Terms, cards_called, draw_up, enter, studied
from aarklash.lab.findings import Reading, Row, chart, circumstances, figure, gained, scored, told, verdict
from aarklash.lab.study import Arm, Study
from aarklash.lab.wording import in_english, say

_EDIT = re.compile(r"\s*([a-z_.]+)\s*([-+]?=)\s*(\S.*?)\s*", re.IGNORECASE)
_FIGURES = ("mov", "mov_flying", "ini", "att", "str", "def", "res", "aim", "cou", "fear", "dis", "pow", "aura", "cost")
# Where each key lies in a card's data.
_PLACES = {
    **{key: ("fighter", key) for key in (*_FIGURES, "size", "rank", "abilities", "equipment")},
    **{key: (key,) for key in ("count", *LISTS.values())},
    "weapon.str": ("fighter", "weapon", "str"),
}
_LISTS = ("abilities", "equipment", *LISTS.values())


@in_english
def design(
    source: str,
    terms: Terms,
    card: str | None = None,
    edits: Sequence[str] = (),
    into: str | None = None,
    packs: tuple[Pack, ...] = (),
) -> Study:
    """An edit changes the studied army alone. Packs change the game for both sides."""
    if (card is None) != (not edits):
        raise BadInput(tr("a change to a card needs both the card and what to set, as in --card 2 --set att=4"))
    if not (edits or into or packs):
        raise BadInput(tr("name a change: --card with --set, --into another army, or --with-pack"))
    if twice := [one.name for one in packs if one in terms.packs]:
        raise BadInput(tr("{twice}: this pack is on in both versions, so it would be no change", twice=twice[0]))
    if len(terms.packs + packs) > MOST_PACKS:
        raise BadInput(tr("a game has at most {limit} packs", limit=MOST_PACKS))
    before, opponents, terms = studied(source, terms, packs)
    other = enter([into], terms, packs)[0] if into else before
    army, said = other.armies[0], [say("change.into", name=other.name)] * bool(into)
    if card is not None:
        numbers, rules = cards_called(army, card), terms._replace(packs=terms.packs + packs).rules
        army = edited(army, numbers, edits, rules)
        said.append(say("change.card", name=army.cards[numbers[0]].fighter.name, edits=", ".join(edits)))
    if not packs and army == before.armies[0]:
        raise BadInput(tr("{names}: that leaves the army as it is", names=tr("; ").join(said)))
    subject = "; ".join(said + [say("change.pack", name=one.name) for one in packs])
    after = Arm("after", say("change.after", name=before.name), (army,), packs)
    return draw_up("change", terms, [before, after], opponents, subject=subject)


def edited(army: Army, numbers: Sequence[int], edits: Sequence[str], rules: Playable) -> Army:
    cards = list(army.cards)
    for number in numbers:
        for edit in edits:
            try:
                cards[number] = _edited(cards[number], edit, rules)
                army = replace(army, cards=tuple(cards))
            except ValueError as error:
                raise BadInput(tr("{name}: {text}", name=edit, text=cause_of(error))) from None
    return army


def _edited(card: Card, edit: str, rules: Playable) -> Card:
    if not (parts := _EDIT.fullmatch(edit[:300])):
        raise ValueError(tr("write a change as att=4, res+=1, abilities+=Fencer or abilities-=Fencer"))
    key, verb, value = parts[1].lower(), parts[2], parts[3]
    if key not in _PLACES:
        raise ValueError(
            tr(
                "a card has no {key}{hint}; there are {names}",
                key=key,
                hint=did_you_mean(key, _PLACES),
                names=", ".join(_PLACES),
            )
        )
    data = holder = msgspec.json.decode(msgspec.json.encode(card))
    # A file leaves out the figures that are 0 or 1 by default.
    data["count"] = card.count
    data["fighter"] |= {one.encode_name: getattr(card.fighter, one.name) for one in _figures()}
    *path, last = _PLACES[key]
    for step in path:
        if (holder := holder.get(step)) is None:
            raise ValueError(tr("{name} has no {step}", name=card.fighter.name, step=step))
    holder[last] = (_listed if key in _LISTS else _figure)(holder.get(last), verb, value)
    new = msgspec.convert(data, Card)
    # Games with an ability that does nothing would seem to show that it is worth nothing.
    idle = key == "abilities" and verb != "-=" and not rules.enforces(value)
    if idle or set(rules.unplayed(new)) - set(rules.unplayed(card)):
        raise ValueError(
            tr("{name} does not play {value}; `aarklash rules list` has all that it does", name=rules.name, value=value)
        )
    return new


def _figures() -> list[msgspec.structs.FieldInfo]:
    return [one for one in msgspec.structs.fields(Profile) if one.encode_name in _FIGURES]


def _listed(old: Any, verb: str, name: str) -> list[str]:
    held: list[str] = old or []
    if verb != "-=":
        return [*held, name] if verb == "+=" else [name]
    kept = [one for one in held if slug(name) not in (slug(one), slug(one.partition("/")[0]))]
    if kept == held:
        raise ValueError(tr("the card has no {name}; it has {names}", name=name, names=", ".join(held) or tr("none")))
    return kept


def _figure(old: Any, verb: str, value: str) -> Any:
    if not re.fullmatch(r"-?[0-9]{1,6}(\.[0-9]{1,3})?", value):
        if verb != "=":
            raise ValueError(tr("{value} is not a number", value=value))
        return None if value.lower() == "none" else slug(value)
    number = float(value) if "." in value else int(value)
    if verb != "=" and not isinstance(old, int | float):
        raise ValueError(tr("the card has no such figure to add to; set one with ="))
    return number if verb == "=" else old + (number if verb == "+=" else -number)


def is_clear(study: Study) -> bool:
    return verdict(study, gained(*study.columns(study.stages[0])), "change") != "unclear"


def read(study: Study) -> Reading:
    arms, (before, after) = study.stages[0].arms, study.columns(study.stages[0])
    effect = figure(study, gained(before, after), "change")
    scores = [Row(arm.id, arm.name, figure(study, scored(one))) for arm, one in zip(arms, (before, after), strict=True)]
    charts = [chart("effect", "change", [Row("effect", study.subject, effect)]), chart("versions", "score", scores)]
    for key, parts in circumstances(study, len(before)).items():
        rows = [
            Row(*names, figure(study, gained((before[n] for n in games), (after[n] for n in games)), "change"))
            for names, games in parts.items()
        ]
        charts.append(chart(f"effect-by-{key}", "change", rows))
    differed = sum(was != now for was, now in zip(before, after, strict=True))
    answer = told(f"change.{effect.verdict}", effect, "change", name=arms[0].name, near=study.within)
    return Reading([answer, say("change.differed", count=differed, pairs=len(before))], charts)
