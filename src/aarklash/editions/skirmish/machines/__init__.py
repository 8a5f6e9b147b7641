"""War machines (chapter 11)."""
