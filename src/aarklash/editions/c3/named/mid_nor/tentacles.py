"""Yh-Ibenseh's tentacular appendices, and his canopic doll."""

from aarklash.editions.c3.belongings.limits import ONE_COPY
from aarklash.editions.c3.named.mid_nor import IBENSEH, MID_NOR
from aarklash.editions.c3.named.shared.dark_arts import spare_for_bots, tally
from aarklash.editions.common.conditions import Has
from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import VALUE, About, Stat
from aarklash.editions.common.mystic.reserves import DARKNESS, Bill, gems_of, only, pay
from aarklash.editions.common.pieces import Adds, X
from aarklash.editions.skirmish.conditions import within
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.pieces import Script
from aarklash.editions.skirmish.rules.characteristics import routed
from aarklash.editions.skirmish.rules.fear import face_rising_fear, fear_levels
from aarklash.editions.skirmish.rules.fleeing import DESERTS
from aarklash.editions.skirmish.rules.trials import roll_for
from aarklash.editions.skirmish.rules.wounds import inflict
from aarklash.editions.skirmish.state import Phase
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.tactics.prospects import Prospects
from aarklash.editions.skirmish.tactics.trying import chance_of_a_fight
from aarklash.kernel.decisions import Answer, Decision, choose
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_REACH, _MOST, _POWER, _AVOIDED, _DOLL_LOST = 10, 6, 3, 7, 20
_COUNTERS = mark(N_("Tentacle counters/X"), N_("Has X counters to spend on his tentacles this round."))
_DOLL = mark(N_("Canopic doll"), N_("If he is killed or flees the field, Yh-Ibenseh suffers a Damage roll of STR 20."))
_AGGRESSION = mark(
    N_("Tentacular aggression/X"),
    N_("War fury and +X STR for the round."),
    Adds(VALUE[Stat.STR], X()),
    grants=("war-fury",),
)
_SOVEREIGNTY = mark(N_("Tentacular sovereignty"), N_("+1 FEAR for the round."), Adds(VALUE[Stat.FEAR], 1))


def _kin(table: Table, bearer: int) -> list[int]:
    camp = [one for one in table.state.fighters if one.seat == table[bearer].seat and not one.out]
    return [one.id for one in camp if one.profile.people == "mid-nor"]


def _entrust_doll(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    characters = [one for one in _kin(table, bearer) if one != bearer and table[one].profile.character]
    options = [Answer("name-nobody", bearer), *(Answer("name-fighter", bearer, one) for one in characters)]
    if (keeper := (yield from choose(table[bearer].seat, "canopic-doll", options, subject=bearer)).target) is not None:
        table.confer(keeper, _DOLL.id, by=bearer)


def _lose_doll(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    if about.other is not None and table.giver(about.other, _DOLL.id) == bearer:
        table.lose(about.other, _DOLL.id)
        yield from inflict(table, borne.effect, bearer, _DOLL_LOST)


def _feed(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    kin = _kin(table, bearer)
    centres = [bearer, *(one for one in kin if table.giver(one, _DOLL.id) == bearer)]
    for mystic in kin:
        if routed(table, mystic) or not any(within(table, centre, mystic, _REACH) for centre in centres):
            continue
        held = table.count(bearer, _COUNTERS.id)
        purses = {"feed-gems": gems_of(table, mystic)[DARKNESS], "feed-faith": table[mystic].faith}
        options = [Answer("decline", mystic)]
        for verb, purse in purses.items():
            options += [Answer(verb, mystic, values=(count,)) for count in range(1, min(purse, _MOST - held) + 1)]
        facts = {"subject": mystic, "target": bearer, "held": held}
        answer = yield from choose(table[mystic].seat, "feed-tentacles", options, **facts)
        if answer.values:
            count = answer.values[0]
            yield from pay(
                table, mystic, Bill(faith=count) if answer.verb == "feed-faith" else Bill(only(DARKNESS, count))
            )
            tally(table, bearer, _COUNTERS, held + count, Until.ROUND)


def _unleash(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    while table.state.phase is Phase.ACTIVATION and (held := table.count(bearer, _COUNTERS.id)) >= _POWER:
        options = [Answer("keep-tentacles", bearer)]
        if not table.has(bearer, _AGGRESSION.id):
            spends = range(_POWER, held + 1)
            options += [Answer("aggression", bearer, values=(n, n - _POWER), name=_AGGRESSION.id) for n in spends]
        if not table.has(bearer, _SOVEREIGNTY.id):
            options.append(Answer("sovereignty", bearer, values=(_POWER, 0), name=_SOVEREIGNTY.id))
        answer = yield from choose(table[bearer].seat, "unleash-tentacles", options, subject=bearer, held=held)
        if not answer.values:
            return
        before = fear_levels(table)
        tally(table, bearer, _COUNTERS, held - answer.values[0], Until.ROUND)
        table.confer(bearer, answer.name, Until.ROUND, answer.values[1])
        yield from face_rising_fear(table, before)


def _avoid(table: Table, bearer: int, borne: Borne, about: About) -> Rule[bool]:
    held = table.count(bearer, _COUNTERS.id)
    # A 1 fails whatever is added, so a sixth counter would be wasted.
    spends = range(min(held, _AVOIDED - 2), 0, -1)
    options = [*(Answer("avoidance", bearer, values=(n, _AVOIDED - n)) for n in spends), Answer("decline", bearer)]
    answer = yield from choose(table[bearer].seat, "avoidance", options, subject=bearer)
    if not answer.values:
        return False
    tally(table, bearer, _COUNTERS, held - answer.values[0], Until.ROUND)
    if saved := (yield from roll_for(table, bearer, borne.effect, _AVOIDED, answer.values[0])):
        table.emit("event.saved", subject=bearer)
    return saved


def _feed_for_a_fight(odds: Prospects, decision: Decision) -> Answer:
    table, facts = odds.table, decision.prompt.params
    spare = spare_for_bots(table, facts["subject"])
    if chance_of_a_fight(table, facts["target"]) < 0.5:
        return decision.default
    return max(decision.options, key=lambda answer: sum(answer.values) * (sum(answer.values) <= spare))


def _attack_while_unhurt(odds: Prospects, decision: Decision) -> Answer:
    facts = decision.prompt.params
    keen = facts["held"] == _MOST and not odds.table[facts["subject"]].wound
    return decision.options[keen]


TACTICS = {"feed-tentacles": _feed_for_a_fight, "unleash-tentacles": _attack_while_unhurt}

EFFECTS = (
    MID_NOR.card(
        "artefact",
        N_("Tentacular Appendices"),
        N_(
            "Counts as no artefact. Before the Tactical roll, mystics of Mid-Nor within 10 cm of him or of his canopic "
            "doll may pay gems of Darkness or T.F. for up to 6 counters for the round. After it, 3 buy War fury, with "
            "+1 STR for each more, and 3 buy +1 FEAR. Before a Damage roll against him, 1d6 plus those that he spends "
            "cancels it on 7 or more. If the doll's keeper is lost, he suffers a Damage roll of STR 20."
        ),
        Script(Hook.MUSTERED, _entrust_doll),
        Script(Hook.STRATEGY, _feed),
        Script(Hook.PHASE_BEGINS, _unleash),
        Script(Hook.SAVES, _avoid, when=Has(_COUNTERS.id)),
        Script(Hook.FALLS, _lose_doll),
        Script(DESERTS, _lose_doll),
        ONE_COPY,
        bearers=IBENSEH,
        cost=13,
        aliases=("Appendices Tentaculaires",),
    ),
    _COUNTERS,
    _DOLL,
    _AGGRESSION,
    _SOVEREIGNTY,
)
