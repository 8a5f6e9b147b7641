"""What all four editions are built from: hooks, pieces, scenery, the card reader and the assembly. It plays no rule."""
