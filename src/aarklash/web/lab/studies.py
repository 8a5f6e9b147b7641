"""The study that a request asks for. It names ids, and never files."""

from aarklash.bots import BOTS
from aarklash.cards import collection, library
from aarklash.editions.lookup import edition_of
from aarklash.kernel.errors import BadInput
from aarklash.kernel.packs import Pack
from aarklash.lab import changes, contributions, costing, matrix, searching
from aarklash.lab.designing import Terms
from aarklash.lab.study import Study
from aarklash.packs import ruleset_with
from aarklash.rooms.charter import Denied
from aarklash.rooms.charter import Terms as GameTerms
from aarklash.rooms.lobby import packs_for
from aarklash.web.lab.shapes import NewStudy
from aarklash.web.wording import page_words


def _packs(keys: list[str]) -> tuple[Pack, ...]:
    return packs_for(GameTerms(packs=tuple(sorted(set(keys)))), host=True)


def _terms(new: NewStudy) -> Terms:
    packs = _packs(new.packs)
    rules = edition_of(ruleset_with(new.edition, packs))
    for given, known in (
        ([*new.armies, *new.against, *([] if new.into is None else [new.into])], library.army_files()),
        (new.scenarios, rules.scenarios(own=True)),
        (new.tables, rules.tables(own=True)),
        ([new.bot], BOTS),
    ):
        if unknown := [key for key in given if key not in known]:
            raise Denied("no-such-choice", name=unknown[0])
    lists = (new.against, new.scenarios, new.tables, new.options)
    return Terms(new.edition, new.bot, new.games, new.seed, new.within, new.stops, *lists, packs)


def design(new: NewStudy) -> Study:
    terms = _terms(new)
    if new.kind == "matrix":
        return matrix.design(new.armies, terms, new.points)
    if new.kind == "search":
        effort = {"candidates": new.candidates, "generations": new.generations, "trial": new.trial}
        return searching.design(new.people, new.points, collection.owned() if new.owned_only else None, terms, **effort)
    if len(new.armies) != 1:
        raise BadInput(page_words()["lab.one-army"])
    if new.kind == "cards":
        return contributions.design(new.armies[0], terms)
    if new.kind == "cost":
        return costing.design(new.armies[0], new.card or "", terms)
    packs = _packs(new.with_packs)
    return changes.design(new.armies[0], terms, new.card, new.edits, new.into, packs)
