"""Dice, the table, the battle and the board. No I/O and no pygame."""
