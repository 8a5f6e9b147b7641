"""What players are shown, and what their gestures mean."""
