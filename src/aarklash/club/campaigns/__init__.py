"""Campaigns: companies that keep their experience, and heroes' quests (Incarnation, sections 23 to 26)."""
