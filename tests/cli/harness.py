"""Runs the real gnomon-cli in a folder of its own."""

import csv
import io
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

SOURCE_DIR = Path(__file__).resolve().parents[2]
EXAMPLES = SOURCE_DIR / "data" / "examples"
FIXTURES = SOURCE_DIR / "tests" / "fixtures"
TIMEOUT_S = 120


class CommandTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)
        self.program = os.environ["GNOMON_CLI"]

    def start(self, *arguments, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        return subprocess.Popen([self.program, *arguments], cwd=self.folder, **options)

    def cli(self, *arguments, status=0, **options):
        """Returns standard output and standard error, which must both be UTF-8."""
        with self.start(*arguments, **options) as process:
            output, errors = process.communicate(timeout=TIMEOUT_S)
        self.assertEqual(process.returncode, status, (arguments, errors))
        return (output or b"").decode(), errors.decode()

    def rows(self, *arguments):
        """Returns the rows of a command's CSV."""
        return list(csv.DictReader(io.StringIO(self.cli(*arguments, "--format", "csv")[0])))

    def findings(self, *arguments):
        """Returns the rows of `summary`, by their finding."""
        return {row["finding"]: row for row in self.rows("summary", *arguments)}

    def figure_text(self, *arguments):
        """Returns the words of a command's figure."""
        if shutil.which("pdftotext") is None:
            self.skipTest("pdftotext is not installed")
        self.cli(*arguments, "-o", "figure.pdf")
        words = subprocess.check_output(["pdftotext", self.folder / "figure.pdf", "-"], text=True)
        return " ".join(words.split())
