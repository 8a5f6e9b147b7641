"""Wind and rain, rolled for each round if the players agree (chapter 4)."""

from aarklash.editions.common.define import effect, mark
from aarklash.editions.common.hooks import Stat
from aarklash.editions.common.pieces import Adds, Sets
from aarklash.editions.ragnarok.activation.altitudes import BUFFETED
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.pieces import lowers
from aarklash.editions.ragnarok.rules.dice import roll
from aarklash.kernel.edition import Steps
from aarklash.kernel.effects import Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

steps = Steps()
WEATHER = "weather"
# By the face of the die. The book's faces are lost.
_SKIES = {"wind": {4: "breeze", 5: "breeze", 6: "gale"}, "rainfall": {4: "rain", 5: "rain", 6: "storm"}}

EFFECTS = (
    effect(
        "option",
        "",
        N_("Weather"),
        N_("Each round, one die gives a breeze on 4 or 5 and a gale on 6. Another gives rain, or a storm."),
        chapter=4,
    ),
    mark(N_("Breeze"), N_("Shots are 1 harder."), Adds(Hook.SHOT, 1)),
    mark(N_("Gale"), N_("Shots are 2 harder, and DIS is 1 lower."), Adds(Hook.SHOT, 2), *lowers(Stat.DIS)),
    mark(N_("Rain"), N_("Shots are 1 harder, and MOV is 1 lower."), Adds(Hook.SHOT, 1), *lowers(Stat.MOV)),
    mark(
        N_("Storm"),
        N_("Shots are 2 harder, and MOV is 1 lower. A change of altitude takes a STR test of 8."),
        Adds(Hook.SHOT, 2),
        *lowers(Stat.MOV),
        Sets(BUFFETED, 8),
    ),
)


@steps("weather.roll")
def roll_weather(field: Field) -> Rule[None]:
    for kind, skies in _SKIES.items() if field.plays_with(WEATHER) else ():
        (face,) = yield from roll(kind, field.state.tactician, 1)
        field.emit("event.weather" if face in skies else "event.fair", kind=kind, face=face, name=skies.get(face, ""))
        for unit in field.state.units if face in skies else ():
            field.gain(unit.id, skies[face], Until.ROUND)
