"""How `champion` sees a skirmish: a quick forecast of the next rounds, and the choices that it tries in it."""
