"""A study holds English, whoever starts it, and is shown in the reader's language."""

import pytest

from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import reading_in
from aarklash.lab import changes, contributions, costing
from aarklash.lab.designing import Terms
from aarklash.lab.kinds import findings
from aarklash.lab.wording import label
from tests.lab.making import by_cost, made_up, played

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
        with pytest.raises(BadInput, match="indiquez un changement"):
            changes.design("alahan-150", TERMS)
