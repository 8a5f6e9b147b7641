"""A document, played to where it stands, and the ways to go on from there."""

from functools import cache
from random import SystemRandom
from typing import Any

from msgspec.structs import replace

from aarklash.companion.document import MOST_ACTIONS, MOST_LINES, MOST_REPLIES, Document, Played, Reply, is_sound
from aarklash.companion.walk import Walk
from aarklash.editions.lookup import edition_of, ruleset_for
from aarklash.editions.skirmish.companion.staging import MOST_MEASURES, Action, Staging
from aarklash.editions.skirmish.companion.stated import Stated, StatedTable
from aarklash.kernel.decisions import Answer, Faces
from aarklash.kernel.errors import BadInput, Diverged, Refused
from aarklash.kernel.language import tr
from aarklash.kernel.messages import Event, Message, Speaker, words_of


@cache
def staging_for(edition: str) -> Staging:
    book = ruleset_for(edition)
    if not edition_of(book).accompanied:
        raise BadInput(
            tr(
                "the companion follows skirmishes, and not {edition}; its odds are on the Odds page",
                edition=book.edition.name,
            )
        )
    kind: type[Staging] = getattr(book.edition, "staging", Staging)
    return kind(book)


class Sitting:
    """A refusal raises `Refused`, and changes nothing."""

    def __init__(self, document: Document) -> None:
        self.document, self.staging = document, staging_for(document.armies[0].edition)
        self.setup = self.staging.set_up(document.armies, document.options)
        if document.checkpoint is not None and not self.staging.at_rest(document.checkpoint):
            raise BadInput(tr('at "checkpoint": it is in the middle of an action'))
        if document.checkpoint is None and [one.action.kind for one in document.actions[:1]] != ["begin"]:
            raise BadInput(tr('at "actions": a game with no checkpoint starts with "begin"'))
        self._start = document.checkpoint or self.staging.opening(self.setup)
        self.walks: list[Walk] = []
        # Whether today's rules refused part of the document, which then goes on from before that.
        self.cut = False
        for played in document.actions:
            if self.cut or self.under_way:
                self.cut = True
                break
            self._replay(played)
        self.document = replace(self.document, actions=self.document.actions[: len(self.walks)])

    def _replay(self, played: Played) -> None:
        try:
            self.walks.append(self.walk(played))
        except Refused:
            self.cut = True
        except Diverged as diverged:
            self.cut, played = True, replace(played, replies=played.replies[: diverged.at])
            self.document = replace(self.document, actions=(*self.document.actions[: len(self.walks)], played))
            self._replay(played)

    def walk(self, played: Played, after: int | None = None) -> Walk:
        """An action as it would go now, or after so many of those played."""
        return Walk(self.staging, self.setup, self._after(len(self.walks) if after is None else after), played)

    def _after(self, actions: int) -> Stated:
        return self.walks[actions - 1].table.state if actions else self._start

    @property
    def under_way(self) -> Walk | None:
        return self.walks[-1] if self.walks and not self.walks[-1].over else None

    @property
    def table(self) -> StatedTable:
        """A board of its own on the present position."""
        return self.staging.board(self.setup, self._after(len(self.walks)))

    def act(self, action: Action) -> None:
        if self.under_way:
            raise Refused("refusal.under-way")
        self._play(len(self.walks), Played(action))
        while len(self.walks) > MOST_ACTIONS:
            first, document = self.walks.pop(0), self.document
            speaker, self._start = self.speaker(), first.table.state
            told = (*document.told, *filter(None, (say(speaker, event)[:2000] for event in first.events)))
            self.document = replace(
                document, checkpoint=self._start, told=told[-MOST_LINES:], actions=document.actions[1:]
            )

    def answer(self, answer: Answer) -> None:
        walk, played = self.under_way, self.document.actions[-1:]
        if walk is None:
            raise Refused("refusal.stale")
        if len(played[0].replies) >= MOST_REPLIES:
            raise Refused("refusal.too-long", most=MOST_REPLIES)
        if walk.survey is not None:
            reply = walk.survey.reply(answer)
        elif isinstance(decision := walk.decision, Faces):
            faces = decision.accept(answer) or tuple(SystemRandom().randint(1, 6) for _ in range(decision.roll.dice))
            reply = Reply(decision.kind, Answer("faces", values=faces))
        elif decision is not None and answer in walk.options:
            reply = Reply(decision.kind, answer)
        else:
            raise Refused("refusal.not-offered")
        self._play(len(self.walks) - 1, replace(played[0], replies=(*played[0].replies, reply)))

    def undo(self, *, whole: bool = False) -> None:
        """Take back the last reply, or an action that has none. With `whole`, all of the last action."""
        if not self.may_undo:
            raise Refused("refusal.nothing-to-undo")
        played, before = self.document.actions[-1], len(self.walks) - 1
        if played.action.kind == "begin" or (played.replies and not whole):
            self._play(before, replace(played, replies=() if whole else played.replies[:-1]))
        else:
            del self.walks[before:]
            self.document = replace(self.document, actions=self.document.actions[:before])

    @property
    def may_undo(self) -> bool:
        return any(one.replies or one.action.kind != "begin" for one in self.document.actions[-1:])

    def _play(self, after: int, played: Played) -> None:
        walk = self.walk(played, after)
        # Or the document could not be read again.
        if played.measured > MOST_MEASURES or (walk.over and not is_sound(walk.table.state)):
            raise Refused("refusal.too-much")
        self.walks[after:] = [walk]
        self.document = replace(self.document, actions=(*self.document.actions[:after], played))

    def speaker(self) -> Speaker:
        speaker: Speaker = self.staging.edition.speaker(self.setup, self._after(len(self.walks)))
        return speaker


def say(speaker: Speaker, message: Message) -> str:
    """The companion's own words come first: the edition's would quote distances that were never measured."""
    params: dict[str, Any] = message.params
    if message.id == "event.to-move":
        message = Event(params["prompt"], params)
    own = words_of("aarklash.companion").get(message.id)
    return speaker.say(message) if own is None else speaker.vformat(own, (), params)
