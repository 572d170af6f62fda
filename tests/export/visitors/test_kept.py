import errno
import re
import shutil
from datetime import date, datetime
from html import escape
from pathlib import Path

import pytest

from game.analysis.chronicle import Chronicle
from game.art.studio import Studio
from game.core.errors import BadInput
from game.export.visitors import day_export, kept
from game.export.visitors.cards import Participant, cards_of
from game.export.visitors.day_export import Batch
from game.export.visitors.exploits import Stint
from game.export.visitors.kept import Outing, Shelf
from tests.battles import HOSTILE, fought_with_hostile_names

SAMPLES = Path(__file__).parent / "samples"


def keep(shelf, ended="2026-03-07 10:00", names=("Ann",), record=None):
    record = record or fought_with_hostile_names()
    players = [Participant(name, [Stint(number)], number) for number, name in enumerate(names)]
    cards = tuple(cards_of(Chronicle(record), players))
    when = datetime.fromisoformat(ended)
    return shelf.keep(Outing(ended=when, title=HOSTILE[0], outcome="Won.", cards=cards), record)


def done(export):
    try:
        while True:
            next(export)
    except StopIteration as end:
        return end.value


def times(shelf):
    return [f"{it.outing.ended:%d %H:%M}" for day in shelf.read()[0].values() for it in day]


def test_the_oldest_go_first_and_midnight_loses_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(kept, "MOST_BATTLES", 2)
    first, second = Shelf(tmp_path), Shelf(tmp_path)
    for shelf, ended in zip(
        (first, second) * 2, ("07 23:57", "07 23:58", "07 23:59", "08 00:01"), strict=True
    ):
        keep(shelf, f"2026-03-{ended}")
    assert times(first) == ["07 23:58", "07 23:59", "08 00:01"]
    keep(first, "2026-03-14 10:00")
    keep(first, "2026-03-21 10:00")
    assert times(second) == ["08 00:01", "14 10:00", "21 10:00"]
    monkeypatch.setattr(kept, "MOST_MEGABYTES", 0)
    keep(first, "2026-03-01 09:00")
    assert times(first) == ["01 09:00"] and len(list(tmp_path.iterdir())) == 2


def test_a_disk_that_fills_leaves_no_half_of_a_battle(tmp_path, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("game.files.json_store.replace_file", full)
    with pytest.raises(BadInput, match="No space left"):
        keep(Shelf(tmp_path))
    assert not list(tmp_path.iterdir())


def test_signing_does_not_bring_back_an_erased_card(tmp_path):
    shelf = Shelf(tmp_path)
    shelf.discard(battle := keep(shelf))
    shelf.amend(battle)
    assert not list(tmp_path.iterdir())


def test_the_first_format_is_read_and_a_damaged_file_is_named(tmp_path):
    shutil.copytree(SAMPLES, tmp_path, dirs_exist_ok=True)
    (tmp_path / "20260307-090000-000000.json").write_text('{"version": 9}', encoding="utf-8")
    days, (fault,) = Shelf(tmp_path).read()
    (battle,) = days[date(2026, 3, 7)]
    assert [card.visitor for card in battle.outing.cards] == ["Anna", "Bo"]
    assert battle.record().latest().result and "20260307-090000-000000.json" in fault


@pytest.fixture
def order(tmp_path, monkeypatch):
    monkeypatch.setattr(day_export, "_PRINTED_PIXELS", 300)
    monkeypatch.setattr(day_export, "_PAGE_PIXELS", 300)
    shelf = Shelf(tmp_path / "kept")
    # The name has a space, so that a picture's base64 cannot spell it by chance.
    battles = [keep(shelf, names=HOSTILE), keep(shelf, names=["Lost One"])]
    battles[1].replay.write_bytes(b"damaged")
    return Batch(battles, "<i>Club", True, tmp_path / "out")


def test_the_day_is_one_page_on_which_names_stay_text(order):
    written = done(
        day_export.write_day(order._replace(path=order.path / "a.html"), Studio(bakes=False))
    )
    page = written.path.read_text(encoding="utf-8")
    assert all(escape(name) in page for name in (*HOSTILE, "<i>Club"))
    assert "<script" not in page and "<i>" not in page
    assert re.findall(r'<img src="(\w+):', page) == ["data"] * len(HOSTILE)
    assert len(written.faults) == 1 and "Lost One" not in page


@pytest.mark.parametrize(("size", "box"), [("a4", b"0 0 595"), ("letter", b"0 0 612")])
def test_cards_are_printed_two_to_a_sheet(order, size, box):
    export = day_export.print_cards(
        order._replace(path=order.path / "a.pdf"), size, Studio(bakes=False)
    )
    pdf = done(export).path.read_bytes()
    assert box in pdf and b"/Count 2" in pdf and pdf.count(b"/Subtype /Image") == 3
