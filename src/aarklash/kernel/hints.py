"""What a user may have meant by a word that means nothing."""

from collections.abc import Iterable

from aarklash.kernel.language import tr


def closest(word: str, known: Iterable[str]) -> str | None:
    from rapidfuzz import fuzz, process  # slow to import, and needed only after a mistake

    close = process.extractOne(word[:200].casefold(), sorted(known), scorer=fuzz.ratio, score_cutoff=60)
    return close[0] if close else None


def suggestion(word: str) -> str:
    return tr(' (did you mean "{close}"?)', close=word)


def did_you_mean(word: str, known: Iterable[str]) -> str:
    return "" if (close := closest(word, known)) is None else suggestion(close)


def suggests(cause: str) -> bool:
    """Whether an error goes on to say what to do."""
    return "; " in cause or suggestion("\0").partition("\0")[0] in cause
