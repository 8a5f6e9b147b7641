"""All that is stored about a game besides its record. An added field takes a default and a new `VERSION`."""

import secrets
from contextlib import suppress
from typing import Any, Literal, NamedTuple

from msgspec import Struct, field

from aarklash.cards import DEFAULT_EDITION
from aarklash.cards.armies import Army
from aarklash.kernel.decisions import Answer
from aarklash.kernel.edition import Result
from aarklash.kernel.errors import BadInput
from aarklash.kernel.formats import Damaged, decoded, refuse_newer
from aarklash.kernel.language import tr
from aarklash.kernel.packs import Pack

VERSION = 2
Mode = Literal["bot", "hot-seat", "online", "bots", "tutorial", "imported"]
# The standing order that answers each question whose default is plainly best.
ROUTINE = "routine"


class Denied(Exception):
    """A request that a room turns down. `reason` is a key of the page's `denied` texts."""

    def __init__(self, reason: str, /, **params: Any) -> None:
        super().__init__(reason)
        self.reason, self.params = reason, params


def new_token() -> str:
    return secrets.token_urlsafe(16)


class Terms(Struct, frozen=True):
    """What the players agree on."""

    edition: str = DEFAULT_EDITION
    points: int | None = None
    scenario: str = "blood-bath"
    table: str = "crossroads"
    # Whether distances may be known before an action is announced. The book says no.
    measuring: bool = True
    hints: bool = True
    # Whether a bot agrees to take back answers past a roll.
    takebacks: bool = False
    # Whether, online, a player may roll real dice and enter them, which takes trust.
    real_dice: bool = False
    minutes: int | None = None
    # Whether the chances are shown beside each option.
    chances: bool = True
    # The ids of the edition's optional rules, presets and deployment.
    options: tuple[str, ...] = ()
    # The ids of the rule packs.
    packs: tuple[str, ...] = ()


class Seat(Struct):
    bot: str | None = None
    # Only until the game begins: the record has it from then on.
    army: Army | None = None
    ready: bool = False
    orders: tuple[str, ...] = (ROUTINE, "contact")
    # Until the combat under way is over, the adviser answers.
    playing_out: bool = False
    seconds: float | None = None


class Tokens(Struct):
    owner: str = field(default_factory=new_token)
    watcher: str = field(default_factory=new_token)
    # An invitation is exchanged, once, for the guest's token.
    invitation: str | None = None
    guest: str | None = None


class Proposal(Struct, frozen=True):
    """Something that waits for the other player's consent. Its id keeps a late yes off a later proposal."""

    id: str
    seat: int
    kind: Literal["takeback", "correction", "rematch"]
    correction: Answer | None = None


class Mark(Struct, frozen=True, array_like=True):
    """Where the game stood before an answer that a person gave: the places that undo goes back to."""

    seat: int
    answers: int
    events: int


class Summary(Struct, frozen=True):
    armies: tuple[tuple[str, str], ...] = ()
    round: int = 0
    waiting: tuple[int, ...] = ()
    result: Result | None = None


class Occasion(Struct, frozen=True):
    """The tournament or the campaign that a game was arranged for."""

    kind: str
    id: str
    name: str
    # Whether the result counts against others, so that a bot agrees to no correction and no real dice.
    strict: bool = False


class Access(NamedTuple):
    """What a token gives: the seats that it plays, and whether it may delete the game and invite."""

    seats: tuple[int, ...] = ()
    owner: bool = False


class Charter(Struct, kw_only=True):
    version: int = VERSION
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    mode: Mode
    # Whether the server's host set it up, and so may draw on the library.
    hosted: bool
    terms: Terms = Terms()
    # Those of the terms, as they were when chosen. Only until the game begins: the record has them from then on.
    packs: tuple[Pack, ...] = ()
    seats: tuple[Seat, Seat] = field(default_factory=lambda: (Seat(), Seat()))
    tokens: Tokens = field(default_factory=Tokens)
    west: int = 0
    proposal: Proposal | None = None
    rematch: str | None = None
    # What went wrong when a rule last failed.
    fault: str | None = None
    # The effects that set each other off without end, if that was it.
    runaway: tuple[str, ...] = ()
    marks: tuple[Mark, ...] = ()
    answered: tuple[int, int] = (0, 0)
    # That of the dice since an undo, until the record is next written.
    seed: str | None = None
    summary: Summary = Summary()
    occasion: Occasion | None = None

    @property
    def lenient(self) -> bool:
        """Whether nobody at another screen has a stake in the result."""
        return self.mode != "online" and not (self.occasion and self.occasion.strict)

    def access(self, token: str) -> Access | None:
        if same(token, self.tokens.owner):
            seats = {"hot-seat": (0, 1), "bots": (), "imported": ()}.get(self.mode, (0,))
            # An arranged game belongs to neither player.
            return Access(seats, owner=self.occasion is None)
        if same(token, self.tokens.guest):
            return Access((1,))
        return Access() if same(token, self.tokens.watcher) else None


def read_charter(data: bytes) -> Charter:
    with suppress(Damaged):
        if (charter := decoded(data, Charter)).version <= VERSION:
            return charter
    try:
        refuse_newer(data, tr("this game"), VERSION)
        return decoded(data, Charter)
    except Damaged as error:
        raise BadInput(tr("this game is damaged: {error}", error=error)) from None


def same(token: str, known: str | None) -> bool:
    return known is not None and secrets.compare_digest(token.encode(errors="replace"), known.encode())
