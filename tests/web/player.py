"""A person at the page, for the browser tests."""

from collections import Counter
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
ASKED = "decision-panel:not([data-decision=none]), decision-panel[data-kind=result], decision-panel[data-kind=curtain]"


def seeded_game(server, **options):
    """The address of a new game whose dice are fixed, which the set-up form does not offer."""
    body = {"armies": ["alahan-150", "acheron-150"], "seed": 2, **options}
    seat = httpx.post(f"{server.url}api/games", json=body, trust_env=False, timeout=30).json()
    return f"{server.url}#/game/{seat['id']}/{seat['token']}"


def follow_link(page, name):
    """One of the header's, which a phone folds away."""
    if page.viewport_size["width"] < 960:
        page.get_by_role("button", name="Menu").click()
    page.locator("header").get_by_role("link", name=name, exact=True).click()


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def serious_faults(page):
    """What axe-core finds, by rule."""
    if not AXE.exists():
        pytest.skip("the accessibility check needs Node, to install axe-core")
    page.evaluate(AXE.read_text(encoding="utf-8"))
    found = page.evaluate("axe.run({resultTypes: ['violations']}).then((all) => all.violations)")
    faults = [one for one in found if one["impact"] in ("serious", "critical")]
    return {fault["id"]: [node["html"][:150] for node in fault["nodes"][:2]] for fault in faults}


class Player:
    """Every press of a mouse button or of a finger is counted in `clicks`, by the page itself."""

    def __init__(self, page, address=None, *, touch=False):
        self.page, self.touch, self.kinds = page, touch, Counter()
        self.panel = page.locator("decision-panel")
        page.add_init_script("window.clicks = 0; addEventListener('pointerdown', () => window.clicks++, true)")
        if address:
            page.goto(address)

    @property
    def clicks(self):
        return self.page.evaluate("window.clicks")

    @property
    def kind(self):
        """The kind of the next decision, once there is one."""
        return self.page.wait_for_selector(ASKED).get_attribute("data-kind")

    @property
    def status(self):
        return self.page.locator("#status h1").inner_text()

    def press(self, locator):
        locator.tap() if self.touch else locator.click()

    def button(self, name):
        self.press(self.page.get_by_role("button", name=name, exact=True).last)

    def centre(self, selector):
        box = self.page.locator(selector).first.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def pixels(self, x, y):
        script = (
            "(svg, [x, y]) => { const p = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM()); return [p.x, p.y] }"
        )
        return self.page.locator(":is(game-board, unit-board) > svg").evaluate(script, [x, y])

    def on_screen(self, point):
        box = self.page.locator("game-board, unit-board").bounding_box()
        return box["x"] < point[0] < box["x"] + box["width"] and box["y"] < point[1] < box["y"] + box["height"]

    def tap(self, point):
        (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(*point)

    def fingers(self, *strokes):
        """Move one finger along each stroke, all at once."""
        session = self.page.context.new_cdp_session(self.page)
        for kind, share in (("touchStart", 0), ("touchMove", 0.3), ("touchMove", 0.6), ("touchMove", 1)):
            points = [
                {"id": finger, "x": a[0] + (b[0] - a[0]) * share, "y": a[1] + (b[1] - a[1]) * share}
                for finger, (a, b) in enumerate(strokes)
            ]
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        # A finger that lifts at speed flings, and Chromium spends the next tap on stopping that.
        self.page.wait_for_timeout(150)
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        session.detach()

    def drag(self, start, end):
        if self.touch:
            self.fingers((start, end))
            return
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=3)
        self.page.mouse.up()

    def answer(self, act):
        """Do something that answers the decision, and wait for the page to move on."""
        kind, asked = self.kind, self.panel.get_attribute("data-decision")
        self.kinds[kind] += 1
        assert self.kinds.total() < 700, "the game does not end"
        act()
        self.page.wait_for_selector(f'decision-panel:not([data-decision="{asked}"][data-kind="{kind}"])')

    def take_hint(self):
        self.answer(lambda: self.press(self.panel.locator(".primary")))

    def until(self, *kinds):
        while self.kind not in kinds:
            self.take_hint()

    def by_hand(self):
        """Give the hinted answer on the table where it can be given there, and otherwise among the options."""
        kind, hint = self.kind, self.panel.locator(".advice")
        verb = hint.get_attribute("data-verb")
        target = self.page.locator(".token.target")
        if kind == "deploy" and self.on_screen(place := self.centre(".ghost.advised .base")):
            self.answer(lambda: self.tap(place))
        elif verb == "place" and self.drags():
            self.kinds["dragged"] += 1
        elif (
            verb in ("charge", "shoot", "attack")
            and target.count() == 1
            and self.on_screen(self.centre(".token.target .base"))
        ):
            self.kinds["tapped"] += 1
            if self.touch:
                self.tap(self.centre(".token.target .base"))
                expect(self.panel.locator(".note")).to_contain_text("Tap again")
            self.answer(lambda: self.tap(self.centre(".token.target .base")))
        else:
            same = self.panel.locator("button.option:visible", has_text=hint.inner_text().split("\n")[-1])
            self.answer(lambda: self.press(same.first if same.count() == 1 else hint))

    def drags(self):
        """Drag the selected fighter nine tenths of the way to the hint's place, unless that is refused."""
        if not self.page.locator(".token.selected").count():
            return False
        start, goal = self.centre(".token.selected .base"), self.centre(".ghost.advised .base")
        end = tuple(a + (b - a) * 0.9 for a, b in zip(start, goal, strict=True))
        if not (self.on_screen(start) and self.on_screen(end)) or abs(start[0] - end[0]) + abs(start[1] - end[1]) < 30:
            return False
        asked = self.panel.get_attribute("data-decision")
        with self.page.expect_response("**/answers") as reply:
            self.drag(start, end)
        if reply.value.ok:
            self.page.wait_for_selector(f'decision-panel:not([data-decision="{asked}"])')
        else:
            expect(self.panel.locator(".note")).to_have_text(reply.value.json()["detail"])
        return reply.value.ok
