"""After a battle: how much was dice, and the choices that cost most."""
