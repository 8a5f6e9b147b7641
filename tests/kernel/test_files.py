import os
from pathlib import Path

import pytest

from aarklash import BadInput
from aarklash.cards import library
from aarklash.cards.importers.bundles import File
from aarklash.cards.importers.intake import import_files
from aarklash.editions.lookup import knowledge_for
from aarklash.game import parse_record
from aarklash.kernel import files
from aarklash.kernel.documents import Document
from aarklash.kernel.language import reading_in

ARMY = '[[cards]]\nfighter = "ford-spearman"\n'
CARDS = b"Name,Cost,INI,ATT,RES\nGuard,9,3,3,5"


def test_a_file_that_another_program_holds_is_waited_for(tmp_path, monkeypatch):
    replace, refusals = Path.replace, [PermissionError(13, "Access is denied")] * 5

    def held(draft, path):
        if refusals:
            raise refusals.pop()
        replace(draft, path)

    (path := tmp_path / "a").write_bytes(b"old")
    monkeypatch.setattr(Path, "replace", held)
    monkeypatch.setattr(files, "_WAITS", (0, 0))
    with pytest.raises(BadInput, match="another program has it open"):
        files.write_whole(path, b"new")
    assert path.read_bytes() == b"old"
    files.write_whole(path, b"new")
    assert [one.read_bytes() for one in tmp_path.iterdir()] == [b"new"]


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="Windows has no named pipe in a folder")
def test_a_pipe_is_not_replaced(tmp_path):
    os.mkfifo(path := tmp_path / "pipe")
    with pytest.raises(BadInput, match="no plain file"):
        files.write_whole(path, b"new")
    assert path.is_fifo()


@pytest.mark.skipif(os.name == "nt", reason="Windows lets few users make links, and has no such modes")
def test_a_link_is_followed_and_a_private_file_stays_so(tmp_path):
    (target := tmp_path / "game").touch(0o600)
    (link := tmp_path / "link").symlink_to(target)
    files.write_whole(link, b"new")
    assert (link.is_symlink(), target.read_bytes(), target.stat().st_mode & 0o777) == (True, b"new", 0o600)


def test_armies_as_a_mac_leaves_them(home):
    (folder := home / "armies").mkdir(parents=True)
    (folder / "gue\u0301.toml").write_text(ARMY)
    (folder / "._gue\u0301.toml").write_bytes(b"\0\5\26\7")
    found, errors = library.armies()
    assert (found["gu\xe9"].name, errors) == ("gu\xe9", [])
    assert library.load_army("gu\xe9") == library.load_army("gue\u0301")


def test_no_id_differs_from_another_by_its_case_alone(home):
    (home / "armies").mkdir(parents=True)
    (home / "armies" / "Patrol.toml").write_text(ARMY)
    with pytest.raises(BadInput, match='since "Patrol" is one'):
        library.save_army("patrol", library.load_army("alahan-150"))


def test_an_import_takes_no_name_that_windows_reserves_or_that_is_no_text():
    given = [File("Aux.csv", CARDS), File("caf\udce9.csv", CARDS), File("a.toml", f'name = "Nul"\n{ARMY}'.encode())]
    report = import_files(given, "files", knowledge_for())
    assert (report.sources, report.armies) == (["aux-file", "caf"], ["nul-2"])


def toml(text):
    return lambda folder: library.read_army(Path("a"), library.starter_fighters(), text.encode())


@pytest.mark.parametrize(
    ("read", "french"),
    [
        (lambda folder: Document(folder / "a"), "lecture impossible : fichier ou dossier introuvable"),
        (lambda folder: files.write_whole(folder, b""), "c\u2019est un dossier"),
        (toml("\nname = Lions"), "ligne 2 : TOML non valide : une valeur manque"),
        (toml('name = "Lions'), "guillemet"),
        (toml('["line 99"]\n["line 99"]'), "ligne 2 : TOML non valide : une clé ou un titre figure deux fois"),
        (toml('name = ""'), "ne peut pas être vide"),
        (toml("affiliation = 3"), "attendu : du texte ou une table"),
        (toml(f"{ARMY}count = 101"), "100 au plus"),
        (toml(f'{ARMY}[fighters.a]\npeople = "a"\ncost = 1\ncou = 1\nfear = 1'), "jamais les deux"),
        (lambda folder: parse_record('{"format": 3}', "a"), "à la clé format"),
        (lambda folder: parse_record('{"format', "a"), "s\u2019arrête trop tôt"),
        (lambda folder: import_files([File("a.zip", b"PK")], "a", knowledge_for()), "endommagé ou tronqué"),
    ],
)
def test_what_the_system_and_the_parsers_say_is_translated(tmp_path, read, french):
    with reading_in("fr"), pytest.raises(BadInput) as raised:
        read(tmp_path)
    assert french in str(raised.value).replace("\xa0", " ")
