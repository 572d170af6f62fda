"""Quick battle: what is dealt next, and how the player has fared."""
