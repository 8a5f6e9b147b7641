"""The builder's armies in the data folder."""

import re
from hashlib import sha256
from pathlib import Path
from threading import RLock

from aarklash.cards import library
from aarklash.cards.army_files import as_toml, read_extras, read_fighters
from aarklash.cards.drafts import Data, Draft, as_draft, read_draft
from aarklash.cards.numbering import free_stem
from aarklash.cards.profiles import slug
from aarklash.kernel.documents import Document, spare_newer
from aarklash.kernel.errors import BadInput, Refused
from aarklash.kernel.files import UNREAD, as_typed, delete_file, failing, make_folder, write_whole
from aarklash.kernel.folders import home
from aarklash.web.shared.armies import is_starter
from aarklash.web.wording import page_words


class Cabinet:
    """The host's armies. One with no cards is kept as `ID.draft`, since an army file needs a card."""

    def __init__(self) -> None:
        self._lock = RLock()
        # By id: who saved it last, the number of his request, and the version that it made.
        self._last: dict[str, tuple[str, int, str]] = {}

    def files(self, *, host: bool) -> dict[str, Path]:
        empty = sorted((home() / "armies").glob("[!.]*.draft")) if host else []
        return library.army_files(own=False) | {as_typed(path.stem): path for path in empty} | self._own(host=host)

    def _own(self, *, host: bool) -> dict[str, Path]:
        return {key: path for key, path in library.army_files(own=host).items() if not is_starter(path)}

    def open(self, key: str, *, host: bool) -> Data:
        with self._lock:
            path = self.files(host=host).get(key)
            if path is None:
                raise BadInput(page_words()["armies.no-such-army"].format(id=key))
            document = Document(path)
            if path.suffix == ".draft":
                data: Data = {"cards": [], "fighters": {}, "extras": {}} | document.data
                read_draft(data)
            else:
                army = library.load_army(path)
                fighters, extras = read_fighters(document, document.data.get("people")), read_extras(document)
                old = Draft(name=army.name, people=army.people, fighters=fighters, extras=extras)
                data = as_draft(army, host=host, old=old)
            return {"id": key, "data": data, "version": _version(path), "starter": is_starter(path)}

    def create(self, data: Data) -> Data:
        wanted = slug(slug(read_draft(data).name).encode("ascii", "ignore").decode()[:45]) or "army"
        with self._lock:
            return self.save(free_stem(wanted, self.files(host=True)), data, None)

    def save(self, key: str, data: Data, base: str | None, writer: str = "", serial: int = 0) -> Data:
        """Refuses to replace a version other than `base`, unless `writer` himself made it and missed the reply."""
        draft = read_draft(data)
        draft.army(host=True)
        with self._lock:
            old = self.files(host=True).get(key)
            now = old and _version(old)
            last_writer, last_serial, last_version = self._last.get(key, ("", 0, ""))
            if writer and (last_writer, last_version) == (writer, now):
                if serial <= last_serial:
                    return {"id": key, "version": now}
            elif old and (now != base or is_starter(old)):
                raise Refused(page_words()["armies.changed-elsewhere"])
            path = self._write(key, draft, data, old)
            self._last[key] = (writer, serial, _version(path))
            return {"id": key, "version": self._last[key][2]}

    def _write(self, key: str, draft: Draft, data: Data, old: Path | None) -> Path:
        data = {field: value for field, value in data.items() if value not in (None, [], {})}
        if old:
            spare_newer(old)
            # Saving would lose a hand-written file's comments.
            if re.search(rb"""(?m)^(?:[^"'#\n]|"[^"\n]*")*#""", text := _bytes(old)):
                write_whole(old.with_name(f"{old.name}.bak"), text)
        if draft.cards or draft.units:
            path = library.save_army(key, data)
        else:
            path = (old or library.army_path(key)).with_suffix(".draft")
            make_folder(path.parent)
            write_whole(path, as_toml(data).encode())
        if old and old != path:
            delete_file(old)
        return path

    def delete(self, key: str) -> None:
        with self._lock:
            if (path := self.files(host=True).get(key)) and path.suffix == ".draft":
                delete_file(path)
            else:
                library.delete_army(key)


def _bytes(path: Path) -> bytes:
    with failing(UNREAD, path):
        return path.read_bytes()


def _version(path: Path) -> str:
    return sha256(_bytes(path)).hexdigest()[:24]
