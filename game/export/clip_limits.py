"""How large and how long a clip may be. The command line reads this without loading pygame."""

WIDTHS = {"small": 480, "medium": 640, "large": 960, "huge": 1440}  # pixels, at 4 by 3
LEAST_SECONDS, MOST_SECONDS = 6, 30  # of highlights
MOST_BYTES = 5_000_000  # likewise


def usual_size(suffix: str) -> str:
    return "large" if suffix == ".mp4" else "medium"
