"""The revised cards of the Kelts of the Drune Clan."""
