"""The characteristics, and the circumstances in which any edition asks a hook."""

from enum import StrEnum
from typing import Any

from msgspec import Struct


class Stat(StrEnum):
    MOV = "mov"
    INI = "ini"
    ATT = "att"
    STR = "str"
    DEF = "def"
    RES = "res"
    AIM = "aim"
    COU = "cou"
    FEAR = "fear"
    DIS = "dis"
    POW = "pow"
    FAITH = "faith"


# The hooks on a characteristic's value, and on a test of it.
VALUE = {stat: f"value.{stat}" for stat in Stat}
TEST = {stat: f"test.{stat}" for stat in Stat}
# A set: the names of the Elements that a magician masters.
MASTERED = "elements"


class About(Struct, frozen=True, gc=False):
    """The circumstances of a hook: the other fighter, and what kind of blow or parry it was."""

    other: int | None = None
    melee: bool = False
    style: str = ""
    # By how much a parry beat the attack, or the difficulty of the test that was failed.
    figure: int = 0
    # The record at hand, where there is one: a `Cast`, or a `Move`.
    detail: Any = None


NOTHING = About()
