"""Packs for tests."""

from pathlib import Path

from aarklash.packs import ruleset_with
from aarklash.packs.sections import checked
from aarklash.packs.shelf import path_of
from tests.stage import Stage

EXAMPLE = path_of("mists-of-the-fen")
# The example's fighters, for any edition.
FEN_FOLK = """
name = "Fen folk"
people = "drune"

[[cards]]
fighter = "mists-of-the-fen/fen-witch"
spells = ["Fen Fire", "Appel du bourbier"]
artefacts = ["Heron Charm"]

[[cards]]
fighter = "mists-of-the-fen/bog-lurker"
count = 3

[[cards]]
fighter = "mists-of-the-fen/bog-lurker"
count = 3
"""
THORNS = """
[abilities.Thorns]
effects = [{ when = "he is hit", on = "the other", does = "damage STR 0" }]

[abilities.Spite]
effects = [{ when = "he is hit", on = "the other", does = "damage STR 1" }]
"""


def pack(body, name="Trial", editions=("c3",)):
    text = f'name = "{name}"\neditions = {list(editions)}\n{body}'
    return checked(Path("trial.toml"), text.encode()).pack


def staged(body, edition="c3"):
    return Stage(edition=edition, ruleset=ruleset_with(edition, [pack(body, editions=[edition])]))
