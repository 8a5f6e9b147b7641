"""The forecast, written out flat. An install compiles it if it can, as it does `geometry/loops`.

So these modules import nothing of the project but each other, and the rest reaches them through `strategy/compiled.py`.
"""
