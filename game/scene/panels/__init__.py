"""What is drawn beside the board: rosters, the card, the dice and the saga."""
