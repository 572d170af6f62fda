"""Draws the game onto any surface, with no window. The screens and the exports share it."""
