"""The levels and the review, in Chromium."""

from itertools import pairwise

import httpx
from playwright.sync_api import expect

from aarklash import Game, make_bot
from tests.web.player import serious_faults


def imported(server, game):
    headers = {"X-Host-Token": server.host_url.rpartition("/")[2], "Content-Type": "application/octet-stream"}
    reply = httpx.post(
        f"{server.url}api/imports?name=game.json", content=game.record(), headers=headers, trust_env=False, timeout=60
    )
    return f"{server.url}#/game/{reply.json()['id']}/{reply.json()['token']}"


def test_a_level_is_chosen_and_described(server, page):
    page.goto(f"{server.url}#/new/bot")
    level = page.locator("select[name=bot]")
    expect(level.locator("option")).to_have_text(["Beginner", "Regular", "Veteran", "Champion", "Random"])
    expect(level).to_have_value("veteran")
    level.select_option("champion")
    expect(page.get_by_text("Plans two rounds ahead")).to_be_visible()
    with page.expect_request("**/api/games") as sent:
        page.locator("form button.primary").click()
    assert sent.value.post_data_json["bot"] == "champion"
    expect(page.locator("decision-panel")).to_have_attribute("data-kind", "approach-pile")


def test_the_review_charts_the_game_and_shows_a_better_move_on_the_table(server, page):
    game = Game.start("alahan-150", "alahan-150", scenario="execution", seed=3)
    game.play(make_bot("random", 1), make_bot("veteran"))
    page.goto(imported(server, game))
    page.locator("game-timeline input").press("End")
    page.get_by_role("button", name="Review the game").click()
    review = page.locator(".review")
    chart = review.get_by_role("img", name="The chance of winning")
    expect(chart).to_be_visible(timeout=120_000)
    expect(review.locator(".review-moment")).to_contain_text("had a 0% chance")
    expect(review.locator('div[data-seat="0"] li button')).to_have_count(3)
    starts = [float(one.get_attribute("x")) for one in chart.locator("text", has_text="R").all()]
    assert len({round(later - one) for one, later in pairwise(starts)}) == 1
    drawn = 0
    for mistake in review.locator("li button").all():
        mistake.click()
        expect(mistake).to_have_attribute("aria-pressed", "true")
        expect(page.locator("#status h1")).to_contain_text(mistake.inner_text().split(". ")[1].split(":")[0])
        drawn += page.locator(".reviewed.better").count()
    assert drawn and serious_faults(page) == {}
    chart.click(position={"x": 2, "y": 40})
    expect(page.locator("#status h1")).to_contain_text("Round 1")
    review.get_by_role("button", name="Close").click()
    expect(page.locator("decision-panel")).to_have_attribute("data-kind", "result")
    expect(page.locator(".reviewed")).to_have_count(0)
