"""What every kind of study is set up from: the rules, the bot, the grounds and the armies."""

import os
import secrets
from collections.abc import Iterable, Sequence
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace

from aarklash.bots.own import any_bot
from aarklash.cards import DEFAULT_EDITION, library
from aarklash.cards.armies import Army, Card
from aarklash.cards.profiles import slug
from aarklash.editions.base import Playable
from aarklash.editions.lookup import builder_for, edition_of
from aarklash.kernel.errors import BadInput
from aarklash.kernel.files import as_typed
from aarklash.kernel.hints import did_you_mean
from aarklash.kernel.language import tr
from aarklash.kernel.naming import named
from aarklash.kernel.packs import Pack
from aarklash.lab import bouts
from aarklash.lab.study import (
    FORMAT,
    MOST_ARMIES,
    MOST_GROUNDS,
    VERSION,
    Arm,
    Ground,
    Kind,
    Stage,
    Study,
    check_size,
)
from aarklash.lab.wording import label, say
from aarklash.packs import army_with, ruleset_with

ALL = "all"


class Terms(NamedTuple):
    """Armies, scenarios and tables are ids or files. With no `edition`, it is the armies' own."""

    edition: str | None = None
    bot: str = "veteran"
    games: int = 200
    seed: int | None = None
    within: float | None = None
    stops: bool = True
    against: Sequence[str] = ()
    scenarios: Sequence[str] = ()
    tables: Sequence[str] = ()
    options: Sequence[str] = ()
    packs: tuple[Pack, ...] = ()

    @property
    def rules(self) -> Playable:
        return edition_of(ruleset_with(self.edition or DEFAULT_EDITION, self.packs))


def enter(sources: Iterable[str], terms: Terms, more: tuple[Pack, ...] = ()) -> list[Arm]:
    """Each army once. Without an edition in the terms, they must all be of the same."""
    if len(sources := list(dict.fromkeys(sources))) > MOST_ARMIES:
        raise BadInput(tr("{count} armies are over the limit of {limit}", count=len(sources), limit=MOST_ARMIES))
    armies = {source: army_with(source, terms.packs + more) for source in sources}
    if not terms.edition and len(editions := sorted({army.edition for army in armies.values()})) > 1:
        raise BadInput(
            tr("the armies are for {names}; name the one to play with --edition", names=tr(" and ").join(editions))
        )
    stems = [Path(source).name.removesuffix(".toml") for source in sources]
    keys = [as_typed(stem if stems.count(stem) == 1 else source) for stem, source in zip(stems, sources, strict=True)]
    return [
        Arm(key, say("lab.army", name=army.name, id=key), (replace(army, edition=terms.edition or army.edition),))
        for key, army in zip(keys, armies.values(), strict=True)
    ]


def starters(edition: str, points: int | None = None, *, exactly: bool = False) -> list[str]:
    """The edition's starter armies of the size that is nearest to so many A.P."""
    wanted = points or builder_for(edition).usual_points
    sizes = {key: one.points or 0 for key, one in library.armies(own=False)[0].items() if one.edition == edition}
    if exactly and points and points not in sizes.values():
        there_are = ", ".join(map(str, sorted(set(sizes.values()))))
        raise BadInput(
            tr(
                "--points {points}: {edition} has starter armies of {there_are} A.P.",
                points=points,
                edition=edition,
                there_are=there_are,
            )
        )
    nearest = min(sorted(sizes.values()), key=lambda size: abs(size - wanted))
    return [key for key, size in sizes.items() if size == nearest]


def studied(source: str, terms: Terms, more: tuple[Pack, ...] = ()) -> tuple[Arm, tuple[Arm, ...], Terms]:
    """An army, its opponents, and the terms with their edition. The usual opponents are the other starter armies."""
    arm = enter([source, *terms.against], terms, more)[0]
    army = arm.armies[0]
    terms = terms._replace(edition=army.edition)
    if terms.against:
        return arm, tuple(enter(terms.against, terms, more)), terms
    usual = starters(army.edition, army.points or terms.rules.cost(army))
    return arm, tuple(enter([key for key in usual if key != source], terms)), terms


def card_name(card: Card) -> str:
    name = say("lab.several", count=card.count, name=card.fighter.name) if card.count > 1 else named(card.fighter.name)
    others = [*dict.fromkeys(one.name for one in card.staff + card.crew), *card.extras]
    name = say("lab.led", name=name) if card.leaders else name
    return say("lab.with", name=name, others=", ".join(map(named, others))) if others else name


def cards_called(army: Army, wanted: str) -> tuple[int, ...]:
    """A card by its number from 1, or all the cards of the fighter who has this name or this id."""
    if wanted.isdecimal() and len(wanted) < 9 and 1 <= int(wanted) <= len(army.cards):
        return (int(wanted) - 1,)
    known = library.fighters().get(wanted)
    names = {slug(wanted), slug(known.name) if known else ""}
    if found := tuple(number for number, card in enumerate(army.cards) if slug(card.fighter.name) in names):
        return found
    listed = ", ".join(f"{number} {card.fighter.name}" for number, card in enumerate(army.cards, 1))
    hint = did_you_mean(wanted, [card.fighter.name for card in army.cards])
    raise BadInput(
        tr(
            "{wanted}: {name} has no such card{hint}; it has {listed}",
            wanted=wanted,
            name=army.name,
            hint=hint,
            listed=listed,
        )
    )


def without(army: Army, numbers: Iterable[int]) -> Army:
    gone = set(numbers)
    return replace(army, cards=tuple(card for number, card in enumerate(army.cards) if number not in gone))


def warnings_of(study: Study) -> list[str]:
    """What is illegal or not enforced in the armies that the user gave, and not in the versions made from them."""
    arms = study.stages[0].arms if study.stages else ()
    given = {"matrix": len(arms), "change": 2, "search": 0}.get(study.kind, 1)
    found = []
    for arm in (*arms[:given], *study.opponents):
        rules = edition_of(ruleset_with(study.edition, study.packs + arm.packs))
        for warning in rules.warnings(arm.armies[0], study.options):
            found.append(say("lab.about", name=label(arm.name), text=rules.words().say(warning)))
    return found


def _chosen(given: Sequence[str], built_in: Iterable[str], known: Iterable[str]) -> list[str]:
    """A file's path is made whole, so that the study resumes from any folder."""
    keys = [one for key in given for one in (built_in if key == ALL else [key])]
    return list(
        dict.fromkeys(key if key in known or not os.path.lexists(key) else os.path.realpath(key) for key in keys)
    )


def _grounds(study: Study, terms: Terms, army: Army) -> tuple[Ground, ...]:
    rules = terms.rules
    book, known, plain = rules.scenarios(), rules.scenarios(own=True), rules.tables()
    # A scenario card is one side's mission, so it is played only when it is named.
    even = {key: one for key, one in book.items() if key not in rules.scenario_cards()}
    scenarios = _chosen(terms.scenarios, even, known) or [rules.default_scenario]
    tables: list[str | None] = [*_chosen(terms.tables, plain, rules.tables(own=True))] or [None]
    if (count := len(scenarios) * len(tables)) > MOST_GROUNDS:
        raise BadInput(
            tr("{count} pairs of scenario and table are over the limit of {limit}", count=count, limit=MOST_GROUNDS)
        )
    grounds = []
    for scenario, table in product(scenarios, tables):
        setup = bouts.set_up(study, (army, army), ground := Ground(scenario, "", table, ""))
        name = known.get(scenario, known.get(setup.scenario.id, (Path(scenario).stem, "")))[0]
        own = (scenario not in book and os.path.lexists(scenario)) or (scenario in known and scenario not in book)
        own = own or (table is not None and table not in plain)
        grounds.append(
            Ground(scenario, name, table, setup.battlefield.name, bouts.digest(study, ground) if own else "")
        )
    return tuple(grounds)


def draw_up(kind: Kind, terms: Terms, arms: Sequence[Arm], opponents: tuple[Arm, ...] = (), **more: Any) -> Study:
    """A study with no game played."""
    any_bot(terms.bot)
    study = Study(
        format=FORMAT,
        version=VERSION,
        kind=kind,
        edition=terms.rules.id,
        bot=terms.bot,
        seed=secrets.randbelow(10**9) if terms.seed is None else terms.seed,
        games=terms.games,
        within=terms.within or 5.0,
        stops=terms.stops,
        options=terms.rules.agreed(terms.options),
        packs=terms.packs,
        grounds=(),
        opponents=opponents,
        stages=(Stage(tuple(arms)),) if arms else (),
        **more,
    )
    check_size(sum(map(study.size, study.stages)))
    grounds = _grounds(study, terms, (*arms, *opponents)[0].armies[0])
    return replace(study, grounds=grounds, warnings=tuple(dict.fromkeys(warnings_of(study))))
