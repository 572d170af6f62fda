import pytest

from game.files.tiled import read_map

TILESET = """<tileset firstgid="1" name="kit" tilewidth="100" tileheight="100" tilecount="6">
<tile id="1"><properties><property name="terrain" value="rough"/></properties></tile>
<tile id="2"><properties><property name="terrain" value="obstacle"/></properties></tile>
<tile id="3" type="impassable"><properties><property name="look" value="house"/></properties></tile>
<tile id="4"><properties><property name="terrain" value="deploy"/></properties></tile></tileset>"""


class Drawer:
    """Writes and reads 12 x 12 maps in which a pixel is a hundredth of an inch."""

    def __init__(self, folder):
        self.folder = folder

    def file(self, name, content):
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def layers(self, body, **attributes):
        stated = {"width": 12, "height": 12, "tilewidth": 100, "tileheight": 100} | attributes
        head = " ".join(f'{name}="{value}"' for name, value in stated.items())
        return read_map(self.file("map.tmx", f"<map {head}>{TILESET}{body}</map>"))

    def objects(self, body):
        return self.layers(f"<objectgroup>{body}</objectgroup>")

    def data(self, text, attributes='encoding="csv"', width=12, height=12):
        data = f"<data {attributes}>{text}</data>"
        return self.layers(f'<layer name="ground" width="{width}" height="{height}">{data}</layer>')

    def cells(self, cells, gid=2):
        return self.data(",".join(str(gid * ((n % 12, n // 12) in cells)) for n in range(144)))


@pytest.fixture(scope="module")
def draw(tmp_path_factory):
    return Drawer(tmp_path_factory.mktemp("maps"))
