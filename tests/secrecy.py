"""The conformance test's checks that a seat learns nothing of the other's piles, packs, Orders and experience cards."""

from itertools import islice
from random import Random

from msgspec.structs import replace

from aarklash import Answer, Game, Pose
from aarklash.editions.ragnarok.deployment.approach import cards_in
from aarklash.editions.ragnarok.rules.orders import Orders, ordered
from aarklash.editions.ragnarok.state import FACE_DOWN, ORDERS, Order
from aarklash.kernel.decisions import Ordering, shuffled

NONSENSE = (
    Answer("nonsense"),
    Answer("order", values=(0, 0)),
    Answer("orders", values=(10_000, 99)),
    Answer("charge", 0, 0),
    Answer("play", values=(999,)),
    *(Answer("place", subject, at=at) for subject in (0, 1, 10_000) for at in (Pose(-5, 9), Pose(float("nan"), 9))),
)
_FOLLOWED = 40
_OF_EXPERIENCE = ("lay-card", "reveal-card", "no-exploit")


def appearance(game, seat):
    """All that a seat can learn by looking and by trying answers."""
    view, decision = game.view(seat), game.pending(seat)
    if decision is None:
        return view
    tried = [*decision.proposals(), *NONSENSE]
    return view, decision.id, decision.prompt, decision.candidates(), [decision.refusal(answer) for answer in tried]


def _two_piles(game, decision, rng):
    """Cards that lie face up keep their places, which are no secret."""
    first, second = decision.sample(rng), decision.sample(rng)
    shown = game.view(None).state.camps[decision.seat].shown
    hidden = (card for card in second.values if card not in shown)
    return first, Answer("order", values=tuple(card if card in shown else next(hidden) for card in first.values))


def _two_sets_of_orders(game, decision, rng):
    """Each Unit has as many counters in both, since those are seen."""
    first = decision.sample(rng)
    counts = {unit: len(orders) for unit, orders in decision.accept(first).items()}
    return first, ordered({unit: shuffled(decision.allowed[unit], rng)[:count] for unit, count in counts.items()})


def _two_packs(game, decision, rng):
    """Another Unit of as many cards in the same place; or failing that, the same Unit in another shape."""
    first, field = decision.default, game.view(decision.seat).board()
    alike = [one for one in decision.subjects if first.at and cards_in(field, one) == cards_in(field, first.subject)]
    others = [replace(first, subject=one) for one in alike if one != first.subject]
    others += [replace(first, values=(front, 0, 1)) for front in (1, 2, 3)]
    return first, next((one for one in others if decision.refusal(one) is None), first)


def _two_counters(game, decision, rng):
    """Either of a Minelayer's counters as the trap."""
    return decision.options


def _two_cards(game, decision, rng):
    """Two experience cards to lay face down."""
    cards = [one for one in decision.options if one.name]
    return rng.sample(cards, 2) if len(cards) > 1 else cards * 2


def check_laid_cards(game, decision, rng):
    """Lay a card in two ways, and play both games to the end without turning it up. Nobody else sees a difference."""
    twins, seat, watcher = (game.clone(), game.clone()), decision.seat, 1 - decision.seat
    laid = _two_cards(game, decision, rng)
    for twin, answer in zip(twins, laid, strict=True):
        twin.answer(decision.id, answer)
    hidden = {one.name for one in laid}
    while asked := twins[0].pending():
        if asked.kind in _OF_EXPERIENCE or rng.random() < 0.1:
            assert appearance(twins[0], watcher) == appearance(twins[1], watcher)
            for viewer in (watcher, None):
                assert _shown(twins[0], viewer) == _shown(twins[1], viewer)
            seed = rng.random()
            first, second = (Game.imagine(twin.view(watcher), Random(seed)) for twin in twins)
            assert first._match.state == second._match.state
            made_up = first._match.state.camps[seat].ledger
            assert len(set(made_up.laid) & set(made_up.deck)) == len(made_up.laid)
        if asked.seat == seat and asked.kind in _OF_EXPERIENCE:
            answer = next(one for one in asked.options if one.name not in hidden)
        else:
            answer = asked.default if rng.random() < 0.5 else asked.sample(rng)
        for twin in twins:
            twin.answer(twin.pending(asked.seat), answer)
    assert twins[0].events(watcher) == twins[1].events(watcher)


def _shown(game, viewer):
    """All that the server sends."""
    match, view = game._match, game.view(viewer)
    return view, match.story(viewer), match.record_for(viewer), match.ruleset.edition.picture(view.board())


def check_secrets(game, decision, rng):
    """Make a secret choice in two ways. The other seat must see no difference until an event shows him one."""
    if decision.kind == "lay-card":
        check_laid_cards(game, decision, rng)
        return
    twins, watcher, piles = (game.clone(), game.clone()), 1 - decision.seat, isinstance(decision, Ordering)
    two_ways = _two_piles if piles else _two_sets_of_orders if isinstance(decision, Orders) else _two_packs
    two_ways = _two_counters if decision.kind == "arm-mine" else two_ways
    shown = piles and game.view(None).state.camps[decision.seat].shown
    for twin, answer in zip(twins, two_ways(game, decision, rng), strict=True):
        twin.answer(decision.id, answer)
    assert not piles or twins[0].events(watcher) == twins[1].events(watcher)
    for _ in range(_FOLLOWED):
        if two_ways is _two_packs and (twins[0].pending().kind, twins[0].pending().seat) == (
            "deploy-ranks",
            decision.seat,
        ):
            return
        if twins[0].events(watcher) != twins[1].events(watcher):
            assert piles or {"event.reveals", "event.trap"} & _first_difference(twins, watcher)
            return
        if twins[0].result or (shown and twins[0].view(None).state.camps != twins[1].view(None).state.camps):
            return
        assert appearance(twins[0], watcher) == appearance(twins[1], watcher)
        assert twins[0].view(None) == twins[1].view(None)
        assert piles or twins[0]._match.frames == twins[1]._match.frames
        # The same pick among the candidates, which may name other face-down cards.
        pick, asked = rng.random(), twins[0].pending()
        if not piles and asked.secret and asked.seat != watcher:
            return
        for twin, candidates in [(twin, (twin.pending() if piles else asked).candidates()) for twin in twins]:
            twin.answer(twin.pending(), candidates[int(pick * len(candidates))])


def _first_difference(twins, watcher):
    ours, theirs = ([*twin.events(watcher), None] for twin in twins)
    return {event.id for event in next(pair for pair in zip(ours, theirs, strict=False) if pair[0] != pair[1]) if event}


def _named(value):
    """The Orders that are named anywhere in an event's parameters or in a part of a frame."""
    if isinstance(value, str):
        return {value} & {*ORDERS}
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, list | tuple) else ()
    return {order for part in parts for order in _named(part)}


class Spy:
    """Looks after every answer for a face-down Order or pack in what the enemy and the spectators are shown."""

    def __init__(self, game):
        self.match, self.events, self.frames = game._match, 0, 0

    def check(self):
        match = self.match
        for seat in (0, 1, None):
            view = match.view(seat)
            assert not [one for one in view._since if one.kind in ("orders", "deploy")], "a secret answer is shown"
            for state in (view.state, view._checkpoint):
                assert {order for one in state.units if one.seat != seat for order in one.orders} <= {Order.FACE_DOWN}
                packs = [pack for owner, camp in enumerate(state.camps) if owner != seat for pack in camp.packs]
                assert all(pack.unit == FACE_DOWN and pack.shape is None for pack in packs)
        hidden = {one.id: one for one in match.state.units if one.orders}
        for event in islice(match.events, self.events, None):
            unit = hidden.get(event.params.get("subject"))
            if unit and event.seen_by != unit.seat:
                assert _named(event.params).isdisjoint(unit.orders), f"{event} betrays an Order"
        for frame in [*(frame for _, frame in match.frames[self.frames :]), match.last_frame()]:
            assert not _named({key: part for key, part in frame.items() if key not in ("units", "fighters")})
            for shown in frame.get("units", ()):
                assert shown["id"] not in hidden or _named(shown).isdisjoint(hidden[shown["id"]].orders), shown
        self.events, self.frames = len(match.events), len(match.frames)
