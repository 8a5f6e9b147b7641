"""A fighter's abilities and extras, summed up for a muster roll."""

from collections.abc import Mapping
from typing import cast

from aarklash.cards.armies import Card
from aarklash.cards.extras import Extra, Kind
from aarklash.cards.profiles import Profile, slug
from aarklash.editions.common.assembly import Assembled
from aarklash.editions.common.card_faces import caveat, figures
from aarklash.editions.common.mystic.powers import OffersPower
from aarklash.editions.common.reader import CardReader
from aarklash.editions.rolls import Summary
from aarklash.kernel.edition import Ruleset
from aarklash.kernel.effects import Borne, Effect
from aarklash.kernel.language import translated
from aarklash.kernel.messages import words_of
from aarklash.kernel.naming import term

_ABILITIES = ("ability", "machine-ability", "rule", "shot", "equipment", "innate", "faction")


def printed_rules(
    ruleset: Ruleset, reader: CardReader, profile: Profile
) -> tuple[tuple[str, ...], tuple[str, ...], tuple[Summary, ...]]:
    """What he has unprinted, what is not enforced, and a summary of each of his abilities."""
    reading = reader.read(profile)
    printed = [borne for text in profile.abilities + profile.equipment if (borne := reader.parse(text))]
    by_right = [one for one in reading.effects if (one.effect, one.x) not in {(p.effect, p.x) for p in printed}]
    names = tuple(_said(ruleset, ruleset.effects[one.effect])[0] + (f"/{one.x}" if one.x else "") for one in by_right)
    unknown = tuple(Summary("ability", name, enforced=False) for name in reading.unknown)
    return names, reading.unknown, _abilities(ruleset, reading.effects) + unknown


def _abilities(ruleset: Ruleset, borne: tuple[Borne, ...]) -> tuple[Summary, ...]:
    """With those that they grant."""
    held = (ruleset.effects[one.effect] for one in ruleset.kit(borne).held)
    return tuple(dict.fromkeys(_ability(ruleset, effect) for effect in held if effect.kind in _ABILITIES))


def _said(ruleset: Ruleset, effect: Effect) -> tuple[str, str]:
    """Its name and its summary, for the reader."""
    words = cast(Assembled, ruleset.edition).wording
    return words[f"effect.{effect.id}"], words.own(effect.summary) or translated(effect.summary)


def _ability(ruleset: Ruleset, effect: Effect) -> Summary:
    name, summary = _said(ruleset, effect)
    kind = "equipment" if effect.kind == "equipment" else "ability"
    return Summary(kind, name + "/X" * effect.takes_x, summary, caveat=caveat(effect))


def extras_of(
    ruleset: Ruleset, reader: CardReader, card: Card, book: Mapping[str, Extra] | None = None
) -> tuple[Summary, ...]:
    """`book` has the figures of the cards whose effects are not plain powers, by their ids."""
    found = []
    for copy, effect in reader.listed(card):
        summary = _played(ruleset, effect, copy) if effect else _unenforced(copy)
        if effect and book and effect.id in book:
            summary = summary._replace(figures=_unenforced(book[effect.id]).figures)
        found.append(summary)
    return tuple(found)


def _played(ruleset: Ruleset, effect: Effect, copy: Extra) -> Summary:
    name, summary = _said(ruleset, effect)
    # A relic's card prints the figures of its wonder.
    wonders = [ruleset.effects.get(piece.power) for piece in effect.pieces if isinstance(piece, OffersPower)]
    lines = [line for one in (effect, *wonders) if one for line in figures(one)]
    return Summary(
        copy.kind.value,
        name if slug(copy.name) in (slug(effect.name), slug(name)) else f"{copy.name} ({name})",
        summary,
        tuple((heading, text) for key, heading, text in lines if key != "cost"),
        effect.cost,
        own_text="" if copy.text == effect.summary else copy.text,
        caveat=caveat(effect),
        gives=_abilities(ruleset, (Borne(effect.id),)),
    )


def _unenforced(copy: Extra) -> Summary:
    words = words_of("aarklash.editions.common")
    aspects = (f"{words[f'aspect-name.{place}']} {least}" for place, least in enumerate(copy.aspects or ()))
    lines = {
        "cults" if copy.kind is Kind.MIRACLE else "paths": ", ".join(term(one, one.title()) for one in copy.paths),
        "elements": ", ".join(term(one, one.title()) for one in copy.elements),
        "intensity": str(copy.intensity or ""),
        "aspects": ", ".join(aspects),
    }
    lines = {words[f"face-heading.{key}"]: text for key, text in lines.items()}
    facts = [(heading[:1].upper() + heading[1:], text) for heading, text in copy.facts]
    facts += [(heading, text) for heading, text in lines.items() if text and heading not in dict(facts)]
    return Summary(copy.kind.value, copy.name, copy.text, tuple(facts), copy.cost, enforced=bool(copy.gives))
