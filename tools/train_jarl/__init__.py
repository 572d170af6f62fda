"""Learns what `jarl` makes of a move, from play-outs of his own choices."""
