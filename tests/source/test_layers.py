"""Includes run one way, and the front ends see only the public header."""
import re

from projects import SOURCE

LIBRARY = SOURCE / "src/seqfile"


def includes(folder):
    for path in sorted(folder.rglob("*.[ch]")):
        for name in re.findall(r'^#include [<"](.+)[>"]', path.read_text(), re.M):
            yield path, name


def test_a_library_folder_includes_only_those_before_it():
    order = re.findall(r"'(.+)',", re.search(r"folders = \[(.*?)\]", (LIBRARY / "meson.build").read_text(), re.S)[1])
    assert sorted(order) == sorted({str(path.parent.relative_to(LIBRARY)) for path in LIBRARY.rglob("*.c")})
    upward = [f"{path.name} includes {name}" for path, name in includes(LIBRARY) if name.startswith("seqfile/")
              and order.index(name.removeprefix("seqfile/").rpartition("/")[0])
              > order.index(str(path.parent.relative_to(LIBRARY)))]
    assert upward == []


def test_front_ends_include_no_part_of_the_library():
    assert [f"{path.name} includes {name}" for part in ("app", "cli", "draw")
            for path, name in includes(SOURCE / "src" / part) if name.startswith("seqfile/")] == []


def test_only_the_editor_includes_gtk():
    assert [path.name for part in ("seqfile", "cli", "draw", "odbc") for path, name in includes(SOURCE / "src" / part)
            if name.startswith(("gtk", "gdk", "adwaita", "app/"))] == []


def test_public_headers_include_no_private_one():
    listed = {build.parent / name for build in LIBRARY.rglob("meson.build")
              for name in re.findall(r"'([\w-]+\.h)'", build.read_text()) if name != "seqfile.h"}
    assert len(listed) > 10
    assert [f"{path.name} includes {name}" for path, name in includes(LIBRARY)
            if path in listed and name.startswith("seqfile/") and SOURCE / "src" / name not in listed] == []
