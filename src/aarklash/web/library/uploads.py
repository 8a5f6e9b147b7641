"""Several files in one request's body."""

from typing import Annotated

import msgspec
from msgspec import Meta

from aarklash.cards.importers.bundles import MOST_ENTRIES, File
from aarklash.kernel.causes import cause_of
from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import tr

_Entry = tuple[Annotated[str, Meta(min_length=1, max_length=1000)], Annotated[int, Meta(ge=0)]]
_Contents = Annotated[list[_Entry], Meta(min_length=1, max_length=MOST_ENTRIES)]


def files_in(body: bytes) -> list[File]:
    """The body is a line of JSON, `[[name, size], ...]`, and then each file's bytes."""
    at = body.find(b"\n") + 1
    try:
        contents: list[tuple[str, int]] = msgspec.json.decode(body[:at], type=_Contents)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise BadInput(
            tr("The upload has no `name`, and its first line is not a list of files: {error}", error=cause_of(error))
        ) from None
    if at + sum(size for _, size in contents) != len(body):
        raise BadInput(tr("The upload's files are not of the sizes that its first line gives. Send them again."))
    files = []
    for place, size in contents:
        files.append(File(place, body[at : at + size]))
        at += size
    return sorted(files, key=lambda file: file.place)
