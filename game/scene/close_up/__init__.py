"""A blow acted out side-on by two jointed figures. docs/picture.md says how it is put together."""
