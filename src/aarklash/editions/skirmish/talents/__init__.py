"""The pieces of abilities that several editions have. Each edition names and words its own."""
