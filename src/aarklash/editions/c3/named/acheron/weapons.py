"""The weapons of Sephiroth, Kaïn, Asura and the spectres."""

from msgspec.structs import replace

from aarklash.cards.profiles import Profile
from aarklash.editions.c3.belongings.limits import FOR_CHARACTERS
from aarklash.editions.c3.named.acheron import ACHERON, OF_ACHERON
from aarklash.editions.c3.named.shared.against import BonusAgainst
from aarklash.editions.c3.named.shared.dark_arts import SlewAnEnemy, tally
from aarklash.editions.common.conditions import Has, InMelee
from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import TEST, VALUE, About, Stat
from aarklash.editions.common.names import goes_by
from aarklash.editions.skirmish.conditions import Holds, within
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.machines.structure import structure
from aarklash.editions.skirmish.pieces import Changes, Overrides, Radiates, Script
from aarklash.editions.skirmish.rules.characteristics import routed
from aarklash.editions.skirmish.rules.damage import DamageRoll, Harm
from aarklash.editions.skirmish.rules.dice import Test
from aarklash.editions.skirmish.rules.leadership import aura
from aarklash.editions.skirmish.rules.pieces import source_of
from aarklash.editions.skirmish.rules.wounds import LANDED, heal, may_heal
from aarklash.editions.skirmish.state import Phase
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_HERD_REACH, _MOST_STR = 15, 15
_SCEPTRE_REACH, _MOST_SOULS = 15, 6
_BLACK_WEAPON = N_("what a black weapon does, so that counts for nothing")
_SOULS = mark(N_("Absolved souls/X"), N_("His sceptre has eliminated X enemies since the round began."))


def _is_centaur(card: Profile) -> bool:
    kin = card.people in ("acheron", "sessairs", "drune")
    return kin and goes_by(card, ("centaur", "centaure", "Sephiroth"))


def _herd_strength(table: Table, bearer: int, borne: Borne, strength: int) -> int:
    centaurs = [one for one in table.everyone() if one != bearer and _is_centaur(table[one].profile)]
    herd = 1 + sum(within(table, bearer, one, _HERD_REACH) for one in centaurs)
    return max(strength, min(strength + herd, _MOST_STR))


def _rend_hearts(table: Table, bearer: int, borne: Borne, roll: DamageRoll) -> DamageRoll:
    return roll if structure(table, roll.target) else replace(roll, lethal=(*roll.lethal, ("chest", source_of(borne))))


def _steal_life(table: Table, spectre: int, borne: Borne, about: About) -> Rule[None]:
    yield from ()
    alive = about.other is not None and not structure(table, about.other)
    if alive and about.detail.location == "chest" and about.figure == Harm.KILLED and may_heal(table, spectre):
        heal(table, spectre)


def _absolve(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    yield from ()
    tally(table, bearer, _SOULS, min(table.count(bearer, _SOULS.id) + 1, _MOST_SOULS))


def _release_souls(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    yield from ()
    table.confer(bearer, _DESPAIR.id, Until.ROUND, table.count(bearer, _SOULS.id))
    table.lose(bearer, _SOULS.id)


def _rallies_near(table: Table, bearer: int, about: About) -> bool:
    enemy = about.other
    if enemy is None or table.state.phase is not Phase.STRATEGIC or table[enemy].seat == table[bearer].seat:
        return False
    return routed(table, enemy) and within(table, bearer, enemy, _SCEPTRE_REACH + aura(table, bearer))


def _harder(table: Table, fighter: int, borne: Borne, test: Test) -> Test:
    return replace(test, against=(*test.against, (source_of(borne), int(borne.x))))


_DESPAIR = mark(
    N_("Dark absolution/X"),
    N_("This round, the rallying tests of enemies within 15 cm, plus his leadership, are X harder."),
    *(Radiates(Changes(TEST[stat], _harder), Holds(_rallies_near)) for stat in (Stat.COU, Stat.DIS)),
)

EFFECTS = (
    ACHERON.artefact(
        N_("Mizar"),
        N_("+1 STR for each centaur of Acheron or of the Kelts within 15 cm, himself included, up to a STR of 15."),
        Overrides(VALUE[Stat.STR], _herd_strength),
        bearers=("Sephiroth",),
        cost=15,
    ),
    ACHERON.artefact(
        N_("The Fist of Kaïn"),
        N_("He has War fury, and Defence tests against his attacks are at -2."),
        BonusAgainst(-2, (Stat.DEF,), when=InMelee()),
        grants=("war-fury",),
        bearers=("Kaïn",),
        cost=23,
        lacks=_BLACK_WEAPON,
        aliases=("Poing de Kaïn", "Le Poing de Kaïn"),
    ),
    ACHERON.innate(
        N_("The Life Stealers"),
        N_("He is Ethereal. Any Wound that his blow deals to the chest kills outright, and heals him one degree."),
        Changes(Hook.DAMAGE_DEALT, _rend_hearts, when=InMelee()),
        Script(LANDED, _steal_life, when=InMelee()),
        grants=("ethereal",),
        bearers=("Spectre of Acheron",),
        aliases=("Les Voleurs de Vie",),
    ),
    ACHERON.artefact(
        N_("Sceptre of Dark Absolution"),
        N_(
            "For a Character of Acheron. Each enemy that he eliminates, up to 6, makes the next round's rallying tests "
            "1 harder for enemies within 15 cm, plus his leadership. Of several sceptres, the worst counts."
        ),
        Script(Hook.FALLS, _absolve, when=SlewAnEnemy()),
        Script(Hook.ROUND_BEGINS, _release_souls, when=Has(_SOULS.id)),
        OF_ACHERON,
        FOR_CHARACTERS,
        cost=22,
        lacks=_BLACK_WEAPON,
        aliases=("Sceptre de Sombre Absolution",),
    ),
    _SOULS,
    _DESPAIR,
)
