"""What --repeats auto takes for repeats, and what it must keep apart. All data is synthetic."""

import json
import unittest

from harness import CommandTest
from synthetic import futile, kernel_totals, write

STACKS = "main;io 30\nmain;solve 10\nmain;solve;fft 40\n"


def trace(**facts):
    return json.dumps({"traceEvents": [{"ph": "X", "name": "main", "ts": 0, "dur": 5, "pid": 1,
                                        "tid": 1}], **facts})


class FindRepeatsTest(CommandTest):
    def groups(self, files):
        """Returns the names of the files in each group."""
        folder = self.folder / f"case{len(list(self.folder.iterdir()))}"
        for name, text in files.items():
            write(folder / name, text)
        sources = [row["source"].split("/", 1)[1] for row in self.rows("info", folder.name)]
        notes = self.cli("info", folder.name, "--repeats", "auto")[1]
        lists = [line.split("Runs ")[1].split()[0] for line in notes.splitlines()
                 if "are taken for repeats" in line]
        self.assertEqual("No repeats were found" in notes, not lists)
        return sorted([sources[int(number)] for number in numbers.split(",")] for numbers in lists)

    def test_series_becomes_its_means(self):
        for ranks, times in {2: (10, 12, 14), 4: (5, 6, 10)}.items():
            for repeat, seconds in enumerate(times, 1):
                write(self.folder / f"rep{repeat}" / f"time-{ranks}.yaml",
                      futile({"Work": seconds}, ranks, day=repeat))
        rows = self.rows("scaling", ".", "--repeats", "auto")
        self.assertEqual([(row["cores"], float(row["seconds"])) for row in rows],
                         [("2", 12), ("4", 7)])

    def test_runs_of_one_file(self):
        runs = [futile({"Work": 1}, 2), futile({"Work": 2}, 2, threads=2), futile({"Work": 3}, 2),
                futile({"Work": 4}, 4)]
        write(self.folder / "time.yaml", "".join(runs))
        notes = self.cli("info", "time.yaml", "--repeats", "auto")[1]
        self.assertEqual(notes.count("are taken for repeats"), 1)
        self.assertIn("Runs 0,2 are", notes)

    def test_before_and_after_stay_apart(self):
        names = [[f"{side}/run{n}.folded" for n in (1, 2)] for side in ("after", "before")]
        self.assertEqual(self.groups({name: STACKS for side in names for name in side}), names)

    def test_names_that_count_nothing(self):
        for names in (["gcc", "intel"], ["v1", "v2"], ["O0", "O1"], ["time_715", "time_1430"],
                      ["run-1", "run-2", "run-4"], ["size-1/out", "size-2/out"],
                      ["lib-1.0", "lib-2.0"], ["gpus-1", "gpus-2"]):
            with self.subTest(names):
                self.assertEqual(self.groups({f"{name}.folded": STACKS for name in names}), [])

    def test_other_program(self):
        self.assertEqual(self.groups({"run1.folded": STACKS, "run2.folded": "main;a;b;c 5\n",
                                      "run3.folded": STACKS + "main;rare 1\n"}),
                         [["run1.folded", "run3.folded"]])

    def test_other_kernels(self):
        kernels = [{"gemm": 1, "copy": 2}, {"fft": 1, "copy": 2}, {"copy": 3, "gemm": 4}]
        self.assertEqual(self.groups({f"run{n}/gpu.csv": kernel_totals(seconds)
                                      for n, seconds in enumerate(kernels)}),
                         [["run0/gpu.csv", "run2/gpu.csv"]])

    def test_facts(self):
        for key, values, are_repeats in (("size", ("10", "20"), False),
                                         ("step", ("0.00001", "0.00002"), False),
                                         ("compiler", ("gcc", "icx"), False),
                                         ("hostname", ("n1", "n2"), True),
                                         ("elapsed", ("47.231215", "47.502931"), True)):
            with self.subTest(key):
                groups = self.groups({f"run{n}.json": trace(**{key: value})
                                      for n, value in enumerate(values)})
                self.assertEqual(bool(groups), are_repeats)

    def test_named_groups_are_kept(self):
        for n in range(4):
            write(self.folder / f"run{n}.folded", STACKS)
        rows = self.rows("info", ".", "--repeats", "auto", "--repeats", "2,3")
        self.assertEqual([row["run"] for row in rows], ["0", "2"])


if __name__ == "__main__":
    unittest.main()
