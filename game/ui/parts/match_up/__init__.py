"""Choosing what is fought, on the set-up screen and in the lab."""
