"""The routes of the Odds page."""

from hashlib import sha256
from typing import Annotated

from fastapi import Depends, HTTPException, Request
from fastapi.concurrency import run_in_threadpool

from aarklash.cards import DEFAULT_EDITION
from aarklash.editions.lookup import edition_of, questions_for
from aarklash.kernel.edition import Ruleset
from aarklash.kernel.language import language
from aarklash.kernel.naming import named
from aarklash.web.odds import workers
from aarklash.web.odds.answers import Data, Question
from aarklash.web.odds.fighters import Muster
from aarklash.web.odds.shapes import (
    Asked,
    ClashBody,
    DamageBody,
    DuelBody,
    FighterBody,
    FireBody,
    MatchupBody,
    PowerBody,
    ShotBody,
    TestBody,
)
from aarklash.web.odds.workers import Unanswered, Workers
from aarklash.web.shared.asking import AT_THE_TOOLS, Host, Packs, ThePace, kept
from aarklash.web.shared.routing import routes_at
from aarklash.web.shared.shapes import Word
from aarklash.web.wording import page_words, shown

_STATUS = {"busy": 429, "too-long": 422, "abandoned": 408, "failed": 409}


def _posed(body: Asked, rules: Ruleset, *, host: bool) -> tuple[Question, bytes, list[str]]:
    """The question, its key in the cache, and the abilities that it leaves out."""
    muster = Muster(rules, host=host)
    question = body.question(muster)
    # The set-up holds the user's own reconstructed figures, which may change while the server runs.
    key = repr((question, language(), rules.packs, question.pose(questions_for(rules)).setup))
    return question, sha256(key.encode()).digest(), list(dict.fromkeys(muster.left_out(*body.fighters())))


async def _paced(host: Host, pace: ThePace) -> None:
    pace.odds.spend_unless(host)


class _Asker:
    def __init__(
        self, request: Request, host: Host, packs: Packs, pace: ThePace, workers: Annotated[Workers, kept("workers")]
    ) -> None:
        self._request, self._host, self._packs, self._pace, self._workers = request, host, packs, pace, workers

    async def __call__(self, body: Asked) -> Data:
        async with self._pace.tools.turn(host=self._host):
            rules = await run_in_threadpool(self._packs.rules, body.edition)
            question, key, left_out = await run_in_threadpool(_posed, body, rules, host=self._host)
        try:
            answer = await self._workers.answer_once(key, question, self._request.is_disconnected, rules.packs)
        except Unanswered as why:
            detail = page_words()[f"odds-refusal.{why}"].format(seconds=workers.MOST_SECONDS)
            raise HTTPException(_STATUS[str(why)], detail) from None
        return {**shown(answer, edition_of(rules).wording), "left_out": list(map(named, left_out))}


router = routes_at("/api/odds", "odds", Depends(_paced))
Ask = Annotated[_Asker, Depends()]


@router.get("/catalogue", dependencies=[AT_THE_TOOLS])
def catalogue(host: Host, packs: Packs, edition: Word = DEFAULT_EDITION) -> Data:
    """The editions, and this one's healths, fighters, armies, abilities and powers."""
    return Muster(packs.rules(edition), host=host).catalogue()


@router.get("/army", dependencies=[AT_THE_TOOLS])
def army(host: Host, packs: Packs, id: Word, edition: Word = DEFAULT_EDITION) -> Data:
    """An army's different fighters, each as `/fighter` gives him."""
    return Muster(packs.rules(edition), host=host).army(id)


@router.post("/fighter", dependencies=[AT_THE_TOOLS])
def fighter(body: FighterBody, host: Host, packs: Packs) -> Data:
    """A fighter as a whole stat `line` and as `cells`, with what odds leave out, and his `id` if he has one."""
    return Muster(packs.rules(body.edition), host=host).sheet(
        body.fighter, {str(key): text for key, text in body.changes.items()}
    )


@router.post("/test")
async def one_test(body: TestBody, ask: Ask) -> Data:
    """The chance of `success`, and as a `ladder` that at each difficulty nearby."""
    return await ask(body)


@router.post("/damage")
async def damage(body: DamageBody, ask: Ask) -> Data:
    """The `outcomes` of one hand-to-hand blow on an unhurt target."""
    return await ask(body)


@router.post("/shot")
async def shot(body: ShotBody, ask: Ask) -> Data:
    """The `outcomes` of a marksman's shots in one activation."""
    return await ask(body)


@router.post("/power")
async def power(body: PowerBody, ask: Ask) -> Data:
    """The chance of a spell's or a miracle's `success`, and as a `ladder` that with other numbers of dice."""
    return await ask(body)


@router.post("/duel")
async def duel(body: DuelBody, ask: Ask) -> Data:
    """Each fighter's health at the end, and the worth to A of the first round's `placements`."""
    return await ask(body)


@router.post("/matchup")
async def matchup(body: MatchupBody, ask: Ask) -> Data:
    """One cell of a match-up table. Its `value` is the A.P. that B loses, less those that A loses."""
    return await ask(body)


@router.post("/fire")
async def fire(body: FireBody, ask: Ask) -> Data:
    """Unit A's fire at Unit B: the `losses` of each of the `units`, and the `chances` of a rout."""
    return await ask(body)


@router.post("/clash")
async def clash(body: ClashBody, ask: Ask) -> Data:
    """A fray: the `losses` of each of the `units`, and the `chances` of the advantage and of a rout."""
    return await ask(body)
