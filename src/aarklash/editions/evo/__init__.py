"""Confrontation EVO: where its book differs from the shared chapters, and its own effects."""
