"""Choosing a figure's kit, ratings and paint, in the builder and on the free table."""
