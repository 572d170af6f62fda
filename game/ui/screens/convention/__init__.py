"""Convention mode: a table that draws people in, teaches them, and looks after itself."""
