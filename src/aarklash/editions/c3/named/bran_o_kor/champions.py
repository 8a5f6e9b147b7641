"""The cards of Avangorok, Kal Shadar, Carbone and Törk."""

from msgspec.structs import replace

from aarklash.cards.profiles import Calibre, Weapon
from aarklash.editions.c3.abilities.steam import STEAM, has_steam_up, roll_pressure
from aarklash.editions.c3.named.bran_o_kor import ORCS
from aarklash.editions.c3.named.shared.activating import once_a_round
from aarklash.editions.c3.named.shared.blasts import ahead, harm_each, stakes
from aarklash.editions.c3.named.shared.mutating import roll_as_mutagenic
from aarklash.editions.common.asks import Ask
from aarklash.editions.common.building.army_hooks import Limit
from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import VALUE, About, Stat
from aarklash.editions.common.mystic.powers import power_of
from aarklash.editions.common.mystic.reserves import ELEMENTS, NEUTRAL, Bill
from aarklash.editions.common.names import goes_by
from aarklash.editions.common.offers import agrees
from aarklash.editions.common.pieces import Adds
from aarklash.editions.skirmish.conditions import FoeWithin, Holds, within
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.incantation import PRICE_ON_HIM
from aarklash.editions.skirmish.pieces import Changes, Script
from aarklash.editions.skirmish.rules.damage import Harm
from aarklash.editions.skirmish.rules.firing import LOOSING, SHOT
from aarklash.editions.skirmish.rules.trials import roll_die
from aarklash.editions.skirmish.rules.wounds import wound_directly
from aarklash.editions.skirmish.state import Phase
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne, Grant, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_DRUGS, _HORN, _FROOF = "combat-drugs", "gorok-s-horn", "the-froof"
_AMOKS = ("Amok slayer", "Tueur amok", "Kal Shadar")
# The X of the Mutagenic roll, by the face of the die from 2 on.
_DOSES = (-1, -1, 0, 0, 2)
_COBRA = Weapon(N_("The Froof"), 5, (15.0, 30.0, 40.0), Calibre.LIGHT, zone=True)
_FLAMES = 10
_CARBONE = ("Carbone",)
_MENHIR = (
    Ask("menhir-str", N_("STR of the war menhir, if his card has no range weapon"), 8),
    Ask("menhir-short", N_("Its short range, in cm"), 4),
    Ask("menhir-medium", N_("Its medium range, in cm"), 8),
    Ask("menhir-long", N_("Its long range, in cm"), 12),
)


def _inject(table: Table, bearer: int) -> Rule[None]:
    doses = table.count(bearer, _DRUGS) - 1
    table.lose(bearer, _DRUGS)
    if doses > 0:
        table.gain(bearer, _DRUGS, x=doses)
    face = yield from roll_die(table, bearer, _DRUGS)
    if face == 1:
        yield from wound_directly(table, _DRUGS, bearer, Harm.LIGHT)
    else:
        yield from roll_as_mutagenic(table, bearer, _DOSES[face - 2])


def _inject_for_combat(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    if table.state.phase is not Phase.COMBAT or _DRUGS in table[bearer].did:
        return
    offer = Answer("use", bearer, name=_DRUGS)
    pays = bool(table.foes(bearer)) and table[bearer].wound < Harm.CRITICAL
    if (yield from agrees(table[bearer].seat, "inject", offer, advised=pays, left=int(borne.x))):
        table.note(bearer, _DRUGS)
        yield from _inject(table, bearer)


def _one_gem_less(table: Table, bearer: int, borne: Borne, bill: Bill) -> Bill:
    return bill._replace(any=bill.any - 1) if bill.any and bill.total > 1 else bill


def _is_instinctive(table: Table, bearer: int, about: About) -> bool:
    return ELEMENTS[NEUTRAL] in power_of(table, about.style).price


# Each with its cost in points of awakening.
_FAVOURS = (
    (mark(N_("Favour of the colossus"), N_("+2 STR for the round."), Adds(VALUE[Stat.STR], 2)), 2),
    (mark(N_("Favour of the stone"), N_("+2 RES for the round."), Adds(VALUE[Stat.RES], 2)), 2),
    (
        mark(
            N_("Gorok's favour"),
            N_("Immunity to Exceptional Wounds for the round."),
            grants=(Grant("immunity", label="exceptional-wounds"),),
        ),
        3,
    ),
    (
        mark(
            N_("Favour of the Elements"),
            N_("For the round, an instinctive spell on him costs one gem less, and at least one."),
            Changes(PRICE_ON_HIM, _one_gem_less, when=Holds(_is_instinctive)),
        ),
        1,
    ),
)


def _sound_the_horn(table: Table, bearer: int) -> Rule[None]:
    others = [one for one in table.everyone() if one != bearer]
    points = 1 + sum(goes_by(table[one].profile, _AMOKS) and within(table, bearer, one, 15) for one in others)
    table.emit("event.horn", subject=bearer, points=points)
    while options := [
        Answer("favour", bearer, values=(cost,), name=one.id)
        for one, cost in _FAVOURS
        if cost <= points and not table.has(bearer, one.id)
    ]:
        options.append(Answer("no-favour", bearer))
        answer = yield from choose(table[bearer].seat, "favour", options, subject=bearer, points=points)
        if not answer.name:
            return
        points -= answer.values[0]
        table.confer(bearer, answer.name, Until.ROUND)


def _pick_mode(table: Table, bearer: int, borne: Borne, about: About) -> Rule[bool]:
    """The dragon is the default where it would catch more enemies than friends."""
    if not has_steam_up(table, bearer) or table[bearer].pose is None:
        return False
    victims = ahead(table, bearer, _FLAMES)
    cobra, dragon = Answer("cobra-mode", bearer), Answer("dragon-mode", bearer, values=(len(victims),))
    options = [dragon, cobra] if stakes(table, bearer, victims) > 0 else [cobra, dragon]
    if (yield from choose(table[bearer].seat, "froof", options if victims else [cobra], subject=bearer)) == cobra:
        return False
    table.emit("event.dragon-mode", subject=bearer)
    if strength := (yield from roll_pressure(table, bearer, SHOT, 1, 6)):
        yield from harm_each(table, _FROOF, victims, strength, bearer)
    return True


def _hand_over_menhir(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    yield from ()
    if (card := table[bearer].profile).weapon is None:
        short, medium, long = sorted(float(ask.of(table, bearer)) for ask in _MENHIR[1:])
        weapon = Weapon(N_("Skull-crusher"), _MENHIR[0].whole(table, bearer), (short, medium, long))
        table.update(bearer, profile=replace(card, weapon=weapon))


EFFECTS = (
    ORCS.card(
        "artefact",
        N_("Combat Drugs"),
        N_(
            "One dose: he may have any number, which count as one artefact. He may take one a round, in his activation "
            "or as the combat phase begins. On 1 he suffers a Light Wound. Otherwise he makes a roll of Mutagenic/-1 "
            "on 2 or 3, /0 on 4 or 5, and /+2 on 6."
        ),
        Adds(Limit.CARRIED, 1),
        *once_a_round((_DRUGS, _inject)),
        Script(Hook.PHASE_BEGINS, _inject_for_combat, when=FoeWithin(10)),
        bearers=("Avangorok",),
        aliases=("Drogues de combat",),
        cost=4,
    ),
    ORCS.artefact(
        N_("Gorok's Horn"),
        N_(
            "Once in his activation, he has a point for himself and each Amok slayer within 15 cm. They buy favours "
            "for the round: cheaper instinctive spells on him (1), +2 STR (2), +2 RES (2), and Immunity to Exceptional "
            "Wounds (3)."
        ),
        *once_a_round((_HORN, _sound_the_horn), worth=lambda table, bearer, _: 0.5 * bool(table.foes(bearer))),
        bearers=("Kal Shadar",),
        aliases=("Corne de Gorok", "Corne de Gorok (La)"),
        cost=16,
    ),
    *(one for one, _ in _FAVOURS),
    ORCS.innate(
        N_("The Froof"),
        N_(
            "In cobra mode, it is light artillery with a zone effect, STR 5 and range 15-30-40, and an injection roll "
            "may add to its STR. In dragon mode there is no Aim test: an injection roll is the STR of a Damage roll "
            "against everyone within 10 cm and in his field of vision."
        ),
        Script(LOOSING, _pick_mode),
        grants=(Grant(STEAM, 1, SHOT),),
        reprints=lambda card: replace(card, weapon=_COBRA),
        bearers=_CARBONE,
        # He serves the goblins too.
        by_right=lambda card: 0 if card.people in (ORCS.people, "no-dan-kar") and goes_by(card, _CARBONE) else None,
        aliases=("Le FROUF", "FROUF"),
    ),
    ORCS.artefact(
        N_("Skull-crusher"),
        N_("It is thrown as his war menhir is, and gives him Assault fire."),
        Script(Hook.MUSTERED, _hand_over_menhir),
        grants=("assault-fire",),
        asks=_MENHIR,
        bearers=("Törk",),
        aliases=("Brise-crâne",),
        cost=11,
    ),
)
