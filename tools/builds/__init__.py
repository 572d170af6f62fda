"""The builds that need no Python. `tools/build` runs this with the standard library alone."""
