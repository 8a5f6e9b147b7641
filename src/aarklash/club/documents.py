"""What a tournament and a campaign have in common."""

import secrets
from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Annotated, Any, Generic, TypeVar

from msgspec import Meta, Struct, field

from aarklash.club.names import MOST_LETTERS
from aarklash.rooms.arranged import Fixture
from aarklash.rooms.charter import new_token

if TYPE_CHECKING:
    from aarklash.club.office import Club

Name = Annotated[str, Meta(min_length=1, max_length=MOST_LETTERS)]


def new_id() -> str:
    return secrets.token_hex(8)


class Document(Struct, kw_only=True):
    """An added field takes a default and a new version, so that an earlier release refuses it and loses nothing."""

    version: int = 1
    id: str = field(default_factory=new_id)
    name: Name
    # Whether the server's host made it, and so may draw on the library.
    hosted: bool = False
    # The token of whoever runs it.
    organiser: str = field(default_factory=new_token)


D = TypeVar("D", bound=Document)


class Kind(ABC, Generic[D]):
    """All that the club needs to know of one kind of document."""

    name: str
    type: type[D]
    # The newest that it reads.
    version: int = 1

    @abstractmethod
    def admits(self, document: D, token: str) -> bool:
        """Whether a token other than the organiser's gives any place in it."""

    @abstractmethod
    def summary(self, document: D) -> dict[str, Any]:
        """Its line on the club's page, as JSON."""

    @abstractmethod
    def fixtures(self, document: D) -> list[Fixture]:
        """The games that it has opened, which are deleted with it."""

    @abstractmethod
    def settle(self, club: "Club", document: D) -> bool:
        """Take in the results of its games that are over, before each reading and change. Whether that changed it."""

    @abstractmethod
    def leave(self, document: D) -> None:
        """Before an export, take out what holds only on this server: the players' tokens, and the fixtures."""

    @abstractmethod
    def arrive(self, document: D) -> None:
        """After an import, give it new tokens and no fixtures. Raises `BadInput` if it makes no sense."""
