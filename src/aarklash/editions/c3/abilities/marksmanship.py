"""Abilities of those who fire, and of those fired at."""

from aarklash.editions.c3.activation import Routine
from aarklash.editions.c3.assaults import ANNOUNCED, arrived
from aarklash.editions.c3.characteristics import roll_of
from aarklash.editions.c3.define import active, effect, mark, passive
from aarklash.editions.c3.firing import can_fire, range_band, shoot
from aarklash.editions.c3.pieces import Offers, Styled, source_of
from aarklash.editions.skirmish.hooks import About, Hook, Stat
from aarklash.editions.skirmish.pieces import Adds, Script, Sets, X
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.vision import line_of_sight
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule


def _fire_on_the_way(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    target = about.other
    if target is None or not can_fire(table, bearer):
        return
    # The turn's shots all come before its assailants move, so one who has arrived neither hides nor is hit.
    ahead = [assault.fighter for assault in arrived(table)]
    if not line_of_sight(table, bearer, target, ignoring=ahead, purpose="fire"):
        return
    options = [Answer("assault-fire", bearer, target), Answer("hold-fire", bearer)]
    if (
        yield from choose(table[bearer].seat, "assault-fire", options, subject=bearer, target=target)
    ).target is not None:
        test = roll_of(table, bearer, Stat.AIM, [(source_of(borne), 7)], about=About(target))
        yield from shoot(table, bearer, target, test if range_band(table, bearer, target) else None, ahead)


EFFECTS = (
    active(
        N_("Assault fire"),
        N_("May fire once, at difficulty 7, at the target of his assault if he sees it and will reach it."),
        Script(Hook.CLOSING_IN, _fire_on_the_way, when=Styled(ANNOUNCED)),
    ),
    active(
        N_("Harassment"),
        N_("May fire and then run, or fire in the middle of his walk."),
        Offers(Routine("fire-run", ("fire", "run"))),
        Offers(Routine("walk-fire-walk", ("walk", "fire", "walk", "fire"))),
    ),
    passive(
        N_("Instinctive firing"),
        N_("Moving does not hinder his shots. Into a fray, he hits a friend only on a 6, and nobody on a 4 or 5."),
        Sets(Hook.MOVING_SHOT, 0),
        Sets(Hook.STRAY_SHOT, 6),
    ),
    passive(
        N_("Master archer/crossbowman"),
        N_("Fires one more shot in his activation."),
        Adds(Hook.SHOTS, 1),
        id="master-archer",
        aliases=("master-crossbowman", "master-archer-crossbowman"),
    ),
    effect(
        "ability",
        "character capacity",
        N_("Rapid reloading"),
        N_("A Character who does nothing but fire may take one more shot, and all are 2 harder."),
        Offers(Routine("rapid-reloading", ("fire",), adopts="hasty-shots")),
    ),
    mark(N_("Hasty shots"), N_("One more shot, and all are 2 harder."), Adds(Hook.SHOTS, 1), Adds(Hook.SHOT, 2)),
    passive(N_("Target/X"), N_("X is added to the difficulty of shots at him."), Adds(Hook.SHOT_AT, X())),
)
