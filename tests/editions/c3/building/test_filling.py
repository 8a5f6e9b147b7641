from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from aarklash.cards.library import starter_fighters
from aarklash.editions.common.building.alliances import PATH_OF
from aarklash.editions.lookup import builder_for
from aarklash.kernel.errors import BadInput
from tests.editions.c3.belongings.plays import army, card, hero
from tests.stage import profile

BUILDER, STARTER = builder_for("c3"), starter_fighters()
KINDS = (
    {},
    {"character": True},
    {"character": True, "pow": 4, "abilities": ["Leadership/10"]},
    {"aspects": [1, 1, 0], "aura": 10, "abilities": ["Warrior-monk"]},
    {"role": "musician", "abilities": ["Leadership/10"]},
    {"machine": {"crew": 2}},
    {"aim": 3},
    {"abilities": ["Stateless"]},
    {"abilities": ["Mercenary", "Blood brother/Fighter 1"]},
    {"abilities": ["Being of Darkness/3"]},
)
FIGHTERS = st.tuples(st.sampled_from(KINDS), st.integers(0, 220), st.sampled_from(["alahan", "cynwall", "islanders"]))


@pytest.mark.parametrize("people", PATH_OF)
def test_a_random_army_is_legal_nearly_full_and_its_mystics_can_cast(people):
    drawn = BUILDER.random_army(people, 300, STARTER, Random(1))
    verdict = BUILDER.check(drawn)
    assert (verdict.legal, verdict.cost >= 285) == (True, True)
    assert all(one.spells or one.miracles for one in drawn.cards if one.fighter.pow or one.fighter.aspects)
    assert not any(one.fighter.role for one in drawn.cards)


@settings(max_examples=40, deadline=None)
@given(st.lists(FIGHTERS, max_size=12), st.integers(30, 600), st.sampled_from([None, "tournament"]), st.integers())
def test_completing_from_any_library_keeps_the_army_and_breaks_no_rule(rows, points, form, seed):
    library = {
        str(number): profile(name=f"Fighter {number}", cost=cost, people=people, **kind)
        for number, (kind, cost, people) in enumerate(rows)
    }
    begun = replace(army(card(people=rows[0][2] if rows else "alahan"), points=points), format=form)
    filled = BUILDER.complete(begun, library, Random(seed))
    assert filled.cards[0].fighter == begun.cards[0].fighter
    assert all(one.cost for one in filled.profiles)
    assert {one.rule for one in BUILDER.check(filled).problems} <= {one.rule for one in BUILDER.check(begun).problems}


def test_a_seed_gives_one_army_whatever_the_librarys_order():
    drawn = [BUILDER.random_army("wolfen", 300, STARTER, Random(seed)) for seed in (1, 2)]
    assert drawn[0] == BUILDER.random_army("Wolfen of Yllia", 300, dict(reversed(STARTER.items())), Random(1))
    assert drawn[0] != drawn[1]


def test_a_people_that_is_not_in_the_book_and_a_tournament():
    library = {"a": profile(people="islanders", cost=20), "b": profile(people="islanders", cost=100, character=True)}
    verdict = BUILDER.check(BUILDER.random_army("Islanders", 300, library, Random(0), "tournament"))
    assert (verdict.legal, verdict.cost) == (True, 400)


def test_a_machine_is_given_its_servants():
    begun = army(replace(card(), fighter=STARTER["march-ballista"]))
    assert BUILDER.complete(begun, STARTER, Random(0)).cards[0].crew == (STARTER["ballista-hand"],) * 2


def test_staff_go_with_their_commander():
    leader = profile("Leadership/10", name="Captain", character=True, cost=60)
    library = {"a": leader, "b": profile("Leadership/10", role="musician"), "c": profile()}
    drawn = [BUILDER.random_army("alahan", 200, library, Random(seed)) for seed in range(6)]
    assert {one.fighter for each in drawn for one in each.cards if one.staff} == {leader}


def test_an_illegal_army_is_filled_with_no_new_problem():
    verdict = BUILDER.check(BUILDER.complete(army(hero(cost=160)), STARTER, Random(0)))
    assert ([one.rule for one in verdict.problems], verdict.cost > 285) == (["characters"], True)


@pytest.mark.parametrize(
    ("people", "points", "cause"),
    [("wolfin", 300, 'no fighter of the people "wolfin".*wolfen'), ("wolfen", 5, "no legal army")],
)
def test_no_army_can_be_drawn(people, points, cause):
    with pytest.raises(BadInput, match=cause):
        BUILDER.random_army(people, points, STARTER, Random(0))
