"""From a charge to the end of its fray (chapter 8)."""
