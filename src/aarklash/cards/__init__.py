"""Profiles, armies and the library that they come from."""
