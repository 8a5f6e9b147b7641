"""The movement phase: what a Unit does with its Orders (chapter 6)."""
