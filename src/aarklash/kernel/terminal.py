"""Text for a terminal. Names come from users' files, and must not move its cursor or reorder its line."""

import re

_CODES = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def plain(text: str) -> str:
    return _CODES.sub("\ufffd", text)
