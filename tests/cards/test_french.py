import tomllib
from importlib.resources import files

import pytest

from aarklash.cards import french
from aarklash.cards.extras import Kind
from aarklash.cards.profiles import Rank, Role
from aarklash.editions.lookup import knowledge_for

WORDS = tomllib.loads(files("aarklash.cards").joinpath("french.toml").read_text("utf-8"))


@pytest.mark.parametrize(
    ("printed", "english"),
    [
        ("Brute epaisse", "Brutal"),
        ("Brutal", "Ruthless"),
        ("TUEUR-NÉ.", "Born killer"),
        ("Commandement\xa0/ 12,5", "Leadership/12.5"),
        ("Mutagène/\u22121", "Mutagenic/-1"),
        ("Cible/+2", "Target/+2"),
        ("Résolution2", "Resolution/2"),
        ("Coupe de maître/0", "Master strike/0"),
        ("Artificer/2", "Minelayer"),
        ("Instinct de survie/6", "Survival instinct"),
        ("Tir d\u2019assaut", "Assault fire"),
        ("Immunité/Terrains encombrés", "Immunity/Encumbered ground"),
        ("Immunité/Lumière", "Immunity/Light"),
        ("Fléau/Mort-vivant", "Bane/Living-dead"),
        ("Fléau/Gobelins", "Bane/No-dan-kar"),
        ("Fléau/Wolfen zombie", "Bane/Wolfen zombie"),
        ("Ennemi personnel/Odile", "Personal enemy/Odile"),
        ("Alliance/Méandre des Ténèbres", "Alliance/Meanders-Of-Darkness"),
        ("Esprit de l'Eau", "Spirit of Water"),
        ("Concentration/2 (INI, FOR)", "Concentration/2 (INI, STR)"),
    ],
)
def test_a_french_ability_becomes_one_that_the_engine_reads(printed, english):
    assert french.english_ability(printed) == english
    assert knowledge_for().enforces(english)


@pytest.mark.parametrize("text", ["", "Endurance", "Tir immobile", "Musicien/10", "Fléau/Grande taille", "a " * 9999])
def test_other_text_is_not_taken_for_an_ability(text):
    assert french.english_ability(text) is None


def test_one_mention_may_be_several_abilities():
    assert french.english_abilities("Alliance/Achéron et Mid-Nor") == ("Alliance/Acheron", "Alliance/Mid-Nor")
    assert len(french.english_abilities("Esprit des 4 Éléments")) == 4


def test_every_english_name_is_the_engines():
    knowledge = knowledge_for()
    for name in WORDS["abilities"]:
        assert any(knowledge.enforces(name + x) for x in ("", "/2", "/Fear")), name
    for kind in Kind:
        assert set(WORDS[kind]) <= {one.name for one in knowledge.book if one.kind is kind}


@pytest.mark.parametrize(
    ("name", "people"),
    [
        ("Nains de Mid-Nor", "mid-nor"),
        ("Tir-Na-Bor Dwarves", "tir-na-bor"),
        ("Orques du Béhémoth", "behemoth"),
        ("Orques", "bran-o-kor"),
        ("Wolfen of Vile-Tis", "devourers"),
        ("Wolfens d'Yllia", "wolfen"),
        ("GRIFFONS", "akkylannie"),
        ("Pirates", None),
    ],
)
def test_peoples(name, people):
    assert french.people_named(name) == people


def test_ranks_roles_and_cards_in_either_language():
    ranks = [french.rank_named(name) for name in ("Dévôt", "Living Legend", "Champion Élite du Lion", "Titan")]
    assert ranks == [Rank.DEVOUT, Rank.LIVING_LEGEND, Rank.ELITE, None]
    assert french.role_named("Étendard/10") is Role.STANDARD_BEARER
    assert french.english_extra("Coeur Ardent", Kind.SPELL) == french.english_extra("ardent heart", Kind.SPELL)
    assert french.english_extra("Égide de Lahn (L')", Kind.ARTEFACT) == "The Aegis of Lahn"
    assert french.english_extra("Consécration", Kind.SPELL) is None
