"""Whether a translation can be filled in as its English is."""

import re

_FIELD = re.compile(r"\{\{|\}\}|\{[^{}]*\}|[{}]|%\(\w+\)s|%s")


def mismatch(english: str, translation: str) -> str | None:
    """Placeholders may move and repeat, but none is lost, added or given another format."""
    wanted, found = set(_FIELD.findall(english)), set(_FIELD.findall(translation))
    faults = [f"lacks {one}" for one in sorted(wanted - found)] + [f"adds {one}" for one in sorted(found - wanted)]
    return ", ".join(faults) or None
