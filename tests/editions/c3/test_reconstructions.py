import pytest

from aarklash import BadInput, Game
from aarklash.editions.skirmish.reconstructions import reconstructed


@pytest.fixture
def start(tmp_path, monkeypatch):
    monkeypatch.setenv("AARKLASH_HOME", str(tmp_path))

    def with_file(text):
        (tmp_path / "reconstructions.toml").write_text(text, encoding="utf-8")
        return Game.start("alahan-150", "wolfen-150", seed=1)

    return with_file


def test_a_users_figures_replace_ours_and_stay_with_the_game(start, tmp_path):
    start("perforation = [2, 4, 6]\ntemplate = 7.5").save(tmp_path / "game.json")
    (tmp_path / "reconstructions.toml").unlink()
    table = Game.load(tmp_path / "game.json").view(0).board()
    assert [reconstructed(table, name) for name in ("perforation", "template", "moon")] == [
        (2, 4, 6),
        (7.5,),
        (4, 5, 6),
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("perforations = [2, 4, 6]", 'line 1, at perforations: unknown key .did you mean "perforation"'),
        ("moon = [2, 4]", "takes 3 figures"),
        ("template = [2, 4]", r"takes one figure, as in \[6\]"),
        ("moon = [2, 4, 7]", "whole number from 1 to 6"),
        ("template = nan", "at most 50 cm"),
        ('template = "wide"', "expected a number"),
    ],
)
def test_a_mistake_is_named(start, text, cause):
    with pytest.raises(BadInput, match=cause):
        start(text)


def test_an_emptied_file_replaces_nothing(start):
    assert start("\n").view(0).setup.reconstructions == ()
