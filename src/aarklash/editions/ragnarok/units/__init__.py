"""What a Unit is: its figures, its states, who commands it, and who joins or leaves it."""
