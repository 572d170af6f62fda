"""Saving, listing and opening battles."""
