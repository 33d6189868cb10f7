"""The manual, the man page and bash completion agree with the program."""

import re
import shlex
import shutil
import unittest

from shipped import (BUILD_DIR, CLI, EXAMPLES, FIXTURES, SOURCE_DIR, FolderTest, commands,
                     help_text, options_in, run)

DOCS = SOURCE_DIR / "docs"
PAGES = {page: page.read_text("utf-8") for page in [SOURCE_DIR / "README.md", *DOCS.rglob("*.md")]}
HELP = {command: help_text(command) for command in commands()}
OPTIONS = options_in(" ".join(HELP.values()))

# The pages that describe the options between them.
REFERENCE = [PAGES[DOCS / f"{page}.md"] for page in (
    "command-line", "figures", "routines", "comparing", "categories", "balance", "scaling",
    "timelines", "gpu-counters", "energy", "sweeps")]
NOT_IN_HELP = {"README.md", "installing.md", "architecture.md", "testing.md", "performance.md"}

# The files that the manual names, beside the examples.
STAND_INS = {
    "profile.cubex": (EXAMPLES / "bigdft-scaling" / "time-8.yaml").read_text("utf-8"),
    "before.data": (FIXTURES / "perf" / "stacks.txt").read_text("utf-8"),
    "after.data": (FIXTURES / "perf" / "stacks.txt").read_text("utf-8"),
    "runs.csv": "app,clock,runtime,draw\nsolve,1.0,20,100\nsolve,1.2,17,130\n",
    "study.gnomon": '{"gnomon-analysis": 1, "inputs": [{"path": "bigdft-scaling"}]}',
}


def shown_commands(text):
    return re.findall(r"^ {2,}(gnomon-cli [a-z-].*)", text.replace("\\\n", ""), re.M)


def anchors(text):
    return {re.sub(r"[^\w-]", "", title.lower().replace(" ", "-"))
            for title in re.findall(r"^#+ (.*)", text, re.M)}


class Manual(FolderTest):
    def test_commands_run(self):
        work = shutil.copytree(str(EXAMPLES), str(self.folder / "examples"))
        for name, text in STAND_INS.items():
            (self.folder / "examples" / name).write_text(text, "utf-8")
        shutil.copytree(str(FIXTURES / "databases" / "ranks"), work + "/out")
        shutil.copy(str(FIXTURES / "databases" / "synthetic.sqlite"), work + "/report.sqlite")
        shutil.copytree(str(FIXTURES / "call-trees" / "hpctoolkit"), work + "/database")
        shutil.copy(str(FIXTURES / "call-trees" / "gprof.txt"), work + "/report.txt")
        shutil.copy(str(FIXTURES / "call-trees" / "mesh.pstats"), work + "/app.prof")
        lines = [line for text in PAGES.values() for line in shown_commands(text)]
        self.assertGreater(len(lines), 40)
        for line in lines:
            with self.subTest(line):
                answer = run("sh", "-c", shlex.quote(str(CLI.parent)) + "/" + line, cwd=work)
                self.assertEqual(answer.returncode, 0, answer.stderr)

    def test_examples_in_help_parse(self):
        for line in shown_commands("".join(HELP.values())):
            arguments = shlex.split(line.split(" > ")[0] if line.endswith(".md") else line)[1:]
            self.assertEqual(run(CLI, *arguments, "--version").returncode, 0, line)

    def test_reference_is_complete(self):
        for command in HELP:
            self.assertRegex(PAGES[DOCS / "command-line.md"], r"(?m)^\| [^|]*`%s`" % command)
        self.assertEqual(OPTIONS - options_in(" ".join(REFERENCE)), set())

    def test_options_exist(self):
        ours = re.sub(r"(?m)^\|[^|]*\|", "", PAGES[DOCS / "other-tools.md"])
        for text in ours, PAGES[DOCS / "guide.md"], *REFERENCE:
            self.assertEqual(options_in(text) - OPTIONS, set())

    def test_links_lead_somewhere(self):
        for page, text in PAGES.items():
            for path, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", text):
                with self.subTest(page=page.name, link=path, anchor=anchor):
                    target = (page.parent / path).resolve() if path else page
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors(PAGES[target]))

    def test_help_has_every_page(self):
        for source in "resources/gnomon.gresource.xml", "src/app/help/gn-manual.c":
            listed = re.findall(r"[\w-]+\.md\b", (SOURCE_DIR / source).read_text("utf-8"))
            self.assertEqual(set(listed), {page.name for page in PAGES} - NOT_IN_HELP, source)

    def test_man_page(self):
        page = (BUILD_DIR / "data" / "cli" / "gnomon-cli.1").read_text().replace("\\-", "-")
        terms = " ".join(re.findall(r"^\.TP\n(.*)", page, re.M)).replace("\\fB", " ")
        self.assertEqual(options_in(terms), OPTIONS)
        self.assertEqual(re.findall(r"^\.SS ([a-z-]+)$", page, re.M), list(HELP))


class Completion(unittest.TestCase):
    def complete(self, *words):
        script = """. "$1"; COMP_WORDS=("${@:2}") COMP_CWORD=$(($# - 2))
                    _gnomon "$2" "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[@]}" """
        return run("bash", "-c", script, "bash", SOURCE_DIR / "data" / "cli" / "completion.bash",
                   CLI, *words).stdout.split()

    def test_commands(self):
        self.assertEqual(self.complete(""), list(HELP))
        self.assertEqual(self.complete("help", "roo"), ["roofline"])

    def test_options(self):
        self.assertEqual({o for command in HELP for o in self.complete(command, "--")}, OPTIONS)
        self.assertEqual(self.complete("optimum", "sweep/", "--max-sl"), ["--max-slowdown"])

    def test_values(self):
        self.assertEqual(self.complete("tree", "--chart", ""), ["sunburst", "flame"])
        self.assertEqual(self.complete("tree", "--format", "=", "j"), ["json"])
        self.assertEqual(self.complete("metrics", "-n", "per_w"), ["per_wave"])
        self.assertEqual(self.complete("tree", "-o", ""), [])


if __name__ == "__main__":
    unittest.main()
