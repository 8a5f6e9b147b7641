"""What tournaments and campaigns share."""
