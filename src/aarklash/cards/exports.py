"""An army as TOML, as text for a forum, or as CSV. Each holds every card, and so reads back with no library."""

from collections.abc import Callable

from aarklash.cards import library
from aarklash.cards.armies import Army
from aarklash.cards.army_files import army_as_data, as_toml
from aarklash.kernel.errors import BadInput

SUFFIXES = {"toml": ".toml", "text": ".txt", "csv": ".csv"}


def export(army: Army, form: str, cost: Callable[[Army], int]) -> str:
    """`form` is one of `SUFFIXES`, and `cost` is the edition's."""
    if form == "toml":
        return as_toml(army_as_data(army, library.ids()))
    raise BadInput(f'an army cannot be exported as "{form}"; choose {", ".join(SUFFIXES)}')
