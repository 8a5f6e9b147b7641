"""What an experience card and a scenario card print, in words."""

from collections.abc import Iterator
from typing import Any

from aarklash.editions.common.card_faces import figures
from aarklash.editions.skirmish.incarnation.experience import Experience, Needs, Use
from aarklash.editions.skirmish.incarnation.terms import Bonus, Denouement, Goal, ScenarioCard
from aarklash.kernel.effects import Effect
from aarklash.kernel.language import Words
from aarklash.kernel.messages import Message, Speaker, catalogue
from aarklash.kernel.naming import term


def _say(words: Speaker, key: str, **facts: Any) -> str:
    return words.say(Message(key, facts))


def aim(goal: Goal) -> Message:
    hero = "-hero" if goal.hero and goal.kind != "thwart" else ""
    alone = "-alone" if goal.hero and not goal.amount and goal.kind in ("escape", "survive") else ""
    return Message(f"goal.{goal.kind}{hero}{alone}", {"amount": max(goal.amount, 1), "where": goal.where})


def said(words: Speaker, goal: Goal) -> str:
    return words.say(aim(goal))


def exploit(card: Experience) -> Message:
    return Message("card.exploit" if card.times == 1 else "card.exploits", {"deed": card.deed, "times": card.times})


def conditions(words: Speaker, needs: Needs) -> str:
    def ability(key: str) -> str:
        return words.word(f"effect.{key}") if words.knows(f"effect.{key}") else key.replace("-", " ").capitalize()

    parts = [words.word(f"aptitude.{one}") for one in needs.aptitudes]
    parts += [_say(words, "card.least", stat=stat, least=least) for stat, least in needs.least]
    parts += [" / ".join(map(ability, needs.abilities)), " / ".join(term(one, one.title()) for one in needs.peoples)]
    return ", ".join(filter(None, parts)) or words.word("face.none")


def experience_lines(words: Speaker, card: Experience) -> Iterator[tuple[str, str]]:
    yield "conditions", conditions(words, card.needs)
    yield "exploit", words.say(exploit(card))
    yield "use", words.word(f"card-use.{card.use}")
    if card.use is not Use.ONCE:
        yield "recuperation", f"{card.recuperation}+"
    if card.several:
        yield "copies", words.word("card.several")


def bonus_said(words: Speaker, bonus: Bonus) -> str:
    """What it changes in the next battle, or nothing."""
    figures = {key: getattr(bonus, key) for key in ("points", "cards", "discipline", "courage", "wounded")}
    parts = [_say(words, f"bonus.{key}", figure=figure) for key, figure in figures.items() if figure]
    # The full stop of "A.P." may be the sentence's too.
    return _say(words, "bonus.next", changes=", ".join(parts).removesuffix(".")) if parts else ""


def _outcome(words: Speaker, denouement: Denouement) -> str:
    return f"{words.text(denouement.text)} {bonus_said(words, denouement.bonus)}".strip() or words.word("face.none")


def scenario_lines(words: Speaker, card: ScenarioCard) -> Iterator[tuple[str, str]]:
    yield "objective", said(words, card.objective)
    yield "duration", str(card.duration or words.word("card.infinite"))
    yield "deployment", words.word(f"deployment.{card.deployment}")
    yield "value", _say(words, "face.points", cost=card.points)
    yield "act", "I" * card.act
    if card.personality:
        yield "bearers", card.personality
    yield "victory", _outcome(words, card.victory)
    yield "resurrection", f"{card.resurrection}+"
    yield "defeat", _outcome(words, card.defeat)


def told(words: Speaker, card: ScenarioCard) -> str:
    """What a player must know of a card before he brings an army."""
    lines = dict(scenario_lines(words, card))
    facts = {key: lines[key] for key in ("objective", "duration", "deployment", "value")}
    return " ".join(_say(words, "card.told", name=card.name, history=words.text(card.history), **facts).split())


def face(effect: Effect) -> list[tuple[str, str, str]]:
    """The `figures` of any card, these two kinds included."""
    if not isinstance(card := effect.card, Experience | ScenarioCard):
        return figures(effect)
    words = Speaker(Words(catalogue("aarklash.editions.common") | catalogue("aarklash.editions.skirmish")))
    return figures(
        effect, experience_lines(words, card) if isinstance(card, Experience) else scenario_lines(words, card)
    )
