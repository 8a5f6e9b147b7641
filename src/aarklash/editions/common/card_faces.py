"""What the card of a spell, a miracle, a wonder or an artefact prints, in words."""

from collections.abc import Iterable, Iterator
from typing import Any

from aarklash.editions.common.mystic.powers import (
    IN_AURA,
    NO_RANGE,
    UNLIMITED,
    Aim,
    Amount,
    Casters,
    Power,
    Price,
    School,
    Targets,
    Upkept,
)
from aarklash.editions.common.mystic.reserves import ANY, FAITH
from aarklash.kernel.effects import Effect
from aarklash.kernel.language import filled, tr, translated
from aarklash.kernel.messages import words_of
from aarklash.kernel.naming import named, term


def _say(key: str, **facts: object) -> str:
    return filled(words_of("aarklash.editions.common")[key], **facts)


def figures(effect: Effect, own: Iterable[tuple[str, str]] = ()) -> list[tuple[str, str, str]]:
    """Each line as its id, its heading and what it says. `own` are those of a card that is no power."""
    lines = dict(_lines(effect, effect.card)) if isinstance(effect.card, Power) else {}
    lines |= dict(own)
    if effect.bearers:
        lines["bearers"] = ", ".join(named(one) for one in effect.bearers if not one.startswith("not "))
    if effect.cost:
        lines["cost"] = _say("face.points", cost=effect.cost)
    return [(key, _say(f"face-heading.{key}"), text) for key, text in lines.items()]


def gloss(effect: Effect) -> dict[str, Any]:
    """What the page shows of a power, besides its summary."""
    if not isinstance(effect.card, Power):
        return {}
    return {"school": effect.card.school.value, "figures": figures(effect), "upkeep": upkeep(effect)}


def upkeep(effect: Effect) -> str:
    """What keeping a power up costs each round, if anything."""
    return next((_price(piece.price) for piece in effect.pieces if isinstance(piece, Upkept)), "")


def caveat(effect: Effect) -> str:
    """What the book has lost of it, or leaves to a card."""
    said = [_say("face.guessed", names=", ".join(effect.guesses))] if effect.guesses else []
    said += [_say("face.lacks", what=translated(effect.lacks.rstrip(".")))] if effect.lacks else []
    said += [_say("face.asks", what=tr("; ").join(translated(ask.label) for ask in effect.asks))] if effect.asks else []
    return " ".join(said)


def _lines(effect: Effect, power: Power) -> Iterator[tuple[str, str]]:
    texts, spell = {key: translated(text) for key, text in power.texts.items()}, power.school is School.SPELL
    yield "gems" if spell else "fervour", texts.get("price") or _price(power.price)
    if power.school is not School.WONDER:
        plain = _say("face.none") if power.difficulty is None else _amount(power.difficulty)
        yield "difficulty", texts.get("difficulty") or plain
    yield "range", texts.get("range") or _range(power)
    if power.aim is not Aim.SELF:
        target = _say(f"face-aim.{power.aim}{'-many' * power.many}")
        yield "target", target if power.sight else _say("face.unseen", target=target)
    if price := upkeep(effect):
        yield "duration", _say("face.maintained", price=price)
    elif power.until is not None:
        yield "duration", _say(f"face-until.{power.until}")
    often = "face.unlimited" if power.frequency >= UNLIMITED else "face.frequency"
    yield "frequency", texts.get("frequency") or _say(often, times=power.frequency)
    if spell:
        yield "intensity", str(power.intensity)
    if power.school is School.MIRACLE:
        yield "aspects", _aspects(power)
    if power.paths:
        yield "paths" if spell else "cults", _titles(power.paths)
    if power.peoples:
        yield "peoples", _titles(power.peoples)


def _aspects(power: Power) -> str:
    return ", ".join(f"{_say(f'aspect-name.{place}')} {least}" for place, least in enumerate(power.aspects))


def _titles(slugs: tuple[str, ...]) -> str:
    return ", ".join(term(one, one.replace("-", " ").title().replace(" Of ", " of ")) for one in slugs)


def _range(power: Power) -> str:
    if power.reach > 0:
        return _say("face.cm", cm=power.reach)
    named = {IN_AURA: "aura", NO_RANGE: "any-distance" if power.aim is not Aim.SELF else "none"}
    return _say(f"face.{named.get(power.reach, 'personal' if power.aim is Aim.SELF else 'contact')}")


def _price(price: Price) -> str:
    def currency(name: str) -> str:
        return _say(f"face.{name}" if name in (ANY, FAITH) else f"element.{name}")

    return " + ".join(f"{_amount(amount)} {currency(name)}" for name, amount in price.items()) or _say("face.none")


def _amount(amount: Amount) -> str:
    if isinstance(amount, int):
        return str(amount)
    if isinstance(amount, Targets) and amount.times == 1:
        whose = _say(
            "face.casters" if isinstance(amount, Casters) else "face.targets", stat=_say(f"stat.{amount.stat}")
        )
        return f"{whose} {'+' if amount.plus > 0 else '-'} {abs(amount.plus)}" if amount.plus else whose
    return _say("face.special")
