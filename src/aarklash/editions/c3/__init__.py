"""Confrontation 3. The chapters named in docstrings are those of its rulebook."""
