"""Every phrase, in every edition that takes it, under random play."""

from functools import cache
from pathlib import Path

import pytest

from aarklash.editions.house_rules import HouseRules
from aarklash.editions.lookup import edition_ids
from aarklash.kernel.errors import BadInput
from aarklash.packs import clauses
from aarklash.packs.cards import name_cards
from aarklash.packs.fighters import read_fighters
from aarklash.packs.files import PackFile, as_written
from aarklash.packs.reading import Reading
from aarklash.packs.shapes import Clause
from aarklash.packs.vocabulary import CONDITIONS, EFFECTS, MOMENTS, OUTCOMES
from tests.conformance import check_game
from tests.packs.making import pack

# What the samples name.
NAMED = """
[fighters.bog-lurker]
name = "Bog lurker"
people = "drune"
cost = 9
mov = 10
res = 3
"""


def reading_for(edition):
    file = PackFile(Path("x.toml"), f'name = "A"\neditions = ["{edition}"]\n{NAMED}'.encode())
    name_cards(reading := Reading(file, edition, HouseRules(), {}))
    read_fighters(reading)
    return reading


@cache
def everything(edition):
    """A pack with an ability or a spell for each phrase that the edition takes."""
    reading = reading_for(edition)

    def takes(read, written):
        try:
            return read(reading, written, ())
        except BadInput:
            return None

    def clause(**keys):
        return (
            {key.strip("_").replace("_", "-"): one for key, one in keys.items()}
            if takes(clauses.pieces, Clause(**keys))
            else None
        )

    effects = [one for one in EFFECTS.samples if takes(clauses.pieces, one)]
    outcomes = [one for one in OUTCOMES.samples if takes(clauses.outcomes, one)]
    conditions = [one for one in CONDITIONS.samples if takes(clauses.condition, one)]
    lasting = [
        *effects,
        *(clause(effect=effects[n % len(effects)], if_=one) for n, one in enumerate(conditions)),
        *(clause(aura=effects[n * 7 % len(effects)], to=one) for n, one in enumerate(conditions)),
        *(
            clause(when=when, does=one, on=("himself", "the other")[n % 2 * moment.has_other], once_a_round=True)
            for when, moment in MOMENTS.items()
            for n, one in enumerate(outcomes)
        ),
    ]
    lasting = [one for one in lasting if one]
    cards = [f"[abilities.a{n}]\neffects = {as_written(lasting[n::150])}" for n in range(150)]
    for n, one in enumerate(conditions):
        does = outcomes[n % len(outcomes)]
        spread = {"around": 8, "does": does} if n % 3 == 1 else {"each": "the target is wounded", "does": does}
        wide = n % 3 and edition != "ragnarok" and "card" not in does and not does.startswith(("summ", "the enemy"))
        cards.append(
            f'[spells.s{n}]\ngems.any = 1\ntarget = "anyone"\nrange = 60\nonly-if = "{one}"\nduration = "round"\n'
            f'effects = ["{effects[n % len(effects)]}"]\ndoes = {as_written([spread if wide else does])}'
        )
    return pack(NAMED + "\n".join(cards), editions=[edition])


def test_every_sample_reads_and_is_written_back():
    names = reading_for("c3").names
    for book in (EFFECTS, OUTCOMES, CONDITIONS):
        for sample in book.samples:
            assert book.read(book.write(made := book.read(sample, names), names), names) == made


@pytest.mark.parametrize("edition", edition_ids())
def test_random_games_with_every_phrase(edition):
    assert check_game(edition, 1, thorough=False, packs=[everything(edition)]) > 0
