import re
import shutil
import subprocess
from html.parser import HTMLParser

import pygame
import pytest
from PIL import Image, ImageChops, ImageSequence

from game.analysis.chronicle import Chronicle
from game.art.studio import Studio
from game.core.errors import BadInput
from game.export import clip
from game.export.accounts import outcome
from game.export.blows import Blows, go_to_impact
from game.export.clip import write_clip
from game.export.highlights import MOST_HIGHLIGHTS, highlights, in_order, swing
from game.export.output import finish
from game.export.pictures import as_image, playback_of, write_picture
from game.export.report import BBCode, Markdown, report_text, write_report
from game.export.saga_page import write_saga
from game.export.video import Gif, Mp4, WebP
from game.files.saves import Bookmark
from game.rules import RULE_SETS
from tests.battles import HOSTILE, answer, begun, fought, fought_with_hostile_names

needs_ffmpeg = pytest.mark.skipif(not shutil.which("ffmpeg"), reason="ffmpeg is not installed")


@pytest.fixture(scope="module")
def studio():
    with Studio(bakes=False) as studio:
        yield studio


@pytest.fixture
def hostile():
    return Chronicle(fought_with_hostile_names(), [Bookmark(40, HOSTILE[0] + HOSTILE[1])])


@pytest.fixture
def conceded():
    match = answer(begun(), 2)
    match.concede(0)
    return Chronicle(match.record)


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.words = [], ""
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.words += data


def test_the_saga_stands_alone_holds_every_die_and_keeps_names_as_text(hostile, studio, tmp_path):
    page = Page(finish(write_saga(hostile, tmp_path / "saga.html", studio)))
    tags = [tag for tag, _ in page.tags]
    assert not {"script", "link"} & set(tags) and tags.count("i") == 4  # each leader, twice
    assert all(given["href"].startswith("#round-") for tag, given in page.tags if tag == "a")
    assert all(given["src"].startswith("data:") for tag, given in page.tags if tag == "img")
    assert not re.search(r"url\((?!data:)", page.words)
    assert all(figure.name in page.words for figure in hostile.last.figures)
    assert hostile.bookmarks[0].note in page.words
    assert tags.count("kbd") == sum(len(r.faces) for e in hostile.events for r in e.rolls)


def test_the_report_has_both_texts_and_every_picture_that_they_name(hostile, studio, tmp_path):
    folder = finish(write_report(hostile, tmp_path / "new" / "report", studio))
    markdown = (folder / "report.md").read_text(encoding="utf-8")
    bbcode = (folder / "report.bbcode.txt").read_text(encoding="utf-8")
    pictures = {path.name for path in folder.glob("*.jpg")}
    assert set(re.findall(r"\]\((\S+\.jpg)\)", markdown)) == pictures
    assert set(re.findall(r"\[img\](.*?)\[/img\]", bbcode)) == pictures
    assert pictures >= {"round-00.jpg", "round-03.jpg", "bookmark-01.jpg"}
    assert not re.search(r"(?<!\\)[<*_`]", markdown) and "Orders of battle" in markdown
    assert bbcode.count("[b]") == bbcode.count("[/b]") and "[b]*x*" not in bbcode
    assert "<" not in bbcode and "[quote]" in bbcode


def test_an_edited_report_is_never_overwritten(hostile, studio, tmp_path):
    (tmp_path / "report.md").write_text("My own fine words", encoding="utf-8")
    with pytest.raises(BadInput, match="another report"):
        finish(write_report(hostile, tmp_path, studio))
    assert (tmp_path / "report.md").read_text(encoding="utf-8") == "My own fine words"


def test_markdown_starts_no_list_by_accident():
    lines = ["1. Orm", "- Orm", "9.3", "a\n# b"]
    assert list(map(Markdown().text, lines)) == ["1\\. Orm", "\\- Orm", "9.3", "a \\# b"]


@pytest.mark.parametrize("rules", RULE_SETS)
def test_each_mode_is_reported_with_its_highlights_in_order(rules):
    chronicle = Chronicle(fought(rules))
    assert outcome(chronicle) in report_text(chronicle, BBCode())
    shown = [index for run in in_order(highlights(chronicle, Blows(chronicle))) for index in run]
    deaths = [mark.moment - 1 for mark in chronicle.milestones if mark.kind == "death"]
    assert shown == sorted(set(shown)) and len(shown) < chronicle.end / 2
    assert deaths[-1] in shown
    blows = Blows(chronicle).attacks
    greatest = sorted(blows, key=lambda blow: -swing(chronicle, blow))[: MOST_HIGHLIGHTS // 3]
    assert all(blow.start in shown for blow in greatest)


def test_the_saga_and_the_report_tell_the_turning_points(studio, tmp_path):
    chronicle = Chronicle(fought())
    page = finish(write_saga(chronicle, tmp_path / "a.html", studio)).read_text(encoding="utf-8")
    links = re.findall(r'href="#(round-\d+)"', page)
    assert len(links) == 2 * len(chronicle.turning_points) > 0
    assert all(f'id="{link}"' in page for link in links)
    assert f"Turning point {len(chronicle.turning_points)}. " in report_text(chronicle, BBCode())


def test_a_late_fall_brings_the_blow_that_caused_it_into_the_highlights():
    chronicle = Chronicle(fought("ice"))
    shown = {index + 1 for run in highlights(chronicle, Blows(chronicle)) for index in run}
    wounds = {mark.figure: mark.moment for mark in chronicle.milestones if mark.kind == "wound"}
    deaths = [m for m in chronicle.milestones if m.kind == "death" and m.moment in shown]
    assert deaths and all(wounds[death.figure] in shown for death in deaths)


def test_a_battle_not_yet_begun_exports(studio, tmp_path):
    chronicle = Chronicle(begun().record)
    assert "Not yet begun" in Page(finish(write_saga(chronicle, tmp_path / "a.html", studio))).words
    assert "Not yet begun" in report_text(chronicle, Markdown())
    assert Image.open(finish(write_clip(chronicle, tmp_path / "a.gif", True, studio))).n_frames == 2


def test_a_gif_holds_exactly_its_frames_for_as_long_as_each_lasted(tmp_path):
    frames = [pygame.Surface((40, 30), depth=32) for _ in range(3)]
    for number, frame in enumerate(frames):
        frame.fill("darkgreen")
        frame.fill("red", (number * 12, number * 5, 8, 8))
    with Gif(tmp_path / "a.gif", frames[0]) as gif:
        gif.extend([frames[0], frames[1], frames[1], frames[1], frames[2]])
    with Image.open(tmp_path / "a.gif") as read:
        seen = [(f.convert("RGB"), f.info["duration"]) for f in ImageSequence.Iterator(read)]
    assert [duration for _, duration in seen] == [80, 240, 80]
    for (picture, _), frame in zip(seen, frames, strict=True):
        assert ImageChops.difference(picture, as_image(frame)).getbbox() is None


def lengths(path):
    """Of each frame, in milliseconds."""
    with Image.open(path) as read:
        return [(frame.load(), frame.info["duration"])[1] for frame in ImageSequence.Iterator(read)]


def test_a_webp_holds_its_frames_for_as_long_as_each_lasted(tmp_path):
    frames = [pygame.Surface((70, 50), depth=32) for _ in range(3)]
    for number, frame in enumerate(frames):
        frame.fill((60, 60, 60))
        frame.fill((220, 220, 220), (17 + number * 21, number * 19, 9, 9))
    with WebP(path := tmp_path / "a.webp") as reel:
        reel.extend([frames[0], frames[1], frames[1], frames[2]])
    assert lengths(path) == [50, 100, 50]
    with Image.open(path) as read:
        for seen, frame in zip(ImageSequence.Iterator(read), frames, strict=True):
            gap = ImageChops.difference(seen.convert("RGB"), as_image(frame))
            assert gap.convert("L").getextrema()[1] < 40


@pytest.mark.parametrize("rules", RULE_SETS)
def test_the_impact_of_every_blow_is_the_step_at_which_it_lands(rules):
    chronicle = Chronicle(fought(rules))
    playback, attacks = playback_of(chronicle), Blows(chronicle).attacks
    assert attacks
    for blow in attacks:
        shot = go_to_impact(playback, blow).shot
        assert any(shot.current.event is chronicle.events[index] for index in blow)
        steps = [shot.script.steps[n] for n in shot.script.blow(shot.step)]
        if not steps[0].event.facts.get("passed", True):
            assert shot.current is steps[0]
        elif any(step.caption.lands for step in steps):
            assert shot.current.caption.lands


@pytest.mark.parametrize(("suffix", "seconds"), [(".gif", 30), (".webp", 6)])
def test_highlights_keep_to_their_time_and_size(studio, tmp_path, suffix, seconds):
    path = tmp_path / f"a{suffix}"
    finish(write_clip(Chronicle(fought()), path, True, studio, "small", seconds))
    assert seconds * 700 < sum(lengths(path)) <= seconds * 1000
    assert path.stat().st_size <= 5_000_000 and Image.open(path).size == (480, 360)


def test_highlights_that_are_too_large_are_cut_down(studio, tmp_path, monkeypatch):
    chronicle, shares = Chronicle(fought()), []
    first = finish(write_clip(chronicle, tmp_path / "a.gif", True, studio, "small", 14))
    monkeypatch.setattr(clip, "MOST_BYTES", most := first.stat().st_size // 4)
    work = write_clip(chronicle, tmp_path / "b.gif", True, studio, "small", 14)
    assert finish(work, shares.append).stat().st_size <= most and shares == sorted(shares)


def test_a_clip_reports_its_progress_and_a_stopped_one_leaves_nothing(conceded, studio, tmp_path):
    shares, folder = [], tmp_path / "clips"
    path = finish(write_clip(conceded, folder / "a.gif", studio=studio), shares.append)
    assert shares == sorted(shares) and shares[-1] == 1 and Image.open(path).n_frames > 10
    work = write_clip(conceded, folder / "b.gif", studio=studio)
    next(work), next(work)
    work.close()
    assert list(folder.iterdir()) == [path]


@needs_ffmpeg
def test_an_mp4_holds_its_frames(tmp_path):
    path, frame = tmp_path / "-a: b.part", pygame.Surface((64, 48))
    with Mp4("ffmpeg", path, frame.size) as reel:
        reel.extend([frame] * 5)
    command = ["ffmpeg", "-v", "error", "-i", f"file:{path}", "-f", "rawvideo", "-pix_fmt", "gray"]
    assert len(subprocess.check_output([*command, "pipe:1"])) == 5 * 64 * 48


@needs_ffmpeg
def test_an_mp4_is_tagged_with_its_colours_and_keeps_them(tmp_path):
    path, frame = tmp_path / "a.mp4", pygame.Surface((64, 48))
    frame.fill(colour := (200, 40, 30))
    with Mp4("ffmpeg", path, frame.size) as reel:
        reel.extend([frame])
    command = ["ffmpeg", "-i", path, "-f", "rawvideo", "-pix_fmt", "rgb24", "pipe:1"]
    read = subprocess.run(command, capture_output=True, check=True)
    assert b"yuv420p(tv, bt709" in read.stderr
    assert tuple(read.stdout[:3]) == pytest.approx(colour, abs=4)


@needs_ffmpeg
def test_ffmpegs_failure_is_told(tmp_path):
    reel = Mp4("ffmpeg", tmp_path / "no-folder" / "a.mp4", (64, 48))
    with pytest.raises(BadInput, match="ffmpeg failed"), reel:
        reel.extend([pygame.Surface((64, 48))] * 5)


def test_a_bad_destination_is_refused_before_any_work(conceded, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    (tmp_path / "file").touch()
    (tmp_path / "folder.html").mkdir()
    refusals = {
        "needs ffmpeg": write_clip(conceded, tmp_path / "a.mp4"),
        "must end in .gif or .mp4 or .webp": write_clip(conceded, tmp_path / "a.avi"),
        "must end in .png": write_picture(conceded, tmp_path / "battle.erik", 0),
        "is a folder": write_saga(conceded, tmp_path / "folder.html"),
        "not a folder": write_report(conceded, tmp_path / "file"),
    }
    for words, work in refusals.items():
        with pytest.raises(BadInput, match=words):
            next(work)
