"""How much a map may hold. docs/maps.md states the same figures."""

FILE_BYTES = 32_000_000  # a map with its tilesets and templates
ELEMENTS = 1_000_000  # in one XML file
NESTING = 64
LAYERS = 1_000
TILES = 2_000_000  # in all layers, which makes 8 MB unpacked
OBJECTS = 20_000
VERTICES = 50_000  # of all terrain
IMAGE_PIXELS = 100_000_000  # of all images
PAINTED_PIXELS = 400_000_000  # of tile art, overlaps included
MEASURING_STEPS = 20_000_000
NUMBER = 10**10
SMALLEST_INCHES, LARGEST_INCHES = 2, 36
FAULTS_SHOWN = 50
