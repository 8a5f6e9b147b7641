from aarklash.editions.c3.wound_table import DamageRoll3
from aarklash.editions.common import reference
from aarklash.editions.lookup import ruleset_for
from aarklash.kernel.messages import catalogue

EFFECTS = ruleset_for("c3").edition.effects
EDITION = ruleset_for("c3").edition
ENTRIES = {entry["id"]: entry for entry in EDITION.reference()}
rule_for = EDITION.rule_for
PACKAGES = [f"aarklash.editions.{one}" for one in ("common", "skirmish", "c3")]
WORDS = {key: text for package in PACKAGES for key, text in catalogue(package).items()}


def test_every_effect_has_an_entry_of_its_own():
    assert len(ENTRIES) == len(EDITION.reference())
    assert [ENTRIES[rule_for(f"effect.{one.id}")]["text"] for one in EFFECTS] == [one.summary for one in EFFECTS]
    assert ENTRIES["leadership"]["name"] == "Leadership/X"


def test_every_source_of_a_term_leads_to_an_entry():
    sources = [key for key in WORDS if key.startswith(("stat.", "source.", "harm.", "test.", "location."))]
    assert len(sources) > 40
    assert [key for key in sources if rule_for(key) not in ENTRIES] == []


def test_a_prompt_leads_to_an_entry_or_nowhere():
    assert {rule_for(key) for key in WORDS if key.startswith("ask.")} <= {*ENTRIES, None}
    assert (rule_for("ask.parry"), rule_for("ask.buy-dice")) == ("parries", "sequence")
    assert [rule_for(key) for key in ("ask.nonsense", "effect.", "")] == [None] * 3


def test_links_go_only_to_entries_that_are_there():
    assert ENTRIES["mark-of-savagery"]["see"] == ["war-fury"]
    assert "fear" in ENTRIES["bravery"]["see"]
    fewer = reference.entries(
        reference.book_of(EDITION.package, EDITION.shares_with),
        [one for one in EFFECTS if one.id not in ("bravery", "war-fury")],
        [],
        EDITION.face,
    )
    assert {other for entry in fewer for other in entry["see"]} <= {entry["id"] for entry in fewer}


def test_the_wound_table_shows_what_a_damage_roll_does():
    head, *rows = ENTRIES["wound-table"]["table"]
    assert head[:3] == ["Total", "Legs (1)", "Arms (2)"]
    for label, *cells in rows:
        totals = {"< 0": ["-1", "-9"], "18+": ["18", "30"]}.get(label, label.split("\N{EN DASH}"))
        for total in totals:
            roll = DamageRoll3(seat=0, target=0, terms=(("stat.str", int(total) - 6),))
            assert cells == [roll.read(low, 6)[0].name.title() for low in range(1, 6)]


def face(effect):
    return {heading: text for _, heading, text in ENTRIES[effect]["figures"]}


def test_a_power_is_listed_with_the_figures_of_its_card():
    arrow, wonder = face("arrow-of-mana"), face("wonder-of-the-aegis")
    assert [arrow[key] for key in ("Gems", "Difficulty", "Range")] == ["2 of any element", "His POW + 4", "20 cm"]
    assert (wonder["Fervour"], wonder["Range"], "Difficulty" in wonder) == ("2 T.F.", "Aura of faith", False)
    assert face("exposure-of-the-mind")["Difficulty"].endswith("DIS + 3")
    assert face("elemental-warrior")["Duration"].startswith("While kept up")


def test_every_power_has_a_price_in_words_and_every_extra_its_cost():
    for one in EFFECTS:
        if one.kind in ("spell", "miracle"):
            assert "Special" not in face(one.id).get("Gems", "") + face(one.id).get("Fervour", ""), one.id
        if one.cost:
            assert face(one.id)["Cost"] == f"{one.cost} A.P."


def test_only_what_rests_on_a_guess_says_so():
    assert {key for key, entry in ENTRIES.items() if "caveat" in entry} == {
        one.id for one in EFFECTS if one.guesses or one.lacks or one.asks
    }
