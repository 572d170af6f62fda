"""Looking back on a battle: its replay, its reckoning and its exports."""
