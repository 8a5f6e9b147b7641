"""Many games at once: series, and the studies of the laboratory."""
