"""The inner loops of geometry, written out flat. An install compiles them if it can: see `compiled.py`.

So they import nothing of the project but each other, and the rest reaches them through `compiled`.
"""
