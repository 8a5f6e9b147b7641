"""Ejhin de Vanth and her corrupt servants."""

from msgspec.structs import replace

from aarklash.cards.profiles import Rank
from aarklash.editions.c3.abilities.donors import DRAWS_FROM_AFAR
from aarklash.editions.c3.belongings.limits import FOR_CHARACTERS, FOR_THE_FAITHFUL
from aarklash.editions.c3.named.acheron import ACHERON
from aarklash.editions.c3.named.shared.dark_arts import SlewAnEnemy, friends_in_contact, pick, tally
from aarklash.editions.c3.named.shared.wielding import AfterAssault
from aarklash.editions.common.building.alliances import DARKNESS as MEANDERS
from aarklash.editions.common.building.army_hooks import Requires
from aarklash.editions.common.conditions import All, Not, OtherHas
from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.mystic.powers import Aim, Cast, School, power_of, powers_known
from aarklash.editions.common.mystic.reserves import gain_faith
from aarklash.editions.common.pieces import Makes
from aarklash.editions.skirmish.building.membership import OfPath
from aarklash.editions.skirmish.conditions import Holds
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.believers import InAuraOfFaith, around
from aarklash.editions.skirmish.mystic.invoking import Occasion
from aarklash.editions.skirmish.mystic.opposing import FAILED
from aarklash.editions.skirmish.mystic.outcomes import Then
from aarklash.editions.skirmish.mystic.targeting import RELAYS
from aarklash.editions.skirmish.pieces import Changes, Script
from aarklash.editions.skirmish.rules.damage import Harm
from aarklash.editions.skirmish.rules.deeds import Does
from aarklash.editions.skirmish.rules.pieces import Styled
from aarklash.editions.skirmish.rules.wounds import fall, wound_directly
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.tactics.marching import WANTS_TO_TOUCH
from aarklash.kernel.effects import Borne, Grant, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_SEAL, _GRASP = "seal-of-the-corrupt", "grasp-of-the-demon"
_SEALED = "sealed-a-servant"
# A bot corrupts nobody dearer, since a servant's life is cheap to her.
_EXPENDABLE = 25
# The shares of their A.P. that a bot sets on her soul, and on the servant who will fight to the end of the round.
_SOUL, _HOST = 0.3, 0.5


def _unmarked(table: Table, faithful: int) -> list[int]:
    if _SEALED in table[faithful].did:
        return []
    friends = friends_in_contact(table, faithful)
    return [one for one in friends if table[one].summoner is None and not table.has(one, _SERVANT.id)]


def _corrupt(table: Table, faithful: int, borne: Borne) -> Rule[None]:
    if (friend := (yield from pick(table, faithful, "corrupt", _unmarked(table, faithful)))) is not None:
        table.note(faithful, _SEALED)
        table.confer(friend, _SERVANT.id, x=1)


def _worth_corrupting(table: Table, faithful: int) -> float:
    return 1.0 if table.cost(_unmarked(table, faithful)[0]) <= _EXPENDABLE else 0.0


def _recruits(table: Table, faithful: int, borne: Borne, friends: tuple[int, ...]) -> tuple[int, ...]:
    """A bot goes out of her way for one servant, among cheap friends who are not fighting."""
    camp = [one for one in table.standing(table[faithful].seat) if one != faithful]
    if _SEALED in table[faithful].did or any(table.has(one, _SERVANT.id) for one in camp):
        return friends
    able = [one for one in camp if table[one].summoner is None and not (table[one].profile.machine or table.foes(one))]
    return (*friends, *sorted((one for one in able if 0 < table.cost(one) <= _EXPENDABLE), key=table.cost))


def _grow(table: Table, servant: int, borne: Borne, about: About) -> Rule[None]:
    yield from ()
    if borne.x < table.printed(servant, Stat.COU):
        tally(table, servant, _SERVANT, int(borne.x) + 1)


def _servants(table: Table, faithful: int, borne: Borne, relays: tuple[int, ...]) -> tuple[int, ...]:
    near = around(table, faithful, table[faithful].seat)
    return (*relays, *(one for one in near if table.has(one, _SERVANT.id)))


def _burn_out(table: Table, faithful: int, borne: Borne, about: About) -> Rule[None]:
    if (relay := about.detail.relay) is not None and table.has(relay, _SERVANT.id):
        yield from wound_directly(table, borne.effect, relay, Harm.KILLED)


def _is_the_only_seal(table: Table, bearer: int, about: About) -> bool:
    return not any(table.has(one.id, _SEAL) for one in table.state.fighters[:bearer])


def _possess(table: Table, cast: Cast, servant: int) -> Rule[None]:
    yield from ()
    ejhin, host = table[cast.caster], table[servant]
    miracles = [one for one in powers_known(table, ejhin.id) if power_of(table, one).school is School.MIRACLE]
    soul = [Borne("faithful"), Borne(_SEAL, 1, printed=True), *(Borne(one, known=True) for one in miracles)]
    table.bear(servant, (*host.effects, *(one for one in soul if one not in host.effects)))
    card = replace(host.profile, rank=Rank.ZEALOT, aspects=ejhin.profile.aspects, cult="salauel", aura=17.5)
    table.update(servant, profile=card)
    gain_faith(table, servant, ejhin.faith)
    table.update(ejhin.id, faith=0)


def _worth_possessing(table: Table, cast: Cast) -> float:
    """A part of her lives on, if there is still time to call a miracle. It will cost the servant his life."""
    in_time = not table[cast.target].activated or table.state.round < table.setup.scenario.rounds
    soul = table.giver(cast.caster, _GRASP)
    return _SOUL * table.cost(cast.caster if soul is None else soul) * in_time - _HOST * table.cost(cast.target)


def _consume(table: Table, host: int, borne: Borne, about: About) -> Rule[None]:
    return fall(table, host, "event.killed")


_SERVANT = mark(
    N_("Corrupt servant/X"),
    N_("Has Martyr/X. X rises by 1 for each enemy that he eliminates, up to his printed COU or FEAR."),
    Script(Hook.FALLS, _grow, when=SlewAnEnemy()),
    grants=(Grant("martyr", None),),
)

EFFECTS = (
    ACHERON.artefact(
        N_("Seal of the Corrupt"),
        N_(
            "One to an army, for a faithful Character of Darkness. Once a round he may make a corrupt servant of a "
            "friend in contact who was not summoned. He may draw on any servant in his aura of faith, or aim a miracle "
            "from that one's place, where it is censured too. If that call fails, the servant is Killed Outright."
        ),
        Does(
            _corrupt, worth=_worth_corrupting, when=Holds(lambda table, bearer, about: bool(_unmarked(table, bearer)))
        ),
        AfterAssault(),
        Changes(WANTS_TO_TOUCH, _recruits),
        Makes(DRAWS_FROM_AFAR, when=All((Styled("martyr"), OtherHas(_SERVANT.id), InAuraOfFaith()))),
        Changes(RELAYS, _servants, when=Styled(School.MIRACLE)),
        Script(FAILED, _burn_out),
        FOR_CHARACTERS,
        FOR_THE_FAITHFUL,
        Requires(OfPath(MEANDERS), "army.reserved"),
        Requires(Holds(_is_the_only_seal), "army.one-seal"),
        cost=18,
        aliases=("Sceau des Corrompus",),
    ),
    _SERVANT,
    ACHERON.miracle(
        N_("Grasp of the Demon"),
        N_(
            "Called as she is killed. A corrupt servant becomes a Zealot of Salaüel with an aura of 17.5 cm, and has "
            "her Aspects, her miracles, her T.F. and the Seal. He is killed at the end of the maintenance phase, and "
            "may call this in his turn."
        ),
        Script(Hook.RETURNS, _consume),
        ready=(Occasion(Hook.FALLING),),
        fervour=1,
        difficulty=8,
        reach=15,
        aim=Aim.FRIEND,
        needs=All((OtherHas(_SERVANT.id), Not(OtherHas(_GRASP)))),
        until=Until.GAME,
        outcomes=(Then(_possess),),
        worth=_worth_possessing,
        bearers=("Ejhin",),
        cost=18,
        aliases=("Emprise du démon",),
    ),
)
