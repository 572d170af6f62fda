from itertools import count

from game.art.studio import Studio
from game.scene.drawing.art_memo import ArtMemo


def test_new_art_repaints_only_what_was_painted_with_a_stand_in():
    studio, paintings = Studio(bakes=False), count(1)
    memo = ArtMemo(studio)

    def rough():
        studio.stand_ins += 1
        return next(paintings)

    assert [memo.get("Ulf", rough), memo.get("Ulf", rough)] == [1, 1]
    studio.revision += 1
    assert memo.get("Ulf", paintings.__next__) == 2
    studio.revision += 1
    assert memo.get("Ulf", paintings.__next__) == 2
    assert memo.get("Orm", paintings.__next__) == 3
