"""Reading the card databases, rosters and spreadsheets that players have."""
