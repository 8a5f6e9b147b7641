"""The routes of the Odds page."""

from collections import OrderedDict
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from hashlib import sha256
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, FastAPI, HTTPException, Query, Request
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, ConfigDict, Field

from aarklash.cards import DEFAULT_EDITION
from aarklash.cards.cells import items
from aarklash.editions.encounters import FURTHEST, MOST_ROUNDS, MOST_TROOPS, Troop
from aarklash.editions.lookup import edition_of, questions_for
from aarklash.editions.questions import Terms
from aarklash.kernel.edition import Ruleset
from aarklash.kernel.language import language
from aarklash.kernel.naming import named
from aarklash.web.odds import workers as odds_workers
from aarklash.web.odds.answers import Cell, Clash, Damage, Data, Duel, Fire, Invocation, OneTest, Question, Shot
from aarklash.web.odds.fighters import Muster
from aarklash.web.odds.workers import Unanswered, Workers
from aarklash.web.packs.routes import Chosen, choosing
from aarklash.web.shared.guard import Rate
from aarklash.web.wording import page_words, shown

MOST_CACHED = 2000
_STATUS = {"busy": 429, "too-long": 422, "abandoned": 408, "failed": 409}

Name = Annotated[str, Field(max_length=200)]
Fighter = Annotated[str, Field(max_length=2000, description="A fighter's id, or a stat line.")]
Abilities = Annotated[str, Field(max_length=2000, description='As printed on a card: "Ferocious, Sword-axe".')]
Figure = Annotated[int, Field(ge=0, le=99)]
Signed = Annotated[int, Field(ge=-99, le=99)]
Dice = Annotated[int, Field(ge=1, le=10)]
Placing = Annotated[str, Field(pattern=r"^[0-9]{1,2}/[0-9]{1,2}$", description="Attack/defence, in every round.")]
Side = Literal["a", "b"]
_SEATS = {None: None, "a": 0, "b": 1}
Changeable = Literal[
    "mov", "ini", "att", "str", "def", "res", "aim", "cou", "fear", "dis", "pow", "aspects", "cost", "abilities",
    "equipment", "weapon_str", "ranges",
]  # fmt: skip


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")
    edition: Name = DEFAULT_EDITION


class Asked(Body):
    def question(self, muster: Muster) -> Question:
        raise NotImplementedError

    def fighters(self) -> list[str]:
        return []


class FighterBody(Body):
    fighter: Fighter
    changes: dict[Changeable, Abilities] = Field({}, description="New `cells`. An empty one is taken off the card.")


class TestBody(Asked):
    kind: Name
    value: Figure
    difficulty: Signed
    modifier: Signed = 0
    dice: Dice = 1
    abilities: Abilities = ""

    def question(self, muster: Muster) -> Question:
        figures = self.value, self.difficulty, self.modifier, self.dice
        return OneTest(self.edition, self.kind, *figures, tuple(items(self.abilities)))


class DamageBody(Asked):
    strength: Figure = Field(alias="str")
    res: Figure
    attacker: Abilities = ""
    defender: Abilities = ""

    def question(self, muster: Muster) -> Question:
        return Damage(self.edition, self.strength, self.res, tuple(items(self.attacker)), tuple(items(self.defender)))


class ShotBody(Asked):
    marksman: Fighter
    target: Fighter
    range: float = Field(ge=1, le=400, description="In cm, from base to base.")
    moving: bool = False
    cover: bool = False
    screened: bool = False
    kind: str = Field("", max_length=40, description="A special kind of shot, as for `odds shot --kind`.")

    def fighters(self) -> list[str]:
        return [self.marksman, self.target]

    def question(self, muster: Muster) -> Question:
        marksman, target = map(muster.fighter, self.fighters())
        return Shot(self.edition, marksman, target, self.range, self.moving, self.cover, self.screened, self.kind)


class PowerBody(Asked):
    mystic: Fighter
    name: Name
    target: Fighter | None = None
    dice: Dice = 1
    against: Figure | None = Field(None, description="The POW that counters, or the censure.")
    x: Figure | None = None

    def fighters(self) -> list[str]:
        return [self.mystic, self.target or self.mystic]

    def question(self, muster: Muster) -> Question:
        mystic, target = map(muster.fighter, self.fighters())
        return Invocation(self.edition, mystic, target, self.name, self.dice, self.against, self.x)


class FightBody(Asked):
    a: Fighter
    rounds: Annotated[int, Field(ge=1, le=50)] | None = Field(1, description="With null, to the death.")
    charge: Side | None = None
    plain: bool = Field(False, description="Every choice but the dice takes its default.")


class DuelBody(FightBody):
    b: list[Fighter] = Field(min_length=1, max_length=4)
    first: Side | None = Field(None, description="Who wins every Initiative.")
    place_a: Placing | None = None
    place_b: Placing | None = None

    def fighters(self) -> list[str]:
        return [self.a, *self.b]

    def question(self, muster: Muster) -> Question:
        terms = Terms(_SEATS[self.first], (_dice(self.place_a), _dice(self.place_b)), _SEATS[self.charge], self.plain)
        return Duel(self.edition, muster.fighter(self.a), tuple(map(muster.fighter, self.b)), terms, self.rounds)


class MatchupBody(FightBody):
    b: Fighter

    def fighters(self) -> list[str]:
        return [self.a, self.b]

    def question(self, muster: Muster) -> Question:
        terms = Terms(charger=_SEATS[self.charge], plain=self.plain)
        return Cell(self.edition, muster.fighter(self.a), (muster.fighter(self.b),), terms, self.rounds)


class UnitBody(BaseModel):
    model_config = ConfigDict(extra="forbid")
    fighter: Fighter
    count: int = Field(10, ge=1, le=MOST_TROOPS)
    front: Annotated[int, Field(ge=1, le=MOST_TROOPS)] | None = Field(None, description="With null, the usual.")
    scattered: bool = False
    leader: bool = Field(False, description="One of them is its Leader.")

    def troop(self, muster: Muster) -> Troop:
        return Troop(muster.fighter(self.fighter), self.count, self.front, self.scattered, self.leader)


class UnitsBody(Asked):
    a: UnitBody
    b: UnitBody

    def fighters(self) -> list[str]:
        return [self.a.fighter, self.b.fighter]


class FireBody(UnitsBody):
    range: float = Field(ge=1, le=FURTHEST, description="In cm, between the first ranks.")
    order: Name = Field("fire", description="fire, rapid-fire or move-and-fire.")

    def question(self, muster: Muster) -> Question:
        return Fire(self.edition, self.a.troop(muster), self.b.troop(muster), self.range, self.order)


class ClashBody(UnitsBody):
    charge: Side | None = None
    rounds: int = Field(1, ge=1, le=MOST_ROUNDS)

    def question(self, muster: Muster) -> Question:
        return Clash(self.edition, self.a.troop(muster), self.b.troop(muster), _SEATS[self.charge], self.rounds)


def _dice(placing: str | None) -> tuple[int, int] | None:
    if placing is None:
        return None
    attack, defence = placing.split("/")
    return int(attack), int(defence)


def _posed(body: Asked, rules: Ruleset, *, host: bool) -> tuple[Question, bytes, list[str]]:
    """The question, its key in the cache, and the abilities that it leaves out."""
    muster = Muster(rules, host=host)
    question = body.question(muster)
    # The set-up holds the user's own reconstructed figures, which may change while the server runs.
    key = repr((question, language(), rules.packs, question.pose(questions_for(rules)).setup))
    return question, sha256(key.encode()).digest(), list(dict.fromkeys(muster.left_out(*body.fighters())))


def odds_routes(is_host: Callable[..., Any]) -> APIRouter:
    workers, guests = Workers(), Rate(30, 600)
    answers: OrderedDict[bytes, Data] = OrderedDict()

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        yield
        workers.close()

    async def paced(host: Annotated[bool, Depends(is_host)]) -> bool:
        if not host:
            guests.spend("guests")
        return host

    async def answer(body: Asked, request: Request, host: bool, packs: Chosen) -> Data:
        rules = await run_in_threadpool(packs.rules, body.edition)
        question, key, left_out = await run_in_threadpool(_posed, body, rules, host=host)
        if key not in answers:
            try:
                answers[key] = await workers.answer(question, request.is_disconnected, rules.packs)
            except Unanswered as why:
                detail = page_words()[f"odds-refusal.{why}"].format(seconds=odds_workers.MOST_SECONDS)
                raise HTTPException(_STATUS[str(why)], detail) from None
        answers.move_to_end(key)
        if len(answers) > MOST_CACHED:
            answers.popitem(last=False)
        return {**shown(answers[key], edition_of(rules).wording), "left_out": list(map(named, left_out))}

    router = APIRouter(prefix="/api/odds", tags=["odds"], lifespan=lifespan)
    Host = Annotated[bool, Depends(paced)]
    packed = choosing(is_host)
    Packs = Annotated[Chosen, packed]
    Word = Annotated[str, Query(max_length=200)]

    @router.get("/catalogue")
    def catalogue(host: Host, packs: Packs, edition: Word = DEFAULT_EDITION) -> Data:
        """The editions, and this one's healths, fighters, armies, abilities and powers."""
        return Muster(packs.rules(edition), host=host).catalogue()

    @router.get("/army")
    def army(host: Host, packs: Packs, id: Word, edition: Word = DEFAULT_EDITION) -> Data:
        """An army's different fighters, each as `/fighter` gives him."""
        return Muster(packs.rules(edition), host=host).army(id)

    @router.post("/fighter")
    def fighter(body: FighterBody, host: Host, packs: Packs) -> Data:
        """A fighter as a whole stat `line` and as `cells`, with what odds leave out, and his `id` if he has one."""
        return Muster(packs.rules(body.edition), host=host).sheet(
            body.fighter, {str(key): text for key, text in body.changes.items()}
        )

    @router.post("/test")
    async def one_test(body: TestBody, request: Request, host: Host, packs: Packs) -> Data:
        """The chance of `success`, and as a `ladder` that at each difficulty nearby."""
        return await answer(body, request, host, packs)

    @router.post("/damage")
    async def damage(body: DamageBody, request: Request, host: Host, packs: Packs) -> Data:
        """The `outcomes` of one hand-to-hand blow on an unhurt target."""
        return await answer(body, request, host, packs)

    @router.post("/shot")
    async def shot(body: ShotBody, request: Request, host: Host, packs: Packs) -> Data:
        """The `outcomes` of a marksman's shots in one activation."""
        return await answer(body, request, host, packs)

    @router.post("/power")
    async def power(body: PowerBody, request: Request, host: Host, packs: Packs) -> Data:
        """The chance of a spell's or a miracle's `success`, and as a `ladder` that with other numbers of dice."""
        return await answer(body, request, host, packs)

    @router.post("/duel")
    async def duel(body: DuelBody, request: Request, host: Host, packs: Packs) -> Data:
        """Each fighter's health at the end, and the worth to A of the first round's `placements`."""
        return await answer(body, request, host, packs)

    @router.post("/matchup")
    async def matchup(body: MatchupBody, request: Request, host: Host, packs: Packs) -> Data:
        """One cell of a match-up table. Its `value` is the A.P. that B loses, less those that A loses."""
        return await answer(body, request, host, packs)

    @router.post("/fire")
    async def fire(body: FireBody, request: Request, host: Host, packs: Packs) -> Data:
        """Unit A's fire at Unit B: the `losses` of each of the `units`, and the `chances` of a rout."""
        return await answer(body, request, host, packs)

    @router.post("/clash")
    async def clash(body: ClashBody, request: Request, host: Host, packs: Packs) -> Data:
        """A fray: the `losses` of each of the `units`, and the `chances` of the advantage and of a rout."""
        return await answer(body, request, host, packs)

    return router
