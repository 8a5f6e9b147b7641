"""Magic and faith (chapters 5 and 7). `define.py` shows how a spell or a miracle is written."""
