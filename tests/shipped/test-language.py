"""Text follows the language; what programs read does not."""

import unittest

from shipped import CLI, EXAMPLES, FIXTURES, FolderTest, commands, in_french, run

# Between them these have warnings, breakdowns in place of trees and every kind of data.
INPUTS = [
    EXAMPLES / "bigdft-scaling",
    EXAMPLES / "amd-workloads",
    EXAMPLES / "gpu-sweep",
    EXAMPLES / "offload-phases",
    FIXTURES / "nvidia" / "synthetic",
]


class Language(FolderTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.french = in_french(cls.folder)
        cls.cut = cls.folder / "time.yaml"
        cls.cut.write_bytes((EXAMPLES / "bigdft-scaling" / "time-8.yaml").read_bytes()[:3000])
        cls.trace = cls.folder / "power.csv"
        cls.trace.write_text("timestamp, power.draw [W]\n2026/01/01 12:00:00.000, 50.5 W\n"
                             "2026/01/01 12:00:01.000, 70.5 W\n")

    def compare(self, *arguments):
        """Returns what both languages print."""
        english = run(CLI, *arguments).stdout
        if english:
            self.assertEqual(run(CLI, *arguments, **self.french).stdout, english, arguments)
        return english

    def test_text_is_translated(self):
        answer = run(CLI, "summary", self.cut, **self.french)
        self.assertIn("Constat", answer.stdout)
        self.assertIn("L’exécution est inachevée", answer.stderr)

    def test_tables(self):
        pair = [EXAMPLES / "amd-workloads" / name for name in ("before", "after")]
        paper = self.folder / "paper.gnomon"
        run(CLI, "power", self.trace, "--save-figure", "power", "--analysis", paper)
        special = {"check": pair, "diff": pair, "power": [self.trace], "figures": [paper],
                   "energy": [EXAMPLES / "gpu-trace"],
                   "compare-sweeps": [EXAMPLES / "gpu-sweep", EXAMPLES / "power-caps"],
                   "configurations": [FIXTURES / "sweeps" / "tuner.json"]}
        for command in commands():
            inputs = special.get(command, INPUTS)
            for form in "csv", "json":
                with self.subTest(command=command, form=form):
                    self.assertTrue(self.compare(command, *inputs, "--format", form))

    def test_prose_in_tables(self):
        self.assertIn("unfinished", self.compare("info", self.cut, "--format", "csv"))
        self.assertIn("Top Kernels", self.compare("metrics", FIXTURES / "rocprof-compute" / "long",
                                                  "--list-metrics", "--format", "json"))
        self.assertIn("mean of 4 ranks",
                      self.compare("convert", EXAMPLES / "timemory-mpi", "--to", "speedscope"))

    def test_names_of_tracks(self):
        trace = self.folder / "unnamed.json"
        trace.write_text('[{"ph": "b", "name": "a", "cat": "c", "id": 1, "pid": 1, "ts": 0},'
                         ' {"ph": "e", "name": "a", "cat": "c", "id": 1, "pid": 1, "ts": 5}]')
        self.assertIn("Asynchronous", run(CLI, "timeline", trace, **self.french).stdout)

    def test_files(self):
        output = self.folder / "findings.csv"
        run(CLI, "summary", self.cut, "-o", output, **self.french).check_returncode()
        self.assertEqual(output.read_text("utf-8"),
                         run(CLI, "summary", self.cut, "--format", "csv").stdout)


if __name__ == "__main__":
    unittest.main()
