"""What the system and the parsers complain of, in the reader's words. A rare complaint stays as they put it."""

import errno
import re

from aarklash.kernel.language import N_, tr, translated

_SYSTEM = {
    errno.ENOENT: N_("no such file or folder"),
    errno.EACCES: N_("permission is denied, or another program has it open"),
    errno.EPERM: N_("permission is denied, or another program has it open"),
    errno.EISDIR: N_("it is a folder"),
    errno.ENOTDIR: N_("a file is where a folder should be"),
    errno.EEXIST: N_("a file is where a folder should be"),
    errno.ENOSPC: N_("the disk is full"),
    errno.EDQUOT: N_("the disk is full"),
    errno.EFBIG: N_("the file is too large for the disk"),
    errno.EROFS: N_("the disk is read-only"),
    errno.ENAMETOOLONG: N_("its name is too long"),
    errno.ELOOP: N_("its links go round in a circle"),
    errno.EMFILE: N_("too many files are open"),
    errno.EIO: N_("the disk has failed"),
    errno.EADDRINUSE: N_("another program is using that port"),
}
_KINDS = {
    "int": N_("a whole number"),
    "float": N_("a number"),
    "str": N_("text"),
    "bool": N_("true or false"),
    "array": N_("a list"),
    "object": N_("a table"),
    "null": N_("nothing at all"),
    "date": N_("a date or a time"),
    "time": N_("a date or a time"),
    "datetime": N_("a date or a time"),
}
_COMPLAINTS = {
    # msgspec
    r"Expected `(?P<wanted>[^`]+)`, got `(?P<found>[^`]+)`": N_("expected {wanted}, got {found}"),
    r"Expected `(?P<wanted>[^`]+)` <= (?P<limit>\S+?)(?:\.0)?": N_("expected {wanted} of at most {limit}"),
    r"Expected `(?P<wanted>[^`]+)` >= (?P<limit>\S+?)(?:\.0)?": N_("expected {wanted} of at least {limit}"),
    r"Expected `(?P<wanted>[^`]+)` > (?P<limit>\S+?)(?:\.0)?": N_("expected {wanted} over {limit}"),
    r"Expected `\w+` of length >= 1": N_("it cannot be empty"),
    r"Expected `str` of length <= (?P<limit>\d+)": N_("longer than the limit of {limit} characters"),
    r"Expected `\w+` of length <= (?P<limit>\d+)": N_("more entries than the limit of {limit}"),
    r"Expected `array` of length (?P<count>\d+).*": N_("expected a list of {count}"),
    r"Expected `str` matching regex.*": N_("the text is not of the right form"),
    r"Object missing required field `(?P<missing>.*)`": N_('the key "{missing}" is missing'),
    r"Object contains unknown field `(?P<key>.*)`": N_('the key "{key}" is unknown'),
    r"Invalid (?:enum )?value (?P<value>.+)": N_("{value} is not one that Aarklash knows"),
    r"(?:Number|Integer value) out of range|Exceeds the limit .*": N_("a number is too long"),
    r"Input data was truncated": N_("it ends too soon"),
    r"JSON is malformed: .*\(byte (?P<byte>\d+)\)": N_("JSON is malformed at byte {byte}"),
    # tomllib and json
    r"Invalid statement|Expected '=' after .*|Invalid initial character .*": N_("expected key = value, or a [heading]"),
    r"Invalid value|Expecting value": N_("a value is missing, or is text without its quotes"),
    r"Expected newline or end .*|Extra data": N_("something follows the end of the value"),
    r"Cannot (?:declare|overwrite|mutate|redefine) .*|Duplicate inline .*": N_("a key or a heading is given twice"),
    r"Expected '\]\]?' at the end .*": N_("a heading is not closed, or has a space or an accent outside quotes"),
    r"Unclosed .*|Expecting ',' delimiter": N_("a comma or a closing bracket is missing"),
    r"Expecting (?:':'|property name).*|Illegal trailing comma.*": N_('expected "key": value'),
    r"Unterminated string.*|(?:Illegal|Found invalid) character '\\n'|Expected \"'+\"": N_("a quote is never closed"),
    r"Unescaped .*|Invalid (?:hex|\\).*|Escaped character .*": N_("a backslash in quotes must be doubled"),
    r"(?:Illegal|Found invalid|Invalid control) character.*": N_("it holds an invisible control character"),
    # expat, csv and zipfile
    r"no element found|unclosed token": N_("it ends too soon"),
    r"mismatched tag": N_("a tag is closed by another's name"),
    r"not well-formed \(invalid token\)|undefined entity": N_("a character such as & or < is out of place"),
    r"field larger than field limit \((?P<limit>\d+)\)": N_("longer than the limit of {limit} characters"),
    r"File is not a zip file|Bad (?:CRC|magic).*|Truncated .*|Error -\d+ while .*": N_("it is damaged or cut short"),
    r"File .* is encrypted.*": N_("it needs a password"),
}


def cause_of(error: BaseException | str) -> str:
    """The cause, with its place inside the file where the error gives one."""
    if isinstance(error, OSError):
        return translated(_SYSTEM[error.errno]) if error.errno in _SYSTEM else error.strerror or str(error)
    if isinstance(error, RecursionError):
        return tr("it is nested too deeply")
    if isinstance(error, UnicodeError):
        return tr("it holds a character that is not valid UTF-8")
    key, cause = located(error)
    return tr("{cause}, at {key}", cause=cause, key=key) if key else cause


def located(error: BaseException | str) -> tuple[str, str]:
    """The key that msgspec blames, such as "cards[0].count", and the cause."""
    complaint, key = split(error)
    for pattern, words in _COMPLAINTS.items():
        if found := re.fullmatch(pattern, complaint, re.DOTALL):
            parts = found.groupdict()
            return key, tr(words, **parts | {name: _kinds(parts[name]) for name in {"wanted", "found"} & parts.keys()})
    return key, complaint


def split(error: BaseException | str) -> tuple[str, str]:
    """msgspec's own complaint, and the key."""
    found = re.fullmatch(r"(.*) - at (?:`key` in )?`\$\.?([^`]*)`", str(error), re.DOTALL)
    return (found[1], found[2]) if found else (str(error), "")


def _kinds(union: str) -> str:
    kinds = union.removesuffix(" | null").split(" | ")
    first, *others = (translated(_KINDS.get(kind, kind)) for kind in kinds)
    return tr("{one} or {other}", one=", ".join([first, *others[:-1]]), other=others[-1]) if others else first
