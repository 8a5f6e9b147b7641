"""A guided first battle. It finds its place from a view alone, so that it can be taken up again at any point."""

from aarklash.cards.armies import Army, Card, UnitPlan
from aarklash.cards.library import fighters
from aarklash.editions.base import Tutorial, decision_of
from aarklash.editions.common.battlefield import Battlefield, Scenery
from aarklash.editions.ragnarok.ground.placing import placed
from aarklash.editions.ragnarok.rules.orders import ordered
from aarklash.editions.ragnarok.state import FIRST_UNIT, Order, Scenario, Setup
from aarklash.geometry.shapes import pose
from aarklash.kernel.decisions import Answer
from aarklash.kernel.messages import catalogue
from aarklash.kernel.requests import Roll
from aarklash.kernel.views import View

SPEARS, BOWS, DEAD = range(FIRST_UNIT, FIRST_UNIT + 3)
# By round and kind of decision: the key of each text, and its answer. The first that is accepted is taken.
_LESSONS = {
    (0, "deploy"): (("deploy", placed(SPEARS, pose(47, 63.5, 270))), ("leadership", placed(BOWS, pose(64, 62.5, 270)))),
    (1, "orders"): (("orders", ordered({SPEARS: [Order.RUN], BOWS: [Order.FIRE]})),),
    (1, "activate"): (("activate", Answer("activate", SPEARS)),),
    (1, "move"): (("move", placed(SPEARS, pose(47, 44, 270))),),
    (1, "manoeuvre"): (("stay", Answer("hold", BOWS)),),
    (1, "target"): (("fire", None),),
    (2, "orders"): (("losses", ordered({SPEARS: [Order.CHARGE]})),),
    (2, "activate"): (("first", Answer("activate", SPEARS)),),
    (2, "charge"): (("charge", Answer("charge", SPEARS, DEAD)),),
    (2, "manoeuvre"): (("immobile", Answer("hold", BOWS)),),
    (2, "dice"): (("dice", None),),
    (2, "attack"): (("attack", None),),
    (2, "defend"): (("defend", None),),
}
_MOVES = {(0, "deploy"): placed(DEAD, pose(57, 11.5, 90)), (1, "orders"): ordered({DEAD: [Order.MARCH]})}


def _words(key: str) -> str:
    return catalogue("aarklash.editions.ragnarok")[f"lesson.{key}"]


def _setup() -> Setup:
    cards = fighters()

    def army(name: str, people: str, *units: tuple[str, int, dict[str, int]]) -> Army:
        own = [Card(cards[key], count, unit=n) for n, (*_, some) in enumerate(units) for key, count in some.items()]
        plans = tuple(UnitPlan(name=_words(key), front=front) for key, front, _ in units)
        return Army(name=_words(name), edition="ragnarok", people=people, cards=tuple(own), units=plans)

    spears = ("spears", 6, {"ford-spearman": 11, "ysolde-of-the-ford": 1})
    armies = (
        army("garrison", "alahan", spears, ("bows", 4, {"march-bowman": 4})),
        army("host", "acheron", ("dead", 6, {"barrow-thrall": 11, "castellan-morvane": 1})),
    )
    wood = Scenery(name=_words("wood"), look="wood", x=17, y=42, length=18, width=12, angle=25, height=12)
    battlefield = Battlefield(name=_words("table"), length=110, width=75, scenery=(wood,))
    return Setup(armies, battlefield, Scenario(id="annihilation", rounds=2))


def _dice(request: Roll, number: int) -> tuple[int, ...]:
    """Luck is with the pupil, and no die is rolled again."""
    faces = (5, 4, 5, 3) if request.seat == 0 else (3, 2)
    return tuple(faces[place % len(faces)] for place in range(request.dice))


def _opponent(view: View) -> Answer:
    decision = decision_of(view)
    answer = _MOVES.get((view.state.round, decision.kind))
    return answer if answer and decision.refusal(answer) is None else decision.default


def _lesson(view: View) -> tuple[str, Answer]:
    decision = decision_of(view)
    for key, answer in _LESSONS.get((view.state.round, decision.kind), ()):
        if answer is None or decision.refusal(answer) is None:
            return _words(key), answer or decision.default
    return _words("astray"), decision.default


def first_battle() -> Tutorial:
    return Tutorial(_setup(), _dice, _opponent, _lesson, _words("farewell"))
