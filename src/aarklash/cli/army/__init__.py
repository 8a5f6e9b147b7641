"""`aarklash army`. Its way in is `commands.py`."""
