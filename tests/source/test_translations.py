"""The translations are current and complete, and a locale changes words but never numbers."""
import os
import re
import shutil
import subprocess

import pytest

from projects import BUILD, SEQEDIT, SOURCE, Project, graph, internal

PO = SOURCE / "po"
LANGUAGES = (PO / "LINGUAS").read_text().split()
NUMBER = r"\b\d[\d.,]*"
NODES = ('<Node guiX="1201" guiY="33" id="SOURCE" type="DATA_GENERATOR"/>\n'
         '<Node guiX="1507" guiY="171" id="SINK" type="TRASH"/>\n'
         '<Edge fromNode="SOURCE:0" id="Edge0" toNode="SINK:0"/>\n')


def output_of(*argv, **options):
    result = subprocess.run(argv, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stderr
    return result.stdout


def test_the_template_is_current(tmp_path):
    output_of(SOURCE / "build-aux/update-translations", tmp_path)
    for name in ("POTFILES", "seqedit.pot"):
        assert (PO / name).read_text().splitlines() == (tmp_path / name).read_text().splitlines(), \
            "run build-aux/update-translations"


def test_every_translation_is_built():
    assert LANGUAGES == sorted(path.stem for path in PO.glob("*.po"))
    assert {"cs", "de"} <= set(LANGUAGES)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_translation_is_complete_and_well_formed(language):
    # msgcmp fails on a message that is missing, empty or fuzzy.
    output_of("msgcmp", "--no-fuzzy-matching", PO / f"{language}.po", PO / "seqedit.pot")
    output_of("msgfmt", "--check", "--output-file=/dev/null", PO / f"{language}.po")


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_translation_keeps_options_commands_and_mnemonics(language):
    def fixed_parts(text):
        return sorted(re.findall(r"--[a-z][a-z-]*|seqctl(?: [a-z][a-z -]*(?=[”“«]))?|_", text))

    unwrapped = output_of("msgcat", "--no-wrap", PO / f"{language}.po")
    pairs = re.findall(r'^msgid "(.+)"\n(?:msgid_plural .*\n)?msgstr\S* "(.+)"', unwrapped, re.M)
    assert pairs
    assert [pair for pair in pairs if fixed_parts(pair[0]) != fixed_parts(pair[1])] == []


@pytest.fixture(scope="module")
def locales(tmp_path_factory):
    """Environments for C and for German, which writes 1234.5 as 1.234,5."""
    folder = tmp_path_factory.mktemp("locales")
    output_of("localedef", "--inputfile=de_DE", "--charmap=UTF-8", folder / "de_DE.UTF-8")
    common = {"LANGUAGE": "", "SEQEDIT_LOCALE_DIR": str(BUILD / "po")}
    german = {**common, "LC_ALL": "de_DE.UTF-8", "LOCPATH": str(folder)}
    assert output_of("locale", "decimal_point", "thousands_sep", env={**os.environ, **german}) == ",\n.\n"
    return {**common, "LC_ALL": "C.UTF-8"}, german


def test_seqctl_and_the_library_speak_german(project, locales):
    german = {**os.environ, **locales[1]}
    assert "Es gibt keinen Befehl »lsit«" in project.run("lsit", status=2, env=german).stderr
    project.write("graph/load.grf", graph(internal("orders")))
    assert "hat keine Sequenz »bills«" in project.run("next", "graph/load.grf#bills", status=1, env=german).stderr


def in_each_locale(tmp_path, locales, *arguments):
    """What the command prints, and the project's files after it, under C and under German."""
    for locale in locales:
        project = Project.create(tmp_path / "Shop")
        project.write("graph/load.grf", graph(internal("orders", start=1000000, step=1000, cached=2500), phase=NODES))
        project.set_state("seq/orders.seq", 1234567000)
        project.write("rows.csv", "price\n1.5\n2.25\n")
        result = project.run(*arguments, env={**os.environ, **locale})
        yield result.stdout, project.files()
        shutil.rmtree(project.root)


@pytest.mark.parametrize("command", [
    "list . --json",
    "next graph/load.grf -n 3",
    "number rows.csv --start 1234567000 --step 1000",
    "number rows.csv --sequence graph/load.grf",
])
def test_output_for_programs_is_the_same_in_german(tmp_path, locales, command):
    plain, german = in_each_locale(tmp_path, locales, *command.split())
    assert "1234567000" in plain[0]
    assert german == plain


def test_a_table_has_the_same_numbers_in_german(tmp_path, locales):
    (plain, _), (german, _) = in_each_locale(tmp_path, locales, "list", ".")
    assert "NÄCHSTER WERT" in german
    assert re.findall(NUMBER, german) == re.findall(NUMBER, plain) == ["1000000", "1000", "1234567000"]


@pytest.mark.parametrize("command, name, expected", [
    ("set graph/load.grf --cached 1234567", "graph/load.grf", b'cached="1234567"'),
    ("externalize graph/load.grf#orders", "seq/orders.cfg", b"start=1000000"),
    pytest.param("draw graph/load.grf --scale 1.5 -o load.svg", "load.svg", b"<svg",
                 marks=pytest.mark.skipif(not SEQEDIT.exists(), reason="built without the editor")),
])
def test_files_are_the_same_in_german(tmp_path, locales, command, name, expected):
    (_, plain), (_, german) = in_each_locale(tmp_path, locales, *command.split())
    assert expected in plain[name]
    assert german == plain
