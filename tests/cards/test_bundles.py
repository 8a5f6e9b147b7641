import pytest

from aarklash.cards.importers import bundles
from aarklash.cards.importers.bundles import File, files_at, opened
from aarklash.kernel.errors import BadInput
from tests.cards.bombs import zipped


def test_a_folder_gives_its_readable_files_and_opens_its_zips(tmp_path):
    (tmp_path / ".git").mkdir()
    for name in ("a.CSV", "~$a.xlsx", "photo.png", ".git/b.csv"):
        (tmp_path / name).write_bytes(b"x")
    (tmp_path / "z.zip").write_bytes(zipped({"in/c.txt": "x", "__MACOSX/c.txt": "x", "../up.csv": "x"}))
    assert [file.name for file in files_at(tmp_path)] == ["a.CSV", "up.csv", "c.txt"]
    assert not (tmp_path.parent / "up.csv").exists()


def test_the_limits(monkeypatch):
    data = zipped({"a.csv": "x" * 2000})
    deep = zipped({"a.zip": zipped({"b.zip": zipped({"c.zip": data})})})
    with pytest.raises(BadInput, match="nested deeper"):
        opened([File("deep.zip", deep)])
    with pytest.raises(BadInput, match=r"cut\.zip: not a zip"):
        opened([File("cut.zip", data[:-30])])
    monkeypatch.setattr(bundles, "MOST_UNPACKED_BYTES", 1000)
    with pytest.raises(BadInput, match=r"big\.zip/a\.csv: past the limit"):
        opened([File("big.zip", data)])
