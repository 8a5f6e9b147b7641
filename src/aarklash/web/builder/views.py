"""What the builder page is told of the library and of a draft. Every rule is asked of the edition's builder."""

import re
from functools import lru_cache

from msgspec import to_builtins
from msgspec.structs import replace

from aarklash.cards import library, updates
from aarklash.cards.armies import Army
from aarklash.cards.army_files import profile_as_data
from aarklash.cards.drafts import Data, Draft, as_draft
from aarklash.cards.extras import LISTS
from aarklash.cards.importers.texts import read_pasted
from aarklash.cards.profiles import Profile, Rank, slug
from aarklash.editions import retinues
from aarklash.editions.lookup import builder_for, edition_of, knowledge_for
from aarklash.editions.rolls import Summary
from aarklash.kernel.edition import Ruleset
from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import tr, translated
from aarklash.web.shared.armies import fighters_with, peoples
from aarklash.web.shared.asking import Chosen
from aarklash.web.wording import page_words


def catalogue(rules: Ruleset, *, host: bool) -> Data:
    builder, fighters = builder_for(rules), fighters_with(rules, host=host)
    edition, converter = rules.edition.id, edition_of(rules).converter
    usual = builder.per_card(Profile(name="Trial", people="none", cost=0))
    return {
        "host": host,
        "edition": edition,
        "fighters": {key: profile_as_data(one) for key, one in fighters.items()},
        "peoples": peoples(rules, host=host),
        "rules": builder.rules(),
        "formats": builder.formats(),
        "ranks": list(Rank),
        "most": converter.most_fighters,
        "points": builder.usual_points,
        "suited": [edition, *converter.borrows_from],
        "unit_sizes": {key: builder.unit_size(one) for key, one in fighters.items()} if builder.makes_units else None,
        "per_card": usual,
        "per_cards": {key: most for key, one in fighters.items() if (most := builder.per_card(one)) != usual},
        "affiliations": builder.affiliations(),
    }


@lru_cache(maxsize=2**16)
def _may_join(edition: Ruleset, people: str, profile: Profile) -> bool:
    return profile.people == people or builder_for(edition).may_join(people, profile)


def joiners(edition: Ruleset, people: str, *, host: bool) -> list[str]:
    return [key for key, one in fighters_with(edition, host=host).items() if _may_join(edition, people, one)]


def comparable(data: Data, *, host: bool) -> Data:
    """The draft with only the copies whose originals this visitor may see."""
    known: dict[str, Data] = {"fighters": library.fighters(own=host), "extras": library.extras(own=host)}
    tables = {name: {key: one for key, one in data.get(name, {}).items() if key in known[name]} for name in known}
    return data | tables


def review(packs: Chosen, draft: Draft, data: Data, *, host: bool) -> Data:
    army, rules = draft.army(host=host), packs.rules(draft.edition)
    now: dict[str, Data] = {"fighters": library.fighters(own=host), "extras": library.extras(own=host)}
    stale = any(now[name].get(key, one) != one for name in now for key, one in getattr(draft, name).items())
    return {
        **to_builtins(builder_for(rules).check(army)),
        "parts": list(map(retinues.parts, army.cards)),
        "posts": list(map(builder_for(rules).posts, army.cards)),
        "changes": [one._asdict() for one in updates.changes(comparable(data, host=host))] if stale else [],
    }


def _summary(one: Summary) -> Data:
    return one._asdict() | {"gives": list(map(_summary, one.gives))}


def explained(packs: Chosen, army: Army, index: int) -> Data:
    """The rules of one card's fighter, and of what he carries."""
    if index >= len(army.cards):
        raise BadInput(tr("the army has no card number {index}", index=index + 1))
    edition, alone = edition_of(packs.rules(army.edition)), replace(army, cards=(army.cards[index],))
    entry, conversion = edition.muster_roll(alone).cards[0][0], edition.converter.convert(alone.cards[0].fighter)
    return {
        "conversion": conversion if conversion.notes else None,
        "by_right": entry.by_right,
        "rules": list(map(_summary, entry.rules)),
        "extras": list(map(_summary, entry.extras)),
    }


def offered(packs: Chosen, draft: Draft, index: int, *, host: bool) -> Data:
    """What a card may take, and the ids of the fighters who may join its war-staff or its crew."""
    army, extras = draft.army(host=host), library.extras(own=host) | draft.extras
    ids, rules = {one: key for key, one in extras.items()}, packs.rules(army.edition)
    words = edition_of(rules).wording
    offers: dict[tuple[str, str], Data] = {}
    for one in builder_for(rules).offers(army, index, extras.values()):
        # An imported card that plays as one of the book's is the same offer, under a second name.
        played = slug(one.plays_as or one.extra.plays_as or "") * (one.enforced and not one.in_book)
        same = next(filter(None, (offers.get((kind, played)) for kind in (one.kind, *LISTS))), None)
        if same and same["in_book"]:
            same["also"].append(one.name)
        else:
            facts: Data = {"list": LISTS[one.kind], "id": None if one.in_book else ids[one.extra], "also": []}
            if one.in_book:
                facts["summary"] = words.own(one.extra.text) or translated(one.extra.text)
            offers[one.kind, slug(one.name) or one.name] = facts | to_builtins(one)
    fighters = fighters_with(rules, host=host) | draft.fighters
    return {"offers": list(offers.values()), **retinues.candidates(builder_for(rules), army, index, fighters)}


def pasted(text: str, edition: Ruleset, *, host: bool) -> Data:
    """A list as a draft. Each line that was not read comes with its cause, and the name that it may have meant."""
    knowledge = knowledge_for(edition)._replace(
        fighters=fighters_with(edition, host=host), extras=library.extras(own=host)
    )
    try:
        haul = read_pasted(text, knowledge)
    except BadInput as error:
        return {"data": None, "skipped": [_skipped(line.strip()) for line in str(error).split("\n")], "warnings": []}
    skipped = [_skipped(one.reason) for one in haul.skipped]
    if not haul.armies:
        skipped.append(_skipped(page_words()["armies.no-list"]))
    data = as_draft(haul.armies[0], host=host) if haul.armies else None
    return {"data": data, "skipped": skipped, "warnings": haul.warnings}


def _skipped(reason: str) -> Data:
    """A reason is in the reader's language, so the pattern of a misspelt name is made from the same texts."""
    hint = tr(' (did you mean "{nearest}"?)', nearest="RIGHT")
    cause = tr('no card in the library is named "{name}"{hint}', name="WRONG", hint=hint)
    pattern = re.escape(tr("{place}, line {number}", place="", number="LINE")) + r"\s?: " + re.escape(cause)
    for part, shape in (("line", r"\d+"), ("wrong", ".*"), ("right", ".*")):
        pattern = pattern.replace(part.upper(), f"(?P<{part}>{shape})")
    found = re.search(f"{pattern}$", reason)
    return {"reason": reason, "fix": found and found.groupdict() | {"line": int(found["line"])}}
