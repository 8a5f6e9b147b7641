"""Players at a real table, for tests."""

from contextlib import suppress
from random import Random

import msgspec

from aarklash.companion.document import new_document, read_document
from aarklash.companion.showing import show
from aarklash.companion.sitting import Sitting
from aarklash.editions.skirmish.companion.staging import Action
from aarklash.kernel.decisions import Answer, Faces
from aarklash.kernel.errors import Refused


def reopened(sitting):
    return Sitting(read_document(msgspec.json.encode(sitting.document)))


def any_answer(walk, rng):
    if walk.survey:
        return Answer("near", values=tuple(one for one in walk.survey.others if rng.random() < 0.6))
    if isinstance(walk.decision, Faces):
        return Answer("faces", values=tuple(rng.randint(1, 6) for _ in range(walk.decision.roll.dice)))
    return rng.choice(walk.options)


def any_action(sitting, rng):
    table, shown, seat = sitting.table, show(sitting)["fighters"], rng.randint(0, 1)
    mine, theirs = table.standing(seat), table.standing(1 - seat)
    if not (mine and theirs):
        return Action("end-round")
    one, enemy, friend = rng.choice(mine), rng.choice(theirs), rng.choice(mine)
    shots = [
        Action("shot", me, enemy, tuple(table.foes(enemy)), name=verb, figure=rng.randint(0, 2), screened=bool(seat))
        for me in mine
        for verb, _ in shown[me]["routines"]
    ]
    powers = [Action("power", me, rng.choice(at), name=name) for me in mine for name, at in shown[me]["powers"].items()]
    kinds = [
        shots,
        powers,
        powers,
        [Action("assault", target=enemy, chargers=(one,), engagers=tuple({friend} - {one}), figure=5)],
        [Action("fray", one, others=tuple({enemy, *table.foes(one)}))],
        [Action("activate", one)],
        [Action("end-round"), Action("blow", one, enemy, figure=3)],
    ]
    return rng.choice(rng.choice([kind for kind in kinds if kind]))


def play_at_random(armies, seed, actions, watch=lambda sitting, action: None):
    """`watch` sees each action before it is taken, and each question with None."""
    rng, sitting = Random(seed), Sitting(new_document(armies))
    for _ in range(actions):
        while sitting.under_way:
            watch(sitting, None)
            sitting.answer(any_answer(sitting.under_way, rng))
        with suppress(Refused):
            watch(sitting, action := any_action(sitting, rng))
            sitting.act(action)
    return sitting
