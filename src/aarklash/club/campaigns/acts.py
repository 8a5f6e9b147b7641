"""How a quest goes from Act to Act (26.3.5, 26.4.5 and 26.5.7)."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from aarklash.editions.skirmish.incarnation.reports import SideReport
from aarklash.editions.skirmish.incarnation.terms import ScenarioCard


class Progress(Struct, frozen=True):
    act: Literal[1, 2] = 1
    # Whether he has passed the second threshold, and so may face his Shadow.
    threshold: bool = False
    # The card of Act I that he has lost, and must play again.
    replay: str = ""
    won: tuple[str, ...] = ()
    end: Literal["", "triumph", "fatality", "abandoned"] = ""

    def allows(self, card: ScenarioCard) -> bool:
        if self.end or self.replay not in ("", card.id):
            return False
        return card.act == self.act or (card.act == 3 and self.threshold)

    def after(self, card: ScenarioCard, mine: SideReport, theirs: SideReport) -> "Progress":
        if mine.verdict == "fatality":
            return replace(self, end="fatality")
        if mine.verdict == "defeat":
            return replace(self, replay=card.id * (card.act == 1), threshold=self.threshold and card.act != 3)
        if card.act == 3:
            return replace(self, won=(*self.won, card.id), end="triumph")
        passed = card.act == 2 and not theirs.accomplished and theirs.hero_killed and not mine.hero_killed
        return Progress(2, self.threshold or passed, won=(*self.won, card.id))
