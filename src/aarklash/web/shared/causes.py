"""Why a request has the wrong shape. Pydantic's own messages are English, so each kind of fault has a text here."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from aarklash.kernel.language import N_, tr

_MOST_TOLD, _LONGEST_PLACE = 10, 120
_CAUSES = {
    "missing": N_("this is required"),
    "extra_forbidden": N_("there is no such key"),
    "greater_than": N_("this must be more than {gt}"),
    "greater_than_equal": N_("this must be at least {ge}"),
    "less_than": N_("this must be less than {lt}"),
    "less_than_equal": N_("this must be at most {le}"),
    "finite_number": N_("this must be a finite number"),
    "string_too_short": N_("this cannot be empty"),
    "string_too_long": N_("this may have at most {max_length} characters"),
    "string_pattern_mismatch": N_("this must have the form {pattern}"),
    "too_short": N_("this list needs at least {min_length}"),
    "too_long": N_("this list may hold at most {max_length}"),
    "literal_error": N_("this must be one of {expected}"),
}
# The other kinds begin with the type that was wanted, as "int_parsing" does.
_WANTED = {
    "int": N_("this must be a whole number"),
    "float": N_("this must be a number"),
    "bool": N_("this must be true or false"),
    "string": N_("this must be a text"),
    **dict.fromkeys(("list", "tuple"), N_("this must be a list")),
    **dict.fromkeys(("dict", "model"), N_("this must be a JSON object")),
}


def _cause(fault: Mapping[str, Any]) -> str:
    kind, facts = fault["type"], dict(fault.get("ctx", {}))
    if kind == "value_error":
        return str(facts["error"])
    if isinstance(fault.get("input"), bytes):
        return tr("send JSON, with the header Content-Type: application/json")
    facts = {key: int(one) if isinstance(one, float) and one.is_integer() else one for key, one in facts.items()}
    if "expected" in facts:
        facts["expected"] = re.sub(r" or (?='[^']*'$)", ", ", facts["expected"])
    return tr(_CAUSES.get(kind) or _WANTED.get(kind.partition("_")[0]) or N_("this is not accepted"), **facts)


def _place(fault: Mapping[str, Any]) -> str:
    # Where either of two types would do, pydantic adds each one's name, as in "dict[str,any]".
    return ".".join(part for part in map(str, fault["loc"]) if not re.match(r"[a-z-]+\[.*\]$", part))[:_LONGEST_PLACE]


def causes(faults: Sequence[Mapping[str, Any]]) -> str:
    return tr("; ").join(tr("{place}: {cause}", place=_place(one), cause=_cause(one)) for one in faults[:_MOST_TOLD])
