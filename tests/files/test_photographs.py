"""Photographs of tables, as phones and scanners write them."""

import struct
import zlib
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, PngImagePlugin

from game.art.board import paint
from game.core.board import Board, Shape
from game.core.errors import BadInput
from game.files import photographs, saves
from game.files.photographs import KEPT_BYTES, board_picture, read_photograph
from game.files.portraits import read_portrait
from game.files.scenarios import read_scenario
from game.files.tiled import read_map, write_map

WHOLE = (0, 0), (1, 0), (1, 1), (0, 1)
RED, GREEN, BLUE, GREY = (200, 30, 30), (30, 200, 30), (30, 30, 200), (128, 128, 128)
SECRET = b"53,57.5N"


def quarters(size=(80, 60)):
    image = Image.fromarray(np.array([[RED, GREEN], [BLUE, GREY]], np.uint8))
    return image.resize(size, Image.Resampling.NEAREST)


def colours(picture):
    image = Image.open(BytesIO(picture)).convert("RGB")
    spots = [(image.width * x // 4, image.height * y // 4) for y in (1, 3) for x in (1, 3)]
    return np.array([image.getpixel(spot) for spot in spots])


def located(orientation=1):
    exif = Image.Exif()
    exif[0x0112], exif[0x8825] = orientation, {1: "N", 2: (53.0, 57.0, 30.0), 18: SECRET.decode()}
    notes = PngImagePlugin.PngInfo()
    notes.add_itxt("XML:com.adobe.xmp", SECRET.decode())
    return {"exif": exif, "xmp": SECRET, "comment": SECRET, "pnginfo": notes}


def tells_nothing(picture):
    image = Image.open(BytesIO(picture))
    return SECRET not in picture and not image.getexif() and "xmp" not in image.info


def noise(size, mode="RGB"):
    return Image.frombytes(
        mode, size, np.random.default_rng(1).bytes(size[0] * size[1] * len(mode))
    )


def with_picture(folder, name, size):
    (path := folder / "map.tmx").write_text(
        f"""<map orientation="orthogonal" width="1" height="1" tilewidth="{size[0]}"
        tileheight="{size[1]}"><imagelayer><image source="{name}"/></imagelayer></map>""",
        encoding="utf-8",
    )
    return read_map(path).board


@pytest.mark.parametrize(
    ("name", "mode"),
    [("a.JPG", "RGB"), ("a.jpg", "CMYK"), ("a.png", "P"), ("a.webp", "RGB")],
)
def test_a_sideways_photograph_comes_out_upright_and_without_its_place(tmp_path, name, mode):
    sideways = quarters().transpose(Image.Transpose.ROTATE_90)
    sideways = sideways.quantize(4) if mode == "P" else sideways.convert(mode)
    sideways.save(path := tmp_path / name, **located(orientation=6))
    photograph = read_photograph(path)
    assert SECRET in photograph.data and photograph.shown.size == (80, 60)
    picture = board_picture(photograph.data, WHOLE, 1200, 900)
    assert colours(picture) == pytest.approx(np.array([RED, GREEN, BLUE, GREY]), abs=8)
    assert tells_nothing(picture)


def test_sixteen_bits_and_gaps_keep_their_shades(tmp_path):
    Image.new("I;16", (9, 9), 128 * 257).save(deep := tmp_path / "deep.png")
    Image.new("RGBA", (9, 9), (255, 0, 255, 0)).save(clear := tmp_path / "clear.png")
    assert read_photograph(deep).shown.getpixel((4, 4)) == GREY
    assert read_photograph(clear).shown.getpixel((4, 4)) == (74, 66, 52)


def test_the_middle_of_the_board_is_where_the_diagonals_cross():
    corners = (0.4, 0.2), (0.6, 0.2), (0.9, 0.8), (0.1, 0.8)
    assert photographs.in_photograph(corners, (0.5, 0.5)) == pytest.approx((0.5, 0.32))
    assert photographs.on_table(corners, (0.5, 0.32)) == pytest.approx((0.5, 0.5))
    photo = Image.new("RGB", (500, 500), RED)
    photo.paste(BLUE, (0, 160, 500, 500))
    square = photographs.squared(photo, corners, (100, 100))
    assert (square.getpixel((50, 47)), square.getpixel((50, 53))) == (RED, BLUE)


def _huge():
    Image.new("1", (1, 1)).save(file := BytesIO(), "PNG")
    header = b"IHDR" + struct.pack(">II", 12_000, 9_000) + file.getvalue()[24:29]
    return file.getvalue()[:12] + header + zlib.crc32(header).to_bytes(4) + file.getvalue()[33:]


def _cut_short():
    noise((64, 64)).save(file := BytesIO(), "JPEG")
    return file.getvalue()[:1500]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (bytes, "the file is empty"),
        (lambda: b"<html>Not found</html>", "damaged, or not one of JPEG"),
        (_cut_short, "damaged"),
        (_huge, "too big: the limit is 80,000,000 pixels"),
        (lambda: b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "HEIC.*Export it as a JPEG"),
    ],
)
def test_a_bad_picture_is_refused_by_name_and_cause(tmp_path, make, cause):
    (path := tmp_path / "table.jpg").write_bytes(make())
    with pytest.raises(BadInput, match=f"^table.jpg: .*{cause}"):
        read_photograph(path)


@pytest.mark.parametrize(("mode", "kind"), [("RGB", "JPEG"), ("RGBA", "WEBP")])
def test_a_noisy_image_layer_is_made_small(tmp_path, mode, kind):
    noise((800, 600), mode).save(tmp_path / "noise.png", compress_level=0)
    board = with_picture(tmp_path, "noise.png", (800, 600))
    assert len(board.tile_art) <= KEPT_BYTES
    assert Image.open(BytesIO(board.tile_art)).format == kind
    assert paint(board, 4, (0, 0, 48, 36)).pixels.std() > 1


def test_pure_noise_is_scaled_down_until_it_fits():
    assert KEPT_BYTES / 2 < len(photographs.compressed(noise((1600, 1200)))) <= KEPT_BYTES


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
def test_a_picture_swapped_in_beside_a_map_loses_its_place(tmp_path, kind):
    quarters().save(file := BytesIO(), kind, **located())
    write_map(Board(tile_art=file.getvalue()), path := tmp_path / "map.tmx")
    assert tells_nothing(read_map(path).board.tile_art)


def test_a_portrait_of_the_finished_size_loses_its_place_too(tmp_path):
    quarters((256, 256)).save(path := tmp_path / "ulf.jpg", xmp=SECRET)
    assert tells_nothing(read_portrait(path))


@pytest.mark.parametrize("shows", ["picture", "paint"])
def test_a_photographed_board_is_written_and_read_with_no_further_loss(tmp_path, shows):
    hill = Shape("objective", ((0, 0), (300, 0), (0, 300)), "hill")
    board = Board(400, 300, (hill,), "grass", "Mine", photographs.compressed(quarters()), shows)
    write_map(board, path := tmp_path / "mine.tmx")
    assert (read_map(path).board, read_map(path).warnings) == (board, ())
    shown = paint(board, 20, (0, 0, 80, 60)).pixels[..., :3].astype(int)
    if shows == "picture":
        assert abs(shown - quarters()).mean() < 4
    else:
        assert (shown == paint(Board(400, 300, (hill,)), 20, (0, 0, 80, 60)).pixels[..., :3]).all()


def test_a_scenario_map_and_save_of_version_2_open_whole():
    folder = Path(__file__).parent / "samples" / "table-2"
    board = read_scenario(folder / "my-table.toml").board
    assert saves.read(folder / "my-table.erik").record.start.setup.board == board
    looks = [shape.look for shape in board.shapes]
    assert board.is_photograph and looks == ["wood", "road", "hill", "water", "house", "wall"]
