"""The Feud: starting one, the hall between battles, its battles and its saga."""
