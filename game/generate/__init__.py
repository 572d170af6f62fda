"""Fresh battles from a seed: boards, goals, foes and briefings. A seed repeats on every machine."""
