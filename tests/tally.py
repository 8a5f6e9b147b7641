"""Which effects fire in a game: those whose piece changes a value, rolls, asks or logs, and powers that take effect."""

from contextlib import contextmanager
from functools import wraps
from unittest.mock import patch

from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.mystic import working
from aarklash.editions.skirmish.mystic import invoking
from aarklash.editions.skirmish.table import Table

# These only say which army a fighter may join, or what he may carry.
BEFORE_PLAY = {"alliance", "artefact", "mercenary"}
# These are terms of the game, which the core rules play.
NO_PIECES = ("mark", "untold", "scenario", "state", "order", "battlefield", "length", "scoring")


def in_play(ruleset):
    listed = {key for key, effect in ruleset.effects.items() if effect.kind not in NO_PIECES}
    return listed - BEFORE_PLAY


class _Spy:
    def __init__(self, piece, fired):
        self._piece, self._fired, self.when, self.order = piece, fired, piece.when, piece.order

    def _note(self, table, bearer, borne):
        # A spell that is only known has not fired yet.
        if not borne.known:
            self._fired.update(filter(None, (borne.effect, borne.via)))

    def modify(self, table, bearer, borne, value):
        changed = self._piece.modify(table, bearer, borne, value)
        if changed != value:
            self._note(table, bearer, borne)
        return changed

    def _watch(self, table, bearer, borne, rule, unchanged):
        before = (len(table.log or ()), table.state.fighters)
        outcome = yield from rule
        if (outcome or None) != (unchanged or None) or before != (len(table.log or ()), table.state.fighters):
            self._note(table, bearer, borne)
        return outcome

    def fire(self, table, bearer, borne, about):
        return self._watch(table, bearer, borne, self._piece.fire(table, bearer, borne, about), None)

    def amend(self, table, bearer, borne, about, value):
        return self._watch(table, bearer, borne, self._piece.amend(table, bearer, borne, about, value), value)


@contextmanager
def tally():
    fired, apply_to, boosted = set(), invoking.apply_to, working._boosted

    def spying_on(board):
        pieces = board._pieces

        def spied(table, hook, fighter):
            found = pieces(table, hook, fighter)
            return [(_Spy(piece, fired), borne) for piece, borne in found] if found else ()

        return patch.object(board, "_pieces", spied)

    def taking_effect(field, cast):
        fired.add(cast.power)
        return boosted(field, cast)

    @wraps(getattr(apply_to, "__wrapped__", apply_to))
    def applied(table, cast, target):
        fired.add(cast.power)
        return apply_to(table, cast, target)

    with (
        spying_on(Table),
        spying_on(Field),
        patch.object(invoking, "apply_to", applied),
        patch.object(working, "_boosted", taking_effect),
    ):
        yield fired
