"""The Odds page."""
