"""Places on the table: contact, movement, sight, and the zones that cards lay."""
