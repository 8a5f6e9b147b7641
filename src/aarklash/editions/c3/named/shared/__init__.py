"""What the named cards of several peoples are built from."""
