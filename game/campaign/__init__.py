"""The Feud: a campaign of nine battles between two houses."""
