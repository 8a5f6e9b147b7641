"""A study holds English, whoever starts it, and is shown in the reader's language."""

import pytest
from msgspec.structs import replace

from aarklash.cards.armies import Card
from aarklash.cards.library import fighters
from aarklash.kernel.errors import BadInput
from aarklash.kernel.files import UNWRITTEN
from aarklash.kernel.language import reading_in, tr
from aarklash.kernel.naming import named
from aarklash.lab import changes, contributions, costing, matrix
from aarklash.lab.designing import Terms, card_name
from aarklash.lab.findings import amount
from aarklash.lab.jobs import GameFailed
from aarklash.lab.kinds import findings
from aarklash.lab.study_files import read_study
from aarklash.lab.wording import label, retold
from tests.lab.making import army_file, by_cost, made_up, played

TERMS = Terms(seed=1, games=4, against=["wolfen-150"])
DESIGNS = {
    "cards": lambda: contributions.design("alahan-150", TERMS),
    "change": lambda: changes.design("alahan-150", TERMS, "ford-spearman", ["att+=1"]),
    "cost": lambda: costing.design("alahan-150", "ford-spearman", TERMS),
}


@pytest.mark.parametrize("kind", DESIGNS)
def test_a_study_started_in_french_is_the_same_study(kind, tmp_path):
    english = played(DESIGNS[kind](), tmp_path, made_up(by_cost))
    with reading_in("fr"):
        assert played(DESIGNS[kind](), tmp_path, made_up(by_cost)) == english
        rows = [row.name for chart in findings(english).charts for row in chart.rows]
    assert any("Lancier du gué" in name for name in rows)
    assert not any("spearman" in name for name in rows)


def test_labels_and_refusals_follow_the_reader():
    with reading_in("fr"):
        assert label("With 30 A.P. of other troops").startswith("Avec 30 P.A. d")
        assert label("Ford spearman (with a Leader)") == "Lancier du gué (avec un Meneur)"
        assert card_name(Card(fighters()["ford-spearman"], spells=("Arrow of Mana", "Calming Glow"))) == (
            f"Lancier du gué, avec {named('Arrow of Mana')}, Lueur apaisante"
        )
        assert amount(0.35, "score") == "35\xa0%"
        with pytest.raises(BadInput, match="indiquez un changement"):
            changes.design("alahan-150", TERMS)


def test_a_stored_complaint_of_the_disk_follows_the_reader():
    with reading_in("fr"):
        assert retold("a.json: cannot be written: the disk is full") == tr(
            UNWRITTEN, path="a.json", cause=tr("the disk is full")
        )
        assert retold("Something else, in 3 words") == "Something else, in 3 words"


def test_stored_warnings_and_failures_follow_the_reader(tmp_path):
    def crashing(games):
        yield from (bout._replace(bot="nobody").play() for bout in games)

    start = matrix.design([army_file(tmp_path, "crowd", count=20), "alahan-150"], Terms(seed=1, games=4))
    with reading_in("fr"):
        with pytest.raises(GameFailed, match=r"^La partie.*Bain de sang"):
            played(start, tmp_path, crashing)
        kept = read_study(tmp_path / "study.json")
        *told, retired, failure, _ = findings(
            replace(kept, warnings=(*kept.warnings, "A retired rule."), failures=(kept.trouble,))
        ).warnings
    assert kept.trouble.startswith("The game of") and failure.startswith("La partie")
    assert len(told) == len(kept.warnings) > 0 and retired == "A retired rule."
    assert all(
        "illegal:" in english and "interdit" in french for english, french in zip(kept.warnings, told, strict=True)
    )
