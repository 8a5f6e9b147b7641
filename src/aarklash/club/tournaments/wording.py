"""The texts of `words.toml`."""

from aarklash.kernel.messages import catalogue


def say(key: str, **facts: object) -> str:
    return catalogue("aarklash.club.tournaments")[key].format(**facts)
