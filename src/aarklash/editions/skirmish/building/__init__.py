"""Checking and filling armies."""
