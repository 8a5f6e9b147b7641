import pytest

from tests.club.tournaments.people import SMALL, organise
from tests.rooms.players import as_host


def army(*cards, head=""):
    """Each card is (count, cost, more keys). Three fighters to a card."""
    text = f'name = "Patrol"\npeople = "alahan"\n{head}\n'
    for number, (count, cost, more) in enumerate(cards):
        text += f'[[cards]]\nfighter = "f{number}"\ncount = {count}\n' * (count > 0)
        people = "" if "people" in more else 'people = "alahan"\n'
        text += f'[fighters.f{number}]\nname = "Fighter {number}"\ncost = {cost}\n{people}{more}\n'
        text += "mov = 10\nini = 3\natt = 3\nstr = 3\ndef = 3\nres = 3\ncou = 3\ndis = 3\n"
    return text.encode()


def hero(cost):
    return 1, cost, "character = true"


TROOPS, ALLY = (3, 10, ""), 'people = "akkylannie"'


def hand_in(player, data, sender=None, **query):
    path = f"/entrants/{player.entrant}/list-file"
    return (sender or player).send("PUT", path, content=data, params={"name": "patrol.toml", **query})


@pytest.mark.parametrize(
    ("data", "problem"),
    [
        (army(hero(80), TROOPS), None),
        (army(hero(200), *[TROOPS] * 6, (1, 20, "")), None),
        (army(hero(200), (1, 200, ""), (2, 0, "")), None),
        (army(hero(200), *[TROOPS] * 6, (1, 21, "")), "401 A.P., over the budget of 400"),
        (army(hero(200), (3, 70, ""), head='points = 900\nwaived = ["points"]'), "over the budget of 400"),
        (army(hero(80), (2, 10, "")), "3 miniatures, and needs 4"),
        (army(hero(80), *[TROOPS] * 6, (2, 10, "")), "21 miniatures, over the limit of 20"),
        (army(hero(80), TROOPS, (1, 201, "")), "Fighter 2 costs 201 A.P."),
        (army(TROOPS, TROOPS), "0 A.P. of Characters, and needs 80"),
        (army(hero(79), TROOPS), "79 A.P. of Characters"),
        (army(hero(100), hero(101), TROOPS), "201 A.P. of Characters, over the limit of 200"),
        (army(hero(80), TROOPS, (1, 120, "machine = { structure = 4 }")), None),
        (army(hero(80), TROOPS, (1, 121, "machine = { structure = 4 }")), "121 A.P. of war machines"),
        (army(hero(80), TROOPS, (1, 10, ALLY)), "admits only the Stateless"),
        (army(hero(80), TROOPS, (1, 10, f'{ALLY}\nabilities = ["Mercenary"]')), "admits only the Stateless"),
        (army(hero(80), TROOPS, (1, 10, 'abilities = ["Mercenary"]')), None),
        (army(hero(80), TROOPS, (1, 10, f'{ALLY}\nabilities = ["Stateless"]')), None),
        (army(hero(80), (4, 10, ""), head='waived = ["card"]'), "4"),
        (army(hero(80), TROOPS, head='edition = "evo"'), "another edition"),
    ],
    ids=lambda one: one if isinstance(one, str) else "",
)
def test_the_books_format(shared, data, problem):
    player = organise(shared, {}).enter("Ada")
    reply = hand_in(player, data)
    assert reply.is_success if problem is None else problem in reply.json()["detail"], reply.text
    assert player.look()["entrants"][0]["has_list"] == (problem is None)


def test_the_preset_is_the_books(shared):
    rules = organise(shared, {}).look()["regulations"]
    assert (rules["heats"], rules["minutes"], rules["terms"]["table"]) == (4, 90, "open-ground")
    assert rules["scoring"] == {"win": 3, "draw": 1, "loss": 0, "bye": 3, "missed": 0, "tie_breaks": ["opponents"]}
    assert organise(shared, {}, preset="two-days").look()["regulations"]["heats"] == 6


def test_a_theme_changes_every_limit(shared):
    limits = {
        "points": 700,
        "most_miniatures": 40,
        "dearest": 300,
        "most_characters": 400,
        "allies": True,
        "waived": ["card"],
    }
    player = organise(shared, {"limits": limits}).enter("Ada")
    assert hand_in(player, army(hero(300), hero(100), (36, 5, ""), (1, 10, ALLY))).is_success


def test_only_the_organiser_admits_an_illegal_list_and_everyone_is_told(shared):
    organiser, short = organise(shared, {}), army(hero(80))
    ada, _ = organiser.enter("Ada"), organiser.enter("Bea", list={})
    assert hand_in(ada, short, admit=True).status_code == 403
    assert organiser.denied("POST", "/heats", {"number": 1}) == "lists-missing"
    assert hand_in(ada, short, organiser, admit=True).is_success
    organiser.pair()
    shown = organiser.link("spectator").look()["entrants"][0]["list"]
    assert shown["admitted"] and "needs 4" in shown["problems"][0]


def test_new_limits_check_the_lists_again(shared):
    organiser = organise(shared, SMALL)
    ada, _ = organiser.enter("Ada", "alahan-150"), organiser.enter("Bea", "wolfen-150")
    organiser.do("PATCH", "", {"regulations": {"limits": {"points": 145}}})
    assert "Ada" in organiser.look()["obstacle"] and "Bea" not in organiser.look()["obstacle"]
    assert organiser.denied("POST", "/heats", {"number": 1}) == "lists-illegal"
    organiser.do("PATCH", f"/entrants/{ada.entrant}", {"admitted": True})
    assert organiser.pair()["pairings"]


def test_cards_that_the_library_lacks_are_pointed_out_or_refused(shared):
    organiser = organise(shared, SMALL, as_host(shared))
    ada, bea = organiser.enter("Ada"), organiser.enter("Bea", "alahan-150")
    assert hand_in(ada, army(hero(40), TROOPS)).is_success
    strangers = [organiser.do("GET", f"/entrants/{one.entrant}/list")["strangers"] for one in (ada, bea)]
    assert strangers == [["Fighter 0", "Fighter 1"], []]
    organiser.do("PATCH", "", {"regulations": {"limits": {"own_cards": False}}})
    assert [bool(one["list"]["problems"]) for one in organiser.look()["entrants"]] == [True, False]


def test_a_list_is_hidden_until_its_first_heat_and_then_fixed(shared):
    organiser = organise(shared, SMALL)
    invited, spectator = organiser.link("invited"), organiser.link("spectator")
    ada, bea = invited.enter("Ada", "wolfen-150"), invited.enter("Bea", "alahan-150")
    path = f"/entrants/{ada.entrant}/list"

    def leaks(word):
        pages = [one.send("GET", page).text for one in (bea, invited, spectator) for page in ("", "/standings.csv")]
        return [word in page.lower() for page in pages]

    assert not any(leaks("wolfen")) and {one.denied("GET", path) for one in (bea, invited, spectator)} == {
        "list-hidden"
    }
    assert ada.do("GET", path) == organiser.do("GET", path)
    ada.do("PUT", path, {"army": "dirz-150"})
    organiser.pair()
    assert all(leaks("dirz")) and bea.do("GET", path)["people"] == "dirz"
    assert ada.denied("PUT", path, {"army": "wolfen-150"}) == "list-locked"
    organiser.enter("Late", "drune-150")
    assert not any(leaks("drune"))


@pytest.mark.parametrize(
    ("edition", "points"), [("c3", 400), ("evo", 200), ("evo", 300), ("c2", 300), ("ragnarok", 1000)]
)
def test_a_list_can_be_drawn_in_every_edition(shared, edition, points):
    organiser = organise(shared, {"limits": {"points": points}}, edition=edition)
    player = organiser.enter("Ada", list={"people": "alahan"})
    drawn = player.do("GET", f"/entrants/{player.entrant}/list")
    assert points * 0.8 < drawn["cost"] <= points and drawn["people"] == "alahan"
    assert drawn["warnings"] == drawn["strangers"] == []
