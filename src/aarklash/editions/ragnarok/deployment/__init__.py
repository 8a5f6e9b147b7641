"""How the armies come onto the table (chapter 2)."""
