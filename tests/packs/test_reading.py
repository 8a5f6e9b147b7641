"""What a pack's file may be, and what is said of its mistakes."""

import pickle
import re
import tomllib
from pathlib import Path

import jsonschema
import pytest

from aarklash.editions.common.conditions import AnyOf, Not, OtherHas
from aarklash.editions.common.hooks import Stat
from aarklash.editions.lookup import edition_of, ruleset_for
from aarklash.editions.skirmish.rules.pieces import Rerolls
from aarklash.kernel.errors import BadInput
from aarklash.packs import find_packs, ruleset_with
from aarklash.packs.schema import schema
from aarklash.packs.sections import checked
from tests.packs.making import EXAMPLE, THORNS, pack

SAMPLE = Path(__file__).parents[1] / "samples/pack-v1.toml"
SPELL = '[spells.zap]\ngems = { fire = 1 }\ntarget = "enemy"\nrange = 10\n'


def effects(text):
    return ruleset_with("c3", [checked(Path("x.toml"), text).pack]).edition.house.effects


def test_phrases_are_the_books_own_pieces():
    body = """[abilities.a]
    effects = [{ effect = "Re-rolls 5 on ATT, defence tests.", if = "the target has Fierce or the target lacks luck" }]
    """
    when = AnyOf((OtherHas("fierce"), Not(OtherHas("luck"))))
    assert ruleset_with("c3", [pack(body)]).effects["a"].pieces == (Rerolls(5, on=(Stat.ATT, Stat.DEF), when=when),)


def test_the_first_format_still_reads():
    rules = edition_of(ruleset_with("c3", find_packs([SAMPLE])))
    assert rules.effect_of("Manteau de brume/2").name == "Mistcloak"
    assert rules.house.translations["fr"]["Fen Fire"] == "Feu follet"
    assert rules.house.fighters["mists-of-the-fen/fen-witch"].pow == 4
    assert rules.house.figures == {"template": (8,)}


@pytest.mark.parametrize(
    "mangle",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.encode("cp1252"),
        lambda text: re.sub(r'"([^"\n]*)"', "\u201c\\1\u201d", text).encode(),
        lambda text: re.sub(r'"([^"\n]*)"', "\u00ab\xa0\\1\xa0\u00bb", text).encode(),
    ],
)
def test_a_mangled_file_is_the_same_pack(mangle):
    text = SAMPLE.read_text(encoding="utf-8")
    assert checked(SAMPLE, mangle(text)).pack == checked(SAMPLE).pack


def test_a_word_processors_dashes_and_apostrophes_mean_the_same():
    clean = f'name = "A"\n{SPELL}difficulty = "target\'s RES - 1"\nduration = "round"\neffects = ["DEF -1"]'
    assert effects(clean.replace("'", "\u2019").replace("-", "\u2013").encode()) == effects(clean.encode())


def test_curly_quotes_within_a_text_stay():
    text = 'name = "A"\n[abilities.a]\ntext = "He says \u201cno\u201d, twice."\n'
    assert effects(text.encode())["a"].summary == "He says \u201cno\u201d, twice."


@pytest.mark.parametrize(
    ("body", "told"),
    [
        ("[spell.zap]", 'line 3, at spell: unknown key (did you mean "spells"?)'),
        ("[[spells]]", "at spells: this is not a section; begin each entry with single brackets"),
        ("[spells]\nrange = 3", "at spells.range: this is not a card"),
        (SPELL + "dificulty = 7", 'line 7, at spells.zap.dificulty: unknown key (did you mean "difficulty"?)'),
        (SPELL + 'frequency = "often"', "expected a whole number, got text; for example, frequency = 2"),
        (SPELL + 'duration = "rond"', "at spells.zap.duration: 'rond' is not one of round, game"),
        (SPELL + 'does = ["damge STR 4"]', 'does[1]: "damge STR 4" is not one of the outcomes (did you mean "damage'),
        (SPELL + 'does = "damage STR lots"', '"lots" is not a figure; write a number, or a formula'),
        (SPELL + 'does = "damage STR 1, 2 by X"', "lacks a figure for some X; add choose-x = [1, 2]"),
        (SPELL + 'does = "summons Imp within 5 cm"', 'no fighter "Imp"; add [fighters.imp]'),
        (SPELL + 'effects = ["ATT -1"]', 'its effects last no time at all; add duration = "round"'),
        (
            SPELL + 'grants = ["Bravry"]',
            'at spells.zap.grants[1]: nothing is called "Bravry" (did you mean "Bravery"?)',
        ),
        (SPELL + 'grants = ["Leadership"]', 'write "Leadership/2"'),
        (SPELL, "it does nothing; add does"),
        ('[abilities.a]\neffects = [{ efect = "ATT +1" }]', 'effects[1].efect: unknown key (did you mean "effect"?)'),
        ('[abilities.a]\neffects = [{ aura = "ATT +1" }]', '"aura" must say whom it reaches; add to ='),
        ('[abilities.a]\neffects = ["ATT +X"]', 'it speaks of X, and has none; write name = "a/X"'),
        ('[abilities.a]\neffects = ["combat dice +50"]', "write a whole number from -5 to 5"),
        ('[abilities.a]\neffects = [{ when = "he is hit", does = "moves up to 5 cm" }]', "nobody can move"),
        ('[abilities.a]\neffects = [{ when = "he is hitt", does = "heals" }]', 'did you mean "he is hit"'),
        (
            '[abilities.a]\neffects = [{ aura = "aura of faith +5", to = "the target is in his aura of faith" }]',
            "its condition rests on what it changes",
        ),
        ("[abilities.Brutal]", 'has "Brutal" already; add replaces = true, or rename it'),
        ("[abilities.Brutl]\nreplaces = true", 'did you mean "Brutal"'),
        ('[fighters.a]\npeople = "drune"\ncost = 5\nabilities = ["Feirce"]', 'did you mean "Fierce"'),
        ('[fighters.a]\npeople = "drune"', 'the key "cost" is missing; for example, cost = 12'),
        ('[costs.cards]\n"Minor Cur" = 3', 'did you mean "Minor Cure"'),
        ('[tables.wounds]\n"0-2" = []', "has no such row; there are < 0, 0-1"),
        ("[tables.hit-points]\nsmall = 3", "Confrontation 3 has no such table; it has wounds, force"),
        ("[rulings]\nperforaton = 3", 'did you mean "perforation"'),
        ("[scenarios.a]\nrounds = 3", "there must be two [[deployment]] zones"),
        ("version = 2", "this Aarklash reads version 1"),
        ("[abilities.a]\neffects = " + "[" * 15 + "]" * 15, "nested deeper than the limit of 12"),
        ("".join(f"[states.s{n}]\n" for n in range(501)), "501 entries are over the limit of 500"),
        ("#" * 300_000, "larger than the limit of 256 KB"),
    ],
    ids=lambda one: one[-30:],
)
def test_a_mistake_gets_the_file_the_key_the_cause_and_a_suggestion(body, told):
    with pytest.raises(BadInput, match=r"^trial\.toml") as caught:
        pack(body)
    assert told in str(caught.value)


@pytest.mark.parametrize(
    "effect",
    ['{ piece = "Script", rule = "os:system" }', '"Script(os.system)"', '{ effect = "__import__" }', '"Holds"'],
)
def test_a_pack_cannot_name_code(effect):
    with pytest.raises(BadInput, match=r"unknown key|is not one of the effects"):
        pack(f"[abilities.a]\neffects = [{effect}]")


def test_what_an_edition_cannot_play_is_named():
    with pytest.raises(
        BadInput, match=r"""Rag'Narok has no rule for "moves up to 5 cm"; give it editions = \["c3"\]"""
    ):
        pack(SPELL + 'does = "moves up to 5 cm"', editions=["c3", "ragnarok"])
    with pytest.raises(BadInput, match="is for c3, and not for Confrontation EVO"):
        ruleset_with("evo", [pack("")])


def test_two_packs_cannot_define_one_card():
    with pytest.raises(BadInput, match='"One" has a card "a" already'):
        ruleset_with("c3", [pack("[abilities.a]", "One"), pack("[abilities.a]", "Two")])


def test_a_likely_loop_is_warned_of():
    assert "once-a-round" in checked(Path("x.toml"), f'name = "A"\n{THORNS}'.encode()).warnings[0]


def test_a_pack_is_plain_data_and_leaves_the_book_alone():
    (example,) = find_packs([EXAMPLE])
    ruleset = ruleset_with("c3", [example])
    assert ruleset_with("c3", [pickle.loads(pickle.dumps(example))]) is ruleset
    assert (ruleset.packs, ruleset.effects["arrow-of-mana"].cost) == ((example,), 12)
    book = ruleset_for("c3")
    assert (book.packs, book.effects["arrow-of-mana"].cost, "fen-fire" in book.effects) == ((), 15, False)


def test_the_schema_takes_the_example_and_refuses_a_slip():
    jsonschema.Draft202012Validator.check_schema(made := schema())
    validator, data = jsonschema.Draft202012Validator(made), tomllib.loads(EXAMPLE.read_text(encoding="utf-8"))
    assert list(validator.iter_errors(data)) == []
    assert "cannot fire" in made["$defs"]["effects"]["examples"]
    for slip in ({"spells": {"a": {"rnge": 3}}}, {"spell": {}}, {"costs": {"c3": {"cards": {"a": "dear"}}}}):
        assert not validator.is_valid(data | slip)


def test_the_guides_pack():
    guide = (Path(__file__).parents[2] / "docs/packs.md").read_text(encoding="utf-8")
    found = checked(Path("guide.toml"), re.findall(r"```toml\n(.*?)```", guide, re.DOTALL)[0].encode())
    assert (found.pack.id, found.warnings) == ("hedge-magic", [])
