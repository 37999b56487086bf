"""A short run of the monkey."""
import monkey


def test_random_use_does_no_harm(desktop, tmp_path):
    assert monkey.play(desktop, tmp_path, seed=1, seconds=10) > 0
