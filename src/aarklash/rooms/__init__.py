"""People at games: seats, lobbies, consent, clocks and chat. It knows no rule, and no HTTP."""
