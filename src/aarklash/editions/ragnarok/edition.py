"""Rag'Narok, assembled from its chapters."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial
from random import Random
from types import MappingProxyType

from msgspec.structs import replace

from aarklash.cards import DEFAULT_EDITION
from aarklash.cards.armies import Army
from aarklash.cards.profiles import slug
from aarklash.editions.base import Tutorial
from aarklash.editions.bounds import Bounds
from aarklash.editions.common.assembly import Assembled, chapters_of, effects_in
from aarklash.editions.common.battlefield import Battlefield
from aarklash.editions.common.mystic.reserves import in_words
from aarklash.editions.common.pieces import Makes
from aarklash.editions.house_rules import HouseRules
from aarklash.editions.questions import Questions
from aarklash.editions.ragnarok import corrections, secrecy, tutorial
from aarklash.editions.ragnarok.adopting import adopt
from aarklash.editions.ragnarok.bounds import bounds_of
from aarklash.editions.ragnarok.building.builder import UnitBuilder
from aarklash.editions.ragnarok.building.rolls import muster_roll
from aarklash.editions.ragnarok.conversion import RagnarokConverter
from aarklash.editions.ragnarok.deployment.battlefields import BATTLE
from aarklash.editions.ragnarok.fates import fates
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.machines.crews import enrol
from aarklash.editions.ragnarok.muster import muster
from aarklash.editions.ragnarok.mystic.borrowing import borrowed
from aarklash.editions.ragnarok.odds.foresight import RagnarokOutlooks
from aarklash.editions.ragnarok.odds.questions import UnitQuestions
from aarklash.editions.ragnarok.reader import Reader
from aarklash.editions.ragnarok.rules import wound_table
from aarklash.editions.ragnarok.rules.orders import other_orders
from aarklash.editions.ragnarok.showing import gestures, picture, remarks
from aarklash.editions.ragnarok.state import FIRST_UNIT, Phase, Scenario, Setup, State
from aarklash.editions.ragnarok.tactics.adviser import advise
from aarklash.editions.ragnarok.victory.scenarios import ANNIHILATION, arranged
from aarklash.editions.rolls import MusterRoll
from aarklash.editions.strategy import Strategist, Weights
from aarklash.kernel.decisions import Answer
from aarklash.kernel.edition import Chances, Ruleset, step
from aarklash.kernel.effects import Effect
from aarklash.kernel.errors import BadInput
from aarklash.kernel.hints import did_you_mean
from aarklash.kernel.language import tr
from aarklash.kernel.messages import Event, Message, Speaker
from aarklash.kernel.naming import named
from aarklash.kernel.views import View

_STANDING_ORDERS = {
    "combats": ("dice", "attack", "defend"),
    "targets": ("target",),
    "reactions": ("react", "pursue"),
    "losses": (),
    "splits": (),
    "thrusts": (),
    "reveals": (),
    "staffs": (),
}
_ROUTINES = {"losses": "losses", "devastate": "losses", "split": "splits", "thrust": "thrusts", "reshape": "thrusts"}
_ROUTINES |= {"deploy-ranks": "reveals", "war-staff": "staffs"}
# The least depth of a table, and the cm of front that so many A.P. need.
_DEPTH, _FRONT_PER_POINT = 120, 0.05


class Ragnarok(Assembled):
    """A chapter may also have `OFFERS`: functions of a field and a Unit, for what it may do besides its Order."""

    id = "ragnarok"
    name = "Rag'Narok"
    package = "aarklash.editions.ragnarok"
    # For the cards that it borrows, and the messages that it has in common with those games.
    shares_with = "aarklash.editions.skirmish"
    reader = Reader
    borrows_from = DEFAULT_EDITION
    setup_type = Setup
    state_type = State
    converts = RagnarokConverter
    before_moving = ()
    revealing = ("event.reveals", "event.in-reserve", "event.deploys", "event.spied", "event.orders-given")
    few_points = 1000
    accompanied = False
    usual_orders = ("gems", "combats", "losses", "splits", "thrusts", "reveals", "staffs")
    routines = _ROUTINES
    default_table = "plain-of-tears"
    default_scenario = ANNIHILATION
    size_tables = MappingProxyType({"wound-levels": Hook.WOUND_LEVELS, "domination": Hook.DOMINATION})
    adopt = staticmethod(adopt)

    def __init__(
        self, more: Sequence[Effect] = (), lent: Sequence[Effect] = (), house: HouseRules | None = None
    ) -> None:
        chapters = chapters_of(self.package)
        own = (*effects_in(chapters), *more)
        super().__init__((*own, *borrowed(lent, own)), chapters, _STANDING_ORDERS, house)
        self.damage = self.house.damage(wound_table.Damage)
        self.offers: list[Callable[[Field, int], Iterable[Answer]]] = [
            offers for chapter in chapters for offers in getattr(chapter, "OFFERS", ())
        ]

    def set_up(
        self, armies: tuple[Army, Army], scenario: str | None, table: str | None, west: int, options: Sequence[str] = ()
    ) -> Setup:
        """`west` has the first zone. With no table named, great armies get a plain that is wide enough."""
        armies = (self.converter.army(armies[0]), self.converter.army(armies[1]))
        battlefield, agreed = self.battlefield(table or self.default_table), self.agreed(options)
        front = min(max(army.cost for army in armies) * _FRONT_PER_POINT, 500)
        if table is None and front > battlefield.length:
            battlefield = Battlefield(name=self.templates["table.open-plain"], length=round(front, -1), width=_DEPTH)
        if min(battlefield.length, battlefield.width) < _DEPTH:
            raise BadInput(
                tr(
                    "{name}: a battle needs a table of at least {depth} by {depth} cm",
                    name=battlefield.name,
                    depth=_DEPTH,
                )
            )
        if own := self.house.scenarios.get(scenario or ""):
            setup = self.set_up(armies, own.based_on, table, west, options)
            return replace(setup, scenario=replace(setup.scenario, rounds=own.rounds))
        key, known = slug(scenario or self.default_scenario), self.scenarios()
        if key not in known:
            raise BadInput(
                tr(
                    "{scenario}: no such scenario{hint}; there are {names}",
                    scenario=scenario,
                    hint=did_you_mean(key, known),
                    names=", ".join(known),
                )
            )
        effects = self._plain.effects
        deployment = next((one for one in agreed if effects[one].kind == "battlefield"), BATTLE)
        return arranged(
            Setup(armies, battlefield, Scenario(id=key, deployment=deployment, first=west), agreed), effects
        )

    def tables(self, *, own: bool = False) -> dict[str, str]:
        sizes = {key: (name, self.battlefield(key)) for key, name in super().tables(own=own).items()}
        return {key: name for key, (name, one) in sizes.items() if min(one.length, one.width) >= _DEPTH}

    def wound_table(self) -> tuple[list[list[str]], Sequence[Sequence[int]]]:
        return wound_table.chart(self.damage.cells), self.damage.cells

    def opening(self, ruleset: Ruleset, setup: Setup) -> State:
        field = Field(ruleset, setup, State(agenda=(step("approach.begin"),)))
        muster(field, self.cards.outfit)
        enrol(field)
        return field.state

    def board(self, ruleset: Ruleset, setup: Setup, state: State, log: list[Event] | None = None) -> Field:
        return Field(ruleset, setup, state, log)

    def speaker(self, setup: Setup, state: State) -> Speaker:
        def who(number: int | None) -> str:
            if number is None:
                return self.wording["who.nobody"]
            return state.units[number - FIRST_UNIT].name if number >= FIRST_UNIT else state.fighters[number].name

        def camp(seat: int) -> str:
            names = [named(army.name) for army in setup.armies]
            return names[seat] if names[0] != names[1] else f"{names[seat]} ({seat + 1})"

        def dice(rolls: Sequence[Sequence[int]]) -> str:
            return tr(" then ").join(" ".join(map(str, faces)) for faces in rolls)

        def roll(kind: str) -> str:
            return self.wording.get(f"roll.{kind}") or self.wording[f"effect.{kind}"]

        gems = partial(in_words, self.wording)
        return Speaker(self.wording, {"gems": gems, "who": who, "camp": camp, "dice": dice, "roll": roll})

    def in_a_fray(self, board: Field) -> bool:
        return board.state.fray is not None

    def may_play_out(self, board: Field) -> bool:
        return self.in_a_fray(board) or board.state.phase is Phase.APPROACH

    def tutorial(self) -> Tutorial:
        return tutorial.first_battle()

    @cached_property
    def _scouts(self) -> frozenset[str]:
        return frozenset(one.id for one in self.effects if Makes(Hook.SCOUTS) in one.pieces)

    def imagine(self, state: State, rng: Random) -> State:
        return secrecy.imagine(state, rng, self._scouts)

    conceal = staticmethod(secrecy.conceal)
    fates = staticmethod(fates)
    frame = staticmethod(picture.frame)
    standing_facts = staticmethod(picture.standing_facts)
    picture = staticmethod(picture.picture)
    correct = staticmethod(corrections.correct)
    remark = staticmethod(remarks.remark)
    explain = staticmethod(remarks.explain)
    idle = staticmethod(remarks.idle)
    measures = staticmethod(remarks.measures)
    form = staticmethod(gestures.form)
    intend = staticmethod(gestures.intend)
    sketch = staticmethod(gestures.sketch)

    def bounds(self, state: State) -> Bounds:
        return bounds_of(state)

    def builder(self) -> UnitBuilder:
        return self._builder

    @cached_property
    def _builder(self) -> UnitBuilder:
        # A ruleset of its own, so that trials do not crowd the games' caches.
        return UnitBuilder(Ruleset(self))

    def muster_roll(self, army: Army) -> MusterRoll:
        return muster_roll(self._builder, army)

    def warnings(self, army: Army, options: Sequence[str] = ()) -> list[Message]:
        return self._builder.warnings(army, options)

    def mismatches(self, first: Army, second: Army, options: Sequence[str] = ()) -> list[Message]:
        return []

    def cost(self, army: Army) -> int:
        return sum(self._builder.parade(army).costs)

    def questions(self, ruleset: Ruleset) -> Questions:
        return UnitQuestions(ruleset, self.enforces)

    def outlooks(self, ruleset: Ruleset) -> RagnarokOutlooks:
        return RagnarokOutlooks()

    def contrast(self, answer: Answer, rival: Answer, /) -> list[Message]:
        return other_orders(answer, rival) if answer.verb == "orders" else [answer.label]

    def strategist(self, weights: Weights, advise: Callable[[View], Answer], chances: Chances) -> Strategist:
        from aarklash.editions.ragnarok.tactics.strategist import BattleStrategist

        return BattleStrategist(weights, advise, chances)

    def adviser(self, chances: Chances) -> Callable[[View], Answer]:
        return partial(advise, self._tactics, chances)
