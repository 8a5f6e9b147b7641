"""Armies thrown together from every ability, spell, miracle and artefact, with no regard for what is legal."""

from functools import cache

import msgspec
from msgspec.structs import replace

from aarklash.cards.armies import Army, Card, UnitPlan
from aarklash.cards.profiles import Profile

PEOPLES = ("alahan", "acheron", "wolfen", "mid-nor", "daikinee", "bran-o-kor")
ELEMENTS = ("light", "darkness", "air", "fire", "earth", "water")
# What many spells ask of their target, and so an army has much of.
TRAITS = ("Possessed", "Living-dead", "Mutagenic/1", "Fanaticism", "Leadership/10", "Ephemeral/6", "Brutal", "Dodge")
# The headings of the appendices that a run draws its named cards from, if not all.
FAVOURED = []
NAMES = [f"Type {number}" for number in range(8)]
# Ways to print each ability whose X is words.
WORDED = {
    "alliance": ["Alliance/Wolfen"],
    "bane": [f"Bane/{what}" for what in ("Acheron", "Alahan", "Marksman", "Faithful", "Regular", "Character")],
    "blood-brother": [f"Blood brother/{name}" for name in NAMES],
    "concentration": ["Concentration/2 (INI, ATT, STR)", "Concentration/3 (DEF, RES, AIM)"],
    "dorsal-blades": ["Dorsal blades", "Dorsal blades/2 (STR 7)"],
    "immunity": [
        f"Immunity/{what}"
        for what in (
            "Fear",
            "Fire",
            "Head",
            "Toxic",
            "Stunned",
            "Exceptional Wounds",
            "Master strike",
            "Encumbered ground",
        )
    ],
    "personal-enemy": [f"Personal enemy/{name}" for name in NAMES],
    "spirit-of": [f"Spirit of {element}" for element in ELEMENTS],
    "steam": [f"Boiler/{what}" for what in ("MOV", "INI", "ATT", "STR", "DEF", "FEAR", "shot 2d6")],
}
WORDED["dwarven-steam-machines"] = WORDED["steam"]
WORDED["goblin-naphtha-machines"] = [one.replace("Boiler", "Carburettor") for one in WORDED["steam"]]


@cache
def has_units(edition):
    return any(effect.kind == "order" for effect in edition.effects)


@cache
def _by_kind(edition):
    """A revised card counts as what it is a revision of."""
    kinds = {}
    for effect in edition.effects:
        school = getattr(effect.card, "school", None) if has_units(edition) else None
        kinds.setdefault(school or ("artefact" if effect.kind == "card" else effect.kind), []).append(effect)
    return kinds


def _named(edition, card, rng):
    """A card with some of one heading's named cards and themes, whose fighter may be the one that they are for."""
    named = [effect for effect in edition.effects if effect.listed_as and effect.kind not in ("untold", "rule")]
    if not named or rng.random() < (0.1 if FAVOURED else 0.5):
        return card
    group = rng.choice(FAVOURED or named)
    group = group if FAVOURED else group.group
    own = [effect for effect in named if effect.group == group]
    taken, fighter = rng.sample(own, min(len(own), rng.randint(1, 5))), card.fighter
    names = [name for effect in taken for name in effect.bearers if not name.startswith("not ")]
    fighter = replace(fighter, name=rng.choice(names)) if names and rng.random() < 0.7 else fighter
    lists = {}
    for effect in taken:
        if effect.kind == "spell":
            elements = (*fighter.elements, *(one for one in ELEMENTS if one in effect.card.price))
            fighter = replace(fighter, pow=fighter.pow or 7, elements=tuple(dict.fromkeys(elements)) or ELEMENTS)
        if effect.kind == "miracle":
            fighter = replace(fighter, aspects=fighter.aspects or (2, 2, 2), aura=fighter.aura or 20.0)
        if effect.kind in ("innate", "faction"):
            fighter = replace(fighter, abilities=(*fighter.abilities, effect.id))
        else:
            field = {"spell": "spells", "miracle": "miracles", "artefact": "artefacts"}.get(effect.kind, "capacities")
            lists[field] = (*lists.get(field, getattr(card, field)), effect.id)
    return replace(card, fighter=fighter, **lists)


def random_army(edition, rng):
    kinds = _by_kind(edition)
    people, traits = rng.choice(PEOPLES), rng.sample(TRAITS, 2)

    def some(most, *wanted):
        effects = [effect for kind in wanted for effect in kinds.get(kind, ())]
        return rng.sample(effects, min(rng.randint(0, most), len(effects)))

    def printed(effect):
        if effect.takes_word:
            return rng.choice([one for one in WORDED[effect.id] if edition.enforces(one)])
        return f"{effect.name}/{rng.randint(1, 6)}" if effect.takes_x else effect.name

    def fighter(*more_abilities, **more):
        card = _body(rng) | {"people": people}
        card["abilities"] = [printed(effect) for effect in some(12, "ability", "equipment")] + [*more_abilities]
        card["abilities"] += [trait for trait in traits if rng.random() < 0.6]
        return msgspec.convert(card | more, Profile)

    def names(most, *wanted):
        return tuple(effect.name for effect in some(most, *wanted))

    def card():
        kind, artefacts = rng.random(), names(2, "artefact")
        if kind < 0.26 and "spell" in kinds:
            book = rng.choice(kinds["spell"]).group
            spells = [spell for spell in kinds["spell"] if spell.group == book] + some(4, "spell")
            elements = [one for one in ELEMENTS if one in spells[0].card.price] + rng.sample(
                ELEMENTS, rng.choice([0, 1, 5])
            )
            mage = fighter(pow=rng.randint(2, 9), elements=elements, rank=rng.choice(["initiate", "master"]))
            return Card(mage, spells=tuple(spell.name for spell in spells), artefacts=artefacts)
        if kind < 0.44:
            aspects, rank = [rng.randint(0, 3) for _ in range(3)], rng.choice(["devout", "dean"])
            priest = fighter(aspects=aspects, aura=rng.choice([10, 30]), rank=rank)
            relics = names(2, "relic", "liturgy")
            return Card(priest, miracles=names(12, "miracle"), virtues=names(3, "virtue"), artefacts=artefacts + relics)
        if kind < 0.54 and "machine-ability" in kinds:
            machine, weapon = _machine(rng)
            abilities = [printed(effect) for effect in some(4, "machine-ability")] + ["Ephemeral/5"] * (
                rng.random() < 0.3
            )
            trades = [rng.choice(["Mechanic/3", "Sapper/2", "Minelayer"]) for _ in range(machine["crew"])]
            engine = fighter(*abilities, machine=machine, weapon=weapon, aim=3, base="large-creature")
            return Card(engine, crew=tuple(fighter(trade, aim=3, base="infantry") for trade in trades))
        staff = (fighter(),) * (rng.random() < 0.2)
        return Card(fighter(), rng.randint(1, 3), staff, artefacts=artefacts, capacities=names(1, "liturgy"))

    def unit(number):
        """Troops with a Leader or without, and some Independents; or else one card by itself."""
        own, worn = [card() for _ in range(rng.choice([0, 0, 1, 1, 2]))], names(1, "artefact")
        if machines := [one for one in own if one.fighter.machine]:
            own = machines[:1]
        elif not own or rng.random() < 0.8:
            troops = fighter(character=False, role=None, mov=rng.choice([7.5, 10, 10, 15, 20]))
            own.insert(0, Card(troops, rng.choice([2, 3, 4, 6, 9]), leaders=rng.choice([0, 1, 1]), capacities=worn))
        return [replace(one, unit=number) for one in own]

    if has_units(edition):
        plans = [UnitPlan(None, rng.choice([None, None, 1, 5]), rng.random() < 0.2) for _ in range(rng.randint(1, 5))]
        cards = tuple(one for number in range(len(plans)) for one in unit(number))
        return Army(name="Rabble", edition=edition.id, people=people, cards=cards, units=tuple(plans))
    cards = tuple(_named(edition, card(), rng) for _ in range(rng.randint(1, 6)))
    return Army(name="Rabble", edition=edition.id, people=people, cards=cards)


def _body(rng):
    card = {"name": rng.choice(NAMES), "cost": rng.randint(5, 60)}
    card |= {stat: rng.randint(0, 7) for stat in ("ini", "att", "str", "def", "res", "dis")}
    card[rng.choice(["cou", "fear"])] = rng.randint(0, 9)
    card |= {
        "mov": rng.choice([0, 7.5, 10, 10, 15, 20]),
        "mov_flying": rng.choice([None, 20]),
        "character": rng.random() < 0.25,
        "role": rng.choice([None, None, None, "musician", "standard-bearer"]),
        "size": rng.choice(["small", "medium", "large", "very-large"]),
        "base": rng.choice(["infantry", "infantry", "cavalry", "creature", "large-creature"]),
    }
    if rng.random() < 0.4:
        card |= {"aim": rng.randint(0, 5), "weapon": {"name": "Bow", "str": 5, "ranges": [15, 30, 45]}}
    return card


def _machine(rng):
    machine = {"structure": rng.choice([0, 4, 8]), "weight": rng.choice([0, 5, 10]), "crew": rng.choice([0, 0, 1, 2])}
    machine |= {"substitute_aim": 1, "undermanned": rng.choice([None, 2]), "turret": rng.random() < 0.3}
    weapon = {"name": "Gun", "str": 9, "ranges": [25, 50, 75], "artillery": rng.choice(["light", "heavy"])}
    return machine, weapon | {"zone": rng.random() < 0.5}
