"""Rag'Narok: battles of Units, under hidden Orders."""
