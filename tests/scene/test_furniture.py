import pygame
import pytest
from pygame import Rect, Surface

from game.scene.drawing import furniture, palette

GREEN = (0, 255, 0)


@pytest.mark.parametrize("material", ["OAK", "PARCHMENT", "FELT", "GOLD"])
@pytest.mark.parametrize("size", [(3, 2), (41, 26), (501, 333)])
def test_a_plate_of_any_size_covers_its_rectangle_and_little_more(material, size):
    sheet, rect = Surface((600, 400)), Rect((30, 30), size)
    sheet.fill(GREEN)
    furniture.plate(sheet, rect, getattr(furniture, material), 1)
    bare = pygame.mask.from_threshold(sheet, GREEN, (90, 90, 90))
    inside = rect.inflate(-14, -14).clip(rect)
    assert not bare.overlap(pygame.Mask(inside.size, fill=True), inside.topleft)
    touched = pygame.mask.from_threshold(sheet, GREEN, (1, 1, 1))
    touched.invert()
    assert rect.inflate(20, 20).contains(Rect.unionall(rect, touched.get_bounding_rects()))


def test_a_plate_keeps_to_the_clip():
    sheet = Surface((600, 400))
    sheet.set_clip(clip := Rect(0, 0, 600, 100))
    furniture.plate(sheet, sheet.get_rect(), furniture.PARCHMENT, 1)
    assert sheet.get_clip() == clip
    assert sheet.get_at((300, 200))[:3] == (0, 0, 0)


@pytest.mark.parametrize(
    "draw",
    [
        lambda sheet, side: furniture.badge(sheet, (60, 30), side, "", 1),
        lambda sheet, side: furniture.banner(sheet, sheet.get_rect(), side, 1),
    ],
)
def test_the_sides_differ_in_shape_as_well_as_colour(draw):
    pale = []
    for side in (0, 1):
        sheet = Surface((120, 60))
        draw(sheet, side)
        pale.append(pygame.mask.from_threshold(sheet, palette.PARCHMENT, (50, 50, 50)))
    shared = pale[0].overlap_area(pale[1], (0, 0))
    assert shared < 0.6 * max(mask.count() for mask in pale)
