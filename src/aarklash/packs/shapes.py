"""The keys of a pack. The reader checks a file against these types, and the JSON Schema is made from them."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

from aarklash.cards.profiles import Figure, Name, Names
from aarklash.editions.skirmish.scenario_files import Prize, Victory, Zone

MOST_IN_A_LIST = 20


def said(description: str, *examples: Any) -> Meta:
    """The first example also ends the message for a mistake at that key."""
    return Meta(description=description, examples=list(examples) or None)


_Few = Meta(max_length=MOST_IN_A_LIST)
Language = Annotated[str, Meta(pattern=r"^[a-z]{2,3}(-[A-Za-z]{2,4})?$")]
_Short = Annotated[str, Meta(min_length=1, max_length=80)]
_Long = Annotated[str, Meta(max_length=2000)]
Title = Annotated[
    _Short | Annotated[dict[Language, _Short], Meta(min_length=1, max_length=MOST_IN_A_LIST)],
    said("In one language, or in several.", "Fen Fire", {"en": "Fen Fire", "fr": "Feu follet"}),
]
Text = Annotated[
    _Long | Annotated[dict[Language, _Long], Meta(min_length=1, max_length=MOST_IN_A_LIST)],
    said("What players read. It changes nothing in play.", "An enemy suffers a Damage roll of STR 4."),
]
# The schema offers each list of phrases where a title names it.
ConditionPhrase = Annotated[str, Meta(max_length=400, title="conditions")]
OutcomePhrase = Annotated[str, Meta(max_length=200, title="outcomes")]
EffectPhrase = Annotated[str, Meta(max_length=200, title="effects")]
MomentPhrase = Annotated[str, Meta(max_length=200, title="moments")]
Amount = Annotated[Figure | Name, said("A number or a formula.", 7, "target's RES + 2", "2 * X", "5, 6, 7, 8 by wound")]
Cm = Annotated[float, Meta(gt=0, le=200)]
Gems = Annotated[dict[str, Amount], Meta(max_length=7), said('By element, or of "any".', {"fire": 2}, {"any": 3})]
Editions = Annotated[Names, said("The editions that it is for: c3, evo, c2, ragnarok.", ["c3", "evo"])]
Cost = Annotated[int, Meta(ge=0, le=9999), said("In A.P.", 12)]


class Keys(Struct, kw_only=True, forbid_unknown_fields=True, rename="kebab"):
    pass


class Combined(Keys):
    """Conditions put together. A plain list means all of them."""

    any: "Annotated[list[ConditionPhrase | Combined], _Few] | None" = None
    all: "Annotated[list[ConditionPhrase | Combined], _Few] | None" = None
    not_: "Conditions | None" = field(default=None, name="not")
    target: "Annotated[Conditions | None, said('Conditions on \"he\", asked of the target.')]" = None


Conditions = Annotated[
    ConditionPhrase | Combined | Annotated[list[ConditionPhrase | Combined], _Few],
    said("A condition, or a list of conditions that must all hold.", "the target has Living-dead"),
]


class Spread(Keys):
    """Outcomes for those `around` the target, for `each` fighter on the table, or on a `roll`."""

    does: "Outcomes"
    around: Annotated[Cm | Literal["aura of faith"] | None, said("In cm, from the target.", 5)] = None
    to: Conditions | None = None
    target_too: bool = False
    target_first: "Outcomes | None" = None
    each: Conditions | None = None
    roll: Annotated[Annotated[int, Meta(ge=2, le=6)] | None, said("The least face of one die.", 5)] = None


Outcomes = Annotated[
    OutcomePhrase | Spread | Annotated[list[OutcomePhrase | Spread], _Few],
    said("What happens at once.", ["damage STR 4"]),
]


class Clause(Keys):
    """An `effect` with a condition; an `aura`, or an ability that he `lends`; or what he `does` `when` it is time."""

    effect: EffectPhrase | None = None
    aura: "EffectPhrase | Clause | None" = None
    lends: Name | None = None
    to: Conditions | None = None
    when: MomentPhrase | None = None
    does: Outcomes | None = None
    on: Literal["himself", "the other"] = "himself"
    once_a_round: bool = False
    if_: Conditions | None = field(default=None, name="if")


class Granted(Keys):
    """An ability whose X, for one who has it already, rises by `raises`, `up-to` a limit."""

    ability: Name
    raises: Figure = 0
    up_to: Figure = 99
    only_if_printed: bool = False


class Entry(Keys):
    name: Title | None = None
    text: Text = ""
    editions: Editions = ()


class Lasting(Entry):
    """What its bearer has."""

    replaces: Annotated[bool, said("It takes the place of the book's card of this name.", True)] = False
    effects: Annotated[
        EffectPhrase | Annotated[list[EffectPhrase | Clause], _Few], said("What lasts.", ["ATT +1", "cannot fire"])
    ] = []
    grants: Annotated[
        Name | Annotated[list[Name | Granted], _Few], said("Abilities, as cards print them.", ["Leadership/10"])
    ] = []
    removes: Annotated[Names, said("Abilities that he loses.", ["Bravery"])] = ()


class Ability(Lasting):
    """A name that ends in /X takes a figure."""

    active: Annotated[bool, said("It does not work in rout.", True)] = False


class Bought(Lasting):
    cost: Cost = 0
    peoples: Annotated[Names, said("The only peoples that may take it.", ["wolfen"])] = ()
    reserved_for: Annotated[Names, said("The only fighters who may take it, by name.", ["Fen witch"])] = ()


class Wording(Keys):
    """What the card prints in place of a figure."""

    price: Text | None = None
    difficulty: Text | None = None
    range: Text | None = None
    frequency: Text | None = None


class Boosted(Keys):
    """After a success, a further price makes X this one."""

    x: Figure
    gems: Gems = {}
    fervour: Amount | None = None
    only_if: Conditions | None = None


class Power(Bought):
    difficulty: Amount | None = None
    range: Annotated[
        Cm | Literal["personal", "contact", "aura of faith", "unlimited"] | None, said("In cm, or in words.", 20)
    ] = None
    target: Annotated[Literal["self", "friend", "enemy", "anyone"], said("Whom it is used on.", "enemy")] = "self"
    needs_sight: bool = True
    only_if: Conditions | None = None
    duration: Annotated[
        Literal["round", "game", "combat", "activation", "phase"] | None, said("How long its effects last.", "round")
    ] = None
    upkeep: Gems | None = None
    frequency: Annotated[int, Meta(ge=1, le=99), said("Times a round.", 2)] = 1
    choose_x: Annotated[
        tuple[Figure, ...],
        Meta(min_length=1, max_length=MOST_IN_A_LIST),
        said("The X that the player may pick.", [1, 2]),
    ] = (0,)
    x_targets: Annotated[bool, said("X is the number of targets.", True)] = False
    x: Amount | None = None
    boosts: Annotated[list[Boosted], _Few] = []
    used_when: Annotated[
        MomentPhrase | Annotated[list[MomentPhrase], _Few], said("By default, in his activation.", "the round begins")
    ] = []
    does: Outcomes = []
    wording: Wording | None = None


class Spell(Power):
    paths: Annotated[Names, said('Its paths of magic. Any magician may learn "primagic".', ["sorcery"])] = ("primagic",)
    gems: Gems = {}
    intensity: Figure = 1


class Miracle(Power):
    cults: Annotated[Names, said('Any faithful may learn a "universal" one.', ["merin"])] = ("universal",)
    fervour: Amount = 0
    aspects: Annotated[
        tuple[Figure, Figure, Figure], said("The least Creation, Alteration and Destruction.", [1, 0, 1])
    ] = (0, 0, 0)


class Scenario(Entry):
    """As a scenario file has it; or one of the book's that it is `based-on`, with another length."""

    based_on: Name | None = None
    rounds: Annotated[int, Meta(ge=1, le=100)] = 6
    victory: Victory = Victory.CONTROL
    deployment: tuple[Zone, ...] = ()
    objectives: Annotated[tuple[Prize, ...], _Few] = ()


class Costs(Keys):
    cards: Annotated[dict[str, Cost], said("Spells, miracles and artefacts, by name.", {"Minor Cure": 12})] = {}
    fighters: Annotated[dict[str, Cost], said("Fighters, by the name on their card.", {"Fen witch": 30})] = {}


BySize = Annotated[dict[str, Annotated[int, Meta(ge=1, le=20)]], said("By Size.", {"large": 3})]


class Tables(Keys):
    wounds: Annotated[
        dict[str, list[str | int]], said("Rows of the Wound Table. `aarklash pack card wound-table` prints them.")
    ] = {}
    force: BySize = {}
    hit_points: BySize = {}
    wound_levels: BySize = {}
    domination: BySize = {}


Rulings = Annotated[
    dict[str, float | list[float]], said("The figures that the book has lost.", {"perforation": [3, 4, 5]})
]


class Head(Keys):
    name: Title
    version: Annotated[int, said("Of the format, and not of the pack.", 1)] = 1
    text: Text = ""
    author: _Short | None = None
    release: Annotated[_Short | None, said("The pack's own version.", "1.2")] = None
    editions: Editions = ("c3",)
