"""bench-calls.c in Python, through GObject Introspection."""
import sys
import time

import gi

gi.require_version("Seq", "1")
from gi.repository import Seq  # noqa: E402

project = Seq.Project.new(".")


def find(ref):
    return project.find(ref, None)


def find_all(refs):
    return project.find_all(refs, None)


def one_field(key, value):
    fields = Seq.Fields.new()
    fields.set(key, value)
    return fields


def status(sequence):
    return Seq.Status.read(sequence, 0, False, None)


def listing(path):
    return [status(one) for one in (project.scan(None) if path == "." else project.load_document(path)).get_sequences()]


def draw(ref, count):
    generator = project.open_generator(find(ref), None)
    generator.set_cached(10000)
    for _ in range(int(count)):
        generator.next(None)
    generator.close(None)


def to_files(plan, refs):
    sequences = find_all(refs)
    return plan(sequences, project.suggest_shared_paths(sequences, None), None)


def snapshot(verb, path):
    call = {"save": project.plan_save_snapshot, "restore": project.plan_restore_snapshot,
            "diff": project.compare_snapshot}[verb]
    return call(path, project.scan(None).get_sequences(), None)


def attach(ref, edge, field):
    sequence = find(ref)
    return project.plan_attach(sequence.get_path(), sequence, edge, field, None, None)


CALLS = {
    "advance": lambda bound, *refs: project.plan_advance_past(find_all(refs), bound, None),
    "arrange": lambda _, path, *nodes: project.plan_arrange(path, nodes, 10, 10, None),
    "attach": attach,
    "catch-up": lambda: project.plan_catch_up(project.scan(None).get_sequences(), None),
    "check": lambda _: project.check(None, 0, False, None),
    "convert": lambda ref, kind: project.plan_convert(find(ref), one_field("kind", kind), None, None),
    "create": lambda path, name: project.plan_create(path, one_field("name", name), None, None),
    "edges": lambda path: project.load_document(path).read_diagram().get_edges(),
    "export": lambda *refs: to_files(project.plan_export, refs),
    "externalize": lambda *refs: to_files(project.plan_externalize, refs),
    "history": lambda ref: find(ref).read_history(),
    "internalize": lambda *refs: project.plan_internalize(find_all(refs), None),
    "leftovers": lambda: project.scan(None).find_stray_states(),
    "link": lambda path, *shared: project.plan_link(path, shared, None),
    "list": listing,
    "move": lambda path, to: project.plan_relocate(path, to, None),
    "next": draw,
    "number": lambda source, to, keys: Seq.Numbering.new(one_field("group-by", keys), None).run(source, to, None, None),
    "remove": lambda *refs: project.plan_remove(find_all(refs), None),
    "rename": lambda ref, name: project.plan_rename(find(ref), name, None),
    "reset": lambda *refs: project.plan_reset(find_all(refs), None, None),
    "risks": lambda ref: project.scan(None).describe_risks(sequence := find(ref), status(sequence).position),
    "separate": lambda name: project.plan_separate(project.scan(None).get_sequences(), name, None),
    "set": lambda ref, start: project.plan_set(find(ref), one_field("start", start), None),
    "share": lambda name, *refs: project.plan_merge(find_all(refs), name, None, None),
    "snapshot": snapshot,
    "uses": lambda ref: project.list_uses(find(ref), None),
    "values": lambda: project.read_values(project.scan(None).list_kept(), None, False, None),
}


def apply(result):
    if isinstance(result, Seq.Change):
        result.confirm(None)
        result.apply(None)
    return result


def plan(command, *words):
    return CALLS[command](*words)


done = apply(plan(*sys.argv[2:])) if sys.argv[1] == "undo" else None
start = time.perf_counter()
if done:
    apply(done.invert(None))
elif sys.argv[1] == "diff":
    plan(*sys.argv[2:]).dup_diff()
else:
    apply(plan(*sys.argv[1:]))
print((time.perf_counter() - start) * 1000)
