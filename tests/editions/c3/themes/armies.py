from aarklash.cards.affiliations import affiliation_named
from aarklash.cards.armies import Army, Card
from aarklash.editions.lookup import builder_for
from tests.stage import profile


def card(line="", people="acheron", *, count=1, takes=(), **fields):
    lists = {key: tuple(fields.pop(key)) for key in ("spells", "artefacts") if key in fields}
    figures = tuple(fields.pop("figures", {}).items())
    return Card(profile(line, people=people, **fields), count, capacities=tuple(takes), figures=figures, **lists)


def army(faction, *cards, points=300):
    bond = faction and affiliation_named(faction)
    people = cards[0].fighter.people
    return Army(name="Host", edition="c3", people=people, points=points, cards=cards, affiliation=bond)


def check(faction, *cards, **more):
    return builder_for("c3").check(army(faction, *cards, **more))


def faults(faction, *cards, **more):
    return [one.rule for one in check(faction, *cards, **more).problems]
