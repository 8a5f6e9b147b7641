"""The adventures that come with Aarklash, and those that users write."""

from pathlib import Path

import pytest

from aarklash.club.campaigns import battles, written
from aarklash.club.campaigns.model import Campaign
from aarklash.club.campaigns.sheets import Sheet
from aarklash.kernel.errors import BadInput
from aarklash.packs import ruleset_with, shelf
from aarklash.packs.adventures import shelved
from aarklash.packs.sections import checked
from tests.club.campaigns.making import BEHEADED, BELL, WEIGHT, WON, adventure, fought, played_out
from tests.commands import run_json
from tests.manual import blocks

TOLL = blocks("docs/campaigns.md", "toml")[0]


def test_the_list_of_rules_has_both():
    rows = run_json("rules", "list", "--edition", "c2")
    assert [one["name"] for one in rows if one["kind"] == "adventure"] == ["Short Weight", "The Drowned Bell"]


@pytest.mark.parametrize("key", [BELL, WEIGHT])
def test_bots_win_an_adventure_and_lose_it(key):
    endings = set()
    for seed in range(30):
        ending, story = played_out(adventure(key), seed)
        endings.add(ending)
        assert ending != "triumph" or len({card for card, verdict in story if verdict == "victory"}) == 4
        if endings >= {"triumph", "fatality"}:
            return
    raise AssertionError(f"only {endings}")


@pytest.mark.parametrize("edition", ["c2", "c3", "evo"])
@pytest.mark.parametrize("key", [BELL, WEIGHT])
def test_every_chapter_can_be_set_up_with_all_its_cards_enforced(key, edition):
    campaign = adventure(key, edition, gift=1)
    while Sheet(campaign, 0).vow:
        setup = battles.set_up(campaign, fought(campaign, WON, BEHEADED))
        assert [one for army in setup.armies for one in campaign.rules.warnings(army) if "enforced" in one.id] == []
    assert len(campaign.battles) == len(written.adventure_of(campaign).chapters)


def test_the_documented_adventure_installs_and_is_played_to_its_end():
    pack = checked(Path("toll.toml"), TOLL.encode()).pack
    shelf.install(pack)
    assert "the-toll/the-toll" in shelved("c2") and "the-toll/the-toll" not in shelved("c2", own=False)
    campaign = Campaign(name="Toll", edition="c2", packs=(pack,), adventure="the-toll")
    written.begin(campaign)
    for _ in range(3):
        fought(campaign, WON, BEHEADED)
    assert Sheet(campaign, 0).soldiers[0].name == "Anselm of the Open Road"


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("c2-rapier-of-the-court", "c2-rapier-of-the-cort", r'line 9.*did you mean "c2-rapier-of-the-court"'),
        ("c2-sir-corwin-hale", "c2-barony-archer", "must be a Personality"),
        ("c2-barony-pikeman", "c2-old-wheeze", "among the allies"),
        ('["Lucky Penny"]', '["Lucky Peny"]', 'did you mean "Lucky Penny"'),
        ('["Lucky Penny"]', '["Firebrand"]', "no POW"),
        ('title = "Anselm of the Open Road"', "", "give a title"),
        ("c2-captain-grizzik", "c2-hrolda-ashpelt", "at most 66"),
        ('card = "the-gate"', 'card = "the-gait"', 'did you mean "the-gate"'),
        ('card = "the-gate"', 'card = "the-clerk"', "another chapter"),
        ("act = 3", "act = 2", "no chapter is of Act 3"),
        ('{ fighter = "c2-old-wheeze" }, ', "", "enemy Personality"),
        ('points = 120, against = "pay-up"', "points = 120", "no card for the enemy"),
        ("prologue", "prolog", 'did you mean "prologue"'),
    ],
)
def test_a_mistake_is_named(old, new, words):
    assert old in TOLL
    with pytest.raises(BadInput, match=words):
        checked(Path("toll.toml"), TOLL.replace(old, new).encode())


def test_an_adventure_saved_on_windows_reads_the_same():
    pack, story = shelved("c2")[f"{BELL}/{BELL}"]
    saved = checked(Path("bell.toml"), pack.text.replace("\n", "\r\n").encode("utf-8-sig")).pack
    assert ruleset_with("c2", (saved,)).edition.house.adventures[BELL] == story
