"""A sitting as JSON, with everything in words. `web/static/companion/types.d.ts` gives the shapes."""

from typing import Any

from aarklash.companion.sitting import Sitting, say
from aarklash.companion.walk import NEAR, Survey, Walk
from aarklash.editions.skirmish.companion.stated import StatedTable
from aarklash.editions.skirmish.machines.structure import structure
from aarklash.editions.skirmish.rules.wounds import health_of, hit_points
from aarklash.kernel.decisions import Answer, Faces
from aarklash.kernel.messages import Event, Message, Speaker, words_of
from aarklash.kernel.requests import SubRule


def show(sitting: Sitting) -> dict[str, Any]:
    table, speaker, walk = sitting.table, sitting.speaker(), sitting.under_way
    picture = sitting.staging.edition.picture(table)
    named = {borne.effect for one in table.state.fighters for borne in (*one.effects, *table.kit(one.id).held)}
    named.update(name for one in picture["fighters"] for name in one["powers"])
    picture["glossary"] = {
        key: gloss for key, gloss in picture["glossary"].items() if key in named or gloss["kind"] == "state"
    }
    return {
        "document": sitting.document,
        "cut": sitting.cut,
        "table": picture,
        "tactician": table.state.tactician,
        "fighters": [_fighter(sitting, table, speaker, one.id, resting=walk is None) for one in table.state.fighters],
        "frays": sitting.staging.frays(table),
        "lasting": sitting.staging.lasting(table),
        "log": [[told for event in one.events if (told := _event(sitting, speaker, event))] for one in sitting.walks],
        "question": walk and _question(walk, speaker),
        "undo": sitting.may_undo,
    }


def _fighter(sitting: Sitting, table: StatedTable, speaker: Speaker, fighter: int, *, resting: bool) -> dict[str, Any]:
    staging, me, own = sitting.staging, table[fighter], words_of("aarklash.companion")
    able = resting and me.pose is not None
    routines = staging.routines(table, fighter) if able else []
    powers = staging.powers(table, fighter) if able else {}
    wounds = range(0 if structure(table, fighter) else hit_points(table, fighter) + 1)
    return {
        "health": speaker.word(f"harm.{health_of(table, fighter)}"),
        "healths": [speaker.word(f"harm.{health_of(table, fighter, wound)}") for wound in wounds],
        "assaults": able and staging.may_assault(table, fighter),
        "foes": table.foes(fighter),
        "fought": me.fought,
        "cover": table.has(fighter, staging.cover),
        "routines": [(verb, own.get(f"routine.{verb}") or speaker.say(Answer(verb).label)) for verb in routines],
        "powers": powers,
    }


def _event(sitting: Sitting, speaker: Speaker, event: Event) -> dict[str, Any] | None:
    if not (text := say(speaker, event)):
        return None
    shown: dict[str, Any] = {"id": event.id, "text": text, "params": event.params}
    if speaker.knows(brief := event.id.replace("event.", "brief.")):
        shown["brief"] = speaker.say(Message(brief, event.params))
    rule_for = sitting.staging.edition.rule_for
    for part in ("terms", "against"):
        if part in event.params:
            shown[part] = [(speaker.word(source), amount, rule_for(source)) for source, amount in event.params[part]]
    return shown


def _question(walk: Walk, speaker: Speaker) -> dict[str, Any]:
    decision = walk.decision
    if decision is None:
        return _survey(walk, speaker, walk.survey) if walk.survey else {}
    prompt, test = decision.prompt, _test(walk.within, decision.seat)
    several = len({one.subject for one in walk.options} - {None}) > 1

    def label(answer: Answer) -> str:
        text, name = (
            say(speaker, answer.label),
            "" if answer.subject is None else speaker.name(walk.table[answer.subject].name),
        )
        return f"{name}: {text}" if several and name not in text else text

    return {
        "kind": decision.kind,
        "seat": decision.seat,
        "prompt": say(speaker, prompt),
        "rule": walk.staging.edition.rule_for(prompt.id) or prompt.params.get("name"),
        "context": test and say(speaker, test),
        "dice": decision.roll.dice if isinstance(decision, Faces) else 0,
        "options": [{"answer": one, "label": label(one)} for one in walk.options],
    }


def _survey(walk: Walk, speaker: Speaker, survey: Survey) -> dict[str, Any]:
    around, others, first = survey.around, survey.others, survey.doubts[0]
    kind = "template" if first.template else NEAR if first.reach > 0 else "touching"
    facts = {"around": around, "other": others[0], "reach": first.reach}
    return {
        "kind": NEAR,
        "seat": walk.table[around].seat,
        "prompt": say(speaker, Message(f"ask.{kind}" if others[1:] else f"ask.{kind}-one", facts)),
        "others": others,
        "before": [one for one in others if walk.table.recalls(around, one, first.reach)],
    }


def _test(rule: SubRule | None, seat: int) -> Message | None:
    """What the dice that this seat is about to roll will be added to."""
    tests: Any = getattr(rule, "tests", None) or [getattr(rule, "test", rule)]
    test: Any = next((one for one in tests if getattr(one, "seat", None) == seat), None)
    if hasattr(test, "stat"):
        facts = {"subject": test.fighter, "stat": test.stat.value, "terms": test.terms, "against": test.against}
        return Message("ask.test-against" if test.against else "ask.test", facts | {"difficulty": test.difficulty})
    return Message("ask.damage", {"target": test.target, "terms": test.terms}) if hasattr(test, "target") else None
