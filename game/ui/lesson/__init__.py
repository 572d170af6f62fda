"""Teaching the rules on the board: the lessons, and "Show me" for each rule."""
