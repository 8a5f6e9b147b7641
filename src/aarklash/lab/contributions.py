"""What each card contributed: the army's score with it, less its score on the same seeds without it."""

from msgspec.structs import replace

from aarklash.cards.armies import Card
from aarklash.editions.lookup import builder_for
from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import tr
from aarklash.lab.designing import Terms, card_name, draw_up, studied, without
from aarklash.lab.findings import Reading, Row, chart, figure, gained, scored, told, verdict
from aarklash.lab.study import MOST_ARMS, Arm, Study
from aarklash.lab.wording import in_english, say
from aarklash.packs import ruleset_with


@in_english
def design(source: str, terms: Terms) -> Study:
    whole, opponents, terms = studied(source, terms)
    army = whole.armies[0]
    if len(army.cards) < 2:
        raise BadInput(tr("{source}: an army of one card has none to do without", source=source))
    costs = builder_for(ruleset_with(army.edition, terms.packs)).check(army).costs
    # Of identical cards, only the last is left out, and it speaks for them all.
    alike: dict[Card, list[int]] = {}
    for number, card in enumerate(army.cards):
        alike.setdefault(replace(card, unit=None), []).append(number)
    if len(alike) >= MOST_ARMS:
        raise BadInput(
            tr("{count} different cards are over the limit of {limit}", count=len(alike), limit=MOST_ARMS - 1)
        )
    arms = [
        Arm(str(some[0] + 1), card_name(card), (without(army, some[-1:]),), lacks=tuple(some), worth=costs[some[0]])
        for card, some in alike.items()
    ]
    return draw_up("cards", terms, [whole, *arms], opponents)


def is_clear(study: Study) -> bool:
    whole, *others = study.columns(study.stages[0])
    return all(verdict(study, gained(other, whole), "change") != "unclear" for other in others)


def read(study: Study) -> Reading:
    stage = study.stages[0]
    (whole, *arms), (scores, *others) = stage.arms, study.columns(stage)
    games, rows = len(stage.scores[:: len(stage.arms)]), []
    for arm, lacking in zip(arms, others, strict=True):
        gain, facts = figure(study, gained(lacking, scores), "change"), {"cost": arm.worth}
        for key, totals in (("slain", stage.slain), ("lost", stage.lost)) if stage.slain else ():
            facts[key] = round(sum(totals[number] for number in arm.lacks) / len(arm.lacks) / games, 1)
        rows.append(Row(arm.id, arm.name, gain, facts))
    rows.sort(key=lambda row: -row.figure.value)
    total = figure(study, scored(scores))
    answer = [told("cards.whole", total, "score", name=whole.name)]
    for key in ("above", "below", "even"):
        if names := [row.name for row in rows if row.figure.verdict == key]:
            answer.append(say(f"cards.{key}", names=tr("; ").join(names), near=study.within))
    if unclear := sum(row.figure.verdict == "unclear" for row in rows):
        answer.append(
            say("cards.unclear" if unclear < len(rows) else "cards.all-unclear", count=unclear, all=len(rows))
        )
    return Reading(
        answer, [chart("cards", "change", rows), chart("whole", "score", [Row(whole.id, whole.name, total)])]
    )
