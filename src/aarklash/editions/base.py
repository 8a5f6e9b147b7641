"""What the product needs from an edition, beyond what the kernel does."""

from abc import abstractmethod
from typing import Any

from aarklash.cards.armies import Army
from aarklash.kernel.decisions import Answer
from aarklash.kernel.edition import Edition
from aarklash.kernel.messages import Message, Speaker


class Playable(Edition):
    @abstractmethod
    def set_up(self, armies: tuple[Army, Army], scenario: str | None, table: str | None, west: int) -> Any:
        """Raises `BadInput` for a scenario or a table that it does not have. None asks for the default."""

    @abstractmethod
    def tables(self) -> dict[str, str]:
        """The names of its own tables, by id."""

    @abstractmethod
    def warnings(self, army: Army) -> list[Message]:
        """What makes an army illegal, and what it holds that the table does not enforce."""

    @abstractmethod
    def words(self) -> Speaker:
        """A speaker for messages that name no fighter of a game."""

    @abstractmethod
    def picture(self, board: Any) -> dict[str, Any]:
        """A board built on a view, as JSON for a client to draw."""

    @abstractmethod
    def remark(self, board: Any, answer: Answer) -> Message | None:
        """What a tape measure and the cards would tell a player about an option. It may be marked `futile`."""
