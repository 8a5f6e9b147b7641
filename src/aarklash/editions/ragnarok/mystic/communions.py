"""Communions: the conclave, the final call and its Fervour (7.5)."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from aarklash.editions.common.building.eligibility import worships
from aarklash.editions.common.mystic.powers import Cast
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.mystic import rites
from aarklash.editions.ragnarok.mystic.divination import divination_roll, spend_faith, strengthen
from aarklash.editions.ragnarok.mystic.powers import bill_of, power_of
from aarklash.editions.ragnarok.mystic.working import take_effect
from aarklash.editions.ragnarok.state import Rite
from aarklash.kernel.decisions import Answer
from aarklash.kernel.requests import Rule


def _has_the_aspects(field: Field, members: Sequence[int], name: str) -> bool:
    held = [field[one].profile.aspects or (0, 0, 0) for one in members]
    return all(
        sum([one[aspect] for one in held]) >= least for aspect, least in enumerate(power_of(field, name).aspects)
    )


def _disciples(field: Field, eminence: int, name: str) -> list[int]:
    cults, people = power_of(field, name).paths, field[eminence].profile.people
    near = rites.helpers(field, eminence, name)
    return [one for one in near if field[one].profile.people == people or worships(field[one].profile, cults)]


def offers(field: Field, eminence: int, name: str) -> Iterator[Answer]:
    conclave = [eminence, *_disciples(field, eminence, name)]
    if len(conclave) > 1 and _has_the_aspects(field, conclave, name):
        yield from (Answer("initiate", eminence, one, name=name) for one in rites.targets_of(field, conclave, name))


def initiate(field: Field, cast: Cast) -> Rule[None]:
    willing = _disciples(field, cast.caster, cast.power)
    conclave = yield from rites.gather(field, cast, willing, lambda some: _has_the_aspects(field, some, cast.power))
    rites.begin(field, cast, conclave, rites.IN_CONCLAVE)


def interrupt(field: Field, rite: Rite) -> None:
    rites.end(field, rite, rites.IN_CONCLAVE)
    field.update_each({one: {"faith": 0} for one in rite.members})
    field.emit("event.communion-broken", name=rite.power)


def conclude(field: Field, rite: Rite) -> Rule[None]:
    if (target := (yield from rites.final_target(field, rite))) is None:
        interrupt(field, rite)
        return
    rites.end(field, rite, rites.IN_CONCLAVE)
    cast, disciples = rites.cast_of(rite, target), rite.members[1:]
    field.emit("event.rite-ends", subject=cast.caster, name=cast.power, target=target)
    more = yield from strengthen(field, cast, disciples)
    if (result := (yield from divination_roll(field, cast, more, disciples))) is None:
        field.emit("event.comes-to-nothing", name=rite.power)
        return
    fervour = bill_of(field, cast).faith
    for one in rite.members:
        yield from spend_faith(field, one, fervour)
    yield from take_effect(field, replace(cast, faith=fervour, result=result))
