"""The laboratory's sentences."""

from typing import Any

from aarklash.kernel.messages import Message, Speaker, words_of


def say(message: str, /, **params: Any) -> str:
    return Speaker(words_of("aarklash.lab")).say(Message(message, params))
