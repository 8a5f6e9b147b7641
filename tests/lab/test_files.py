"""A study's file, its CSV and its report."""

import csv
import json
from html.parser import HTMLParser
from io import StringIO
from pathlib import Path

import pytest

from aarklash.kernel.errors import BadInput
from aarklash.lab import changes, matrix
from aarklash.lab.designing import Terms
from aarklash.lab.kinds import findings
from aarklash.lab.reports import as_csv, as_html
from aarklash.lab.study_files import keep_new, read_study
from tests.lab.making import ODD, army_file, by_cost, made_up, played

SAMPLE = Path(__file__).parents[1] / "samples/study-v1.json"


def test_the_sample_opens_and_goes_on(tmp_path):
    study = read_study(SAMPLE)
    assert (study.kind, study.played, study.done) == ("change", 12, False)
    assert findings(study).charts[0].rows[0].figure.games == 6
    assert played(study, tmp_path, made_up(by_cost)).stages[0].scores.startswith(study.stages[0].scores)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: data.update(version=2), "a newer Aarklash wrote it"),
        (lambda data: data.update(format="aarklash-game"), "this is not a study"),
        (lambda data: data.update(kind="matrix"), "do not fit"),
        (lambda data: data.update(kind="cost"), "do not fit"),
        (lambda data: data.update(stages=[]), "do not fit"),
        (lambda data: data.update(games=2), "do not fit"),
        (lambda data: data.update(grounds=[]), "at grounds"),
        (lambda data: data["stages"][0].update(scores="0123"), r"stages\[0\].scores"),
    ],
)
def test_a_damaged_or_newer_file_is_refused(tmp_path, damage, cause):
    damage(data := json.loads(SAMPLE.read_text(encoding="utf-8")))
    (path := tmp_path / "study.json").write_text(json.dumps(data), encoding="utf-8")
    with pytest.raises(BadInput, match=cause):
        read_study(path)


def test_no_study_is_replaced_by_a_new_one():
    study = read_study(SAMPLE)
    first, second = keep_new(study), keep_new(study)
    assert (first.stem, second.stem) == ("change-1", "change-2")
    with pytest.raises(BadInput, match="that file exists"):
        keep_new(study, first)


def test_names_stay_text_and_figures_stay_numbers_in_csv(tmp_path):
    army = army_file(tmp_path, "@odd", ODD)
    start = changes.design(army, Terms(seed=1, games=100, stops=False, against=[army]), "1", ["count=1"])
    text = as_csv(findings(played(start, tmp_path, made_up(by_cost))))
    effect, before, _ = csv.DictReader(StringIO(text.removeprefix("\ufeff")))
    assert (before["id"], before["name"], before["bot"]) == ("'@odd", f"'{ODD} (@odd)", "veteran")
    assert float(effect["low"]) < float(effect["value"]) < 0


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.attributes, self.text = [], set(), ""
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes |= {name for name, _ in attributes}

    def handle_data(self, text):
        self.text += text


def test_the_report_stands_alone_with_its_charts_and_its_bot(tmp_path):
    armies = [army_file(tmp_path, "odd", ODD, count=6), army_file(tmp_path, "plain")]
    study = played(matrix.design(armies, Terms(seed=1, bot="random")), tmp_path, made_up(by_cost))
    page = Page(as_html(findings(study)))
    assert f"{ODD} (odd) beats Plain (plain)" in page.text and "The bot random played both sides" in page.text
    assert page.tags.count("circle") == 2 and not {"b", "script", "link", "img"} & set(page.tags)
    assert not {"src", "href"} & page.attributes and "url(" not in page.text
