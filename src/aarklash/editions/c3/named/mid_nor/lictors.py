"""The lictors' dolls, and the spells and the summons of Mid-Nor."""

from msgspec.structs import replace

from aarklash.cards.profiles import Profile, Size, slug
from aarklash.editions.c3.belongings.limits import COUNTS
from aarklash.editions.c3.named.mid_nor import MID_NOR
from aarklash.editions.c3.named.shared.dark_arts import tally, which
from aarklash.editions.common.arena import box_at
from aarklash.editions.common.asks import AskProfile
from aarklash.editions.common.building.army_hooks import Requires
from aarklash.editions.common.conditions import All, AnyOf, Has, InMelee, OtherHas
from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.mystic.powers import UNLIMITED, Aim, Cast, School, Targets
from aarklash.editions.common.pieces import Makes
from aarklash.editions.skirmish.conditions import Holds
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.invoking import Occasion, has_time
from aarklash.editions.skirmish.mystic.outcomes import Then
from aarklash.editions.skirmish.mystic.summoning import Controls, can_control, has_room, summon
from aarklash.editions.skirmish.pieces import Changes
from aarklash.editions.skirmish.rules.characteristics import routed
from aarklash.editions.skirmish.rules.damage import DamageRoll
from aarklash.editions.skirmish.rules.deeds import CAST, Does
from aarklash.editions.skirmish.rules.draw import ENEMY_LEADS, ONE_IN_RESERVE, TOP_CARD, TOP_TO_RESERVE
from aarklash.editions.skirmish.rules.exchanges import UNPARRIABLE
from aarklash.editions.skirmish.rules.pieces import Styled, source_of
from aarklash.editions.skirmish.rules.trials import roll_die
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.shapes import Pose
from aarklash.geometry.sight import in_front
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.errors import Refused
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_DOLL, _SACRIFICED = "doll-of-servitude", "sacrificed-a-doll"
_REACH = 10
# The most A.P. that a doll brings, by pairs of faces.
_BUDGETS = (13, 21, 31)
_RIPOSTE = All((InMelee(), AnyOf((Styled("counter-attack"), Styled("ambidextrous")))))

_THRALL = Profile(
    name="Possessed thrall",
    people="mid-nor",
    cost=10,
    size=Size.SMALL,
    mov=7.5,
    ini=2,
    att=3,
    strength=4,
    defence=2,
    res=5,
    fear=4,
    dis=2,
    abilities=("Possessed",),
)
_VETERAN = replace(_THRALL, name="Possessed veteran", cost=19, ini=3, att=4, strength=6, defence=3, res=7, fear=5)
_BRUTE = replace(_VETERAN, name="Possessed brute", cost=29, att=5, strength=9, defence=4, res=9, fear=6)
_SERVANTS = (
    AskProfile("doll-lesser", N_("A Possessed fighter of up to 13 A.P."), _THRALL),
    AskProfile("doll-middling", N_("A Possessed fighter of up to 21 A.P."), _VETERAN),
    AskProfile("doll-greater", N_("A Possessed fighter of up to 31 A.P."), _BRUTE),
)
_REAPER = AskProfile(
    "reaper-of-mid-nor",
    N_("The reaper of Mid-Nor"),
    replace(_THRALL, name="Reaper of Mid-Nor", mov=10.0, res=3, cost=8),
)
_DOLLS_GONE = mark(N_("Dolls sacrificed/X"), N_("Has used X of his Dolls of Servitude."), tags=("spent",))


def _is_lictor(card: Profile) -> int | None:
    chthonian = card.people == "mid-nor" and any(slug(path).startswith(("chthon", "chton")) for path in card.paths)
    return 0 if chthonian and card.pow is not None else None


def _at_his_disposal(table: Table, lictor: int) -> list[Profile]:
    """The three that his card names, and his army's own troops. The dearest come first."""
    mustered = [card.fighter for card in table.setup.armies[table[lictor].seat].cards]
    cards = dict.fromkeys([*(one.of(table, lictor) for one in _SERVANTS), *mustered])
    troops = [one for one in cards if one.people == "mid-nor" and one.prints("possessed") and not one.character]
    able = [one for one in troops if one.cost <= _BUDGETS[-1] and not one.machine and can_control(table, lictor, one)]
    return sorted(able, key=lambda one: -one.cost)


def _may_sacrifice(table: Table, lictor: int, about: About) -> bool:
    if _SACRIFICED in table[lictor].did or routed(table, lictor) or not has_time(table, lictor, School.SPELL):
        return False
    if table.count(lictor, _DOLLS_GONE.id) >= table.count(lictor, _DOLL):
        return False
    return bool(cards := _at_his_disposal(table, lictor)) and has_room(table, lictor, cards[-1], _REACH)


def _sacrifice(table: Table, lictor: int, borne: Borne) -> Rule[None]:
    table.note(lictor, _SACRIFICED)
    table.note(lictor, CAST)
    tally(table, lictor, _DOLLS_GONE, gone := table.count(lictor, _DOLLS_GONE.id) + 1)
    if gone >= table.count(lictor, _DOLL):
        table.lose(lictor, _DOLL)
    budget = _BUDGETS[((yield from roll_die(table, lictor, borne.effect)) - 1) // 2]
    if cards := [one for one in _at_his_disposal(table, lictor) if one.cost <= budget]:
        yield from summon(table, lictor, (yield from which(table, lictor, cards)), lictor, _REACH)
    else:
        table.emit("event.comes-to-nothing", name=borne.effect)


def _summon_a_reaper(table: Table, cast: Cast, faithful: int) -> Rule[None]:
    card, own = _REAPER.of(table, cast.caster), table.box(faithful)

    def in_view(at: Pose) -> None:
        if not in_front(own, box_at(at, card.base)):
            raise Refused("refusal.behind-the-summoner", subject=faithful)

    yield from summon(table, cast.caster, card, faithful, _REACH, in_view)


def _is_uncompelled(table: Table, magician: int, about: About) -> bool:
    camp = table.state.camps[1 - table[magician].seat]
    return bool(camp.unplayed) and not camp.compelled


def _compel(table: Table, cast: Cast, magician: int) -> Rule[None]:
    seat = 1 - table[magician].seat
    camp = table.state.camps[seat]
    ways = [TOP_TO_RESERVE, TOP_CARD] * bool(camp.pile) + [ONE_IN_RESERVE] * bool(camp.reserve)
    options = [Answer(f"compel-{way}", magician) for way in ways]
    way = ways[options.index((yield from choose(1 - seat, "internal-chaos", options, subject=magician)))]
    table.update_camp(seat, compelled=way)
    table.emit(f"event.compelled-{way}", seat=seat)


def _gall(table: Table, bearer: int, borne: Borne, roll: DamageRoll) -> DamageRoll:
    lead = table.value(bearer, Stat.ATT) - table.value(roll.target, Stat.DEF)
    return replace(roll, terms=(*roll.terms, (source_of(borne), lead))) if lead > 0 else roll


EFFECTS = (
    MID_NOR.card(
        "rule",
        N_("Lictors"),
        N_("A magician of Mid-Nor who masters Chthonian magic is a lictor, and may have Dolls of Servitude."),
        by_right=_is_lictor,
    ),
    MID_NOR.card(
        "artefact",
        N_("Doll of Servitude"),
        N_(
            "For a lictor, who may have several. Once a round, as an incantation, he gives one up to summon within "
            "10 cm a Possessed trooper of Mid-Nor: of up to 13 A.P. on a roll of 1 or 2, 21 on 3 or 4, or else 31."
        ),
        Does(_sacrifice, free=False, when=Holds(_may_sacrifice)),
        COUNTS,
        Requires(Has("lictors"), "army.bearer"),
        cost=20,
        asks=_SERVANTS,
        aliases=("Poupée de Servitude",),
    ),
    _DOLLS_GONE,
    MID_NOR.spell(
        N_("Internal Chaos"),
        N_(
            "Cast as the enemy gets the lead, and cannot be opposed. He must play his top card, play a card of his "
            "reserve, or put his top card in reserve, as the magician chooses, and does nothing else that turn."
        ),
        ready=(Occasion(ENEMY_LEADS),),
        paths=("chthonian",),
        price={"darkness": 3},
        difficulty=8,
        needs=Holds(_is_uncompelled),
        opposers=AnyOf(()),
        outcomes=(Then(_compel),),
        frequency=UNLIMITED,
        intensity=4,
        cost=14,
        aliases=("Chaos intérieur",),
    ),
    MID_NOR.miracle(
        N_("Summoning of the Reapers"),
        N_("Summons a reaper of Mid-Nor within 10 cm, in the faithful's field of vision."),
        paths=("mid-nor",),
        fervour=3,
        difficulty=8,
        reach=_REACH,
        needs=Controls(_REAPER),
        outcomes=(Then(_summon_a_reaper),),
        cost=12,
        asks=(_REAPER,),
        aliases=("Invocation de Moissonneurs",),
    ),
    MID_NOR.spell(
        N_("Gall of the Possessed"),
        N_(
            "For the round, the attacks that a friend earns by Counter-attack or Ambidextrous cannot be parried, and "
            "add to their damage whatever his ATT has over the victim's DEF."
        ),
        Makes(UNPARRIABLE, when=_RIPOSTE),
        Changes(Hook.DAMAGE_DEALT, _gall, when=_RIPOSTE),
        paths=("corruption",),
        price={"darkness": 3},
        difficulty=Targets(Stat.DEF, 3),
        texts={"difficulty": N_("The target's DEF + 3")},
        reach=10,
        aim=Aim.FRIEND,
        needs=AnyOf((OtherHas("counter-attack"), OtherHas("ambidextrous"))),
        until=Until.ROUND,
        intensity=2,
        cost=9,
        aliases=("Fiel des possédés",),
    ),
)
