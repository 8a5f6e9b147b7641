"""Sound play, for the `veteran` bot. It reads a view, and takes its odds from the real sub-rules."""
