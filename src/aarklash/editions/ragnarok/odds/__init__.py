"""The positions that odds are worked out on."""
