import json
from collections import Counter
from pathlib import Path

from playwright.sync_api import expect

from tests.commands import run_json

SAMPLE = Path(__file__).parents[1] / "samples" / "army-v1.toml"


def start(page, server, **choices):
    """Fill in the form. Only the seed, which the form does not offer, is slipped in."""
    page.route(
        "**/api/games",
        lambda route: route.continue_(post_data=json.dumps({**route.request.post_data_json, "seed": 2})),
    )
    page.goto(server)
    for name, value in choices.items():
        page.select_option(f"select[name={name}]", value)
    page.get_by_role("button", name="Start the game").click()
    page.wait_for_selector("decision-panel[data-kind]")
    return page.locator("decision-panel")


def pixels(page, x, y):
    script = "(svg, [x, y]) => { const p = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM()); return [p.x, p.y]; }"
    return page.locator("game-board svg").evaluate(script, [x, y])


def click_centre(page, element):
    box = element.bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def answered(page, act):
    asked = page.locator("decision-panel").get_attribute("data-decision")
    act()
    page.wait_for_selector(f'decision-panel:not([data-decision="{asked}"])', timeout=10_000)


def by_hand(page, panel, kind):
    """Answer as a player does who ignores the advice button: on the table where it can be done there."""
    if kind.endswith("-pile"):
        panel.locator("button.card").last.click()
        panel.get_by_role("button", name="Use this order").click()
    elif page.locator(".ghost.advised").count():
        click_centre(page, page.locator(".ghost.advised"))
    elif kind == "contact":
        click_centre(page, page.locator(".ghost.berth").last)
    elif kind in ("announce", "shoot", "attack") and page.locator(".token.target").count():
        page.locator(".token.target .base").first.click(force=True)
    else:
        verb = panel.locator("button.advice").get_attribute("data-verb")
        panel.locator(f"button.option[data-verb={verb}]:visible:enabled").or_(
            panel.locator("button.advice")
        ).last.click()


def test_a_whole_game_by_clicking(page, server, tmp_path):
    panel = start(page, server, mine="alahan-150", theirs="acheron-150", scenario="conquest", table="crossroads")
    kinds = Counter()
    while (kind := panel.get_attribute("data-kind")) != "result":
        kinds[kind] += 1
        assert kinds.total() < 600
        if kinds.total() == 40:
            lines = page.locator("game-log > *").count()
            page.reload()
            expect(page.locator("game-log > *")).to_have_count(lines)
        # A click sets the facing too, which may not fit where the advised one does.
        by_advice = kind in ("walk", "run", "pursue") and kinds[kind] > 1
        answered(page, panel.locator("button.advice").click if by_advice else lambda: by_hand(page, panel, kind))
    assert {"deploy", "draw", "announce", "contact", "act", "run", "shoot", "dice", "parry"} <= kinds.keys()
    log = page.locator("game-log").inner_text()
    assert all(words in log for words in ("Attack: rolls", ", ATT ", "Damage to", "the middle. Numbers"))
    with page.expect_download() as download:
        panel.get_by_role("button", name="Save the record").click()
    download.value.save_as(tmp_path / "game.json")
    replay = run_json("replay", tmp_path / "game.json")
    assert replay["verified"]
    assert panel.locator(".verdict").inner_text() == {0: "Victory", 1: "Defeat", None: "A draw"}[replay["winner"]]


def test_placing_a_base_is_explained_refused_and_turned(page, server):
    panel = start(page, server)
    while panel.get_attribute("data-kind") != "deploy":
        answered(page, lambda: page.keyboard.press("Enter"))
    asked = panel.get_attribute("data-decision")
    page.mouse.move(*pixels(page, 60, 5))
    expect(panel.locator(".note")).to_have_text("The base must be wholly in your deployment zone.")
    page.mouse.click(*pixels(page, 36, 40))
    expect(panel.locator(".note")).to_contain_text("Old oak")
    expect(page.locator("main")).to_have_attribute("aria-busy", "false")
    assert panel.get_attribute("data-decision") == asked
    page.mouse.move(*pixels(page, 20, 20))
    page.mouse.down()
    page.mouse.move(*pixels(page, 20, 30))
    answered(page, page.mouse.up)
    expect(page.locator('.token[data-seat="0"] > g')).to_have_attribute("transform", "rotate(90)")


def test_markup_in_a_users_army_stays_text(page, server, home):
    markup = "<img src=x onerror=alert(1)>{0}"
    (home / "armies").mkdir(parents=True)
    text = SAMPLE.read_text(encoding="utf-8")
    for name in ("Patrouille du gué", "Warden of the ford", "Bravery"):
        text = text.replace(name, markup)
    (home / "armies" / "mine.toml").write_text(text, encoding="utf-8")
    panel = start(page, server, mine="mine")
    while panel.get_attribute("data-kind") != "strategic-pile":
        answered(page, panel.locator("button.advice").click)
    page.locator('.token[data-fighter="0"]').hover()
    expect(page.locator("fighter-card")).to_contain_text(f"{markup}. Not enforced")
    expect(page.locator("game-log")).to_contain_text(f"{markup} deploys.")
    assert page.locator("img").count() == 0
