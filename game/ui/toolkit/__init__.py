"""The window, its controls and its dialogs. Nothing here knows any screen."""
