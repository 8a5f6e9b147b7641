"""Invented armies that are hard to print."""

from aarklash.cards.armies import Army, Card
from aarklash.cards.extras import Extra, Kind
from aarklash.cards.profiles import Profile, Weapon

LONG_NAME = ("Éloïse-Œillet de la très haute tour « du Nord », gardienne des clefs, " * 3)[:196] + " fin"
WORDS = [f"mot{number:04}" for number in range(700)]


def fighter(name="Warden", **more):
    return Profile(**{"name": name, "people": "alahan", "cost": 20, "mov": 10, "res": 5, "cou": 4, **more})


def army_of(*cards, name="Border patrol", **more):
    return Army(name=name, edition="c3", people="alahan", cards=cards, **more)


def wordy(picture=None):
    mage = fighter(
        LONG_NAME,
        character=True,
        cost=9999,
        mov=12.5,
        mov_flying=17.5,
        pow=5,
        elements=("light", "air"),
        paths=("hermetism",),
        abilities=("Bravery", "Leadership/10", *(f"Talent{number:02} of the old marches" for number in range(40))),
        weapon=Weapon("Arc à poulies", 3, (20, 40, 60)),
        picture=picture,
    )
    facts = (("difficulty", "8"), ("a heading that is far too long for its column", "Spécial"))
    copies = (
        Extra(kind=Kind.SPELL, name="Litanie sans fin", cost=7, text=" ".join(WORDS), facts=facts, paths=("howls",)),
        Extra(kind=Kind.SPELL, name="Arrow of Mana", text="Une flèche inventée.\n\nSecond paragraphe."),
        Extra(kind=Kind.ARTEFACT, name="W" * 200, text="x" * 300),
    )
    return army_of(
        Card(mage, spells=("Litanie sans fin", "Arrow of Mana"), artefacts=("W" * 200,), copies=copies),
        Card(fighter("<b>Tom</b> & Żółć Řehoř 龍", mov=12.5, mov_flying=17.5, picture=picture), count=3),
        Card(fighter("Unterfeldwebelanwärterin", character=True, abilities=("Fencer", "Hard-boiled"))),
        name=LONG_NAME,
        points=300,
    )
