"""The panel's arithmetic, in Chromium. The modules are served from their files, so no server is needed."""

from fractions import Fraction
from itertools import accumulate
from math import comb
from pathlib import Path

import pytest

from aarklash.web import wording

STATIC = Path(wording.__file__).parent / "static"


@pytest.fixture
def run(page):
    def serve(route):
        name = route.request.url.rsplit("/static/", 1)[-1]
        if name.endswith("/words"):
            route.fulfill(json=dict(wording.page_words()))
        elif name.endswith(".js"):
            route.fulfill(path=STATIC / name, content_type="text/javascript")
        else:
            route.fulfill(body="<!doctype html><title>Luck</title>", content_type="text/html")

    page.route("**/*", serve)
    page.goto("http://aarklash.test/")
    return lambda code, given: page.evaluate(
        f"async (given) => {{ const module = await import('/static/game/luck.js'); return {code}; }}", given
    )


def test_p_values_match_the_published_tables(run):
    # The critical values of chi-squared with five degrees of freedom.
    known = {0: 1, 0.5543: 0.99, 1.6103: 0.9, 4.3515: 0.5, 9.2364: 0.1, 11.0705: 0.05, 15.0863: 0.01, 20.515: 0.001}
    assert run("given.map(module.tail)", list(known)) == pytest.approx(list(known.values()), rel=1e-3)
    # The textbook die: 60 rolls, and a statistic of 13.4.
    assert run("module.pValue(given)", [5, 8, 9, 8, 10, 20]) == pytest.approx(0.019905, rel=1e-3)


def test_the_band_is_the_central_95_percent_of_the_binomial(run):
    def exact(dice):
        sums = list(accumulate(comb(dice, count) * 5 ** (dice - count) for count in range(dice + 1)))
        return [sum(one < Fraction(share, 40) * 6**dice for one in sums) for share in (1, 39)]

    sizes = [1, 2, 10, 30, 60, 200, 5000]
    assert run("given.map(module.band)", sizes) == [exact(dice) for dice in sizes]


def test_the_verdict_says_what_the_figures_show(run):
    cases = [
        ([0, 0, 0, 0, 0, 0], "No dice rolled yet"),
        ([29, 0, 0, 0, 0, 0], "Too few to judge"),
        ([5, 5, 5, 5, 5, 5], "nearly always stray further"),
        ([8, 12, 9, 11, 6, 14], "about 52% of games"),
        ([5, 8, 9, 8, 10, 20], "about 1 game in 50."),
        ([5, 8, 9, 8, 10, 20], "Dice: 60. Average 4.17"),
        ([30, 0, 0, 0, 0, 0], "fewer than 1 game in 1000"),
    ]
    texts = run("given.map((faces) => module.luck([{ name: 'A', faces }]).textContent)", [faces for faces, _ in cases])
    assert [(text, phrase) for text, (_, phrase) in zip(texts, cases, strict=True) if phrase not in text] == []
