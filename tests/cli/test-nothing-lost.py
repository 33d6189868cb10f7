"""A failed or interrupted export says so and changes nothing, and no export replaces an input."""

import gzip
import os
import resource
import shutil
import signal
import time
import unittest

from harness import EXAMPLES, FIXTURES, TIMEOUT_S, CommandTest

NOBODY = 65534
OLD = b"the old contents\n"
# Each is followed by the name of what it writes.
EXPORTS = [
    *((["tree", "in/bigdft-scaling/time-8.yaml", "-o"], "old." + extension)
      for extension in ["pdf", "png", "svg", "csv", "json", "txt", "md", "dat"]),
    (["report", "in/gpu-sweep", "-o"], "old.pdf"),
    *((["convert", "in/" + example, "--to", to, "-o"], "old.out") for example, to in [
        ("timemory-mpi", "folded"), ("timemory-mpi", "speedscope"), ("timemory-mpi", "hatchet"),
        ("gpu-sweep", "aggregated"), ("offload-phases", "final-stat")]),
]


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*")
            if path.is_file()}


def fill_disk():
    """A write past this limit fails part of the way through, as it does on a full disk."""
    resource.setrlimit(resource.RLIMIT_FSIZE, (len(OLD) * 2, len(OLD) * 2))


def drop_privileges():
    if os.geteuid() == 0:
        os.setgid(NOBODY)
        os.setuid(NOBODY)


class NothingLostTest(CommandTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(EXAMPLES, self.folder / "in")
        self.out = self.folder / "out"
        self.out.mkdir()
        for _, name in EXPORTS:
            (self.out / name).write_bytes(OLD)
        self.cli("metrics", "in/amd-workloads/before", "--save-tables", "out")

    def check_all_fail(self, cause, prepare):
        before = contents(self.out)
        commands = [[*command, "out/" + name] for command, name in EXPORTS]
        commands.append(["tree", "in/timemory-mpi", "-o", "out/new.csv"])
        commands.append(["metrics", "in/amd-workloads/after", "--save-tables", "out"])
        for command in commands:
            with self.subTest(command):
                _, errors = self.cli(*command, status=2, preexec_fn=prepare)
                self.assertRegex(errors, f"error: Cannot write {command[-1]}[^:]*: {cause}\n")
                self.assertEqual(contents(self.out), before)

    def test_full_disk(self):
        self.check_all_fail("Error writing to file: File too large", fill_disk)

    def test_read_only_folder(self):
        # Root may write anywhere, and another user may be unable to reach the build folder.
        self.program = shutil.copy(self.program, self.folder)
        for path in [self.folder, *self.folder.rglob("*")]:
            path.chmod(0o777)
        self.out.chmod(0o555)
        self.addCleanup(self.out.chmod, 0o755)
        self.check_all_fail("Permission denied", drop_privileges)

    @unittest.skipUnless(os.path.exists("/dev/full"), "there is no /dev/full")
    def test_full_standard_output(self):
        commands = [["flat", "in/timemory-mpi", "--format", name]
                    for name in ["text", "csv", "json", "markdown"]]
        commands += [command[:-1] for command, _ in EXPORTS if command[0] == "convert"]
        commands += [["metrics", "in/amd-workloads"], ["--help"]]
        for command in commands:
            with self.subTest(command), open("/dev/full", "w") as full:
                self.assertIn("No space left", self.cli(*command, status=2, stdout=full)[1])

    def test_interruption(self):
        # Each row of a deep chain holds its whole path, so the table takes long to write.
        (self.folder / "deep.folded").write_text(";".join(["frame"] * 30000) + " 1\n")
        before = contents(self.out)
        for number in [signal.SIGINT, signal.SIGTERM, signal.SIGHUP]:
            with self.subTest(number), self.start(
                    "tree", "deep.folded", "-o", "out/old.csv",
                    preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)) as process:
                while process.poll() is None and len(os.listdir(self.out)) == len(before):
                    time.sleep(0.002)
                process.send_signal(number)
                self.assertEqual(process.wait(TIMEOUT_S), -number)
                self.assertEqual(contents(self.out), before)

    def test_inputs_are_spared(self):
        inputs = self.folder / "in"
        sweep = "in/gpu-sweep/synthetic-sweep.csv"
        shutil.copytree(FIXTURES / "rocprof-compute" / "panels", inputs / "panels")
        shutil.copytree(inputs / "panels", inputs / "amd-workloads" / "analysis_configs")
        shutil.copytree(FIXTURES / "sweeps" / "raw", inputs / "raw")
        benchmark = self.cli("sweep", sweep, "--format", "csv")[0].splitlines()[1].split(",")[1]
        (inputs / "list.txt").write_text(benchmark + "\n")
        (self.out / "soft.csv").symlink_to(self.folder / sweep)
        (self.out / "folder").symlink_to(inputs / "gpu-sweep")
        os.link(self.folder / sweep, self.out / "hard.csv")
        before = contents(inputs)
        for command in [
            ["sweep", sweep, "-o", sweep],
            ["sweep", sweep, "-o", "out/../" + sweep],
            ["sweep", sweep, "-o", "out/soft.csv"],
            ["sweep", "out/soft.csv", "-o", sweep],
            ["sweep", sweep, "-o", "out/hard.csv"],
            ["sweep", "in/gpu-sweep", "-o", "out/folder/synthetic-sweep.csv"],
            ["sweep", (self.folder / sweep).as_uri(), "-o", sweep],
            ["sweep", sweep, "--benchmarks", "in/list.txt", "-o", "in/list.txt"],
            ["convert", "in/gpu-sweep", "--to", "aggregated", "-o", sweep],
            ["convert", sweep, "--to", "aggregated", "--panels", "in/panels",
             "-o", "in/panels/0200.yaml"],
            ["tree", "in/timemory-mpi", "--metric", "wall_clock",
             "-o", "in/timemory-mpi/peak_rss.json"],
            ["diff", "in/bigdft-scaling/time-8.yaml", "in/timemory-mpi",
             "-o", "in/timemory-mpi/cpu_clock.json"],
            ["metrics", "in/amd-workloads", "-o", "in/amd-workloads/after/roofline.csv"],
            ["metrics", "in/amd-workloads/after/pmc_perf.csv",
             "-o", "in/amd-workloads/after/sysinfo.csv"],
            ["convert", "in/amd-workloads/after", sweep, "--to", "aggregated",
             "-o", "in/amd-workloads/analysis_configs/0200.yaml"],
            ["sweep", "in/raw/a", "-o", "in/raw/gpu_info/g/idle_pows_g.txt"],
        ]:
            with self.subTest(command):
                self.assertIn("is one of the inputs", self.cli(*command, status=2)[1])
                self.assertEqual(contents(inputs), before)

    def refuse(self, *command, saying="is one of the inputs"):
        before = contents(self.folder / "in")
        with self.subTest(command):
            self.assertIn(saying, self.cli(*command, status=2)[1])
            self.assertEqual(contents(self.folder / "in"), before)

    def test_profiles_that_are_set_aside_are_spared(self):
        job, timemory = self.folder / "in/offload-phases", self.folder / "in/timemory-mpi"
        shutil.copy(FIXTURES / "phases" / "final_stat.csv", job)
        (job / ".old").mkdir()
        shutil.copy(FIXTURES / "phases" / "final_stat.csv", job / ".old" / "means.csv")
        (job / "res_1m" / "prof_res_2m.stat").write_text("Segmentation fault\n")
        (job / "cut.json").write_bytes(gzip.compress(b"[" * 1000)[:15])
        (timemory / "metadata.json").write_text('{"timemory": {"metadata": {}}}')
        (self.folder / "linked").mkdir()
        (self.folder / "linked" / "job").symlink_to(job)
        (self.out / "soft.csv").symlink_to(job / "final_stat.csv")
        (self.folder / "work.gnomon").write_text(
            '{"gnomon-analysis": 1, "inputs": [{"path": "in/offload-phases"}]}')

        for source in ["in/offload-phases", "linked", "work.gnomon"]:
            for name in ["final_stat.csv", "cut.json"]:
                self.refuse("breakdown", source, "-o", "in/offload-phases/" + name)
        self.refuse("breakdown", "in/offload-phases", "-o", "out/soft.csv")
        self.refuse("breakdown", "in/offload-phases", "-o", "in/offload-phases/.old/means.csv")
        for name in ["res_1m/prof_res_1m.stat", "res_1m/prof_res_2m.stat"]:
            self.refuse("convert", "in/offload-phases", "--to", "final-stat",
                        "-o", "in/offload-phases/" + name)
        self.refuse("convert", "in", "--to", "folded", "-o", "in/offload-phases/final_stat.csv")
        self.refuse("flat", "in/timemory-mpi", "-o", "in/timemory-mpi/metadata.json")
        self.refuse("flat", "in/timemory-mpi", "--load-metric", "wall_clock",
                    "-o", "in/timemory-mpi/peak_rss.json")

    def test_saved_tables_spare_the_inputs(self):
        table = next(path for path in sorted(self.out.iterdir()) if path.stem != "old")
        table.unlink()
        table.symlink_to(self.folder / "in/amd-workloads/before/pmc_perf.csv")
        self.refuse("metrics", "in/amd-workloads/before", "--save-tables", "out")

    def test_final_stat_is_refreshed_unless_that_loses_something(self):
        summary = self.folder / "in/offload-phases/final_stat.csv"
        command = ["convert", "in/offload-phases", "--to", "final-stat", "-o", str(summary)]
        for text, loss in [("I/O datasize,16k,8g\nMemory Copy,1.0,2.0\n", "lost: 8 GiB"),
                           ("I/O datasize,16k\nWarm-up,1.0\n", "lost: Warm-up at 16 KiB"),
                           ("I/O datasize,16k\nMemory Copy,1.0,2.0\n", "is one of the inputs")]:
            summary.write_text(text)
            self.refuse(*command, saying=loss)
        summary.write_text("I/O datasize,16k\nMemory Copy,1.0\n")
        self.cli(*command)
        self.cli(*command)
        self.assertIn("I/O datasize,16k,64k,256k,1m,4m,16m,64m,256m\n", summary.read_text())
        self.refuse(*command, "--run", "0", saying="lost: 64 KiB")
        self.refuse("convert", str(summary), *command[2:])

    def test_aggregated_is_refreshed_unless_that_loses_something(self):
        shutil.copytree(FIXTURES / "sweeps" / "raw", self.folder / "in/raw")
        summary = self.folder / "in/raw/aggregated.csv"
        command = ["convert", "in/raw", "--to", "aggregated", "-o", str(summary)]
        for text, loss in [("a\n800,500,1,2,2\nb\n800,500,1,2,2\n", "lost: b"),
                           ("a\n800,700,1,2,2\n", "lost: a at 800/700 MHz")]:
            summary.write_text(text)
            self.refuse(*command, saying=loss)
        self.refuse("sweep", "in/raw", "-o", str(summary))
        summary.write_text("a\n800,500,1,2,2\n")
        self.cli(*command)
        self.assertIn("\n800,1000,", summary.read_text())

    def test_tables_can_be_saved_into_their_workload_again(self):
        for _ in range(2):
            self.cli("metrics", "in/amd-workloads/after", "--save-tables", "in/amd-workloads/after")

    def test_an_export_beside_the_inputs_can_be_repeated(self):
        for name in ["in/timemory-mpi/flat.csv", "in/timemory-mpi/flat.json"] * 2:
            self.cli("flat", "in/timemory-mpi", "-o", name)


if __name__ == "__main__":
    unittest.main()
