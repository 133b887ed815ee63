import numpy as np
import pytest

from pitchload_engine.domain.traces import Trace
from pitchload_engine.movement.cleaning import Motion, clean, metabolic_power
from pitchload_engine.movement.intervals import intervals
from pitchload_engine.movement.segmentation import Segmented, find_half_time


def paced(*stretches, sex="male", left_out=()):
    """(seconds, m/s) one after another, already at 10 Hz."""
    seconds, speeds = np.transpose(stretches)
    return Segmented(Motion(np.repeat(speeds, (seconds * 10).astype(int)), 0), sex, list(left_out))


def test_the_worked_examples_of_metabolic_power():
    assert metabolic_power(np.array([5.5, 4, 4]), np.array([0.0, 2, -2])) == pytest.approx(
        [25.54, 48.11, 9.52], abs=0.005
    )


def test_power_is_clamped_where_its_fit_ends():
    hard = metabolic_power(np.full(2, 4.0), np.array([-4.41, -9]))
    assert hard[0] == hard[1] > 0


def noisy_run(rate):
    time = np.arange(1200 * rate) / rate
    speed = 2.2 + 1.6 * np.sin(time / 4) + 2.5 * (np.sin(time / 29) > 0.9)
    speed = np.convolve(speed, np.ones(2 * rate) / (2 * rate), "same")
    jitter = np.random.default_rng(rate).normal(0, 0.03, (2, len(time)))
    x, y = (np.cumsum(speed * turn(time / 9)) / rate for turn in (np.cos, np.sin))
    x[500 * rate] += 15
    return Trace(time, None, x + jitter[0], y + jitter[1]), speed.sum() / rate


def test_ten_and_twenty_five_hertz_give_the_same_answers():
    (slow, metres), (fast, _) = noisy_run(10), noisy_run(25)
    one, other = (Segmented(clean(trace), "male", []) for trace in (slow, fast))
    assert (one.motion.distance_m, other.motion.distance_m) == pytest.approx(
        (metres, metres), rel=0.005
    )
    assert np.nanmax(one.speed) == pytest.approx(np.nanmax(other.speed), abs=0.15)
    assert one.in_play.mean() == pytest.approx(other.in_play.mean(), abs=0.005)
    assert len(one.spikes) == len(other.spikes) > 0
    np.testing.assert_allclose(one.peaks(), other.peaks(), rtol=0.02)


def test_a_bout_is_over_five_seconds_above_the_threshold_for_the_sex():
    stretches = (20, 0), (30, 1.1), (20, 0), (3, 2), (20, 0), (12, 2.4), (20, 0)
    assert [(end - start) / 10 for start, end in paced(*stretches).bouts] == pytest.approx(
        [12], abs=0.2
    )
    assert len(paced(*stretches, sex="female").bouts) == 2


def test_a_spike_begins_when_thirty_seconds_reach_one_and_a_half_times_two_minutes():
    # At steady speeds power follows speed: (45 + 3 t) / 30 = 1.5 (180 + 3 t) / 120 at t = 12.
    assert len(paced((200, 1.5), (60, 1.9), (200, 1.5)).spikes) == 0
    segmented = paced((200, 1.5), (40, 4.5), (200, 1.5))
    segmented.motion.__dict__["acceleration_mps2"] = np.zeros(4400)
    ((start, _),) = segmented.spikes
    assert start / 10 == pytest.approx(212, abs=0.2)
    found = intervals(segmented)
    assert (found.could_spike & found.spiked).sum() == 1
    assert found.covariates[:, 1].max() == pytest.approx(40, abs=1)
    assert found.minutes[found.covariates[:, 1] > 0].min() * 60 == pytest.approx(210, abs=0.2)


def test_no_peak_reaches_across_a_gap_or_a_period_left_out():
    fast = (40, 5)
    assert paced((70, 1), fast, (30, np.nan), fast, (70, 1)).peaks()[0][0] == pytest.approx(220)
    assert paced((70, 1), fast, fast, (70, 1), left_out=[(1.8, 1.85)]).peaks()[0][0] < 225
    assert np.isnan(paced((100, 2)).peaks()[1][0])


def test_half_time_is_found_but_a_spell_on_the_bench_is_not():
    assert find_half_time(paced((2800, 2), (900, 0.1), (2900, 2)).motion) == pytest.approx(
        (46.7, 61.7), abs=0.2
    )
    assert find_half_time(paced((4500, 0.1), (1500, 2)).motion) is None
