"""What the routes of every page use."""
