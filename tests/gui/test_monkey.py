"""A short run of the monkey, and faults of the kind that it finds."""
import monkey
from projects import graph


def test_random_use_does_no_harm(desktop, tmp_path):
    assert monkey.play(desktop, tmp_path, seed=1, seconds=10).steps > 0


def test_a_tab_that_is_dragged_out_comes_back(project, editor):
    window = editor(project.write("graph/a.grf", graph()), project.write("graph/b.grf", graph()))
    window.row("a.grf")
    window.until(lambda: len(window.find_all("a.grf", "label")) == 2)  # in the explorer, and on its tab
    x, y = window.point(max(window.find_all("a.grf", "label"), key=lambda label: label.box[0]))
    path = [word for dx, dy in ((0, 0), (10, 30), (70, 200), (170, 300), (770, 400), (780, 410))
            for word in ("mousemove", x + dx, y + dy, "sleep", 0.4)]
    window.xdotool(*path[:3], "mousedown", 1, *path[3:], "mouseup", 1, "sleep", 0.5)
    window.until(lambda: len(window.find_all("a.grf", "label")) == 2)
