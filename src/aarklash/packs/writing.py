"""A built-in card as a pack would say it, for an author to start from."""

import textwrap
from collections.abc import Callable, Iterable
from itertools import groupby
from typing import Any

from msgspec.structs import fields, replace

from aarklash.cards.army_files import profile_as_data
from aarklash.editions.base import Playable
from aarklash.editions.common.building.army_hooks import Requires
from aarklash.editions.common.conditions import All, AnyOf, Not, Other
from aarklash.editions.common.mystic.powers import IN_AURA, Aim, Power, School
from aarklash.editions.common.mystic.reserves import FAITH
from aarklash.editions.common.pieces import Raises, X
from aarklash.editions.common.reader import CardReader
from aarklash.editions.skirmish.mystic.consequences import Causes
from aarklash.editions.skirmish.mystic.invoking import Invokes, Occasion
from aarklash.editions.skirmish.mystic.outcomes import Around, OnRoll, SharesOut, ToEach, Upkeep
from aarklash.editions.skirmish.pieces import Radiates, lends
from aarklash.kernel.effects import Effect, Grant
from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import ENGLISH, reading_in, tr
from aarklash.packs.cards import KINDS, RANGES
from aarklash.packs.files import as_key, as_written
from aarklash.packs.overrides import row_name
from aarklash.packs.phrases import Misread, Names, Unsayable, tidy
from aarklash.packs.reading import parts_of
from aarklash.packs.slots import word_for, write_amount, write_grant, write_name
from aarklash.packs.vocabulary import CONDITIONS, EFFECTS, IN_ACTIVATION, MOMENTS, OCCASIONS, OUTCOMES

WOUND_TABLE = "wound-table"
_SECTIONS = {kind: section for section, (kind, _) in KINDS.items() if kind not in ("mark", "rule", "experience")}
_WIDTH = 110


class Writer:
    """`left_out` gathers the keys of which some part is code, or is of a kind that no phrase stands for."""

    def __init__(self, edition: Playable) -> None:
        self._edition, self.names = edition, Names(edition.effects, getattr(edition, "reader", CardReader))
        self.left_out: list[str] = []

    def pack(self, effect: Effect) -> str:
        """A whole pack that puts this card in its own place."""
        self.left_out, self.names.fighters = [], {}
        section = _SECTIONS[effect.kind]
        usual = {one.encode_name: one.default for one in fields(KINDS[section][1])}
        card = {key: one for key, one in self._card(effect).items() if one not in (usual[key], None, [], {})}
        tables = {f"{section}.{as_key(effect.id)}": card}
        tables |= {f"fighters.{as_key(key)}": profile_as_data(one) for key, one in self.names.fighters.items()}
        note = f"A pack cannot say all of this card. Part is left out of: {', '.join(dict.fromkeys(self.left_out))}."
        return _document(self._edition, effect.name, tables, [note] * bool(self.left_out))

    def _some(self, key: str, write: Callable[[Any], Any], parts: Iterable[Any]) -> list[Any]:
        written = []
        for part in parts:
            try:
                written.append(write(part))
            except Unsayable:
                self.left_out.append(key)
        return written

    def _one(self, key: str, write: Callable[[Any], Any], part: Any) -> Any:
        return next(iter(self._some(key, write, () if part is None else (part,))), None)

    def _card(self, effect: Effect) -> dict[str, Any]:
        power, pieces = effect.card, list(effect.pieces)
        card: dict[str, Any] = {"replaces": True, "name": effect.name + "/X" * effect.takes_x, "text": effect.summary}
        if isinstance(power, Power):
            card |= self._power(effect, power)
            shared = any(isinstance(one, SharesOut) for one in parts_of(power.outcomes))
            pieces = [one for one in pieces if type(one) is not Upkeep and not (shared and type(one) is Raises)]
        if effect.kind == "ability":
            card["active"] = "active" in effect.tags
        else:
            card |= {"cost": effect.cost, "reserved-for": effect.bearers}
            usual = getattr(self._edition, "as_an_artefact", ())
            pieces = [one for one in pieces if one not in usual and not isinstance(one, Requires)]
        # The pieces that lend one ability are said together.
        runs = groupby(enumerate(pieces), lambda pair: getattr(pair[1], "ability", "") or pair[0])
        card["effects"] = self._some("effects", self._pieces, ([one for _, one in run] for _, run in runs))
        card["grants"] = self._some("grants", self._grant, effect.grants)
        card["removes"] = self._some("removes", lambda key: write_name(key, self.names), effect.strips)
        if effect.asks or effect.mutes or (effect.card is not None and not isinstance(power, Power)):
            self.left_out.append("effects")
        return card

    def _power(self, effect: Effect, power: Power) -> dict[str, Any]:
        price = self._one("gems", _price, power.price) or {}
        card: dict[str, Any] = {"paths": power.paths, "gems": price, "intensity": power.intensity}
        if power.school is School.MIRACLE:
            card = {"cults": power.paths, "fervour": price.get(FAITH), "aspects": power.aspects}
        personal = "contact" if power.aim is not Aim.SELF else None
        ready = [one for one in effect.ready if not isinstance(one, Requires)]
        return card | {
            "peoples": power.peoples,
            "difficulty": self._one("difficulty", _amount, power.difficulty),
            "range": power.reach if power.reach > 0 else word_for(RANGES, power.reach) if power.reach else personal,
            "target": power.aim.value,
            "needs-sight": power.sight,
            "used-when": [] if ready == [Invokes()] else self._some("used-when", _occasion, ready),
            "only-if": self._one("only-if", self._conditions, power.needs),
            "choose-x": tuple(power.choices),
            "x-targets": power.many,
            "x": self._one("x", _amount, power.x),
            "boosts": self._some("boosts", self._boost, power.boosts),
            "duration": power.until and power.until.value,
            "upkeep": self._one(
                "upkeep", _price, next((one.price for one in effect.pieces if type(one) is Upkeep), None)
            ),
            "frequency": power.frequency,
            "wording": dict(power.texts),
            "does": self._some("does", self._outcome, power.outcomes + getattr(power, "does", ())),
        }

    def _boost(self, boost: Any) -> dict[str, Any]:
        price = _price(boost.price)
        return _given(
            {"x": boost.x, "fervour": price.pop(FAITH, None), "gems": price, "only-if": self._conditions(boost.needs)}
        )

    def _grant(self, written: str | Grant) -> Any:
        grant = Grant(written) if isinstance(written, str) else written
        name = write_grant(grant, self.names)
        more = {
            "raises": grant.raises,
            "up-to": grant.cap != 99 and grant.cap,
            "only-if-printed": grant.raises_only_printed,
        }
        return {"ability": name, **_given(more)} if _given(more) else name

    def _conditions(self, whole: Any) -> Any:
        if type(whole) is All and len(whole.conditions) > 1:
            return [self._condition(one) for one in whole.conditions]
        return None if whole is None else self._condition(whole)

    def _condition(self, one: Any) -> Any:
        try:
            return CONDITIONS.write(one, self.names)
        except Unsayable:
            if type(one) in (Not, Other):
                return {"not" if type(one) is Not else "target": self._conditions(one.condition)}
            if type(one) not in (All, AnyOf):
                raise
        parts = [self._condition(part) for part in one.conditions]
        if type(one) is AnyOf and all(isinstance(part, str) for part in parts) and len(parts) in (2, 3):
            return " or ".join(parts)
        return {"all" if type(one) is All else "any": parts}

    def _outcome(self, one: Any) -> Any:
        if type(one) is OnRoll:
            return {"roll": one.needed, "does": self._outcomes(one.outcomes)}
        if type(one) is ToEach:
            return {"each": self._conditions(one.to), "does": self._outcome(one.does)}
        if type(one) is not Around:
            return OUTCOMES.write(one, self.names)
        area = {"around": "aura of faith" if one.reach == IN_AURA else one.reach, "to": self._conditions(one.to)}
        area |= {"target-too": one.target_too, "target-first": self._outcomes(one.first)}
        return _given(area | {"does": self._outcomes(one.outcomes)})

    def _outcomes(self, some: tuple[Any, ...]) -> Any:
        return self._outcome(some[0]) if len(some) == 1 else [self._outcome(one) for one in some]

    def _pieces(self, run: list[Any]) -> Any:
        one = run[0]
        if type(one) is Radiates and one.ability:
            if tuple(run) != lends(self.names.effects[one.ability], one.to, one.x):
                raise Unsayable(one.ability)
            lent = Grant(one.ability, None if isinstance(one.x, X) else one.x)
            return {"lends": write_grant(lent, self.names), "to": self._conditions(one.to)}
        if type(one) is Radiates:
            return {"aura": self._pieces([one.gives]), "to": self._conditions(one.to)}
        when = self._conditions(getattr(one, "when", None))
        if type(one) is Causes:
            moment = word_for({words: it.hook for words, it in MOMENTS.items()}, one.moment)
            keys = {"on": "the other" * one.on_other, "once-a-round": one.once_a_round, "if": when}
            return _given({"when": moment, "does": self._outcomes(one.outcomes), **keys})
        said = EFFECTS.write(one if when is None else replace(one, when=None), self.names)
        return said if when is None else {"effect": said, "if": when}


def _given(table: dict[str, Any]) -> dict[str, Any]:
    return {key: one for key, one in table.items() if one or key == "x"}


def _amount(amount: Any) -> int | str:
    return amount if isinstance(amount, int) else write_amount(amount)


def _price(price: Any) -> dict[str, Any]:
    return {key: _amount(one) for key, one in price.items()}


def _occasion(piece: Any) -> str:
    if piece == Invokes():
        return IN_ACTIVATION
    if type(piece) is not Occasion or piece.when is not None:
        raise Unsayable(type(piece).__name__)
    return word_for(OCCASIONS, (piece.moment, piece.on_other))


def _document(edition: Playable, name: str, tables: dict[str, dict[str, Any]], notes: list[str]) -> str:
    lines = ["version = 1", f"name = {as_written(f'My {name}'[:80])}", f"editions = {as_written([edition.id])}"]
    lines += [f"# {line}" for note in notes for line in textwrap.wrap(note, _WIDTH)]
    for heading, table in tables.items():
        lines += ["", f"[{heading}]"]
        for key, value in table.items():
            line = f"{as_key(key)} = {as_written(value)}"
            if len(line) > _WIDTH and isinstance(value, list):
                line = f"{key} = [\n" + "".join(f"    {as_written(one)},\n" for one in value) + "]"
            lines.append(
                line
                + "  # For a new card, take this line out and change the heading and the name." * (key == "replaces")
            )
    return "\n".join(lines) + "\n"


def starting_point(edition: Playable, name: str) -> str:
    """A pack with one of the edition's cards, or with its Wound Table."""
    if tidy(name).lower().replace(" ", "-") == WOUND_TABLE:
        with reading_in(ENGLISH):
            headings, *rows = edition.wound_table()[0]
        table = {row_name(row[0]): row[1:] for row in rows}
        return _document(edition, "Wound Table", {"tables.wounds": table}, [f"Columns: {', '.join(headings[1:])}."])
    writer = Writer(edition)
    cards = Names([one for one in edition.effects if one.kind in _SECTIONS], CardReader)
    try:
        return writer.pack(cards.effect(tidy(name).removesuffix("/X")))
    except Misread as misread:
        raise BadInput(
            tr(
                "among the abilities, spells, miracles and artefacts of {edition}, {misread}",
                edition=edition.name,
                misread=misread,
            )
        ) from None
