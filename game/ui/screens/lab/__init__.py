"""The lab: a match-up fought many times over."""
