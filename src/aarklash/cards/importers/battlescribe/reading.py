"""What the readers of catalogues and of rosters share during an import."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from aarklash.cards.importers.battlescribe.links import Links
from aarklash.cards.importers.battlescribe.trees import Node
from aarklash.cards.importers.haul import Haul, Knowledge, Skipped
from aarklash.kernel.language import tr


@dataclass
class Reading:
    haul: Haul
    knowledge: Knowledge
    links: Links
    # Mentions of abilities: how many are enforced, and those that stay as text.
    enforced: int = 0
    unmapped: Counter[str] = field(default_factory=Counter)
    _lists: dict[tuple[str, str], dict[str, None]] = field(default_factory=lambda: defaultdict(dict))

    def warn(self, node: Node, guess: str) -> None:
        self.haul.warnings.append(f"{node.place}: {node.name}: {guess}")

    def skip(self, node: Node, cause: str) -> None:
        self.haul.skipped.append(Skipped(node.name or node.tag, f"{node.place}: {cause}"))

    def note(self, node: Node, remark: str, name: str = "") -> None:
        """A remark that holds for many entries of a file is made once, with all their names."""
        self._lists[self.links.home[node].file.place, remark][name or node.name] = None

    def finished(self) -> Haul:
        warnings = self.haul.warnings
        for tree, names in self.links.missing.items():
            warnings.append(
                tr(
                    "{place}: these links lead to nothing in the files given (import the game system "
                    "and its catalogues together to follow them): {names}",
                    place=tree.file.place,
                    names=tr("; ").join(names),
                )
            )
        warnings += self.links.cycles
        warnings += [f"{place}: {remark}: {'; '.join(names)}" for (place, remark), names in self._lists.items()]
        if self.unmapped:
            total = self.enforced + self.unmapped.total()
            rest = tr("; ").join(f"{name} ({count})" for name, count in self.unmapped.most_common())
            share = tr(
                "{enforced} of {total} {total:mention|mentions} of abilities ({share}%)",
                enforced=self.enforced,
                total=total,
                share=self.enforced * 100 // total,
            )
            warnings.append(
                tr("{share} play as the third edition's. These stay as text: {rest}", share=share, rest=rest)
            )
        self.haul.warnings = list(dict.fromkeys(warnings))
        self.haul.skipped = list(dict.fromkeys(self.haul.skipped))
        return self.haul
