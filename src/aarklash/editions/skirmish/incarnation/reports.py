"""What a game of Incarnation leaves for the next, whether it was played here or with miniatures."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Literal

from msgspec import Struct

from aarklash.cards.armies import Army
from aarklash.editions.base import Playable
from aarklash.editions.skirmish.incarnation.denouement import SURE, chances
from aarklash.editions.skirmish.incarnation.equipping import fighter_at, named
from aarklash.editions.skirmish.incarnation.experience import KIND, LOST, Use, card_of, fits, held
from aarklash.editions.skirmish.incarnation.goals import has_cards
from aarklash.editions.skirmish.incarnation.ledger import Pair
from aarklash.editions.skirmish.incarnation.quests import REBORN
from aarklash.editions.skirmish.incarnation.roles import company, is_killed, ledger_of, pupils, shadow_of, side_of
from aarklash.editions.skirmish.incarnation.starting import set_up, skirmish
from aarklash.editions.skirmish.incarnation.terms import At, Denouement, Incarnation
from aarklash.editions.skirmish.state import Setup, State
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import tr

VERSION = 1
Dice = Callable[[], int]


class Die(Struct, frozen=True):
    """A `face` of 0 was not rolled here."""

    why: Literal["recuperation", "resurrection"]
    card: str
    face: int
    needs: int


class Fate(Struct, frozen=True, kw_only=True, omit_defaults=True):
    at: int
    name: str
    killed: bool = False
    resurrected: bool = False
    # The cards turned up for him, those of them that he lived to win, those that he lost, and all that he holds now.
    exploits: tuple[str, ...] = ()
    won: tuple[str, ...] = ()
    lost: tuple[str, ...] = ()
    experience: tuple[str, ...] = ()
    rolls: tuple[Die, ...] = ()

    @property
    def dead(self) -> bool:
        return self.killed and not self.resurrected


class SideReport(Struct, frozen=True, kw_only=True):
    accomplished: bool
    verdict: Literal["victory", "defeat", "fatality"]
    denouement: Denouement | None
    hero: int
    hero_killed: bool
    shadow_slain: bool
    laid: tuple[str, ...]
    fates: tuple[Fate, ...]


class Report(Struct, frozen=True, kw_only=True):
    version: int = VERSION
    winner: int | None
    rounds: int
    sides: tuple[SideReport, SideReport]


class Told(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """One side of a game of miniatures. A card is `used` once for each Recuperation roll that is still to be made."""

    accomplished: bool
    killed: tuple[At, ...] = ()
    exploits: tuple[tuple[At, str], ...] = ()
    used: tuple[tuple[At, str], ...] = ()
    lost: tuple[tuple[At, str], ...] = ()
    # The hero rose in the middle of Act III.
    reborn: bool = False
    shadow_slain: bool = False
    # Those whose Resurrection succeeded at the table. With None, it is still to be rolled.
    resurrected: tuple[At, ...] | None = None


class _Facts(Struct, kw_only=True):
    """As `Told`, by fighter, with every die rolled."""

    accomplished: bool
    killed: list[int]
    exploits: list[Pair]
    lost: list[Pair]
    raised: list[int]
    rolls: list[tuple[int, Die]]
    shadow_slain: bool
    laid: tuple[str, ...]


def recuperates(edition: Playable, card: str, die: int) -> bool:
    """Whether a fighter keeps a card that he has used. One of a single use is never kept."""
    printed = named(edition, KIND, card).card
    return bool(printed.use is not Use.ONCE and die >= printed.recuperation)


def _own(pairs: Iterable[Pair], fighter: int) -> tuple[str, ...]:
    return tuple([key for one, key in pairs if one == fighter])


def _earned(opening: Table, fighter: int) -> Counter[str]:
    """The cards that he began with, and could lose."""
    return Counter(one.effect for one in held(opening, fighter) if not one.label)


def _side(opening: Table, seat: int, facts: _Facts) -> SideReport:
    def fate(at: int, fighter: int) -> Fate:
        exploits, lost, killed = _own(facts.exploits, fighter), _own(facts.lost, fighter), fighter in facts.killed
        won = () if killed else exploits
        return Fate(
            at=at,
            name=opening[fighter].name,
            killed=killed,
            resurrected=fighter in facts.raised,
            exploits=exploits,
            won=won,
            lost=lost,
            experience=(*(_earned(opening, fighter) - Counter(lost)).elements(), *won),
            rolls=tuple([die for one, die in facts.rolls if one == fighter]),
        )

    side, own = side_of(opening, seat), company(opening, seat)
    fates, hero = tuple(map(fate, range(len(own)), own)), own.index(ledger_of(opening, seat).hero)
    card, fatal = side.scenario, side.quest is not None and fates[hero].dead
    return SideReport(
        accomplished=facts.accomplished,
        verdict="fatality" if fatal else "victory" if facts.accomplished else "defeat",
        denouement=None if card is None else card.victory if facts.accomplished else card.defeat,
        hero=hero,
        hero_killed=fates[hero].killed,
        shadow_slain=facts.shadow_slain,
        laid=facts.laid,
        fates=fates,
    )


def _resurrect(opening: Table, seat: int, facts: _Facts, roll: Dice | None, *, reborn: bool) -> None:
    for fighter, needs in chances(opening, seat, facts.killed, reborn=reborn) if facts.accomplished else ():
        if needs == SURE or roll:
            face = roll() if roll and needs != SURE else SURE
            facts.rolls.append((fighter, Die("resurrection", "", face, needs)))
            facts.raised += [fighter] * (face >= needs)


def _at_work(table: Table, seat: int) -> tuple[Pair, ...]:
    """The cards that have worked all game, each with its holder's place in his army."""
    return tuple(
        (at, copy.effect)
        for at, one in enumerate(company(table, seat))
        for copy in held(table, one)
        if card_of(table, copy.effect).use is Use.ALWAYS and table.has(one, copy.effect) and not table[one].out
    )


def report(edition: Playable, setup: Setup, state: State, roll: Dice | None = None) -> Report:
    """Of a finished game. One that was conceded had no denouement: with `roll`, its last dice are rolled now."""
    rules = skirmish(edition)
    if state.result is None or setup.incarnation is None:
        raise BadInput(tr("only a finished game of Incarnation has a report"))
    opening, sides = rules.opened(setup), []
    table = Table(opening.ruleset, setup, state)
    for seat in (0, 1):
        ledger, own, shadow = ledger_of(table, seat), company(table, seat), shadow_of(table, seat)
        unentered = [(one, borne.label) for one in own for borne in table[one].effects if borne.effect == LOST.id]
        facts = _Facts(
            accomplished=state.result.winner == seat if ledger.accomplished is None else ledger.accomplished,
            killed=[one for one in own if is_killed(table, one)],
            exploits=list(ledger.revealed),
            lost=[*ledger.lost, *unentered],
            raised=[one for one, face, needs in ledger.resurrections if face >= needs],
            rolls=[(one, Die("resurrection", "", face, needs)) for one, face, needs in ledger.resurrections],
            shadow_slain=shadow is not None and table[shadow].out,
            laid=(*(key for _, key in ledger.revealed), *ledger.laid),
        )
        if ledger.accomplished is None:
            if roll and has_cards(setup.incarnation):
                _recuperate(opening, seat, Told(accomplished=False, used=_at_work(table, seat)), facts, roll)
            _resurrect(opening, seat, facts, roll, reborn=table.has(ledger.hero, REBORN.id))
        sides.append(_side(opening, seat, facts))
    return Report(winner=state.result.winner, rounds=state.result.rounds, sides=(sides[0], sides[1]))


def _pairs(table: Table, seat: int, told: Iterable[tuple[int, str]]) -> list[Pair]:
    return [(fighter_at(table, seat, at), named(table.edition, KIND, name).id) for at, name in told]


def _recuperate(table: Table, seat: int, told: Told, facts: _Facts, roll: Dice) -> None:
    def require(fighter: int, key: str) -> None:
        if all(one.effect != key for one in held(table, fighter)):
            raise BadInput(
                tr("{who} does not hold {card}", who=table[fighter].name, card=table.ruleset.effects[key].name)
            )

    def may_lose(fighter: int, key: str) -> bool:
        return _earned(table, fighter)[key] > facts.lost.count((fighter, key))

    for pair in _pairs(table, seat, told.lost):
        require(*pair)
        facts.lost += [pair] * may_lose(*pair)
    for fighter, key in _pairs(table, seat, told.used):
        require(fighter, key)
        if may_lose(fighter, key):
            card = card_of(table, key)
            face = 0 if card.use is Use.ONCE else roll()
            facts.rolls += [(fighter, Die("recuperation", key, face, card.recuperation))] * bool(face)
            facts.lost += [(fighter, key)] * (not recuperates(table.edition, key, face))


def _vet_exploits(table: Table, seat: int, facts: _Facts) -> None:
    ledger, army = ledger_of(table, seat), table.setup.armies[seat].name
    for fighter, key in facts.exploits:
        who, card = table[fighter].name, table.ruleset.effects[key].name
        if fighter not in pupils(table, seat):
            raise BadInput(tr("{who} cannot win {card}: followers and machines gain no experience", who=who, card=card))
        if not fits(table, fighter, key):
            raise BadInput(tr("{who} does not meet the Conditions of {card}", who=who, card=card))
        copies = sum(one.effect == key for one in held(table, fighter)) - facts.lost.count((fighter, key))
        if copies and not card_of(table, key).several:
            raise BadInput(tr("{who} holds {card} already", who=who, card=card))
        if facts.laid.count(key) > 1:
            raise BadInput(tr("{army} can turn up {card} only once in a game", army=army, card=card))
        if ledger.to_lay and key not in ledger.deck:
            raise BadInput(tr("{army} could not lay {card} in this game", army=army, card=card))
    if len(facts.exploits) > ledger.to_lay:
        raise BadInput(
            tr(
                "{army} could lay {to_lay} experience {to_lay:card|cards}, and not {count}",
                army=army,
                to_lay=ledger.to_lay,
                count=len(facts.exploits),
            )
        )


def _as_told(table: Table, seat: int, told: Told, roll: Dice) -> _Facts:
    exploits = _pairs(table, seat, told.exploits)
    facts = _Facts(
        accomplished=told.accomplished,
        killed=[fighter_at(table, seat, at) for at in told.killed],
        exploits=exploits,
        lost=[],
        raised=[],
        rolls=[],
        shadow_slain=told.shadow_slain and shadow_of(table, seat) is not None,
        laid=tuple([key for _, key in exploits]),
    )
    if told.accomplished and side_of(table, seat).scenario and set(facts.killed) >= set(company(table, seat)):
        raise BadInput(tr("{name} has nobody left, and so cannot have won", name=table.setup.armies[seat].name))
    _recuperate(table, seat, told, facts, roll)
    _vet_exploits(table, seat, facts)
    _resurrect(table, seat, facts, roll if told.resurrected is None else None, reborn=told.reborn)
    for fighter in dict.fromkeys(fighter_at(table, seat, at) for at in told.resurrected or ()):
        # Outside an Adventure, the players may have rolled for another Personality than the game would.
        rivals = (
            facts.killed if side_of(table, seat).quest else [fighter] * (fighter in facts.killed and not facts.raised)
        )
        if not told.accomplished or fighter not in dict(chances(table, seat, rivals, reborn=told.reborn)):
            raise BadInput(tr("{who} had no Resurrection roll in this game", who=table[fighter].name))
        facts.raised.append(fighter)
    return facts


def typed(
    edition: Playable,
    armies: tuple[Army, Army],
    incarnation: Incarnation,
    told: tuple[Told, Told],
    roll: Dice,
    rounds: int = 0,
) -> Report:
    """Of a game of miniatures. `roll` gives one die. Raises `BadInput` for what the rules do not allow."""
    table = skirmish(edition).opened(set_up(edition, armies, incarnation))
    first, second = (_side(table, seat, _as_told(table, seat, told[seat], roll)) for seat in (0, 1))
    winner = None if first.accomplished == second.accomplished else int(second.accomplished)
    return Report(winner=winner, rounds=rounds, sides=(first, second))
