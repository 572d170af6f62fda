"""What can be worked out about a battle: reach, simulation, luck."""
