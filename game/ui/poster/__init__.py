"""Paints the title screen's picture. `python -m game.ui.poster` remakes assets/title.jpg.

Lengths are pixels of a 1920 x 1080 picture; `zoom` paints it finer.
"""
