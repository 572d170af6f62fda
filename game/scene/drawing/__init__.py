"""The one drawing kit: the canvas, boxes, text, panels and the cache."""
