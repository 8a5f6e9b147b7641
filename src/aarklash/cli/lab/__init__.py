"""`aarklash lab`. Its way in is `commands.py`."""
