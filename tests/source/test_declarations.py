"""A header declares only what another file needs, and only what its own folder defines."""
import re
from collections import defaultdict

from projects import SOURCE

NAME = r"\b(?:seq|ctl|app)_\w+"
# A binding calls these by itself.
BOXED = re.compile(r"_(get_type|copy|free|quark)$")


def code_of(path):
    return re.sub(r"/\*.*?\*/", "", path.read_text(), flags=re.S)


CODE = {path.relative_to(SOURCE): code_of(path) for path in sorted((SOURCE / "src").rglob("*.[ch]"))}
DEFINED = {name: path for path, code in CODE.items() if path.suffix == ".c"
           for name in re.findall(rf"^({NAME})\(", code, re.M)}
DECLARED = {name: (path, start.startswith("SEQ_API")) for path, code in CODE.items() if path.suffix == ".h"
            for start, name in re.findall(rf"^([A-Za-z][^;(\n]*?[ *\n])({NAME})\(", code, re.M) if name in DEFINED}
MENTIONS = defaultdict(list)
for path, code in CODE.items():
    for name in re.findall(NAME, code):
        MENTIONS[name].append(path)


def users(name):
    """The other files that call it; its header counts if a macro there does."""
    found = list(MENTIONS[name])
    found.remove(DECLARED[name][0])
    return {path for path in found if path != DEFINED[name]}


def test_a_private_function_in_a_header_serves_another_file():
    assert len(DECLARED) > 500
    assert [f"{path}: {name}" for name, (path, public) in DECLARED.items() if not public and not users(name)] == []


def test_a_public_function_serves_a_front_end_or_the_manual():
    manual = (SOURCE / "docs/library.md").read_text()
    assert [f"{path}: {name}" for name, (path, public) in DECLARED.items()
            if public and not BOXED.search(name) and name + "(" not in manual
            and all(user.parts[1] == "seqfile" for user in users(name))] == []


def test_no_folder_of_the_library_calls_up_through_a_declaration_of_its_own():
    assert [f"{path}: {name}" for name, (path, _) in DECLARED.items()
            if path.parts[1] == "seqfile" and path.parent != DEFINED[name].parent] == []
