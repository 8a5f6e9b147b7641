"""The server and its page. No rule lives here."""
