"""The chapters that the skirmish games share. An edition replaces a step by name, or a rule that `varies`."""
