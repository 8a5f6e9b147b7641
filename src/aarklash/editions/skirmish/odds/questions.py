"""The positions that odds are asked about, set up with the game's own rules."""

from collections.abc import Callable, Sequence
from copy import copy
from functools import partial
from types import MappingProxyType
from typing import Any, cast

from msgspec.structs import replace

from aarklash.cards.armies import Army, Card
from aarklash.cards.naming import in_english
from aarklash.cards.profiles import BASE_SIZE, Profile, slug
from aarklash.editions.common.battlefield import Battlefield, Scenery
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.mystic.powers import Aim, Cast, Power, School
from aarklash.editions.common.questions import Staged, aimed_at, by_default, nobody, stat_tested
from aarklash.editions.questions import Fight, Fixing, Impossible, Terms, Trial
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.divination import censured
from aarklash.editions.skirmish.mystic.incantation import instinctive, withstands
from aarklash.editions.skirmish.mystic.opposing import INVOCATION, invocation_test
from aarklash.editions.skirmish.odds.lens import TableLens
from aarklash.editions.skirmish.odds.volleys import special_volleys, take_cover, volley
from aarklash.editions.skirmish.reconstructions import users_reconstructions
from aarklash.editions.skirmish.rules.characteristics import roll_of
from aarklash.editions.skirmish.rules.damage import Harm
from aarklash.editions.skirmish.rules.dice import Opposed, Thrown, WatchedPair
from aarklash.editions.skirmish.rules.exchanges import blow_strength
from aarklash.editions.skirmish.rules.fear import to_overcome
from aarklash.editions.skirmish.rules.moments import for_everyone
from aarklash.editions.skirmish.rules.scenarios import book_scenarios
from aarklash.editions.skirmish.rules.trials import passes
from aarklash.editions.skirmish.rules.wounds import health_of, hit
from aarklash.editions.skirmish.state import Assault, Phase, Setup, State, Turn
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.shapes import Pose, against
from aarklash.kernel.decisions import Answer, Decision, Placement
from aarklash.kernel.edition import Step, step
from aarklash.kernel.errors import BadInput
from aarklash.kernel.hints import did_you_mean
from aarklash.kernel.language import tr
from aarklash.kernel.requests import Rule

_FIELD = Battlefield(name="Odds", length=500, width=100)
_HERE = Pose(20, 50)
# How far a charge comes from, and the most opponents that fit round one base.
_RUN_UP, MOST_OPPONENTS = 3.0, 4


def _leaves_open(table: Table, request: Any) -> Any:
    return request.accept(request.default) if isinstance(request, Placement) else None


class SkirmishQuestions(Staged):
    healths = MappingProxyType({"unhurt": 0, "light": 1, "serious": 2, "critical": 3, "killed": 5})
    harms = tuple(harm.name.lower() for harm in Harm)
    placing = "dice"
    # The steps of a round: those that the first goes without, those before any charge, and those after it.
    rallying: tuple[Step, ...] = (step("fear.rally", 0), step("fear.rally", 1))
    opening: tuple[Step, ...] = (for_everyone(Hook.STRATEGY),)
    fighting: tuple[Step, ...] = (step("combat.phase"), step("round.maintenance"))
    # The decisions of a fight that take their default even under best play: the fight is over, or they move a base.
    outside: tuple[str, ...] = ("pursuit", "contact", "redirect", "reorient")

    def _table(self, first: Card, *others: Profile, gap: float = 0.0, field: Battlefield = _FIELD) -> Table:
        """Fighter 0 faces east, and the others stand against his edges, or one `gap` cm ahead of him."""
        cards = ((first,), tuple(map(Card, others)))
        self.check(first.fighter, *others)
        a, b = (
            Army(name="AB"[seat], edition=self.ruleset.edition.id, people=side[0].fighter.people, cards=side)
            for seat, side in enumerate(cards)
        )
        setup = Setup((a, b), field, book_scenarios(field)[0], users_reconstructions())
        state = cast(State, self.ruleset.edition.opening(self.ruleset, setup))
        state.agenda, state.round, state.phase = (), 1, Phase.ACTIVATION
        table = Table(self.ruleset, setup, state)
        table.place(0, _HERE)
        for number, other in enumerate(others):
            depth = BASE_SIZE[other.base][1] + 2 * gap
            table.place(number + 1, against(table.box(0), (0, 2, 1, 3)[number], 0, depth))
        return table

    def _trial(
        self, table: Table, rule: Callable[[Table], Rule[Any]], fixing: Fixing, outcome: Callable[[Table, Any], str]
    ) -> Trial:
        return Trial(self.ruleset, table.setup, table.state, rule, fixing, outcome)

    def test(self, kind: str, value: int, difficulty: int, modifier: int, dice: int, abilities: Sequence[str]) -> Trial:
        stat = stat_tested(kind)
        table = self._table(Card(nobody(abilities=tuple(abilities))), nobody(), gap=50)
        style = INVOCATION if stat in (Stat.POW, Stat.FAITH) else ""

        def rule(table: Table) -> Rule[bool]:
            own, about = [(f"stat.{stat}", value)], About(style=style)
            against = to_overcome(table, [("", difficulty)]) if stat is Stat.COU else [("", difficulty)]
            test = roll_of(table, 0, stat, against, value=own, bonus=[("", modifier)], dice=dice, about=about)
            return passes(table, replace(test, margin=0))

        return self._trial(table, rule, _leaves_open, lambda _, passed: "success" if passed else "failure")

    def damage(self, strength: int, resilience: int, attacker: Sequence[str], defender: Sequence[str]) -> Trial:
        target = nobody(name="This target", res=resilience, abilities=tuple(defender))
        abilities = aimed_at(target, attacker, self.enforces)
        table = self._table(Card(nobody(strength=strength, abilities=abilities)), target)

        def rule(table: Table) -> Rule[int]:
            return hit(table, 0, 1, blow_strength(table, 0), melee=True)

        return self._trial(table, rule, by_default, lambda table, harm: table.edition.damage.name_of(harm))

    def shot(
        self,
        marksman: Profile,
        target: Profile,
        far: float,
        *,
        moving: bool,
        cover: bool,
        screened: bool,
        kind: str = "",
    ) -> Trial:
        if not marksman.marksman:
            raise BadInput(tr("{name} needs AIM and a range weapon to fire", name=marksman.name))
        # A high wall that ends just short of the line of fire screens anyone, and hides nobody.
        x = _HERE.x + BASE_SIZE[marksman.base][1] / 2 + far / 2
        wall = Scenery(name="Wall", x=x, y=_HERE.y + 10.05, length=min(far / 2, 0.5), width=20, height=20)
        table = self._table(Card(marksman), target, gap=far, field=replace(_FIELD, scenery=(wall,) * screened))
        table.state.turn = Turn(0, (0,))
        if cover:
            take_cover(table)
        ways = {"plain": volley, **special_volleys(table)}
        if (way := ways.get(kind.lower() or "plain")) is None:
            raise BadInput(
                tr(
                    '{name} has no shot of the kind "{kind}"; his kinds are {names}',
                    name=marksman.name,
                    kind=kind,
                    names=", ".join(ways),
                )
            )
        return self._trial(table, lambda table: way(table, moving), by_default, lambda table, _: self.harm(table, 1))

    def power(
        self, mystic: Profile, target: Profile, name: str, dice: int, opposition: int | None, x: int | None
    ) -> Trial:
        powers = {slug(one.name): one for one in self.ruleset.effects.values() if one.kind in ("spell", "miracle")}
        if slug(name) not in powers:
            name = next((one for one in in_english(name) if slug(one) in powers), name)
        if (effect := powers.get(slug(name))) is None:
            raise BadInput(
                tr(
                    'there is no spell or miracle "{name}"{hint}',
                    name=name,
                    hint=did_you_mean(name, [one.name for one in powers.values()]),
                )
            )
        power: Power = effect.card
        spell = power.school is School.SPELL
        if (mystic.pow if spell else mystic.aspects) is None:
            raise BadInput(
                tr(
                    "{name} needs {needed} for {effect}",
                    name=mystic.name,
                    needed=tr("POW") if spell else tr("Aspects"),
                    effect=effect.name,
                )
            )
        if x is not None and x not in power.choices:
            raise BadInput(
                tr("the X of {name} is one of {names}", name=effect.name, names=", ".join(map(str, power.choices)))
            )
        if (most := self.most_dice(mystic)) is not None and dice > most:
            raise BadInput(
                tr(
                    "{name} rolls at most {most} {most:die|dice} for {effect}, given his rank ({rank})",
                    name=mystic.name,
                    most=most,
                    effect=effect.name,
                    rank=mystic.rank,
                )
            )
        table = self._table(Card(mystic), target, nobody(pow=opposition or 0), gap=5)
        use = Cast(0, effect.id, (0 if power.aim is Aim.SELF else 1,), power.choices[0] if x is None else x)
        countered = spell and opposition is not None and not instinctive(table, 0)

        def rule(table: Table) -> Rule[bool]:
            test = invocation_test(table, use, dice) if spell else censured(table, use, dice, opposition or 0)
            return (yield from withstands(table, test, 2 if countered else None)) is not None

        return self._trial(table, rule, _leaves_open, lambda _, stands: "success" if stands else "failure")

    def fight(self, one: Profile, others: Sequence[Profile], terms: Terms) -> Fight:
        if not 1 <= len(others) <= MOST_OPPONENTS or (terms.charger is not None and len(others) > 1):
            raise BadInput(
                tr("a fight is against 1 to {limit} opponents, and a charge against one", limit=MOST_OPPONENTS)
            )
        charger, cards = terms.charger, [one, *others]
        if charger is not None:
            cards[charger] = replace(cards[charger], mov=max(cards[charger].mov, _RUN_UP))
        table = self._table(Card(cards[0]), *cards[1:], gap=0 if charger is None else _RUN_UP)
        state = table.state
        charge = () if charger is None else self.charge(table, charger)
        state.agenda = (*self.opening, *charge, *self.fighting)
        fixing = partial(self.fix, terms)
        return Fight(self.ruleset, table.setup, state, self.again, fixing, self.health, not terms.plain, TableLens)

    def charge(self, table: Table, charger: int) -> tuple[Step, ...]:
        """Announce a charge, and give its steps."""
        # One who has been activated does not flee, so the fight takes place even if he is routed.
        table.update(1 - charger, activated=True)
        table.state.turn = Turn(charger, (charger,), assaults=(Assault(charger, 1 - charger, charge=True),))
        return step("assault.launch", charger), step("assault.meet"), step("assault.impact"), step("turn.act")

    def again(self, state: State) -> State | None:
        if state.fighters[0].out or all(one.out for one in state.fighters[1:]):
            return None
        state = copy(state)
        state.agenda = (*self.rallying, *self.opening, *self.fighting)
        return state

    def harm(self, table: Table, fighter: int) -> str:
        me = table[fighter]
        if me.out or me.wound:
            return health_of(table, fighter)
        return "stunned" if table.has(fighter, "stunned") else "none"

    def health(self, state: State) -> tuple[int, ...]:
        return tuple(len(self.healths) - 1 if one.out else one.wound for one in state.fighters)

    def fix(self, terms: Terms, table: Table, request: Any) -> Any:
        if isinstance(request, Decision):
            if request.kind == self.placing and (placed := terms.placements[request.seat]) is not None:
                return _placed(request, placed)
            settled = terms.plain and request.kind != self.placing
            if settled or request.routine or request.kind in self.outside or isinstance(request, Placement):
                return request.accept(request.default)
        elif terms.first is not None and isinstance(request, Opposed):
            return terms.first
        elif terms.first is not None and isinstance(request, WatchedPair):
            return tuple(Thrown(2 if seat == terms.first else 1, 2, (), final=True) for seat in (0, 1))
        return None


def _placed(decision: Decision, placed: tuple[int, int]) -> Answer:
    ways = {one.values[:2]: one for one in reversed(decision.options) if not any(one.values[2:])}
    if placed not in ways:
        raise Impossible(", ".join(f"{attack}/{defence}" for attack, defence in reversed(ways)))
    return ways[placed]
