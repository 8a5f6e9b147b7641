"""Rule packs: players' own cards and house rules, as TOML that runs no code."""

from aarklash.kernel.packs import Pack
from aarklash.packs.rulesets import army_with, ruleset_with
from aarklash.packs.shelf import PackSource, find_packs

__all__ = ["Pack", "PackSource", "army_with", "find_packs", "ruleset_with"]
