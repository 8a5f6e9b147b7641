"""What the Odds page picks from. It holds each fighter as a stat line, so that a link needs nobody's library."""

import re
from collections.abc import Callable, Mapping

from msgspec.structs import replace

from aarklash.cards import DEFAULT_EDITION, cells, library
from aarklash.cards.armies import Army
from aarklash.cards.profiles import Profile
from aarklash.cards.stat_lines import as_line, label, read_stat_line
from aarklash.cards.wording import Wording
from aarklash.editions.lookup import Rules, edition_of, editions, fielded, fighters_for, knowledge_for, questions_for
from aarklash.kernel.errors import BadInput
from aarklash.kernel.hints import did_you_mean
from aarklash.kernel.language import translated
from aarklash.kernel.naming import named
from aarklash.odds.matchups import enforced_part, fighters_of
from aarklash.web.odds.answers import Data
from aarklash.web.shared.armies import peoples
from aarklash.web.wording import page_words


class Muster:
    """The fighters and armies of an edition that one visitor may see. A guest has only the starter ones."""

    def __init__(self, rules: Rules, *, host: bool) -> None:
        known = knowledge_for(rules)
        self._rules, self._edition, self._host = rules, known.edition, host
        self._enforces: Callable[[str], bool] = known.enforces
        self._fighters = fighters_for(rules, own=host)

    def _read(self, text: str) -> Profile:
        if text in self._fighters:
            return self._fighters[text]
        if text.strip() and not re.search(r"[\s:=]", text.strip()):
            hint = did_you_mean(text, self._fighters)
            raise BadInput(page_words()["odds.no-fighter"].format(name=text[:80], hint=hint))
        return read_stat_line(text, self._enforces)

    def _played(self, profile: Profile) -> tuple[Profile, list[str]]:
        return enforced_part(fielded(self._rules, profile), self._enforces)

    def fighter(self, text: str) -> Profile:
        """By his id or his stat line, without the abilities that the table does not enforce."""
        return self._played(self._read(text))[0]

    def left_out(self, *texts: str) -> list[str]:
        return [name for text in texts for name in self._played(self._read(text))[1]]

    def sheet(self, text: str, changes: Mapping[str, str]) -> Data:
        profile = self._read(text)
        if changes:
            changed = {field: value for field, value in (_cells(profile) | dict(changes)).items() if value.strip()}
            try:
                profile = Wording(self._enforces).profile(changed, "")
            except cells.Unreadable as error:
                raise BadInput(str(error)) from None
        same = (key for key, one in self._fighters.items() if _bare(one) == _bare(profile))
        return self._sheet(profile) | {"id": text if text in self._fighters and not changes else next(same, None)}

    def _sheet(self, profile: Profile) -> Data:
        written = _cells(profile)
        return {
            "name": profile.name,
            "cost": profile.cost,
            "line": as_line(written),
            "cells": written,
            "left_out": self._played(profile)[1],
        }

    def _armies(self) -> dict[str, Army]:
        """The edition's own, and the default edition's, whose cards every edition reads."""
        usable = (self._edition, DEFAULT_EDITION)
        return {key: army for key, army in library.armies(own=self._host)[0].items() if army.edition in usable}

    def army(self, key: str) -> Data:
        if (army := self._armies().get(key)) is None:
            raise BadInput(page_words()["odds.no-army"].format(name=key))
        return {"name": army.name, "fighters": [self._sheet(one) for one in fighters_of(army)]}

    def catalogue(self) -> Data:
        effects = sorted(edition_of(self._rules).effects, key=lambda effect: effect.name)
        words = edition_of(self._rules).wording
        names, starters = (
            {one.id: one.name for one in peoples(self._rules, host=self._host)},
            library.army_files(own=False),
        )
        files, titles = library.army_files(own=self._host), editions()

        def foreign(edition: str | None) -> bool:
            return (edition or DEFAULT_EDITION) != self._edition

        def group(people: str, edition: str | None) -> str:
            name, source = names.get(people, people), edition or DEFAULT_EDITION
            return f"{name} ({titles.get(source, source)})" if foreign(edition) else name

        return {
            "editions": [{"id": key, "name": name} for key, name in titles.items()],
            "asks": questions_for(self._rules).asks,
            "counts": questions_for(self._rules).counts,
            "healths": [{"id": key, "loss": loss} for key, loss in questions_for(self._rules).healths.items()],
            "shots": list(questions_for(self._rules).shots),
            "fighters": [
                {
                    "id": key,
                    "name": named(one.name, words=words),
                    "people": group(one.people, one.edition),
                    "cost": one.cost,
                }
                | {"converted": foreign(one.edition)}
                | {"marksman": one.marksman, "magician": one.pow is not None, "faithful": one.aspects is not None}
                | {"machine": one.machine is not None, "abilities": len(one.abilities)}
                | {"troop": questions_for(self._rules).is_troop(one), "fearsome": one.fear is not None}
                for key, one in sorted(self._fighters.items(), key=lambda pair: foreign(pair[1].edition))
            ],
            "armies": [
                {"id": key, "name": named(army.name), "people": group(army.people, army.edition)}
                | {"own": files.get(key) != starters.get(key)}
                for key, army in sorted(self._armies().items(), key=lambda pair: foreign(pair[1].edition))
            ],
            "abilities": [
                {
                    "name": one.name,
                    "title": words[f"effect.{one.id}"],
                    "summary": words.own(one.summary) or translated(one.summary),
                    "takes_x": one.takes_x or one.takes_word,
                }
                for one in effects
                if one.kind in ("ability", "equipment")
            ],
            "powers": [
                {
                    "name": one.name,
                    "title": words[f"effect.{one.id}"],
                    "kind": one.kind,
                    "group": translated(one.group, "group"),
                    "summary": words.own(one.summary) or translated(one.summary),
                }
                for one in effects
                if one.kind in ("spell", "miracle")
            ],
        }


def _bare(profile: Profile) -> Profile:
    return replace(profile, picture=None, other_cost=None)


def _cells(profile: Profile) -> dict[str, str]:
    return cells.cells_of(_bare(profile)) | {"name": label(profile.name)}
