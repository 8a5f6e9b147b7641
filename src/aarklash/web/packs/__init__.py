"""The Packs page."""
