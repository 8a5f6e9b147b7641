"""What the product needs from an edition, beyond what the kernel does."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from aarklash.cards.armies import Army, Card
from aarklash.cards.extras import Extra
from aarklash.cards.profiles import Profile
from aarklash.editions.bounds import Bounds
from aarklash.editions.building import Builder
from aarklash.editions.converting import Converter
from aarklash.editions.house_rules import HouseRules
from aarklash.editions.outlooks import Outlooks
from aarklash.editions.questions import Questions
from aarklash.editions.rolls import MusterRoll
from aarklash.editions.strategy import Strategist, Weights
from aarklash.kernel.decisions import Answer, Decision
from aarklash.kernel.dice import Dice
from aarklash.kernel.edition import Chances, Edition, Ruleset
from aarklash.kernel.effects import Effect
from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import Words, tr
from aarklash.kernel.messages import Message, Speaker
from aarklash.kernel.views import View


class Tutorial(NamedTuple):
    """A real game with scripted dice. For each of seat 0's decisions, `lesson` gives a text and the answer to give."""

    setup: Any
    dice: Dice
    opponent: Callable[[View], Answer]
    lesson: Callable[[View], tuple[str, Answer]]
    farewell: str


def decision_of(view: View) -> Decision:
    if view.decision is None:
        raise LookupError(f"seat {view.seat} has nothing to decide")
    return view.decision


class Rung(NamedTuple):
    """An option that is one figure among several. Those with the same `heading` are shown as a row, in order."""

    heading: Message
    figure: int
    note: Message


class Fate(NamedTuple):
    """What has become of a fighter that an army brought. `card` is an index in that army, and so is `slayer`'s."""

    seat: int
    card: int
    cost: int
    out: bool
    # The enemy's card that struck him down, if one did.
    slayer: int | None


class Playable(Edition):
    # For each standing order, the kinds of decision that it leaves to the adviser.
    standing_orders: Mapping[str, tuple[str, ...]]
    # Those that a player starts with; and for a kind of routine decision, the order that alone answers it.
    usual_orders: tuple[str, ...] = ()
    routines: Mapping[str, str] = MappingProxyType({})
    # The kinds of decision at which `intend` can stand for a move that is not announced yet.
    before_moving: tuple[str, ...]
    # The events that show something which was face down.
    revealing: tuple[str, ...]
    # Every army that it is handed goes through this.
    converter: Converter
    default_table: str
    default_scenario: str
    # The A.P. of a small game, which a new lobby starts with.
    few_points = 150
    # Whether the companion can follow it on a real table.
    accompanied = True
    # The edition whose effects it is handed as `lent`, to take the spells and miracles that suit it.
    borrows_from: str | None = None
    house: HouseRules
    # The tables by Size that a pack may replace, each with the hook that reads it.
    size_tables: Mapping[str, str] = MappingProxyType({})
    # Whether it plays scenario files, and the figures of `reconstructions.toml`.
    takes_files = False

    @abstractmethod
    def adopt(self, part: Any) -> Any:
        """Its own form of a pack's effect, or of one piece, condition or outcome. Raises `Unplayable`."""

    @abstractmethod
    def wound_table(self) -> tuple[list[list[str]], Sequence[Sequence[int]]]:
        """The table as the reference shows it, with its headings; and the cells that the rules read."""

    @abstractmethod
    def set_up(
        self, armies: tuple[Army, Army], scenario: str | None, table: str | None, west: int, options: Sequence[str] = ()
    ) -> Any:
        """Raises `BadInput` for a scenario, a table or an option that it does not have. None asks for the default."""

    def capped(self, setup: Any, most: int | None, /) -> Any:
        """A set-up in which nothing brings a player over so many miniatures. Where nothing adds any, it is the same."""
        return setup

    @abstractmethod
    def tables(self, *, own: bool = False) -> dict[str, str]:
        """The names of its tables by id, and with `own` those of the user's too."""

    @abstractmethod
    def battlefield(self, table: str) -> Any:
        """The table with this id, or in this file."""

    @abstractmethod
    def scenarios(self, *, own: bool = False) -> dict[str, tuple[str, str]]:
        """Likewise the name and summary of each scenario."""

    def bounds(self, state: Any, /) -> Bounds:
        """What the fields of a position like this one may hold."""
        return {}

    def scenario_cards(self) -> dict[str, dict[str, str]]:
        """The scenarios that are one side's, each with the `table` that suits it and the card that it is `against`.

        A scenario "a+b" gives each side its own.
        """
        return {}

    def objections(self, setup: Any, /) -> list[Message]:
        """What a game's own terms have against its armies."""
        return []

    def faults(self, setup: Any, options: Sequence[str] = (), /) -> list[Message]:
        """The `mismatches` that count under a game's terms, and the `objections`."""
        first, second = setup.armies
        return self.mismatches(first, second, options) + self.objections(setup)

    @abstractmethod
    def options(self) -> list[Effect]:
        """The optional rules, presets and deployments that players may agree on."""

    @abstractmethod
    def agreed(self, options: Sequence[str]) -> tuple[str, ...]:
        """The ids of these options, in order. Raises `BadInput` if a game cannot be played with them."""

    @property
    def teaches(self) -> bool:
        return type(self).tutorial is not Playable.tutorial

    def tutorial(self) -> Tutorial:
        raise BadInput(tr("{name} has no tutorial", name=self.name))

    @abstractmethod
    def builder(self) -> Builder: ...

    @abstractmethod
    def questions(self, ruleset: Ruleset) -> Questions: ...

    @abstractmethod
    def outlooks(self, ruleset: Ruleset) -> Outlooks:
        """How to tell the chances of its options in play."""

    @abstractmethod
    def strategist(self, weights: Weights, advise: Callable[[View], Answer], chances: Chances) -> Strategist:
        """What `champion` searches with, for one game. `advise` gives sound play without a search."""

    @abstractmethod
    def muster_roll(self, army: Army) -> MusterRoll:
        """What printing asks of an edition."""

    @abstractmethod
    def enforces(self, printed: str) -> bool:
        """Whether the table plays an ability, given as a card prints it."""

    @abstractmethod
    def effect_of(self, card: str | Extra) -> Effect | None:
        """What the table plays for an ability as it is printed, or for a spell's or an artefact's card."""

    @abstractmethod
    def innate(self, profile: Profile) -> list[str]:
        """The names of the abilities that a fighter has without their being printed."""

    @abstractmethod
    def unplayed(self, card: Card) -> list[str]:
        """The names of a card's spells, artefacts and the like that the table does not play."""

    @abstractmethod
    def warnings(self, army: Army, options: Sequence[str] = ()) -> list[Message]:
        """What makes an army illegal, and what it holds that the table does not enforce."""

    @abstractmethod
    def mismatches(self, first: Army, second: Army, options: Sequence[str] = ()) -> list[Message]:
        """What makes a game between two armies illegal."""

    @abstractmethod
    def cost(self, army: Army) -> int:
        """Its A.P., with its spells, artefacts and discounts."""

    @property
    @abstractmethod
    def wording(self) -> Words:
        """Its templates by id, for whoever is reading."""

    @abstractmethod
    def words(self) -> Speaker:
        """A speaker for messages that name no fighter of a game."""

    @abstractmethod
    def reference(self) -> list[dict[str, Any]]:
        """The entries of the rules reference."""

    @abstractmethod
    def rule_for(self, message_id: str) -> str | None:
        """The entry that explains a prompt, or a part of a total."""

    # The rest takes a board built on a view.

    @abstractmethod
    def picture(self, board: Any) -> dict[str, Any]:
        """The table as JSON for a client to draw."""

    @abstractmethod
    def standing_facts(self, board: Any, /) -> dict[str, Any]:
        """The part of the picture that frames do not keep up to date."""

    @abstractmethod
    def fates(self, board: Any, /) -> list[Fate]: ...

    @abstractmethod
    def in_a_fray(self, board: Any) -> bool: ...

    def may_play_out(self, board: Any) -> bool:
        """Whether this is a stretch of the game that a player may leave to the adviser, until it is over."""
        return self.in_a_fray(board)

    def form(self, board: Any, decision: Decision, /) -> dict[str, Any] | None:
        """What a client needs, besides the options, to put an answer together."""
        return None

    def sketch(self, board: Any, decision: Decision, answer: Answer, /, *, measuring: bool) -> dict[str, Any] | None:
        """Where an answer would put several bases, as JSON for a client to draw. It may be one that is refused."""
        return None

    @abstractmethod
    def remark(self, board: Any, answer: Answer, /) -> Message | None:
        """What a tape measure and the cards would tell a player about an option. It may be marked `futile`.

        When a power takes several targets, the answer's `values` are those already picked.
        """

    def contrast(self, answer: Answer, rival: Answer, /) -> list[Message]:
        """Sentences that tell an answer from another to the same decision."""
        return [answer.label]

    def rung(self, board: Any, answer: Answer, /) -> Rung | None:
        return None

    @abstractmethod
    def explain(self, board: Any, refusal: Message, /) -> Message:
        """A refusal, with its cause named where that takes work."""

    @abstractmethod
    def idle(self, board: Any, decision: Decision, /) -> dict[int, Message]:
        """Why those who have no part in a decision's options have none."""

    @abstractmethod
    def intend(self, board: Any, decision: Decision, place: Answer, /) -> tuple[list[Answer], Any]:
        """The answers that lead to a place chosen roughly or before its move was announced, and that move.

        Raises `Refused`.
        """

    @abstractmethod
    def measures(self, board: Any, decision: Decision | None, subject: int, /) -> dict[str, Any]:
        """Sight, ranges and reach, as JSON for a client to draw."""
