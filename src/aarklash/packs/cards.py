"""A pack's abilities, states, house rules, artefacts, spells and miracles, as effects."""

from typing import Any

from msgspec.structs import asdict, replace

from aarklash.cards.profiles import Profile, slug
from aarklash.editions.common.building.army_hooks import Requires
from aarklash.editions.common.conditions import OfPeople
from aarklash.editions.common.mystic.powers import (
    IN_AURA,
    NO_RANGE,
    PERSONAL,
    Aim,
    Amount,
    Boost,
    ByX,
    Chosen,
    Power,
    School,
    Targets,
)
from aarklash.editions.common.mystic.reserves import ANY, ELEMENTS, FAITH
from aarklash.editions.common.names import Called, key_of
from aarklash.editions.common.pieces import Raises, X
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.invoking import Invokes, Occasion
from aarklash.editions.skirmish.mystic.outcomes import Bestows, SharesOut, Upkeep
from aarklash.editions.skirmish.pieces import Radiates
from aarklash.kernel.documents import Place
from aarklash.kernel.effects import Effect, Grant, Piece, Until
from aarklash.kernel.language import tr
from aarklash.kernel.records import CORRECTION
from aarklash.kernel.requests import SHUFFLE
from aarklash.packs import clauses, shapes
from aarklash.packs.experience import ExperienceCard, as_experience
from aarklash.packs.phrases import Names, nearest, tidy
from aarklash.packs.reading import Reading, each, parts_of
from aarklash.packs.slots import pick, read_amount, read_grant, read_people, write_amount
from aarklash.packs.vocabulary import IN_ACTIVATION, OCCASIONS

# For each section, the kind of its effects and its keys.
KINDS: dict[str, tuple[str, type[shapes.Lasting]]] = {
    "abilities": ("ability", shapes.Ability),
    "states": ("mark", shapes.Lasting),
    "rules": ("rule", shapes.Lasting),
    "artefacts": ("artefact", shapes.Bought),
    "spells": ("spell", shapes.Spell),
    "miracles": ("miracle", shapes.Miracle),
    "experience": ("experience", ExperienceCard),
}
RANGES = {"personal": PERSONAL, "contact": PERSONAL, "aura of faith": IN_AURA, "unlimited": NO_RANGE}
_CURRENCIES = {name: name for name in (*ELEMENTS, ANY, FAITH)}


def everyone(card: Profile) -> int:
    """The `by_right` of a house rule."""
    return 0


def name_cards(reading: Reading) -> None:
    """Learn the names of all the pack's cards first, so that they may name each other in any order."""
    book = Names(reading.book.effects, reading.reader)
    own = [
        _heading(reading, book, place, key, kind, reading.file.convert(table, shape, place))
        for section, (kind, shape) in KINDS.items()
        for place, key, table in reading.entries(section)
    ]
    reading.names = Names((*reading.book.effects, *own), reading.reader)


def _heading(reading: Reading, book: Names, place: Place, key: str, kind: str, card: shapes.Lasting) -> Effect:
    """An effect that does nothing yet."""
    title = card.name or key
    names = [
        " ".join(one.split()) for one in (reading.text(title), *(() if isinstance(title, str) else title.values()))
    ]
    name, *others = (one.removesuffix("/X") for one in names)
    made = Effect(
        id=reading.file.id_at(place, key.removesuffix("/X")),
        kind=kind,
        name=name,
        summary=reading.text(card.text),
        chapter=0,
        group=reading.file.pack.name,
        takes_x=name != names[0],
        aliases=tuple(dict.fromkeys(one for one in others if one != name)),
        tags=("pack-state",) * (kind == "mark"),
    )
    for one in (name, *others):
        reading.file.id_at((*place, "name"), one)
    if made.takes_x and kind not in ("ability", "mark"):
        reading.fail((*place, "name"), tr('only an ability or a state takes "/X"; leave it out'))
    taken = {one.id: one for one in reading.book.effects}
    namesakes = [book.by_name.get(key_of(one)) for one in (name, *others)]
    old = taken.get(made.id) or next((one for one in namesakes if one and one.kind == kind), None)
    if made.id in (SHUFFLE, CORRECTION) or reading.book.words().knows(f"roll.{made.id}"):
        reading.fail(place, tr('"{id}" is the name of a roll; give the card another heading', id=made.id))
    if old is None and card.replaces:
        known = [one.name for one in taken.values() if one.kind == kind]
        hint = nearest(name, known) or tr("; leave replaces out for a new card")
        reading.fail(
            (*place, "replaces"),
            tr('{edition} has no {kind} "{name}"{hint}', edition=reading.book.name, kind=kind, name=name, hint=hint),
        )
    if old is not None and (old.kind != kind or old.takes_word or kind in ("mark", "rule")):
        reading.fail(
            place,
            tr(
                '"{name}" is taken in {edition}; give the card another heading and name',
                name=old.name,
                edition=reading.book.name,
            ),
        )
    if old is not None and not card.replaces:
        reading.fail(
            place,
            tr(
                '{edition} has "{name}" already; add replaces = true, or rename it',
                edition=reading.book.name,
                name=old.name,
            ),
        )
    if old is not None:
        # It keeps its place in the book, and the names that cards know it by.
        kept = {field: getattr(old, field) for field in ("id", "chapter", "group", "listed_as", "guesses", "default_x")}
        aliases = dict.fromkeys((*old.aliases, *made.aliases, *[old.name] * (old.name != name)))
        made = replace(made, aliases=tuple(aliases), takes_x=made.takes_x or old.takes_x, by_right=old.by_right, **kept)
    for what in dict.fromkeys(
        (
            tr('a card "{id}"', id=made.id),
            *(tr('the {kind} "{one}"', kind=kind, one=slug(one)) for one in (name, *others)),
        )
    ):
        reading.claim(place, what)
    reading.ids[place] = made.id
    return made


def read_cards(section: str, reading: Reading) -> None:
    for place, _, table in reading.entries(section):
        card = reading.file.convert(table, KINDS[section][1], place)
        made = _effect(reading, reading.names.effects[reading.ids[place]], card, place)
        with reading.at(place, tr("its duration or its x-targets")):
            reading.house.effects[made.id] = reading.book.adopt(made)


def _effect(reading: Reading, made: Effect, card: shapes.Lasting, place: Place) -> Effect:
    with reading.at((*place, "removes")):
        strips = tuple(reading.names.effect(one).id for one in card.removes)
    pieces = clauses.pieces(reading, card.effects, (*place, "effects"))
    grants = tuple(_grant(reading, one, at) for at, one in each(card.grants, (*place, "grants")))
    made = replace(made, pieces=pieces, grants=grants, strips=strips)
    if isinstance(card, shapes.Power):
        made = _power(reading, made, card, place)
    elif not made.takes_x and _uses_x(made):
        remedy = (
            tr('write name = "{name}/X"', name=made.name) if made.kind in ("ability", "mark") else tr("write a number")
        )
        reading.fail(place, tr("it speaks of X, and has none; {remedy}", remedy=remedy))
    if isinstance(card, ExperienceCard):
        made = as_experience(reading, made, card, place)
    if isinstance(card, shapes.Ability):
        made = replace(made, tags=("active",) * card.active)
    if any(Hook.LEADERSHIP in piece.hooks() for piece in pieces):  # which rout puts a stop to
        made = replace(made, tags=(*made.tags, "leadership"))
    if isinstance(card, shapes.Bought):
        made = _bought(reading, made, card, place)
    return replace(made, by_right=everyone) if made.kind == "rule" else made


def _uses_x(made: Effect) -> bool:
    plain = [one.gives if isinstance(one, Radiates) and not one.ability else one for one in made.pieces]
    parts = parts_of((plain, made.grants))
    return any(isinstance(one, X | Chosen) or (isinstance(one, Grant) and one.x is None) for one in parts)


def _grant(reading: Reading, written: str | shapes.Granted, place: Place) -> str | Grant:
    with reading.at(place):
        grant = read_grant(written if isinstance(written, str) else written.ability, reading.names)
    if not isinstance(written, str):
        return replace(grant, raises=written.raises, cap=written.up_to, raises_only_printed=written.only_if_printed)
    return grant.effect if grant == Grant(grant.effect) else grant


def _bought(reading: Reading, made: Effect, card: shapes.Bought, place: Place) -> Effect:
    limits: tuple[Piece, ...] = (Requires(Called(card.reserved_for), "army.bearer"),) * bool(card.reserved_for)
    with reading.at((*place, "peoples")):
        peoples = tuple(map(read_people, card.peoples))
    made = replace(made, cost=card.cost, bearers=card.reserved_for)
    if isinstance(made.card, Power):
        return replace(made, card=replace(made.card, peoples=peoples), ready=(*made.ready, *limits))
    limits += (Requires(OfPeople(peoples), "army.reserved"),) * bool(peoples)
    return replace(made, pieces=(*made.pieces, *limits))


def _amount(reading: Reading, written: int | str | None, place: Place) -> Amount | None:
    with reading.at(place, f'"{written}"'):
        amount = None if written is None else read_amount(written)
        return amount if amount is None or isinstance(amount, int) else reading.book.adopt(amount)


def _price(reading: Reading, written: dict[str, Any], place: Place) -> dict[str, Amount]:
    with reading.at(place):
        return {pick(_CURRENCIES, key): _amount(reading, one, (*place, key)) or 0 for key, one in written.items()}


def _cost_of(reading: Reading, card: Any, place: Place) -> dict[str, Amount]:
    """The price of a spell, a miracle or a boost."""
    fervour = _amount(reading, getattr(card, "fervour", None), (*place, "fervour"))
    return _price(reading, getattr(card, "gems", {}), (*place, "gems")) | ({} if fervour is None else {FAITH: fervour})


def _power(reading: Reading, made: Effect, card: shapes.Power, place: Place) -> Effect:
    does = clauses.outcomes(reading, card.does, (*place, "does"))
    boosts = [
        Boost(one.x, _cost_of(reading, one, at), clauses.condition(reading, one.only_if, (*at, "only-if")))
        for at, one in each(card.boosts, (*place, "boosts"))
    ]
    own: dict[str, Any]
    if isinstance(card, shapes.Spell):
        own = {"school": School.SPELL, "paths": tuple(map(slug, card.paths)), "intensity": card.intensity}
    elif isinstance(card, shapes.Miracle):
        own = {"school": School.MIRACLE, "paths": tuple(map(slug, card.cults)), "aspects": card.aspects}
    power = Power(
        **own,
        price=_cost_of(reading, card, place),
        difficulty=_amount(reading, card.difficulty, (*place, "difficulty")),
        reach=RANGES[card.range] if isinstance(card.range, str) else card.range or PERSONAL,
        aim=Aim(card.target),
        sight=card.needs_sight,
        needs=clauses.controlling(clauses.condition(reading, card.only_if, (*place, "only-if")), does),
        choices=card.choose_x,
        many=card.x_targets,
        x=_amount(reading, card.x, (*place, "x")),
        boosts=tuple(boosts),
        frequency=card.frequency,
        until=None if card.duration is None else Until(card.duration),
        outcomes=does,
    )
    raises = [Raises(stat) for one in parts_of(does) if isinstance(one, SharesOut) for stat in one.stats]
    upkeep = () if card.upkeep is None else (Upkeep(_price(reading, card.upkeep, (*place, "upkeep"))),)
    ready = tuple(_occasion(reading, one, at) for at, one in each(card.used_when, (*place, "used-when")))
    power = replace(power, texts=_wording(reading, power, card.wording))
    made = replace(
        made, card=power, pieces=(*dict.fromkeys(raises), *made.pieces, *upkeep), ready=ready or (Invokes(),)
    )
    _vet(reading, made, card, place)
    return made


def _occasion(reading: Reading, text: str, place: Place) -> Piece:
    with reading.at(place, tr('using it when "{text}"', text=text)):
        moment = pick({IN_ACTIVATION: None, **OCCASIONS}, tidy(text))
        made = Invokes() if moment is None else Occasion(*moment)
        reading.book.adopt(made)
    return made


def _wording(reading: Reading, power: Power, written: shapes.Wording | None) -> dict[str, str]:
    """A card's face can print a number or a plain characteristic. Any other formula is printed as it was written."""
    texts = {key: reading.text(one) for key, one in (asdict(written) if written else {}).items() if one is not None}

    def odd(amount: Amount | None) -> bool:
        return not (amount is None or isinstance(amount, int) or (isinstance(amount, Targets) and amount.times == 1))

    if odd(power.difficulty):
        texts.setdefault("difficulty", write_amount(power.difficulty))
    if any(map(odd, power.price.values())):
        texts.setdefault("price", " + ".join(f"{write_amount(one)} ({key})" for key, one in power.price.items()))
    return texts


def _vet(reading: Reading, made: Effect, card: shapes.Power, place: Place) -> None:
    """The slips that would leave a card doing nothing, or asking for a figure that it does not have."""
    power: Power = made.card
    left = power.until is not None or any(isinstance(one, Bestows | SharesOut) for one in parts_of(power.outcomes))
    if (made.pieces or made.grants or made.strips) and not left:
        reading.fail(place, tr('its effects last no time at all; add duration = "round"'))
    if not left and not power.outcomes:
        reading.fail(place, tr('it does nothing; add does = ["damage STR 4"], or effects and a duration'))
    if power.aim is not Aim.SELF and card.range is None:
        reading.fail(place, tr('it has a target, and no range; add range = 20, or range = "contact"'))
    if power.aim is Aim.SELF and power.reach > 0:
        reading.fail(place, tr('it has a range, and no target; add target = "enemy", "friend" or "anyone"'))
    if card.upkeep is not None and power.until is not Until.GAME:
        reading.fail((*place, "upkeep"), tr('only what lasts is kept up; add duration = "game"'))
    if power.many and (power.aim is Aim.SELF or power.choices != tuple(range(1, len(power.choices) + 1))):
        reading.fail((*place, "x-targets"), tr("it needs a target, and X counts from 1; add choose-x = [1, 2, 3]"))
    if FAITH in power.price and power.school is School.SPELL:
        reading.fail((*place, "gems"), tr("a spell is paid in gems; for example, gems = {{ fire = 2 }}"))
    after = power.choices if power.x is None else (power.x,) if isinstance(power.x, int) else (-1,)
    prices = [power.price, *(one.price for one in power.boosts)]
    checks: list[tuple[Any, Any]] = [((power.price, power.difficulty, power.x), power.choices), (prices[1:], after)]
    checks += [(power.outcomes, (*after, *(one.x for one in power.boosts)))]
    checks += [([one.price for one in made.pieces if isinstance(one, Upkeep)], (0,))]
    for parts, figures in checks:
        for one in parts_of(parts):
            if isinstance(one, ByX) and not set(figures) <= set(
                listed := range(one.first, one.first + len(one.figures))
            ):
                reading.fail(
                    place,
                    tr(
                        '"{write_amount}" lacks a figure for some X; add choose-x = {listed}',
                        write_amount=write_amount(one),
                        listed=list(listed),
                    ),
                )
    for one in parts_of([*prices, *checks[-1][0]]):
        if isinstance(one, Chosen) and min(x * one.times // one.over + one.plus for x in power.choices) < 0:
            reading.fail(
                place,
                tr(
                    'the price "{write_amount}" can be less than 0; raise it, or choose-x',
                    write_amount=write_amount(one),
                ),
            )
