"""The window: its loop, widgets, screens and sound."""
