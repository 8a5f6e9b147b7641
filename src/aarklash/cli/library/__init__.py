"""`aarklash library`. Its way in is `commands.py`."""
