"""Painted boards, miniatures and dice, and the studio that brings them to the screen."""
