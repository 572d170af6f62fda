"""A blow acted out side-on by two jointed figures. docs/dev/picture.md says how it is made."""
