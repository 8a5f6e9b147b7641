"""The routes that list the library's cards and edit the user's own."""

from functools import cache
from typing import Annotated, Any, cast

from fastapi import Body, HTTPException, Response
from msgspec import to_builtins

from aarklash.cards import DEFAULT_EDITION, library, own_cards
from aarklash.cards.army_files import profile_as_data
from aarklash.cards.extras import Extra, Kind
from aarklash.cards.naming import in_english
from aarklash.cards.own_cards import Faults, Table
from aarklash.cards.profiles import Access, Base, Calibre, Profile, Rank, Role, Size, slug
from aarklash.editions.lookup import builder_for, edition_of, editions, ruleset_for
from aarklash.kernel.effects import Effect
from aarklash.kernel.hints import closest
from aarklash.kernel.language import tr, translated
from aarklash.kernel.naming import named
from aarklash.web.shared.armies import peoples
from aarklash.web.shared.asking import ONLY_HOST
from aarklash.web.shared.refusals import refuse_with
from aarklash.web.shared.replies import as_json
from aarklash.web.shared.routing import routes_at
from aarklash.web.shared.shapes import Word

Typed = Annotated[dict[str, Any], Body(description="The keys of a `[fighters.*]` or `[extras.*]` table.")]
_CHOICES = {
    "rank": Rank,
    "role": Role,
    "size": Size,
    "base": Base,
    "artillery": Calibre,
    "access": Access,
    "kind": Kind,
}
_PRINTED = {"abilities": ("ability", "machine-ability"), "equipment": ("equipment",)}


router = routes_at("/api/library", "library", ONLY_HOST)


@router.get("/cards")
def cards() -> Response:
    """A line about each fighter, and about each other card, the book's included."""
    fighters = [
        {"id": key, "source": library.source_of(key), "name": one.name, "cost": one.cost, "people": one.people}
        | {"rank": one.rank, "character": one.character, "abilities": one.abilities, "picture": one.picture}
        | {"edition": one.edition or DEFAULT_EDITION}
        for key, one in library.fighters().items()
    ]
    extras = [
        {"id": key, "source": "" if key in _book() else library.source_of(key), "name": one.name, "kind": one.kind}
        | {"cost": ((effect := _effect(one, _owners().get(key))) or one).cost, "enforced": effect is not None}
        | {"edition": _owners().get(key)}
        for key, one in (_book() | library.extras()).items()
    ]
    return as_json({"fighters": fighters, "extras": extras})


@router.get("/cards/{table}/{key:path}")
def card(table: Table, key: str) -> Any:
    """A whole card."""
    everyone: dict[str, Any] = library.fighters() if table == "fighters" else _book() | library.extras()
    if key not in everyone:
        raise HTTPException(404, tr('There is no card "{key}" in the library.', key=key))
    # The user's own is edited as it is stored, whichever costing he has chosen.
    found = getattr(own_cards.own_shelf(), table)[key] if key.startswith("own/") else everyone[key]
    return profile_as_data(found) if isinstance(found, Profile) else to_builtins(found)


@router.get("/vocabulary")
def vocabulary(edition: Word = DEFAULT_EDITION) -> dict[str, Any]:
    """What the card editor offers for each field."""
    fighters, book = library.fighters().values(), builder_for(edition).book()
    cults = {path for one in book if one.kind is Kind.MIRACLE for path in one.paths}
    words = {field: _names(edition, *kinds) for field, kinds in _PRINTED.items()} | {
        "elements": sorted({element for one in book for element in one.elements}),
        "paths": sorted({path for one in book if one.kind is Kind.SPELL for path in one.paths}),
        "cults": sorted(cults | {one.cult for one in fighters if one.cult}),
        "book": sorted(one.name for one in book),
    }
    choices = {field: list(values) for field, values in _CHOICES.items()}
    return {"peoples": {one.id: one.name for one in peoples(edition, host=True)}, "words": words | choices}


@router.post("/check/{table}")
def check(table: Table, typed: Typed) -> dict[str, Any]:
    """A card as it is being typed: its `faults` by field, and what the table would enforce of it."""
    faults = {}
    try:
        own_cards.card_from(table, typed)
    except Faults as error:
        faults = error.fields
    if table == "extras":
        return {"faults": faults, "plays": _plays(typed)}
    lists = [typed[field][:101] for field in _PRINTED if isinstance(typed.get(field), list)]
    printed = [text for texts in lists for text in texts if isinstance(text, str)]
    edition = next((key for key in editions() if key == typed.get("edition")), DEFAULT_EDITION)
    return {"faults": faults, "readings": [_reading(edition, text[:200]) for text in printed if text.strip()]}


@router.post("/own/{table}", status_code=201)
def add(table: Table, typed: Typed) -> Response:
    """Save a new card of one's own. A refusal has `faults`, by field."""
    return _save(table, typed, None)


@router.put("/own/{table}/{key:path}")
def change(table: Table, key: str, typed: Typed) -> Response:
    """Replace a card of one's own."""
    return _save(table, typed, key)


@router.delete("/own/{table}/{key:path}", status_code=204)
def delete(table: Table, key: str) -> None:
    """Delete a card of one's own. Saved armies keep their copies."""
    own_cards.delete(table, key)


def _save(table: Table, typed: dict[str, Any], key: str | None) -> Response:
    try:
        return as_json({"id": own_cards.save(own_cards.card_from(table, typed), key)}, 200 if key else 201)
    except Faults as error:
        return refuse_with(str(error), 400, faults=error.fields)


def _effect(card: Extra, edition: str | None = None) -> Effect | None:
    """A card of the user's belongs to no edition, and any may play it."""
    found = (edition_of(ruleset_for(key)).effect_of(card) for key in ([edition] if edition else editions()))
    return next(filter(None, found), None)


@cache
def _book_of(edition: str) -> dict[str, Extra]:
    """Under ids that no shelf can have."""
    ending = "" if edition == DEFAULT_EDITION else f":{edition}"
    return {f"book:{one.kind}:{slug(one.name)}{ending}": one for one in builder_for(edition).book()}


@cache
def _owners() -> dict[str, str]:
    return {key: edition for edition in editions() for key in _book_of(edition)}


@cache
def _book() -> dict[str, Extra]:
    return {key: _book_of(edition)[key] for key, edition in _owners().items()}


@cache
def _names(edition: str, *kinds: str) -> list[str]:
    effects = [one for one in ruleset_for(edition).effects.values() if one.kind in kinds]
    return sorted(f"{one.name}/X" if one.takes_x else one.name for one in effects)


def _reading(edition: str, printed: str) -> dict[str, Any]:
    """The `summary` of the rule that is enforced, or else the name that is `near` to what was typed."""
    # An X that was left as it was suggested would be read as a word.
    effect = None if printed.rstrip().endswith("/X") else edition_of(ruleset_for(edition)).effect_of(printed)
    if effect:
        return {"text": printed, "summary": translated(effect.summary)}
    names = {name.casefold(): name for kinds in _PRINTED.values() for name in _names(edition, *kinds)}
    near = closest(next(iter(in_english(printed)), printed), names)
    return {"text": printed, "near": names.get(near or "")}


def _plays(typed: dict[str, Any]) -> dict[str, Any] | None:
    try:
        card = own_cards.card_from("extras", {key: typed.get(key) for key in ("kind", "name", "plays_as")})
    except Faults:
        return None
    effect = _effect(cast(Extra, card))
    return {"name": named(effect.name), "cost": effect.cost} if effect else None
