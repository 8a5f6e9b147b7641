"""Golborak's armour, his P.U.N.C.H. and his arsenal."""

from msgspec.structs import replace

from aarklash.cards.profiles import Calibre, Rank, Weapon
from aarklash.editions.c3.abilities.steam import INCIDENT, OVERHEATED, STEAM, explode
from aarklash.editions.c3.named.no_dan_kar import GOBLINS
from aarklash.editions.c3.named.shared.activating import once_a_round
from aarklash.editions.c3.named.shared.blasts import ahead, harm_each, near, stakes
from aarklash.editions.c3.named.shared.mutating import roll_as_mutagenic
from aarklash.editions.common.building.army_hooks import Limit
from aarklash.editions.common.conditions import Has, Not
from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.pieces import Makes
from aarklash.editions.skirmish.ground.zones import LaysAround, zone
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.pieces import Amends, Changes, Script
from aarklash.editions.skirmish.rules.firing import WEAPON
from aarklash.editions.skirmish.rules.trials import roll_die
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.tactics.prospects import Prospects
from aarklash.editions.skirmish.tactics.trying import nearest_enemy
from aarklash.editions.skirmish.talents.boosts import Lapses
from aarklash.editions.skirmish.talents.venom import BLOW, TOXIC, envenom
from aarklash.kernel.decisions import Answer, Decision, choose
from aarklash.kernel.effects import Borne, Grant, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Roll, Rule

_ARMOUR, _UNSTABLE = "the-golgoth-armour", "unstable-charge"
_SEWER, _NAPHTHA, _FUEL = "sewer-water-of-klune", "naphtha-of-bran-o-kor", "alternative-fuel"
_REACH = 10
_GOLBORAK = ("Golborak",)
# Its STR is rolled for each shot. This one is what players and bots are shown.
_ARSENAL = Weapon(N_("Arsenal of demolition"), 10, (15.0, 30.0, 45.0), Calibre.LIGHT, zone=True)

_STEAM_CLOUD = zone(
    N_("Cloud of steam"), N_("Blocks lines of sight on the ground, and goes with Golborak."), look="smoke", hides=0
)


def _let_off_steam(table: Table, bearer: int) -> Rule[None]:
    yield from ()
    LaysAround(_STEAM_CLOUD.id, _REACH, half=True).on(table, bearer)


def _burn(table: Table, bearer: int) -> Rule[None]:
    return harm_each(table, _NAPHTHA, ahead(table, bearer, _REACH), 6, bearer)


def _envenom(table: Table, bearer: int) -> Rule[None]:
    yield from ()
    table.gain(bearer, "fumes", Until.ROUND)
    table.gain(bearer, "fumes-die", Until.ROUND)
    table.emit("event.gains", subject=bearer, name="fumes")


_FUELS = (
    mark(
        N_("Naphtha of Bran-Ô-Kor"),
        N_("The P.U.N.C.H. makes a Damage roll of STR 6 against everyone within 10 cm and in his field of vision."),
        *once_a_round((_NAPHTHA, _burn)),
    ),
    mark(
        N_("Alternative fuel"),
        N_("The P.U.N.C.H. gives him Toxic/3 for the round, with a die for one of his blows."),
        *once_a_round((_FUEL, _envenom), worth=lambda *_: 1.0),
    ),
    mark(
        N_("Sewer water of Klüne"),
        N_("The P.U.N.C.H. fills half a circle of 10 cm ahead of him with steam for the round."),
        *once_a_round((_SEWER, _let_off_steam)),
    ),
)


def _fill_up(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    if not any(table.has(bearer, one.id) for one in _FUELS):
        options = [Answer("load", bearer, name=one.id) for one in _FUELS]
        answer = yield from choose(table[bearer].seat, "fuel", options, subject=bearer)
        table.gain(bearer, answer.name, Until.ROUND)
        table.emit("event.loads", subject=bearer, name=answer.name)


def _best_fuel(odds: Prospects, decision: Decision) -> Answer:
    table, me = odds.table, decision.prompt.params["subject"]
    if table.foes(me):
        return decision.options[stakes(table, me, ahead(table, me, _REACH)) <= 0]
    return decision.options[0 if nearest_enemy(table, me)[1] < 2 * table.mov(me) + _REACH else 2]


def _incident(table: Table, bearer: int, borne: Borne, about: About, settled: bool | None) -> Rule[bool]:
    if settled is not None:
        return settled
    face = yield from roll_die(table, bearer, _ARMOUR)
    table.emit(
        "event.golgoth", subject=bearer, incident="oops" if face == 1 else "blinking" if face <= 4 else "changes"
    )
    if face == 1:
        victims = near(table, bearer, 5)
        yield from explode(table, bearer)
        yield from harm_each(table, _ARMOUR, victims, 5, bearer, bare=True)
    elif face <= 4:
        table.gain(bearer, OVERHEATED, Until.ROUND)
    else:
        yield from roll_as_mutagenic(table, bearer, 0)
    return face == 1


def _roll_strength(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    faces: tuple[int, ...] = yield Roll(borne.effect, table[bearer].seat, 3)
    table.emit("event.unstable", subject=bearer, rolls=(faces,), strength=sum(faces))
    table.gain(bearer, _UNSTABLE, Until.PHASE, sum(faces))


TACTICS = {"fuel": _best_fuel}
EFFECTS = (
    GOBLINS.artefact(
        N_("The P.U.N.C.H."),
        N_(
            "As his activation begins he picks a fuel, and may use it once, before or after he moves. Sewer water "
            "makes a cloud ahead of him, naphtha burns all who are ahead of him, and alternative fuel gives Toxic/3."
        ),
        Script(Hook.ACTIVATED, _fill_up),
        bearers=_GOLBORAK,
        aliases=("GIFLE (Le)", "Le GIFLE"),
        cost=28,
    ),
    *_FUELS,
    _STEAM_CLOUD,
    mark(N_("Fumes"), N_("Has Toxic/3 for the round."), grants=(Grant(TOXIC, 3),)),
    mark(
        N_("Fumes die"),
        N_("May make one attack toxic this round, but no shot."),
        Script(Hook.ATTACKING, envenom, when=Not(Has(BLOW))),
    ),
    GOBLINS.innate(
        N_("The Golgoth Armour"),
        N_(
            "Makes injection rolls for INI and STR. An incident has its own die. On 1 the armour explodes: STR 10 on "
            "him and STR 5 on all within 5 cm, against RES 0, the test fails and it is lost. On 2 to 4 it is out for "
            "the round. On 5 or 6 he makes a Mutagenic/0 roll."
        ),
        Amends(INCIDENT, _incident),
        grants=(Grant(STEAM, 1, Stat.INI.value), Grant(STEAM, 1, Stat.STR.value)),
        bearers=_GOLBORAK,
        aliases=("L'Armure Golgoth",),
    ),
    GOBLINS.artefact(
        N_("Arsenal of demolition"),
        N_(
            "Light artillery with a zone effect and range 15-30-45, whose STR is 3d6, rolled before each shot. He is a "
            "Living legend, and counts both among the Characters and among the war machines."
        ),
        Script(Hook.FIRING, _roll_strength),
        Makes(Limit.MACHINE),
        reprints=lambda card: replace(card, weapon=_ARSENAL, rank=Rank.LIVING_LEGEND),
        bearers=_GOLBORAK,
        aliases=("Arsenal de démolition",),
        cost=37,
    ),
    mark(
        N_("Unstable charge/X"),
        N_("This shot has STR X."),
        Changes(WEAPON, lambda table, bearer, borne, weapon: replace(weapon, strength=int(borne.x))),
        Lapses((Hook.ATTACK_OVER,)),
    ),
)
