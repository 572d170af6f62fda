"""What several screens show or do."""
