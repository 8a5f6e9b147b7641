"""Magic and faith (the expansions on Mystics, Incantation and Divination)."""
