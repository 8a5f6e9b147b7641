"""Giving the mustered fighters what their side brings: experience, Elixirs, the gift, and the roles of a Quest."""

from math import ceil

from msgspec.structs import replace

from aarklash.editions.common.names import key_of
from aarklash.editions.skirmish.incarnation import quests
from aarklash.editions.skirmish.incarnation.experience import ELIXIR, KIND, MASTERED, UNMASTERED, WANING, held
from aarklash.editions.skirmish.incarnation.exploits import ASPIRING
from aarklash.editions.skirmish.incarnation.ledger import Ledger
from aarklash.editions.skirmish.incarnation.playing import may_win
from aarklash.editions.skirmish.incarnation.roles import (
    allies,
    company,
    is_personality,
    ledger_of,
    personalities,
    pupils,
    shadow_faced,
    shadow_of,
    side_of,
    write,
)
from aarklash.editions.skirmish.incarnation.terms import Prize, Quest
from aarklash.editions.skirmish.machines.structure import structure
from aarklash.editions.skirmish.rules.wounds import hit_points
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.edition import Edition
from aarklash.kernel.effects import Borne, Effect
from aarklash.kernel.errors import BadInput
from aarklash.kernel.hints import did_you_mean
from aarklash.kernel.language import tr
from aarklash.kernel.naming import term

# The cards that may be laid in each Act; in the last, one more for each ally (26.3.4, 26.4.4 and 26.5.5).
_LAID, _MOST_LAID = {1: 1, 2: 3, 3: 3}, 5
_GIFT = {1: UNMASTERED, 2: MASTERED, 3: WANING}


def named(edition: Edition, kind: str, name: str) -> Effect:
    """An experience card, an artefact or a spell, by its id or its name."""
    known = [one for one in edition.effects if one.kind == kind]
    for one in known:
        if name == one.id or key_of(name) in map(key_of, (one.name, *one.aliases)):
            return one
    what = tr("experience card") if kind == KIND else term(kind, kind)
    raise BadInput(
        tr(
            '{name} has no {what} "{other}"{hint}',
            name=edition.name,
            what=what,
            other=name,
            hint=did_you_mean(name, [one.name for one in known]),
        )
    )


def fighter_at(table: Table, seat: int, at: int) -> int:
    own = company(table, seat)
    if not 0 <= at < len(own):
        raise BadInput(
            tr(
                "{name} has {count} {count:fighter|fighters}, and none at place {at}",
                name=table.setup.armies[seat].name,
                count=len(own),
                at=at,
            )
        )
    return own[at]


def _add(table: Table, fighter: int, *effects: Borne, cost: int = 0) -> None:
    table.bear(fighter, (*table[fighter].effects, *effects))
    table.update(fighter, extras=table[fighter].extras + cost)


def _hold(table: Table, fighter: int, thing: Effect, cost: int, label: str = "") -> None:
    if thing.kind == KIND:
        _add(table, fighter, Borne(thing.id, len(held(table, fighter)), label=label, known=True), cost=cost)
    else:
        _add(table, fighter, quests.owned(thing), cost=cost)


def _incarnate(table: Table, fighter: int) -> None:
    """He is a Personality, for half as much again (26.1.2)."""
    was, cards = table[fighter].profile, table.edition.cards
    if not is_personality(was):
        table.update(fighter, profile=replace(was, character=True, cost=ceil(was.cost * 3 / 2)))
        had = cards.read(was).effects
        _add(table, fighter, *(one for one in cards.read(table[fighter].profile).effects if one not in had))


def _drink(table: Table, fighter: int, elixir: Prize) -> None:
    if elixir.kind == "incarnation":
        _incarnate(table, fighter)
    else:
        thing = named(table.edition, elixir.kind, elixir.name)
        _hold(table, fighter, thing, ceil(thing.cost / 2), ELIXIR)


def _give(table: Table, hero: int, gift: Prize, act: int) -> None:
    if gift.kind == "incarnation":
        raise BadInput(tr("a supernatural gift is an experience card, an artefact or a spell"))
    thing = named(table.edition, gift.kind, gift.name)
    if thing.kind == KIND or act == 2 or (act == 3 and thing.kind == "spell"):
        _hold(table, hero, thing, 0, _GIFT[act])
    if thing.kind != KIND and act != 2:
        limit = quests.UNMASTERED_GIFT if act == 1 else quests.WANING_GIFT
        _add(table, hero, Borne(limit.id, label=thing.id, known=True))


def _set_out(table: Table, seat: int, quest: Quest) -> None:
    hero = ledger_of(table, seat).hero
    mentor = None if quest.mentor is None else fighter_at(table, seat, quest.mentor)
    _add(table, hero, Borne(quests.HERO.id))
    for one in allies(table, seat):
        _add(table, one, Borne(quests.MENTOR.id if one == mentor else quests.ALLY.id))
    if quest.gift:
        _give(table, hero, quest.gift, quest.act)


def equip(table: Table, seat: int) -> None:
    """All that bears on what a side costs."""
    side = side_of(table, seat)
    for warrior in side.warriors:
        fighter = fighter_at(table, seat, warrior.at)
        for elixir in warrior.elixirs:
            _drink(table, fighter, elixir)
        for name in warrior.experience:
            card = named(table.edition, KIND, name)
            _hold(table, fighter, card, card.cost)
    if side.quest:
        hero = fighter_at(table, seat, side.quest.hero)
    else:
        hero = max(personalities(table, seat) or company(table, seat), key=table.cost)
    table.update_camp(seat, ledger=Ledger(hero))
    if side.quest:
        _set_out(table, seat, side.quest)


def _may_lay(table: Table, seat: int) -> int:
    side = side_of(table, seat)
    if side.quest is None:
        usual = len(personalities(table, seat))
    else:
        usual = min(_LAID[side.quest.act] + len(allies(table, seat)) * (side.quest.act == 3), _MOST_LAID)
    return max(usual + side.bonus.cards, 0) * side.exploits


def _deal(table: Table, seat: int) -> None:
    side, learners = side_of(table, seat), pupils(table, seat)
    offered = [key for key, one in table.ruleset.effects.items() if one.kind == KIND]
    if side.deck is not None:
        offered = list(dict.fromkeys(named(table.edition, KIND, name).id for name in side.deck))
    if count := _may_lay(table, seat):
        deck = tuple([key for key in offered if any(may_win(table, one, key) for one in learners)])
        write(table, seat, deck=deck, to_lay=min(count, len(deck)))
        for fighter in learners:
            _add(table, fighter, Borne(ASPIRING.id, known=True))


def _aftermath(table: Table, seat: int) -> None:
    bonus, hero = side_of(table, seat).bonus, ledger_of(table, seat).hero
    marks = [Borne(one.id, x) for one, x in ((quests.ORDER, bonus.discipline), (quests.SPIRITS, bonus.courage)) if x]
    for fighter in company(table, seat) if marks else ():
        _add(table, fighter, *marks)
    if bonus.wounded and hit_points(table, hero) > 1 and not structure(table, hero):
        table.update(hero, wound=1)


def _cast_shadows(table: Table) -> None:
    duels: dict[int, str] = {}
    for seat in (0, 1):
        chosen, shadow = shadow_faced(table.setup.incarnation, seat), shadow_of(table, seat)
        side, hero = side_of(table, seat), ledger_of(table, seat).hero
        if side.quest and side.quest.act == 3 and side.scenario:
            _add(table, hero, Borne(quests.DESTINY.id, side.scenario.resurrection - 1, known=True))
        if chosen and shadow is not None:
            duels |= dict.fromkeys((hero, shadow), str(seat))
            _add(table, shadow, Borne(quests.SHADOW.id))
            if chosen.experience:
                card = named(table.edition, KIND, chosen.experience)
                _hold(table, shadow, card, card.cost)
    for one in table.state.fighters if duels else ():
        _add(table, one.id, Borne(quests.FATED.id, label=duels.get(one.id, ""), known=True))


def open_game(table: Table) -> None:
    """Raises `BadInput` for a card that the edition lacks, or a fighter that the army does."""
    for seat in (0, 1):
        equip(table, seat)
        _deal(table, seat)
        _aftermath(table, seat)
    _cast_shadows(table)
