"""How `veteran` plays a battle, and what the hints advise."""
