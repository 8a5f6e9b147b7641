"""The texts of `words.toml`."""

from aarklash.kernel.language import filled
from aarklash.kernel.messages import words_of


def say(key: str, **facts: object) -> str:
    return filled(words_of("aarklash.club.tournaments")[key], **facts)
