import pytest

from game.scene.playback import Playback
from tests.scene.fights import duel, first, fought, playing


def play_through(playback, step=1 / 30):
    """Every frame and sound, until it has caught up."""
    frames, sounds = [], []
    while playback.busy:
        sounds += playback.advance(step)
        frames.append(playback.frame)
    return frames, sounds


def blow(**dice):
    story = duel()
    before = len(story.match.events)
    return playing(story.roll(**dice).match, before)


def test_a_blow_is_told_in_its_order_and_the_wound_shows_last():
    playback = blow(attack=(1, 2), shield=4, location=6, damage=1)
    frames, sounds = play_through(playback)
    assert sounds[:6] == ["dice", "dice", "dice", "dice", "swing", "blow"]
    trays = [[roll.why for e in frame.tray.events for roll in e.rolls] for frame in frames]
    assert trays[0] == ["attack"]
    assert ["attack", "shield", "location", "damage"] in trays
    hurt = next(frame for frame in frames if frame.battle.figures[1].profile.life == 5)
    assert hurt.saga[hurt.told - 1].cue == "wound"
    assert "−3" in [effect.words for effect in hurt.effects]
    assert hurt.placings[0].pose == "strike" and hurt.placings[0].at[0] > 500


def test_a_broken_shield_splinters_and_stays_on_the_ground():
    playback = blow(attack=(1, 2), shield=2, break1=6)
    before = playback.told
    frames, sounds = play_through(playback)
    assert "shatter" in sounds
    assert any(effect.kind == "splinters" for frame in frames for effect in frame.effects)
    assert [(each.prop, each.side) for each in playback.frame.litter] == [("broken-shield", 1)]
    playback.seek(before)
    assert not playback.frame.litter


def test_a_miss_is_over_in_half_a_second():
    playback = blow(attack=(6, 5), shield=1)
    after = playback.told + 2
    playback.advance(0.5)
    assert playback.told >= after


def test_a_spectacle_stays_up_long_enough_to_read():
    frames, _ = play_through(blow(attack=(6, 6), shield=1, spectacle=(4, 4)), 0.1)
    moments = [frame.moment for frame in frames if frame.moment]
    assert len(moments) >= 25
    assert moments[0].line.title == "Only a scratch" and moments[0].line.quip


def test_a_mover_walks_along_his_path_to_its_end():
    match = fought()
    index = first(match, "move")
    event, playback = match.events[index], playing(match, index, 0.2)
    placing = playback.frame.placings[event.actor]
    assert placing.passing_pose and placing.at not in (event.path[0], event.path[-1])
    playback.hurry()
    assert playback.frame.battle.figures[event.actor].at == event.path[-1]


def test_a_sides_move_dice_lie_in_the_tray_together():
    match = fought()
    tray = playing(match, first(match, "pace"), 0.01).frame.tray
    assert tray.batch and tray.tumble and len(tray.events) == 6


@pytest.mark.parametrize("scenario", ["the-ford", "bad-blood", "a-meeting-in-the-snow"])
def test_playing_through_arrives_where_seeking_does(scenario):
    match = fought(scenario)
    played, sought = playing(match, 0), playing(match, 0)
    frames, _ = play_through(played, 0.2)
    assert [frame.told for frame in frames] == sorted(frame.told for frame in frames)
    sought.skip()
    assert played.frame.battle == sought.frame.battle == match.events[-1].after
    assert (played.frame.tray, played.frame.blow) == (sought.frame.tray, sought.frame.blow)


def test_speed_and_a_backlog_both_shorten_the_wait():
    def frames(**settings):
        playback = playing(fought(), 0)
        vars(playback).update(settings)
        return len(play_through(playback, 0.1)[0])

    plain = frames()
    assert frames(speed=2) == pytest.approx(plain / 2, abs=2)
    assert frames(hurries=True) < 0.75 * plain


def test_pause_holds_and_step_plays_one_event():
    match = fought()
    index = first(match, "swing")
    playback = playing(match, index, 0.1)
    playback.paused = True
    placings = playback.frame.placings
    assert playback.advance(9) == [] and playback.frame.placings == placings
    for told in (index + 1, index + 2):
        playback.step()
        playback.advance(9)
        assert playback.told == told and playback.paused


def test_with_reduced_motion_nothing_travels_but_all_is_told():
    playback = playing(fought(), 0)
    playback.reduced_motion = True
    frames, _ = play_through(playback, 0.1)
    for frame in frames:
        assert all(s.at == frame.battle.figures[n].at for n, s in frame.placings.items())
        assert not frame.tray.tumble and not frame.time
    assert {e.kind for frame in frames for e in frame.effects} <= {"harm", "help", "word", "call"}
    assert any(frame.moment for frame in frames)


def test_following_a_match_notices_an_undo_and_another_future():
    ours, other = fought(), fought(seed=4)
    playback = Playback(ours.record.start, ours.events[:40])
    playback.follow(ours.events[:30], ours.battle)
    assert (playback.told, playback.busy, playback.frame.battle) == (30, False, ours.battle)
    changed = ours.events[:20] + other.events[20:50]
    playback.follow(changed)
    assert (playback.told, list(playback.events)) == (20, changed)
