"""The lab's results, drawn for the window and for a picture alike."""
