"""The oscillators, envelopes and echo that the effects and the music share."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

RATE = 12000
Samples = NDArray[np.float64]


def clock(seconds: float) -> Samples:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def curve(seconds: float, *points: float) -> Samples:
    """Glides through evenly spaced points."""
    return np.asarray(np.interp(clock(seconds), np.linspace(0, seconds, len(points)), points))


def shaped(samples: Samples, attack: float = 0.005, release: float = 0.03) -> Samples:
    """Eases in from silence and out to it, so that nothing clicks."""
    time = np.arange(len(samples)) / RATE
    level = np.minimum(time / attack, 1) * np.minimum(time[::-1] / release, 1)
    return np.asarray(samples * np.sin(level * np.pi / 2) ** 2)


def tone(hertz: Samples, harmonics: Sequence[float] = (1,)) -> Samples:
    phase = 2 * np.pi * np.cumsum(hertz) / RATE
    return np.asarray(sum(level * np.sin(phase * n) for n, level in enumerate(harmonics, 1)))


def struck(hertz: float, seconds: float, partials: Sequence[tuple[float, float]]) -> Samples:
    """A plucked or struck note from (ratio, level) pairs. Higher partials die sooner."""
    time = clock(seconds)
    rings = (
        level * np.sin(2 * np.pi * hertz * ratio * time) * np.exp(-time * 4 * ratio**0.7 / seconds)
        for ratio, level in partials
        if hertz * ratio < RATE * 0.45
    )
    return shaped(np.asarray(sum(rings)), release=seconds / 4)


def noise(seconds: float, hertz: float) -> Samples:
    """A band of noise about an octave either side of `hertz`, with a peak of 1."""
    white = np.random.default_rng(1).standard_normal(len(clock(seconds)))
    octaves = np.log2((np.fft.rfftfreq(len(white), 1 / RATE) + 1) / hertz)
    band = np.fft.irfft(np.fft.rfft(white) * np.exp(-(octaves**2)), len(white))
    return np.asarray(band / np.abs(band).max())


def mix(seconds: float, parts: Sequence[tuple[float, Samples]]) -> Samples:
    """Adds (start, samples) pairs. What runs past the end wraps to the start, which makes a loop seamless."""
    track = np.zeros(round(seconds * RATE))
    for start, samples in parts:
        np.add.at(track, (round(start * RATE) + np.arange(len(samples))) % len(track), samples)
    return track


def echo(track: Samples, delay: float, level: float) -> Samples:
    return np.asarray(sum(np.roll(track, round(n * delay * RATE)) * level**n for n in range(4)))
