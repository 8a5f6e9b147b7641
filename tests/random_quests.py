"""Anything that two sides might bring to a game of Incarnation, lawful or not."""

from typing import get_args

from msgspec.structs import replace

from aarklash.editions.skirmish.incarnation import starting, terms


def _scenario_card(edition, rng):
    card = rng.choice(list(starting.scenario_cards(edition).values()))
    kind = rng.choice(get_args(terms.GoalKind))
    amount = rng.choice((1, 2) if kind in ("burn", "vigil") else (0, 30, 60))
    goal = terms.Goal(kind=kind, amount=amount, where=rng.choice(get_args(terms.Where)), hero=rng.random() < 0.4)
    return replace(card, objective=goal, duration=rng.choice((2, 3)), deployment=rng.choice(get_args(terms.Deployment)))


def _side(edition, army, enemy, rng, *, carded):
    cards, places = list(starting.experience_cards(edition)), range(len(army.profiles))
    prizes = [prize for prize, *_ in starting.prizes(edition)]
    elixirs = [(), (), (rng.choice(prizes),), (terms.Prize(kind="incarnation"),)]
    warriors = tuple(
        terms.Warrior(at=at, experience=tuple(rng.sample(cards, 4)), elixirs=rng.choice(elixirs))
        for at in rng.sample(places, min(len(places), 4))
    )
    shadow = terms.Shadow(card=rng.choice(enemy.cards), experience=rng.choice(cards))
    act, hero, mentor = rng.choice((1, 2, 3, 3)), rng.choice(places), rng.choice(places)
    quest = terms.Quest(act=act, hero=hero, mentor=mentor, gift=rng.choice(prizes), shadow=shadow)
    return terms.Side(
        scenario=_scenario_card(edition, rng) if carded and rng.random() < 0.9 else None,
        warriors=warriors,
        quest=quest if rng.random() < 0.6 else None,
        bonus=terms.Bonus(cards=rng.choice((0, 2)), courage=rng.choice((-1, 0)), wounded=rng.random() < 0.2),
    )


def random_incarnation(edition, armies, rng):
    carded = rng.random() < 0.8
    sides = [_side(edition, armies[seat], armies[1 - seat], rng, carded=carded) for seat in (0, 1)]
    return terms.Incarnation(sides=tuple(sides))
