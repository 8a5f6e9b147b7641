"""The packs that are installed in the data folder, and the examples that come with Aarklash."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from aarklash.kernel.errors import BadInput
from aarklash.kernel.files import delete_file, make_folder, toml_files, write_whole
from aarklash.kernel.folders import home
from aarklash.kernel.hints import did_you_mean
from aarklash.kernel.language import tr
from aarklash.kernel.packs import Pack

PackSource = Pack | str | os.PathLike[str]
MOST_INSTALLED = 100
_EXAMPLES = Path(__file__).parent / "examples"


class Shelved(NamedTuple):
    pack: Pack
    path: Path
    editions: tuple[str, ...]

    @property
    def example(self) -> bool:
        return self.path.parent == _EXAMPLES


class AlreadyInstalled(BadInput):
    """Another text is installed under the same name."""


def installed(*, own: bool = True) -> tuple[dict[str, Shelved], list[str]]:
    """The packs by id, and what is wrong with each file that is none. A user's pack hides an example of its name."""
    from aarklash.packs.files import PackFile

    found, errors = {}, []
    for folder in (_EXAMPLES, home() / "packs")[: 1 + own]:
        for path in toml_files(folder).values():
            try:
                file = PackFile(path)
                pack = file.pack
            except BadInput as error:
                errors.append(str(error))
            else:
                found[pack.id] = Shelved(pack, path, file.editions)
    return found, errors


def find_packs(sources: Iterable[PackSource]) -> tuple[Pack, ...]:
    """Each is a pack, the id of an installed one, or a file. One that is named twice counts once."""
    return tuple(dict.fromkeys(one if isinstance(one, Pack) else _find(one) for one in sources))


def _find(source: str | os.PathLike[str]) -> Pack:
    from aarklash.packs.sections import checked

    return checked(path_of(source)).pack


def path_of(source: str | os.PathLike[str]) -> Path:
    path = Path(source)
    if isinstance(source, str) and source == path.stem:
        shelf, errors = installed()
        if source in shelf:
            return shelf[source].path
        if not os.path.lexists(path):
            hint = did_you_mean(source, shelf) or "".join(f"; {one}" for one in errors[:1])
            raise BadInput(
                tr("{source}: no such file, and no such id in `aarklash pack list`{hint}", source=source, hint=hint)
            )
    return path


def install(pack: Pack, *, replace: bool = False) -> Path:
    """Keep a pack that has been checked. Games that have begun keep the text that they began with."""
    shelf, folder = installed()[0], home() / "packs"
    old = shelf.get(pack.id)
    if old is not None and not old.example:
        if old.pack != pack and not replace:
            raise AlreadyInstalled(
                tr('another "{name}" is installed; give --replace to put this in its place', name=old.pack.name)
            )
        path = old.path
    elif sum(not one.example for one in shelf.values()) >= MOST_INSTALLED:
        raise BadInput(tr("{limit} packs are installed, which is the limit; remove one first", limit=MOST_INSTALLED))
    else:
        # A file that was put there by hand may have the name, and hold another pack or a broken one.
        names = (f"{pack.id}-pack{f'-{number}' * (number > 1)}.toml" for number in range(1, 10_000))
        path = next(folder / name for name in names if not os.path.lexists(folder / name))
    make_folder(folder)
    write_whole(path, pack.text.encode())
    return path


def remove(key: str) -> Pack:
    shelf = installed()[0]
    if key not in shelf:
        raise BadInput(tr("{key}: no such id in `aarklash pack list`{hint}", key=key, hint=did_you_mean(key, shelf)))
    if shelf[key].example:
        raise BadInput(
            tr("{key}: it comes with Aarklash, and cannot be removed; it is off unless a game chooses it", key=key)
        )
    delete_file(shelf[key].path)
    return shelf[key].pack
