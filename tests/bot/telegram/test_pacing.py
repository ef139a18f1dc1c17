from hypothesis import given, settings
from hypothesis import strategies as st

from bot.telegram.pacing import Limit, Window


@settings(max_examples=50, derandomize=True, deadline=None)
@given(st.lists(st.integers(0, 12), max_size=30))
def test_a_window_is_never_overfilled_and_never_waits_longer_than_it_must(gaps):
    window, now, times = Window(Limit(3, 10)), 0, []
    for gap in gaps:
        wait = window.wait(now + gap)
        now += gap + wait
        assert sum(now - time < 10 for time in times) < 3
        assert not wait or sum(now - time <= 10 for time in times) >= 3
        window.record(now)
        times.append(now)
