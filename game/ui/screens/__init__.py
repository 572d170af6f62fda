"""One file or folder for each screen. None imports another."""
