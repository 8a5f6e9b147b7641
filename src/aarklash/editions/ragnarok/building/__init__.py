"""Raising an army of Units: its rules, its builder and its muster roll."""
