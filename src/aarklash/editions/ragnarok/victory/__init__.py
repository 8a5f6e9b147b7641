"""The scenarios (appendix 1)."""
