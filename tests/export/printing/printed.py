import re
import zlib


class Printed:
    """A PDF's drawing commands, read back from its bytes, and each text as it was placed."""

    def __init__(self, data, texts):
        self.texts = texts
        self.sizes = set(re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", data))
        streams = (
            re.search(rb"\n%b 0 obj\n.*?stream\n(.*?)\nendstream" % number, data, re.S)[1]
            for number in re.findall(rb"/Contents (\d+) 0 R", data)
        )
        self.pages = [zlib.decompress(stream) for stream in streams]

    @property
    def words(self):
        """The title face doubles its narrow spaces."""
        return "".join(text for text, *_ in self.texts).replace("  ", " ")

    def assert_within_margins(self):
        ((width, height),) = self.sizes
        for text, x, y, length, _ in self.texts:
            assert 18 <= x <= x + length <= float(width) - 18, text
            assert 18 <= y <= float(height) - 18, text
