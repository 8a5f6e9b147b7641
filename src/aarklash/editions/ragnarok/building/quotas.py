"""The shares of an army that Characters, war machines and Allies may take, and who may be an Ally (1.5, 1.M, 1.N)."""

from collections.abc import Iterator

from aarklash.editions.common.building.army_hooks import Limit
from aarklash.editions.common.building.findings import Finding, Share
from aarklash.editions.ragnarok.building.parade import Parade
from aarklash.editions.ragnarok.state import Fighter
from aarklash.editions.ragnarok.units.measures import is_war_machine
from aarklash.kernel.messages import Message

# Whom each people may call on. The Devourers are not among the Drunes' Allies.
ALLIES = {
    "acheron": ("dirz", "akkyshan", "drune", "mid-nor"),
    "dirz": ("acheron", "akkyshan", "mid-nor"),
    "akkyshan": ("acheron", "dirz", "mid-nor"),
    "drune": ("acheron", "mid-nor"),
    "mid-nor": ("acheron", "drune", "akkyshan", "dirz"),
    "alahan": ("akkylannie", "cynwall", "sessairs"),
    "akkylannie": ("alahan", "cynwall", "sessairs", "tir-na-bor"),
    "cynwall": ("alahan", "akkylannie"),
    "sessairs": ("alahan", "akkylannie"),
    "daikinee": ("wolfen",),
    "bran-o-kor": ("no-dan-kar", "devourers"),
    "wolfen": ("daikinee",),
    "tir-na-bor": ("akkylannie",),
    "no-dan-kar": ("bran-o-kor", "devourers"),
    "devourers": ("no-dan-kar", "drune", "bran-o-kor"),
}
# By host: the ability whose Characters need bring no Allied troops with them.
_HONOURED = {"wolfen": "selenite", "cynwall": "hyperian"}


def _honoured(parade: Parade, fighter: Fighter) -> bool:
    ability = _HONOURED.get(parade.army.people)
    return fighter.profile.character and ability is not None and parade.has(fighter.id, ability)


def shares(parade: Parade) -> dict[str, Share]:
    """Each quota, under the id of its rule. Those within the Allies' show only in an army that has Allies."""
    everyone, cards, total = parade.state.fighters, parade.army.cards, parade.total
    limit = parade.army.points or total(everyone)
    characters = [one for one in everyone if one.profile.character]
    machines = [
        one for one in everyone if is_war_machine(one.profile) or is_war_machine(cards[parade.card_of[one.id]].fighter)
    ]
    allies = [one for one in everyone if parade.is_ally(one)]
    found = {
        "points": (total(everyone), limit),
        "characters": (total(characters), limit // 2),
        "machines": (total(machines), limit // 4),
        "allies": (total(allies), limit // 4),
    }
    if allies:
        guests = list(filter(parade.is_ally, characters))
        honoured = total([one for one in guests if _honoured(parade, one)])
        found["allied-characters"] = (total(guests), max(total(allies) // 2, honoured))
        found["allied-machines"] = (total(list(filter(parade.is_ally, machines))), total(allies) // 4)
    return {rule: Share(*share, 0) for rule, share in found.items()}


def over_quotas(parade: Parade) -> Iterator[Finding]:
    for rule, (used, limit, _) in shares(parade).items():
        if used > limit:
            yield Finding(Message(f"army.{rule}", {"cost": used, "limit": limit}))


def unwelcome(parade: Parade, fighter: Fighter) -> Iterator[Message]:
    """Of a people that is not in the book, nothing is known."""
    host, card = parade.army.people, fighter.profile
    # With Alliance/X he may count as one of the people X.
    adopted = [one.label for one in parade.kit(fighter.id).held if one.effect == "alliance" and one.printed]
    foreign = host in ALLIES and card.people in ALLIES and {card.people, *adopted}.isdisjoint((host, *ALLIES[host]))
    if foreign and not _honoured(parade, fighter) and not parade.modify(Limit.WELCOME, fighter.id, False):
        yield Message("army.not-allied", {"name": card.name, "people": card.people})
