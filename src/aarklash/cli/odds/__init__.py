"""`aarklash odds`. Its way in is `commands.py`."""
