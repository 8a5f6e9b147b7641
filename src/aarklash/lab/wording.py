"""The laboratory's sentences."""

from typing import Any

from aarklash.kernel.messages import Message, Speaker, catalogue


def say(message: str, /, **params: Any) -> str:
    return Speaker(catalogue("aarklash.lab")).say(Message(message, params))
