"""Profiles, armies and the library that they come from."""

# That of an army, a command or a request that names none.
DEFAULT_EDITION = "c3"
