"""What a build's programs run."""

from game.cli import main

main()
