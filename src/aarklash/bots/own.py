"""A user's own bot, by its import path. Only commands may name one: a server never runs code that a visitor names."""

import sys
from inspect import signature
from pathlib import Path
from pkgutil import resolve_name

from aarklash.bots import Bot, make_bot
from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import tr


def any_bot(name: str, seed: int = 0) -> Bot:
    """One of ours, or `module:Name`, which is called with the seed if it takes one."""
    if ":" not in name:
        return make_bot(name, seed)
    # An installed command does not look in the current folder, as `python` does.
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.append(here)
    try:
        make = resolve_name(name)
        bot: Bot = make(seed=seed) if "seed" in signature(make).parameters else make()
    except Exception as error:
        raise BadInput(
            tr("{name}: the bot cannot be made: {kind}: {error}", name=name, kind=type(error).__name__, error=error)
        ) from None
    if not callable(getattr(bot, "answer", None)):
        raise BadInput(
            tr("{name}: a bot needs a method answer(view), and {kind} has none", name=name, kind=type(bot).__name__)
        )
    return bot
