"""The companion for the real table."""
