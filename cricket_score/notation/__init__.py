"""Typed lines and score sheets, read and written."""
