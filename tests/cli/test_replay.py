import pytest
from PIL import Image, ImageChops

from game.analysis.chronicle import Chronicle
from game.art.studio import Studio
from game.cli import main
from game.export.blows import Blows
from game.files.saves import Byline, read, write
from tests.battles import fought


@pytest.fixture
def replay(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "a.erik", fought())

    def run(*arguments):
        with pytest.raises(SystemExit) as ended:
            main(["replay", *arguments])
        return ended.value.code, "".join(capsys.readouterr())

    return run


def test_verify_counts_the_steps(replay):
    steps = len(fought().entries)
    assert replay("a.erik", "--verify") == (0, f"a.erik: all {steps} steps play out as recorded.\n")


def test_a_cut_off_file_fails_unless_it_is_salvaged(replay, tmp_path):
    path = tmp_path / "a.erik"
    path.write_bytes(path.read_bytes()[:40_000])
    code, words = replay("a.erik", "--verify")
    assert code == 2 and "cut off" in words and "--salvage" in words
    assert replay("a.erik", "--verify", "--salvage")[0] == 0


@pytest.fixture
def no_baking(monkeypatch):
    begin = Studio.__init__
    monkeypatch.setattr(Studio, "__init__", lambda self, blocking: begin(self, bakes=False))


def test_a_close_up_is_the_same_from_any_event_of_its_blow_and_may_be_bloodless(replay):
    chronicle = Chronicle(fought())
    wound = max(mark.moment for mark in chronicle.milestones if mark.kind == "wound")
    blow = Blows(chronicle).holding(wound - 1)

    def picture(moment, *more):
        flags = "--picture", "a.png", "--close-up", "--moment", str(moment), *more
        assert replay("a.erik", *flags) == (0, "Wrote a.png\n")
        with Image.open("a.png") as image:
            assert image.size == (1920, 1080)
            return image.tobytes()

    assert picture(blow.start + 1) == picture(blow.stop) != picture(blow.stop, "--no-blood")


def test_a_picture_is_of_the_moment_asked_for(replay, no_baking):
    assert replay("a.erik", "--picture", "end.png") == (0, "Wrote end.png\n")
    assert replay("a.erik", "--picture", "start.jpg", "--round", "0")[0] == 0
    with Image.open("end.png") as end, Image.open("start.jpg") as start:
        assert (end.size, start.format) == ((1920, 1080), "JPEG")
        assert ImageChops.difference(end, start).getextrema()[0][1] > 150


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("gone.erik --verify", "no such file"),
        ("a.erik --highlights", "goes with --clip"),
        ("a.erik --close-up", "goes with --picture"),
        ("a.erik --size small", "goes with --clip"),
        ("a.erik --no-blood", "goes with an export"),
        ("a.erik --clip a.gif --seconds 10", "--highlights"),
        ("a.erik --picture a.png --close-up --moment 1", "The first is at moment"),
        ("a.erik --round 1", "--picture"),
        ("a.erik --picture a.png --round 99", "--round is from 0"),
        ("a.erik --picture a.png --moment -1", "--moment is from 0"),
        ("a.erik --saga a.html --clip a.erik", "must end in .gif"),
    ],
)
def test_bad_input_exits_two_and_writes_nothing(replay, tmp_path, arguments, words):
    code, said = replay(*arguments.split())
    assert code == 2 and words in said
    assert [path.name for path in tmp_path.glob("*.*")] == ["a.erik"]


def test_the_players_date_and_place_are_kept_and_changed_one_at_a_time(replay, tmp_path):
    assert replay("a.erik", "--players", "Ann, Bob", "--place", "The  Crown")[0] == 0
    assert replay("a.erik", "--date", "3 May", "--place", "")[0] == 0
    assert read(tmp_path / "a.erik").byline == Byline(("Ann", "Bob"), "3 May")
    for flag, words in (("--players", "Ann"), ("--players", "A,B,C"), ("--place", "x" * 61)):
        code, said = replay("a.erik", flag, words)
        assert code == 2 and f"{flag} takes" in said
    assert replay("a.erik", "--verify")[0] == 0
