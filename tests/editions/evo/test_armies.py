"""Building an army, Affiliations and Solos, and Pariah."""

import pytest
from msgspec.structs import replace

from aarklash import Game
from aarklash.cards.affiliations import Affiliation, Solo
from aarklash.cards.armies import Army, Card
from aarklash.cards.library import load_army
from aarklash.editions.lookup import builder_for
from aarklash.kernel.edition import step
from aarklash.kernel.errors import BadInput
from tests.manual import blocks
from tests.scenes import scenes_of
from tests.stage import Stage, profile

scene = scenes_of("evo")
BUILDER = builder_for("evo")
WATCH = Affiliation(
    name="Watch",
    people="alahan",
    chief="General",
    cost=2,
    gives=("Pariah", "RES +1", "AIM +1"),
    bars=("irregular",),
    solos=(Solo(name="Swift", cost=3, gives=("MOV +2.5",)), Solo(name="Proud", cost=1, bearers=("General",))),
)


def card(name="Guard", line="", count=1, capacities=(), staff=(), **fields):
    return Card(profile(line, name=name, edition="evo", **fields), count, staff, capacities=capacities)


GENERAL, GUARDS = card("General", "Leadership/10", character=True, cost=40), card(count=2)


def army(*cards, **fields):
    return Army(name="Test", edition="evo", people="alahan", cards=cards, **fields)


def broken(*cards, **fields):
    return [one.rule for one in BUILDER.check(army(*cards, **fields)).problems]


@pytest.mark.parametrize(
    ("cards", "rules"),
    [
        ((GENERAL, GUARDS), []),
        ((GENERAL, card()), ["too-few"]),
        ((card(count=3),), ["general"]),
        ((GENERAL, card(count=9, per_card=9)), []),
        ((GENERAL, card(count=10, per_card=10)), ["contingent"]),
        ((GENERAL, card(count=2, cost=80)), []),
        ((GENERAL, card(count=2, cost=81)), ["points"]),
        ((GENERAL, card(count=2, per_card=1)), ["card"]),
        ((GENERAL, card(count=4)), ["card"]),
        ((GENERAL, card(), card()), ["card-once"]),
        ((GENERAL, GENERAL, GUARDS), ["unique"]),
        ((GENERAL, card(count=2, people="akkylannie")), ["one-people"]),
        ((card("Hero", character=True, cost=170), GUARDS), []),
    ],
)
def test_the_limits(cards, rules):
    assert broken(*cards) == rules


def test_only_the_open_format_goes_past_200():
    cards = (GENERAL, card(count=12, per_card=12, cost=20))
    assert broken(*cards, points=300) == ["points", "contingent"]
    assert broken(*cards, points=300, format="open") == []


def test_a_war_staff_needs_a_character():
    staff = (card("Piper", "Leadership/10", role="musician").fighter,)
    assert broken(replace(GENERAL, staff=staff), GUARDS) == []
    assert broken(GENERAL, card("Sergeant", "Leadership/10", staff=staff)) == ["war-staff"]


def test_scouts_are_limited_in_number_and_in_cost():
    scouts = card("Scout", "Scout", count=4, per_card=4)
    assert (broken(GENERAL, scouts, points=150), broken(GENERAL, scouts, points=151)) == (["scouts"], [])
    assert [broken(GENERAL, card("Scout", "Scout", count=2, cost=cost)) for cost in (46, 48)] == [[], ["scouts-cost"]]


def test_all_but_the_chief_pay_for_an_affiliation_and_each_pays_for_a_solo():
    piper = card("Piper", "Leadership/10", role="musician").fighter
    sworn = army(replace(GENERAL, staff=(piper,), capacities=("Swift",)), card(count=2, capacities=("swift",)))
    sworn = replace(sworn, affiliation=WATCH)
    verdict = BUILDER.check(sworn)
    assert (verdict.legal, verdict.costs) == (True, (40 + 3 + 10 + 2, 2 * (10 + 2 + 3)))
    assert not [note for note in verdict.notes if "swift" in note.lower()]
    table = Game.start(sworn, army(GENERAL, GUARDS), seed=1).view(None).board()
    seen = [
        (one.profile.res, one.profile.aim, table.mov(one.id), table.has(one.id, "pariah"))
        for one in table.state.fighters
    ]
    assert seen[:5] == [(4, None, 12.5, True), (4, None, 10, True), *[(4, None, 12.5, True)] * 2, (3, None, 10, False)]


def test_an_affiliation_has_its_limits():
    assert broken(GENERAL, GUARDS, affiliation=replace(WATCH, people="dirz")) == ["affiliation"]
    assert broken(GENERAL, card(count=2, rank="irregular"), affiliation=WATCH) == ["barred"]
    assert broken(GENERAL, card(count=2, capacities=("Proud",)), affiliation=WATCH) == ["bearer"]
    assert broken(GENERAL, card(count=2, capacities=("Swift", "Swift")), affiliation=WATCH) == ["solo-twice"]


def test_solos_are_offered_to_those_who_may_take_them():
    def offered(sworn, index):
        return [(one.name, one.cost) for one in BUILDER.offers(sworn, index)]

    sworn = army(GENERAL, GUARDS, affiliation=WATCH)
    assert (offered(sworn, 0), offered(sworn, 1)) == ([("Swift", 3), ("Proud", 1)], [("Swift", 3)])
    assert offered(army(GENERAL, BUILDER.offers(sworn, 1)[0].given_to(GUARDS), affiliation=WATCH), 1) == []
    assert offered(army(GENERAL, GUARDS), 1) == []


def tactician(stage, comrade, faces):
    stage.add(0, "Pariah", 10, character=True)
    stage.add(0, comrade, 20)
    stage.add(1, "", 50, character=True)
    stage.play(step("tactics.roll"), dice={"dis": faces})
    return stage.table.state.tactician


@scene("pariah", expect=1)
def test_a_pariah_general_keeps_the_lower_of_two_dice(stage):
    return tactician(stage, "", [(5, 2), 4] if stage.strict else [5, 4])


def test_an_army_of_pariahs_rolls_as_usual():
    assert tactician(Stage(edition="evo"), "Pariah", [5, 4]) == 0


def test_the_documented_affiliation(tmp_path):
    [text] = blocks("docs/armies-by-edition.md", "toml")
    (tmp_path / "army.toml").write_text(text, encoding="utf-8")
    verdict = BUILDER.check(load_army(tmp_path / "army.toml"))
    assert (verdict.legal, verdict.cost, verdict.notes) == (True, 46 + 3 * (13 + 2 + 1), ())


def test_an_unknown_affiliation_is_named_with_the_nearest(tmp_path):
    (tmp_path / "army.toml").write_text('affiliation = "The Amber Lodge"\n[[cards]]\nfighter = "evo-yearling"')
    with pytest.raises(BadInput, match=r"affiliation.*The Ember Lodge"):
        load_army(tmp_path / "army.toml")
