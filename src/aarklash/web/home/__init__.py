"""Starting, listing and importing games."""
