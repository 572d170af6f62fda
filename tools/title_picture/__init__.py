"""Paints the title screen's picture. `python -m tools.title_picture` remakes assets/title.jpg.

Lengths are pixels of a 1920 x 1080 picture; `zoom` paints it finer.
"""
