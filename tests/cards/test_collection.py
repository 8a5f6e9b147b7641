import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from aarklash.cards.collection import own, owned
from aarklash.kernel.errors import BadInput

SAMPLE = Path(__file__).parents[1] / "samples/collection-v1.json"


def test_the_first_format_is_read_and_written(home):
    assert owned() == {}
    for key, count in (("ford-spearman", 6), ("gone", 2), ("own/toll-keeper", 1), ("gone", 0)):
        own(key, count)
    assert (home / "collection.json").read_text(encoding="utf-8") == SAMPLE.read_text(encoding="utf-8")
    shutil.copy(SAMPLE, home / "collection.json")
    assert owned() == {"ford-spearman": 6, "own/toll-keeper": 1}


def test_counts_set_at_once_are_all_kept():
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda number: own(f"fighter-{number}", number), range(1, 17)))
    assert sorted(owned().values()) == list(range(1, 17))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"format": "aarklash-collection", "version": 2, "owned": []}', "a newer Aarklash"),
        ('{"format": "aarklash-collection", "version": 1, "owned": {"a": -1}}', "damaged"),
        ('{"format": "aarklash-coll', "damaged"),
        ("{}", "not a collection"),
    ],
)
def test_a_file_that_cannot_be_read_is_named_and_left_alone(home, text, cause):
    home.mkdir()
    (home / "collection.json").write_text(text, encoding="utf-8")
    with pytest.raises(BadInput, match=rf"collection\.json: {cause}"):
        own("ford-spearman", 1)
    assert (home / "collection.json").read_text(encoding="utf-8") == text
