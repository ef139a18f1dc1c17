import time

PATIENCE = 90  # seconds; reached only when a test fails


def until(condition, patience=PATIENCE):
    """Wait for `condition()` to be true, and return its value."""
    deadline = time.monotonic() + patience
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return value
