"""What every edition needs to set up a position for the odds."""

from collections.abc import Callable, Sequence
from typing import Any

from aarklash.cards.profiles import Profile
from aarklash.editions.common.hooks import Stat
from aarklash.editions.questions import Questions
from aarklash.kernel.decisions import Decision
from aarklash.kernel.edition import Ruleset
from aarklash.kernel.errors import BadInput
from aarklash.kernel.hints import did_you_mean
from aarklash.kernel.language import tr

_KINDS = {
    "initiative": Stat.INI,
    "attack": Stat.ATT,
    "defence": Stat.DEF,
    "aim": Stat.AIM,
    "courage": Stat.COU,
    "discipline": Stat.DIS,
    "power": Stat.POW,
    "divination": Stat.FAITH,
}


def nobody(**fields: Any) -> Profile:
    return Profile(**{"name": "Fighter", "people": "unknown", "cost": 0, **fields})


def by_default(table: Any, request: Any) -> Any:
    return request.accept(request.default) if isinstance(request, Decision) else None


def stat_tested(kind: str) -> Stat:
    if (stat := _KINDS.get(kind.lower().replace("defense", "defence"))) is None:
        raise BadInput(
            tr(
                'there is no test of "{kind}"{hint}; there are {names}',
                kind=kind,
                hint=did_you_mean(kind, _KINDS),
                names=", ".join(_KINDS),
            )
        )
    return stat


def aimed_at(target: Profile, abilities: Sequence[str], enforces: Callable[[str], bool]) -> tuple[str, ...]:
    """An ability that names an enemy, given bare, names this one."""
    aimed = {name: f"{name}/{target.name}" for name in abilities if not enforces(name)}
    return tuple(aimed[name] if enforces(aimed.get(name, "")) else name for name in abilities)


class Staged(Questions):
    def __init__(self, ruleset: Ruleset, enforces: Callable[[str], bool]) -> None:
        self.ruleset, self.enforces = ruleset, enforces

    def check(self, *fighters: Profile) -> None:
        for printed in (name for one in fighters for name in one.abilities):
            if not self.enforces(printed):
                known = [one.name for one in self.ruleset.effects.values() if one.kind in ("ability", "equipment")]
                raise BadInput(
                    tr(
                        '"{printed}" is no ability that the table enforces{hint}',
                        printed=printed,
                        hint=did_you_mean(printed, known),
                    )
                )
