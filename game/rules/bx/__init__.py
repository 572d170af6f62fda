"""The two B/X modes. `Mode` holds the base rules as named hooks, which each mode overrides."""
