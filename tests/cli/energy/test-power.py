"""The joules of power logs. Every log is synthetic, and every expected value worked out by hand."""

import random
import unittest

from harness import FIXTURES, CommandTest

POWER = FIXTURES / "power"
HILL = list(enumerate([50, 50, 250, 250, 50, 50]))


def table(rows, header="time_s,power_w"):
    return header + "\n" + "".join(",".join(map(str, row)) + "\n" for row in rows)


def smi(rows):
    return "timestamp, index, power.draw [W]\n" + "".join(
        f"2025/03/01 10:00:{second:06.3f}, {gpu}, {watts}\n" for second, gpu, watts in rows)


class PowerTest(CommandTest):
    def write(self, text):
        (self.folder / "log").write_text(text)
        return "log"

    def check(self, log, options=(), **expected):
        """Compares each named column, from its first row to its last. None is an empty cell."""
        rows = self.rows("power", self.write(log) if isinstance(log, str) else log, *options)
        for column, values in expected.items():
            found = [round(float(row[column]), 5) if row[column] else None for row in rows]
            self.assertEqual(found, values if isinstance(values, list) else [values], (column, log))
        return rows

    def notes(self, *options, status=0):
        return " ".join(self.cli("power", "log", *options, status=status)[1].split())


class EnergyTest(PowerTest):
    def test_whole_log(self):
        self.check(table(HILL), energy_j=650, above_idle_j=400, idle_w=50, uncovered_s=0, time_s=5)
        self.check(table(HILL), ["--idle-watts", "20"], above_idle_j=550, power_w=116.66667)
        self.assertEqual(self.findings("log")["energy"]["value"], "650")

    def test_range(self):
        self.check(table(HILL), ["--from", "1.5", "--to", "3"], energy_j=350, above_idle_j=275,
                   time_s=1.5, min_w=150, max_w=250, samples=2, power_w=233.33333)
        self.check(table(HILL), ["--from", "1.25", "--to", "1.5"], energy_j=31.25, samples=0)
        self.check(table(HILL), ["--from", "3", "--to", "99"], energy_j=200, time_s=2)
        self.check(table(HILL), ["--to", "2"], energy_j=200)
        text = self.figure_text("power", "log", "--from", "1.5", "--to", "3")
        self.assertIn("Range: 350 J", text)
        self.assertIn("1.5 s to 3 s", text)
        for options in ["--from", "5"], ["--from", "3", "--to", "2"]:
            self.assertIn("which spans 0 s to 5 s", self.notes(*options, status=2))

    def test_no_idle_power(self):
        self.check(table(enumerate([100, 200, 300])), energy_j=400, above_idle_j=None)
        self.assertIn("no low plateau", self.notes())

    def test_noisy_idle_power(self):
        dice = random.Random(1)
        for deviation, repeats in (1, 1), (3, 1), (3, 5), (6, 1):
            idle = [round(dice.gauss(55, deviation), 2) for _ in range(400)]
            watts = [w for w in [50, *idle[:200], *[300] * 500, *idle[200:]]
                     for _ in range(repeats)]
            row = self.check(table(enumerate(watts)))[0]
            self.assertAlmostEqual(float(row["idle_w"]), sum(idle) / 400, delta=0.3)

    def test_mean_powers_add_up(self):
        log = smi((second, gpu, watts * (gpu + 1)) for second, watts in HILL for gpu in (0, 1))
        self.check(log, ["--idle-watts", "100"], power_w=[250, 500, 390])
        text = " ".join(self.cli("power", "log", "--idle-watts", "100")[0].split())
        self.assertRegex(text, r"Mean Power .* Busy Power GPU 0 5 s 130 W .* 250 W "
                               r"GPU 1 5 s 260 W .* 500 W All GPUs 5 s 390 W")

    def test_a_gap_is_hatched_in_gray(self):
        self.write(table((second, 50) for second in [*range(10), *range(30, 40)]))
        strokes = []
        for options in [], ["--grayscale"]:
            self.cli("power", "log", "--from", "5", "--to", "35", "-o", "f.svg", *options)
            strokes.append(max(path.count("M ") for path in
                               (self.folder / "f.svg").read_text().split("<path")
                               if "stroke-width" in path))
        self.assertGreater(strokes[1], strokes[0] + 20)

    def test_only_a_gpu_is_called_one(self):
        for heading, is_gpu in ("power_w", False), ("cpu_power_w", False), ("gpu_power_w", True):
            self.write(table(HILL, "time_s," + heading))
            self.assertEqual("GPU" in self.cli("power", "log")[0], is_gpu)
            self.assertEqual("GPU" in self.figure_text("power", "log"), is_gpu)
        self.write(table([(s, host, w) for s, w in HILL for host in "ab"], "time_s,host,power_w"))
        self.assertNotIn("GPU", self.cli("power", "log")[0] + self.cli("info", "log")[0])

    def test_no_times(self):
        self.check("power.draw [W]\n10 W\n30 W\n", power_w=20, energy_j=None)
        self.assertIn("has no times", self.notes())
        self.assertIn("need a log with times", self.notes("--to", "1", status=2))
        self.assertIn("energy-unknown", self.findings("log"))

    def test_several_gpus(self):
        # GPU 1 is asked half a second after GPU 0.
        log = smi(row for second, watts in HILL for row in [(second, 0, watts),
                                                            (second + 0.5, 1, 100)])
        rows = self.check(log, energy_j=[650, 500, 1150], uncovered_s=[0, 0, 0],
                          above_idle_j=[400, None, None], power_w=[116.66667, 100, 230])
        self.assertEqual([(row["kind"], row["gpu"]) for row in rows],
                         [("trace", "0"), ("trace", "1"), ("total", "")])
        self.assertIn("no low plateau for GPU 1", self.notes())
        self.check(log, ["--to", "2", "--idle-watts", "50"], energy_j=[200, 150, 350],
                   above_idle_j=[100, 75, 175])
        self.check(log, ["--run", "1"], energy_j=500)
        self.check(log, ["--run", "0-2"], energy_j=[650, 500, 1150])
        self.assertEqual(self.findings("log")["energy"]["value"], "1150")
        self.assertRegex(self.figure_text("power", "log"), "All GPUs.*GPU 0.*GPU 1")

    def test_gpus_that_are_not_told_apart(self):
        self.write(table((second + gpu / 1000, 100) for second in range(9) for gpu in range(2)))
        self.assertIn("If they are of several GPUs", self.notes())

    def test_a_repeat_has_no_range(self):
        raw = FIXTURES / "sweeps" / "raw"
        self.assertIn("for a single log", self.cli("power", raw, "--to", "1", status=2)[1])


class GapTest(PowerTest):
    def test_long_step(self):
        log = table((second, 100) for second in [0, 1, 2, 62, 63])
        self.check(log, ["--idle-watts", "40"], energy_j=300, above_idle_j=180, uncovered_s=60)
        self.assertIn("Gap: 2 s to 62 s (no samples)", self.notes())
        self.assertIn("Gap", self.figure_text("power", "log"))
        self.check(log, ["--from", "1.5", "--to", "12"], energy_j=50, uncovered_s=10, power_w=100)
        self.check(log, ["--from", "30", "--to", "62.5"], energy_j=50, uncovered_s=32)
        self.check(log, ["--from", "10", "--to", "20"], energy_j=None, uncovered_s=10, max_w=None)

    def test_missing_readings(self):
        cells = [100, 100, "[N/A]", "[N/A]", 200, 200, "[N/A]"]
        self.check(smi((second, 0, cell) for second, cell in enumerate(cells)),
                   energy_j=300, uncovered_s=4, time_s=6)
        self.assertIn("1 s to 4 s (no readings), 5 s to 6 s (no readings)", self.notes())

    def test_clock_goes_back(self):
        self.check(table([(0, 10), (1, 10), (2, 10), (0, 30), (1, 30)]), energy_j=50, uncovered_s=1)
        self.assertIn("the clock goes back", self.notes())

    def test_one_gpu_stops(self):
        self.check(smi([(second, 0, 10) for second in range(10)] + [(0, 1, 20), (1, 1, 20)]),
                   energy_j=[90, 20, 110], uncovered_s=[0, 8, 8])

    def test_one_gpu_answers_late(self):
        self.check(smi([(0, 0, 10), (0, 1, "[N/A]"), (1, 0, 10), (1, 1, 20),
                        (2, 0, 10), (2, 1, 20)]), energy_j=[20, 20, 40], uncovered_s=[0, 1, 1])

    def test_the_figure_has_the_mean_of_the_table(self):
        # 330 J in 3 s, though the samples average 115 W.
        log = self.write(table(enumerate([100, 100, 100, 160])))
        self.assertRegex(self.figure_text("power", log), r"Mean +110 W")

    def test_counter(self):
        # A long step is known to a counter; the one in which it falls is not.
        rows = [(0, 900), (1, 910), (2, 920), (3, 930), (63, 990), (64, 5), (66, 45)]
        self.check(table(rows, "time_s,energy_j"), energy_j=130, uncovered_s=1, power_w=2)
        self.assertIn("63 s to 64 s (the counter resets or wraps)", self.notes())

    def test_counter_polled_faster_than_it_updates(self):
        # It gains 20 J every 100 ms. The first reading may be as stale as any other.
        for poll, start, slack in (10, 0, 0), (10, 90, 0), (30, 50, 25), (70, 0, 25):
            rows = [(ms, ms // 100 * 20) for ms in range(start, 10000, poll)]
            row = self.check(table(rows, "time_ms,energy_j"), energy_j=rows[-1][1], idle_w=None,
                             uncovered_s=0)[0]
            for column in "min_w", "max_w":
                self.assertAlmostEqual(float(row[column]), 200, delta=slack + 1e-6, msg=poll)

    def test_counter_beside_samples(self):
        # The samples miss the bursts between them.
        rows = [(second, 50, 1000 + 200 * second) for second in range(5)]
        log = table(rows, "time_s,power_w,energy_j")
        self.check(log, energy_j=800)
        self.check(log, ["--column", "power=power_w"], energy_j=200)
        for header in "time_s,gpu_power_w,cpu_energy_j", "time_s,power_w,energy":
            self.check(table(rows, header), energy_j=200)
        self.check(table([(second, 50, 50 + second % 2) for second in range(5)],
                         "time_s,power_w,energy_j"), energy_j=200)

    def test_counter_is_chosen_for_each_gpu(self):
        # GPU 2 has no counter, so its samples are read: 70 W for 4 s.
        rows = [row for second in range(5) for row in (
            (second, 0, 50, 9000 + 200 * second), (second, 1, 60, 1000 + 100 * second),
            (second, 2, 70, "N/A"))]
        header, joules = "time_s,gpu,power_w,energy_j", [800, 400, 280, 1480]
        self.check(table(rows, header), energy_j=joules)
        self.check(table(sorted(rows, key=lambda row: row[1]), header), energy_j=joules)
        self.check(table(rows, header), ["--column", "power=power_w"],
                   energy_j=[200, 240, 280, 720])
        wide = [(second, 50, 200 * second, 70, "N/A") for second in range(5)]
        self.check(table(wide, "time_s,gpu0_power_w,gpu0_energy_j,gpu1_power_w,gpu1_energy_j"),
                   energy_j=[800, 280, 1080])

    def test_counter_that_really_stands_still(self):
        joules = [0, 10, 20, 30, *[30] * 20, 40, 50, 60]
        self.check(table(enumerate(joules), "time_s,energy_j"), ["--from", "3", "--to", "23"],
                   energy_j=0)

    def test_counter_that_wraps_at_once(self):
        self.check(table(enumerate([990, 5, 15, 25]), "time_s,energy_j"), energy_j=20, min_w=10)

    def test_healthy_sampling(self):
        dice = random.Random(1)
        for steps in ([dice.expovariate(1) for _ in range(5000)], [0.01] * 500 + [1] * 10,
                      [0.01, 0.01, 0.01, 2] * 20, [0.001] * 99 + [0.05] + [0.001] * 99):
            seconds = [0]
            for step in steps:
                seconds.append(seconds[-1] + round(step, 4))
            self.check(table((f"{second:.4f}", 10) for second in seconds),
                       uncovered_s=0, energy_j=round(10 * seconds[-1], 5))


class FormatTest(PowerTest):
    def test_fixtures(self):
        for name, joules in {"watts.csv": [350, 130, 480], "dmon.txt": [225, 80, 305],
                             "counter.csv": 275, "amd-smi.csv": 450, "amd-smi.txt": 450,
                             "rocm-smi.csv": 300, "rocm-smi.txt": 550}.items():
            self.check(POWER / name, energy_j=joules)
        self.check(POWER / "counter.csv", ["--from", "0.25", "--to", "1"], energy_j=112.5,
                   min_w=50, max_w=200)
        self.assertIn("left out: card1", self.cli("power", POWER / "rocm-smi.csv")[1])

    def test_headings_and_clocks(self):
        """Each goes from 10 W to 30 W in 2 s."""
        for header, first, second in [
                ("Time (s),Power (W)", "5,10", "7,30"),
                ("elapsedMs,power_mW", "0,10000", "2000,30000"),
                ("t,watts", "1740000000,10", "1740000002,30"),
                ("timestamp,power", "1740000000000,10 W", "1740000002000,30 W"),
                ("ts,gpu_power_uw", "1740000000000000000,1e7", "1740000002000000000,3e7"),
                ("time,power_w", "23:59:59,10", "00:00:01,30"),
                ("date,time,power_w", "2025-02-28,23:59:59,10", "2025-03-01,00:00:01,30"),
                ("time,power_w", "2025-03-30T01:59:59+01:00,10", "2025-03-30T03:00:01+02:00,30"),
                (",time_s,cpu_power_w,gpu_power_w,power_limit_w", "0,0,1,10,99", "1,2,1,30,99"),
                ("index,time_s,sm_clock_mhz,power_w", "0,0,900,10", "1,2,1400,30"),
                ("time_s,energy_uj", "0,5000000", "2,45000000")]:
            with self.subTest(header=header, first=first):
                self.check(f"{header}\n{first}\n{second}\n", energy_j=40)

    def test_a_column_for_each_gpu(self):
        self.check(table([(0, 10, 1, 11), (1, "", 3, 3), (2, 30, 5, 35)],
                         "time_s,gpu0_power_w,gpu1_power_w,total_power_w"), energy_j=[40, 6, 46])

    def test_unknown_units(self):
        for header, option in [("t,power_w", "time=t:s"), ("time_s,power", "power=power:W")]:
            self.write(table([(0, 10), (2, 30)], header))
            self.assertIn(f"--column '{option.split(':')[0]}:", self.notes(status=2))
            self.check(self.folder / "log", ["--column", option], energy_j=40)
        self.check(table([(0, 5), (2, 45)], "time_s,total_energy"),
                   ["--column", "energy=total_energy:kJ"], energy_j=40000)
        self.assertIn("The unit of the column “total_energy” is unknown", self.notes(status=2))
        self.check(table([(0, 0), (2, 4e7)], "time_s,total_energy"),
                   ["--column", "energy=total_energy:uJ"], energy_j=40)
        self.check(table([(0.5, 10), (2.5, 30)], "t,power_w"), energy_j=40)
        self.assertIn("is read as seconds", self.notes())

    def test_bad_cells(self):
        for text, message in [
                (table([(0, 1), (1, "hot"), (2, 1)]), "log:3: expected a number, but found “hot”"),
                (table([(0, 1), (1, -5), (2, 1)]), "log:3: expected a power"),
                (table([("01.02.2025 10:00:00", 1)], "timestamp,power_w"), ":2: expected a time"),
                (table(enumerate([5, 4, 5, 3, 6, 2]), "time_s,energy_j"), "falls too often"),
                ("# gpu pwr\n# Idx W\n0 5\n0 hot\n", "log:4: expected a power")]:
            self.write(text)
            self.assertIn(message, self.notes(status=2))

    def test_other_layouts_of_monitors(self):
        self.check("# gpu pwr gtemp\n# Idx W C\n0 10 -\n0 - -\n0 30 -\n", power_w=20, energy_j=None)
        self.check("#Time gpu pwr\n#HH:MM:SS Idx W\n23:59:59 0 10\n00:00:01 0 30\n", energy_j=40)
        self.check("".join(f"TIMESTAMP: {1740000000 + second}\nGPU: 0\n    POWER:\n"
                           f"        SOCKET_POWER: {watts} W\n" for second, watts in HILL),
                   energy_j=650)
        self.check("".join(f"{1740000000 + second}\nGPU Temp AvgPwr SCLK PwrCap\n"
                           f"0 47.0c {watts}.0W 800Mhz 560.0W\n1 46.0c N/A 800Mhz 0.0W\n"
                           for second, watts in HILL), energy_j=650)

    def test_sweeps_are_no_logs(self):
        for header, rows in [
                ("freq_mhz,time_s,power_w", [(1400, 1, 200), (1000, 3, 150), (600, 9, 90)]),
                ("time_s,power_w,power_cap_w", [(30, 200, 250), (31, 150, 150), (35, 99, 100)]),
                ("timestamp,power_cap_w,runtime_s,avg_power_w",
                 [(1740000000, 250, 30, 200), (1740000060, 150, 31, 150)])]:
            with self.start("info", self.write(table(rows, header))) as process:
                self.assertNotIn(b"power trace", process.communicate()[0], header)
        self.assertIn("power trace", self.cli("info", self.write(table(HILL)))[0])


if __name__ == "__main__":
    unittest.main()
