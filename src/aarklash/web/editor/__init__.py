"""The editor of tables and scenarios."""
