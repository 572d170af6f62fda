"""The files that players write and the game stores."""
