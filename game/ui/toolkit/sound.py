"""The game's sounds, each synthesised when it is first played."""

import os
from collections.abc import Callable, Iterable
from itertools import count

import numpy as np
import pygame
from numpy.typing import NDArray

Wave = NDArray[np.float64]

RATE = 22050
_VOICE = (1, 0.8, 0.9, 0.5, 0.3, 0.2)
_BRASS = (1, 0.9, 0.7, 0.5, 0.35, 0.2, 0.12, 0.06)


def _clock(seconds: float) -> Wave:
    return np.arange(int(seconds * RATE), dtype=np.float64) / RATE


def _hiss(seconds: float, pitch: float, width: float = 0.6) -> Wave:
    """Noise round a pitch, `width` octaves to either side."""
    length = int(seconds * RATE)
    octaves = np.log2((np.fft.rfftfreq(length, 1 / RATE) + 1) / pitch)
    white = np.fft.rfft(np.random.default_rng(int(pitch)).standard_normal(length))
    wave = np.fft.irfft(white * np.exp(-((octaves / width) ** 2)), length)
    return np.asarray(wave / np.abs(wave).max())


def _struck(seconds: float, *pitches: float, grit: float = 0.5) -> Wave:
    """Something hit: its own tones dying away, after a burst of noise."""
    time = _clock(seconds)
    wave = grit * _hiss(seconds, pitches[-1] * 1.5, 1.2) * np.exp(-time * 14 / seconds)
    for rank, pitch in enumerate(pitches, 1):
        wave += np.sin(2 * np.pi * pitch * time) * np.exp(-time * (5 + rank) / seconds) / rank
    return wave


def _swell(wave: Wave, rise: float, fall: float) -> Wave:
    time = np.arange(len(wave)) / RATE
    return np.asarray(wave * np.clip(np.minimum(time / rise, time[::-1] / fall), 0, 1))


def _blown(seconds: float, pitch: float, overtones: tuple[float, ...]) -> Wave:
    """A held note that scoops up to its pitch and wavers."""
    time = _clock(seconds)
    bend = 1 - 0.08 * np.exp(-time * 22) + 0.005 * np.sin(time * 33)
    phase = 2 * np.pi * np.cumsum(pitch * bend) / RATE
    wave = np.asarray(overtones) @ np.sin(np.outer(np.arange(1, len(overtones) + 1), phase))
    return _swell(wave + 0.08 * _hiss(seconds, pitch * 5), 0.05, seconds * 0.35)


def _mix(parts: Iterable[tuple[float, Wave]]) -> Wave:
    """Waves laid over each other, each starting at its own second."""
    placed = [(int(start * RATE), wave) for start, wave in parts]
    whole = np.zeros(max(start + len(wave) for start, wave in placed))
    for start, wave in placed:
        whole[start : start + len(wave)] += wave
    return whole


def _clatter(starts: tuple[float, ...], pitch: float, grit: float) -> Wave:
    return _mix(
        (start, _struck(0.06, pitch * (1 + n * 7 % 5 / 9), pitch * 2.3, grit=grit) * 0.8**n)
        for n, start in enumerate(starts)
    )


def _horn() -> Wave:
    return _mix([(0, _blown(0.42, 147, _BRASS)), (0.36, _blown(1.1, 220, _BRASS))])


def _song() -> Wave:
    voice = (1, 0.45, 0.5, 0.12, 0.06)
    tune = zip(count(0, 0.2), (294, 349, 392, 440, 523, 440, 392))
    notes = [(start, _blown(0.26, pitch, voice)) for start, pitch in tune]
    return _mix([*notes, (1.4, _blown(0.7, 440, voice)), (0, _blown(2.1, 147, voice) * 0.3)])


def _swish(seconds: float, pitch: float) -> Wave:
    return _swell(_hiss(seconds, pitch), seconds * 0.6, seconds * 0.4) ** 3


def _slide(seconds: float, start: float, end: float, overtones: tuple[float, ...] = (1,)) -> Wave:
    """A note that glides from one pitch to another."""
    phase = 2 * np.pi * np.cumsum(np.geomspace(start, end, int(seconds * RATE))) / RATE
    wave = np.asarray(overtones) @ np.sin(np.outer(np.arange(1, len(overtones) + 1), phase))
    return _swell(wave, 0.01, seconds * 0.4)


def _tune(step: float, pitches: tuple[float, ...], note: Callable[[float], Wave]) -> Wave:
    return _mix(zip(count(0, step), map(note, pitches)))


def _growl(seconds: float, start: float, end: float) -> Wave:
    rasp = 1 + 0.7 * np.sin(_clock(seconds) * 190)
    throat = _slide(seconds, start, end, _VOICE) + 0.6 * _swell(_hiss(seconds, 700), 0.05, 0.1)
    return np.asarray(throat * rasp)


# Each with its loudness.
SOUNDS: dict[str, tuple[float, Callable[[], Wave]]] = {
    "dice": (0.4, lambda: _clatter((0, 0.035, 0.1, 0.15, 0.21, 0.25, 0.28, 0.3), 1150, 1.4)),
    "step": (0.3, lambda: _struck(0.09, 150, 330, grit=0.9)),
    "swing": (0.35, lambda: _swish(0.2, 900)),
    "blow": (0.85, lambda: _struck(0.24, 78, 135, 420, grit=1.8)),
    "armour": (0.5, lambda: _struck(0.5, 830, 1370, 2210, 3120, 4470, grit=1)),
    "shield": (0.7, lambda: _struck(0.2, 185, 310, 520, 790, grit=1)),
    "shatter": (
        0.8,
        lambda: _mix(
            [
                (0, _struck(0.25, 140, 900, grit=3)),
                (0.04, _clatter((0, 0.03, 0.08, 0.17, 0.3), 520, 3)),
            ]
        ),
    ),
    "bow": (
        0.45,
        lambda: _mix([(0, _struck(0.22, 165, 332, 500, grit=0.2)), (0.03, _swish(0.25, 2400))]),
    ),
    "fall": (
        0.8,
        lambda: _mix(
            [(0, _struck(0.3, 62, 110, grit=1.2)), (0.16, _struck(0.35, 55, 170, grit=1) * 0.7)]
        ),
    ),
    "horn": (0.6, _horn),
    "song": (0.45, _song),
    "clash": (0.55, lambda: _struck(0.6, 1480, 2330, 3610, 5200, grit=1.4)),
    "bash": (0.85, lambda: _struck(0.28, 95, 160, 290, grit=1.3)),
    "punch": (0.75, lambda: _struck(0.13, 105, 230, grit=2.4)),
    "snap": (0.75, lambda: _clatter((0, 0.025, 0.07), 760, 4)),
    "pop": (0.6, lambda: _slide(0.09, 240, 900)),
    "plink": (0.35, lambda: _struck(0.45, 1760, 3520, grit=0)),
    "whistle": (0.3, lambda: _mix([(0, _slide(0.3, 700, 1900)), (0.27, _slide(0.36, 1900, 520))])),
    "splat": (
        0.9,
        lambda: _mix([(0, _struck(0.4, 52, 300, grit=4)), (0.1, _slide(0.12, 200, 950))]),
    ),
    "yelp": (
        0.5,
        lambda: _mix([(0, _slide(0.12, 330, 620, _VOICE)), (0.1, _slide(0.3, 620, 300, _VOICE))]),
    ),
    "lament": (0.4, lambda: _tune(0.38, (233, 220, 208, 196), lambda p: _blown(0.5, p, _BRASS))),
    "jeer": (
        0.45,
        lambda: _tune(0.17, (392, 330, 440, 392, 330), lambda p: _growl(0.16, p, p * 0.93)),
    ),
    "fanfare": (
        0.55,
        lambda: _tune(0.14, (262, 330, 392, 523), lambda p: _blown(p / 700, p, _BRASS)),
    ),
    "roar": (0.85, lambda: _growl(1.1, 135, 78)),
    "moan": (0.35, lambda: _mix([(0, _slide(0.5, 210, 330)), (0.35, _slide(0.7, 330, 190))])),
    "caw": (0.4, lambda: _tune(0.26, (620, 580), lambda p: _growl(0.2, p, p * 0.75))),
    "gulp": (0.5, lambda: _tune(0.28, (150, 170, 190), lambda p: _slide(0.13, p, p * 2.6))),
    "birds": (
        0.25,
        lambda: _tune(0.13, (2600, 3100, 2400) * 3, lambda p: _slide(0.08, p, p * 1.3)),
    ),
    "scuffle": (
        0.75,
        lambda: _tune(
            0.12, (110, 170, 90, 210, 130, 95), lambda p: _struck(0.13, p, p * 2.2, grit=2)
        ),
    ),
    "hum": (0.4, lambda: _slide(0.8, 110, 440, (1, 0.3)) + _slide(0.8, 113, 452, (1, 0.3))),
    "chime": (
        0.35,
        lambda: _tune(0.09, (880, 1109, 1319, 1760), lambda p: _struck(0.6, p, grit=0)),
    ),
}


def samples(name: str) -> NDArray[np.int16]:
    loudness, make = SOUNDS[name]
    wave = _swell(make(), 0.001, 0.005)
    return np.asarray(wave / np.abs(wave).max() * loudness * 32767, np.int16)


def _open_device() -> None:
    # With no sound card, ALSA prints a page of complaints straight to standard error.
    standard_error, nowhere = os.dup(2), os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 2)
    try:
        pygame.mixer.init(RATE, -16, 1, 512, allowedchanges=0)
    finally:
        os.dup2(standard_error, 2)
        os.close(standard_error)
        os.close(nowhere)


class Speaker:
    """Plays sounds by name. With no sound device it is silent."""

    def __init__(self) -> None:
        self.volume = 1.0
        self._made: dict[str, pygame.Sound] = {}
        self._no_device = False

    def play(self, name: str) -> None:
        if self._no_device or not self.volume:
            return
        try:
            if not pygame.mixer.get_init():
                _open_device()
            if name not in self._made:
                self._made[name] = pygame.Sound(buffer=samples(name).tobytes())
        except (pygame.error, NotImplementedError, OSError):
            self._no_device = True
            return
        self._made[name].set_volume(self.volume**2)  # the ear hears this as even steps
        self._made[name].play()

    def close(self) -> None:
        if self._made:
            self._made.clear()
            pygame.mixer.quit()
