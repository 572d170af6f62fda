"""Writes the game's icon into the current folder. The build's own Python runs this."""

import pygame
from PIL import Image

from game.ui.toolkit.icon import icon

if __name__ == "__main__":
    largest, *smaller = pictures = [
        Image.frombytes("RGBA", (size, size), pygame.image.tobytes(icon(size), "RGBA"))
        for size in (256, 128, 64, 48, 32, 24, 16)
    ]
    largest.save("erik.png")
    largest.save("erik.ico", sizes=[it.size for it in pictures], append_images=smaller)
