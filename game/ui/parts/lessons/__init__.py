"""The little fights with given dice that teach the rules."""
