"""What the skirmish games share: fighters on a table, contact, movement, frays and scenarios."""
