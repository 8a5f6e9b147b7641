"""A decision as numbered actions."""

from typing import NamedTuple

from aarklash.kernel.decisions import Answer, Decision

ACTIONS = 64
# The last action shows the next page, where a decision has more candidates than fit.
MORE = ACTIONS - 1


class Item(NamedTuple):
    answer: Answer
    # It is not given yet: more may be added to it.
    draft: bool = False


class Menu:
    """The candidates of a decision, a page at a time. A compound answer is put together one part at a time."""

    def __init__(self, decision: Decision, draft: Answer | None = None) -> None:
        self.decision, self._first = decision, 0
        whole = decision.candidates() if draft is None else [draft]
        self._items = [*map(Item, whole), *(Item(one, draft=True) for one in decision.extensions(whole[0]))]

    @property
    def page(self) -> list[Item]:
        return self._items[self._first : self._first + MORE]

    @property
    def has_more(self) -> bool:
        return self._first + MORE < len(self._items)

    def turn_page(self) -> None:
        self._first += MORE
