"""ERIK: a Viking tabletop skirmish game."""
