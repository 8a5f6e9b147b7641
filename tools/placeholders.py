"""Whether a translation can be filled in as its English is."""

import re

_FIELD = re.compile(r"\{\{|\}\}|\{[^{}]*\}|[{}]|%\(\w+\)s|%s")
_FORMS = re.compile(r"\{([\w\[\]]+):[^{}|]*\|[^{}|]*\}")


def mismatch(english: str, translation: str) -> str | None:
    """Placeholders may move and repeat, but none is lost, added or given another format."""
    # A word may agree with any number of its text.
    english, translation = (_FORMS.sub(r"{\1}", text) for text in (english, translation))
    wanted, found = set(_FIELD.findall(english)), set(_FIELD.findall(translation))
    faults = [f"lacks {one}" for one in sorted(wanted - found)] + [f"adds {one}" for one in sorted(found - wanted)]
    return ", ".join(faults) or None
