"""Hostile names, in every kind of profile and through every command, come out as plain text."""

import csv
import io
import json
import os
import pty
import re
import shutil
import subprocess
import unittest
import xml.dom.minidom

from harness import EXAMPLES, FIXTURES, TIMEOUT_S, CommandTest

# The mark shows that the name reached the output.
MARK = "=EVIL"
NAME = MARK + " <b>&lt;</b> %s%n `touch owned` $(x) |[a](b) @you \"'\\ \x1b[2J\x07\x9b\u202e\nend"
ONE_LINE = NAME.replace("\n", "")
CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]")
COMMANDS = [
    ["info", "tree"], ["tree", "tree"], ["flat", "tree"], ["hot-path", "tree"], ["callers", "tree"],
    ["diff", "tree", "other.json"], ["summary", "tree"], ["breakdown", "classes"],
    ["imbalance", "classes", "--run", "0"], ["scaling", "classes", "--by-routine"],
    ["phases", "phases"], ["sweep", "sweep.csv"], ["optimum", "sweep.csv"],
    ["kernels", "workload"], ["roofline", "workload"], ["counters", "metrics.csv"],
    ["metrics", "workload", "--panels", "panels"], ["limits", "workload"],
]
CONVERSIONS = [("tree", "folded"), ("tree", "speedscope"), ("tree", "hatchet"),
               ("sweep.csv", "aggregated"), ("phases", "final-stat")]


def as_csv(text):
    return '"' + text.replace('"', '""') + '"'


def is_number(text):
    try:
        float(text)
    except ValueError:
        return False
    return True


class TextStaysTextTest(CommandTest):
    def plant(self, source, name, *replacements):
        """Copies a file or a folder, with each old text replaced by the new one."""
        for path in [source] if source.is_file() else filter(os.path.isfile, source.rglob("*")):
            text = path.read_text()
            for old, new in replacements:
                text = text.replace(old, new)
            copy = self.folder / name / path.relative_to(source)
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_text(text, encoding="utf-8")

    def write_tree(self, path, seconds):
        child = {"frame": {"name": NAME}, "metrics": {"time": seconds, "time (inc)": seconds}}
        path.write_text(json.dumps([{"frame": {"name": "main"}, "children": [child],
                                     "metrics": {"time": 1, "time (inc)": seconds + 1}}]))

    def setUp(self):
        super().setUp()
        (self.folder / "tree").mkdir()
        self.write_tree(self.folder / "tree" / os.fsdecode(
            NAME.replace("/", "").encode() + b"\xff.json"), 5)
        self.write_tree(self.folder / "other.json", 9)
        quoted = json.dumps(NAME)
        self.plant(EXAMPLES / "bigdft-scaling", "classes",
                   ("Convolutions", quoted), ("Main_program", quoted))
        (self.folder / "phases").write_text(
            f"I/O datasize,16k,1m\nPreprocess,0.5,0.6\n{as_csv(NAME)},0.1,0.2\n", encoding="utf-8")
        self.plant(EXAMPLES / "gpu-sweep" / "synthetic-sweep.csv", "sweep.csv",
                   ("matrix-multiply", as_csv(NAME)))
        self.plant(EXAMPLES / "amd-workloads" / "before", "workload",
                   ('"stencil_27pt(double const*, double*, int)"', as_csv(NAME)))
        self.plant(FIXTURES / "nvidia" / "synthetic" / "metrics.csv", "metrics.csv",
                   ('"sm_efficiency"', as_csv(ONE_LINE)))
        self.plant(FIXTURES / "rocprof-compute" / "panels", "panels",
                   ("title: Totals", "title: " + json.dumps("../../" + NAME)),
                   ("Time:", quoted + ":"), ("unit: CUs", "unit: " + quoted))

    def exports(self, extension):
        for command in COMMANDS:
            with self.subTest(command):
                self.cli(*command, "-o", "out" + extension)
            text = (self.folder / ("out" + extension)).read_bytes().decode()
            self.assertIn("EVIL", text, command)
            yield text

    def on_terminal(self, *arguments):
        screen, terminal = pty.openpty()
        env = {**os.environ, "COLUMNS": "400", "NO_COLOR": "1", "TERM": "dumb"}
        shown = b""
        with self.start(*arguments, stdout=terminal, stderr=terminal, env=env):
            os.close(terminal)
            with open(screen, "rb", buffering=0) as file:
                try:
                    while chunk := file.read(65536):
                        shown += chunk
                except OSError:  # Linux reports the end of a terminal as an error.
                    pass
        return shown.decode().replace("\r\n", "\n")

    def test_terminal(self):
        commands = [[*command, "--format", name] for command in COMMANDS
                    for name in ["text", "csv", "json", "markdown"]]
        commands += [["convert", path, "--to", to] for path, to in CONVERSIONS]
        commands += [["tree", NAME], ["tree", "tree", "--root", NAME], [NAME],
                     ["tree", "tree", "-o", NAME], ["tree", "tree", "--" + NAME]]
        for command in commands:
            with self.subTest(command):
                shown = self.on_terminal(*command)
                self.assertIn("EVIL", shown)
                self.assertIsNone(CONTROLS.search(shown), shown)

    def check_csv(self, text):
        rows = list(csv.reader(io.StringIO(text, newline="")))
        self.assertEqual({len(row) for row in rows}, {len(rows[0])})
        self.assertEqual([cell for row in rows for cell in row
                          if cell.startswith(tuple("=+-@\t\r")) and not is_number(cell)], [])
        return rows

    def test_csv(self):
        for text in self.exports(".csv"):
            self.check_csv(text)
        self.check_csv(self.cli("convert", "phases", "--to", "final-stat")[0])
        self.assertNotIn("\n=", self.cli("convert", "sweep.csv", "--to", "aggregated")[0])
        rows = self.check_csv(self.cli("flat", "tree", "--format", "csv")[0])
        self.assertEqual(rows[1][0], "'" + NAME)

    def test_json(self):
        for text in self.exports(".json"):
            json.loads(text)
        self.assertIn(json.dumps(NAME),
                      json.dumps(json.loads(self.cli("flat", "tree", "--format", "json")[0])))

    def test_markdown(self):
        for text in self.exports(".md"):
            bare = re.sub(r"\\.|&#8288;", "_", text)
            self.assertIsNone(CONTROLS.search(text))
            self.assertNotRegex(bare, r"[<>`\[\]$&*]|@you")
            self.assertEqual(
                len({line.count("|") for line in bare.splitlines() if line.startswith("|")}), 1)

    def test_gnuplot(self):
        for text in self.exports(".dat"):
            lines = text.splitlines()
            self.assertEqual({line.count("\t") for line in lines}, {lines[0].count("\t")})
            for field in re.split("[\t\n]", text.rstrip("\n")):
                self.assertTrue(is_number(field) or re.fullmatch(r'"[^"`\\\x00-\x1f]*"', field),
                                field)

    def test_gnuplot_reads_it(self):
        self.cli("flat", "tree", "-o", "out.dat")
        script = ("set terminal dumb; set key autotitle columnhead; "
                  "plot 'out.dat' using 0:'exclusive':xtic(1); print GPVAL_DATA_Y_MAX")
        done = subprocess.run(["gnuplot", "-e", script], cwd=self.folder, capture_output=True,
                              check=True, timeout=TIMEOUT_S)
        self.assertEqual(done.stderr.split()[-1], b"5.0")
        self.assertFalse((self.folder / "owned").exists())

    def test_figures(self):
        for command in COMMANDS:
            if command[0] not in ("info", "summary"):
                with self.subTest(command):
                    self.cli(*command, "--title", NAME, "-o", "out.svg", "-o", "out.pdf")
                    xml.dom.minidom.parse(str(self.folder / "out.svg"))
        self.cli("report", "tree", "classes", "sweep.csv", "workload", "-o", "out.pdf")

    @unittest.skipUnless(shutil.which("pdftotext"), "pdftotext is not installed")
    def test_markup_is_drawn_as_it_is(self):
        self.cli("flat", "tree", "--title", "<b>&lt;</b> %s", "--size", "600x80mm", "-o", "out.pdf")
        text = subprocess.run(["pdftotext", "-raw", "out.pdf", "-"], cwd=self.folder,
                              capture_output=True, check=True, timeout=TIMEOUT_S).stdout.decode()
        self.assertIn("<b>&lt;</b> %s\n", text)
        self.assertIn(MARK + " <b>&lt;</b> %s%n", text)

    def test_file_names(self):
        before = set(self.folder.rglob("*"))
        self.cli("metrics", "workload", "--panels", "panels", "--save-tables", "a/b/c")
        made = [str(path.relative_to(self.folder)) for path in set(self.folder.rglob("*")) - before
                if path.is_file()]
        self.assertIn("EVIL", "".join(made))
        for name in made:
            self.assertRegex(name, r"\Aa/b/c/\w[\w.-]*\.csv\Z")


if __name__ == "__main__":
    unittest.main()
