"""Events and prompts of a skirmish, in words."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from aarklash.editions.common.mystic.reserves import in_words
from aarklash.editions.skirmish.state import Setup, State
from aarklash.kernel.language import Words, tr
from aarklash.kernel.messages import Message, Speaker

_MOVES = ("event.walks", "event.runs", "event.pursues")


class Narrator(Speaker):
    """A machine has no legs and takes no wounds, so a Damage roll against one has texts of its own."""

    def __init__(self, templates: Mapping[str, str], namers: Mapping[str, Callable[[Any], str]], state: State) -> None:
        super().__init__(templates, namers)
        self._state = state

    def say(self, message: Message) -> str:
        if self.knows(own := f"{message.id}-to-machine"):
            machine = self._state.fighters[message.params["target"]].profile.machine
            if machine is not None and machine.structure:
                message = Message(own, message.params)
        if message.id in _MOVES and round(message.params["cost"], 1) == 0:
            message = Message("event.keeps-his-place", message.params)
        return super().say(message)


def narrator(words: Words, setup: Setup, state: State) -> Speaker:
    name = Speaker(words).name

    def card(number: int) -> str:
        """Namesakes are named once, as in "Guard 1 + 2"."""
        said, last = [], None
        for one in (one for one in state.fighters if one.card == number):
            kind, _, place = one.name.rpartition(" ")
            said.append(place if kind == last and place.isdigit() else name(one.name))
            last = kind
        return " + ".join(said)

    def cards(numbers: list[int]) -> str:
        return tr("; ").join(map(card, numbers))

    def sides(fighters: list[int]) -> str:
        met = [state.fighters[one] for one in fighters]
        first, second = (", ".join(name(one.name) for one in met if one.seat == seat) for seat in (0, 1))
        return tr("{first} against {second}", first=first, second=second) if first and second else first + second

    def camp(seat: int) -> str:
        names = [name(army.name) for army in setup.armies]
        side = words[f"side.{setup.scenario.facing(seat)}"]
        return names[seat] if names[0] != names[1] else f"{names[seat]} ({side})"

    def zone(index: int) -> str:
        named = setup.scenario.objectives[index].name
        return name(named) or words["zone.all" if len(setup.scenario.objectives) == 1 else f"zone.{index}"]

    gems = partial(in_words, words)

    namers: dict[str, Callable[[Any], str]] = {
        "who": lambda fighter: state.fighters[fighter].name,
        "card": card,
        "cards": cards,
        "later-cards": lambda numbers: cards(numbers[1:]),
        "sides": sides,
        "camp": camp,
        "zone": zone,
        "roll": lambda kind: words.get(f"roll.{kind}") or words[f"effect.{kind}"],
        "gems": gems,
        "extra-gems": lambda values: gems(values[1:]),
        "dice": lambda rolls: tr(" then ").join(tr(" and ").join(map(str, faces)) for faces in rolls),
    }
    return Narrator(words, namers, state)
