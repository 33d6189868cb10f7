"""Sweeps over any knob, and their figures. Every number is synthetic, and checked by hand."""

import json
import math
import statistics
import unittest

from harness import EXAMPLES, FIXTURES, CommandTest

CAPS = "app,power_cap_w,time_s,energy_j\n"
# At 150 W, a saves 50% for 25% more time, and b 20% for 60% more.
TWO_APPS = "a,150,1.25,50\na,250,1,100\nb,150,3.2,160\nb,250,2,200\n"
CLOCKS = "benchmark,mem_mhz,core_mhz,time_s,energy_j\n"
GRID = ("a,800,500,4,80\na,800,1000,3,120\na,3000,500,2,90\na,3000,1000,1,100\n"
        "b,800,500,4,130\nb,800,1000,3,150\nb,3000,500,2,70\nb,3000,1000,1,100\n")


class StudyTest(CommandTest):
    def write(self, text, name="sweep.csv"):
        (self.folder / name).write_text(text)
        return name

    def write_cache(self, keys, entries):
        """Each entry is the values of the parameters, milliseconds and joules."""
        cache = {",".join(map(str, values)): dict(zip(keys, values), time=ms, nvml_energy=joules)
                 for *values, ms, joules in entries}
        return self.write(json.dumps({"kernel_name": "k", "tune_params_keys": keys,
                                      "cache": cache}), "cache.json")

    def assert_numbers(self, rows, column, expected):
        self.assertEqual(len(rows), len(expected))
        for row, value in zip(rows, expected):
            self.assertAlmostEqual(float(row[column]), value, 4)

    def test_a_cap_is_no_clock(self):
        path = self.write(CAPS + TWO_APPS)
        row = self.rows("optimum", path)[0]
        self.assertEqual([row[key] for key in ("core_mhz", "knob", "setting", "reference_setting")],
                         ["", "power_cap_w", "150", "250"])
        for text in (self.cli("optimum", path)[0], self.findings(path)["best-clocks"]["text"],
                     self.figure_text("sweep", path)):
            self.assertIn("250 W cap", text)
            self.assertNotRegex(text, "MHz|clock")
        self.assert_numbers(self.rows("optimum", path, "--reference", "150"), "saving_percent",
                            [0, 0])
        self.cli("convert", path, "--to", "aggregated", status=2)

    def test_savings_have_their_geometric_mean(self):
        rows = self.rows("savings", self.write(CAPS + TWO_APPS))
        self.assertEqual([row["benchmark"] or row["kind"] for row in rows],
                         ["a", "b", "geometric-mean"])
        self.assert_numbers(rows, "saving_percent", [50, 20, 100 * (1 - math.sqrt(0.5 * 0.8))])
        self.assert_numbers(rows, "slowdown_percent", [25, 60, 100 * (math.sqrt(1.25 * 1.6) - 1)])
        self.assert_numbers(self.rows("savings", "sweep.csv", "--max-slowdown", "25"),
                            "saving_percent", [50, 0, 100 * (1 - math.sqrt(0.5))])
        self.assertRegex(self.figure_text("savings", "sweep.csv"), "Geometric mean.*36.8%")

    def test_no_mean_while_a_best_setting_is_disputed(self):
        path = self.write("benchmark,core_mhz,time_s,power_w,energy_j\nk,1000,2,150,200\n"
                          "k,1400,1,250,250\ns,1000,2,50,100\ns,1400,1,200,200\n")
        self.assertEqual([row["saving_percent"] for row in self.rows("savings", path)],
                         ["50", "", ""])

    def test_gpus_are_compared_on_what_both_ran(self):
        paths = (self.write(CAPS + TWO_APPS + "c,150,1,10\nc,250,1,100\n", "old.csv"),
                 self.write(CAPS + "a,300,0.5,25\na,400,0.5,100\nb,300,2,400\nb,400,1,320\n",
                            "new.csv"))
        means = [row for row in self.rows("compare-sweeps", *paths) if row["kind"] != "benchmark"]
        self.assert_numbers(means, "saving_percent", [100 * (1 - math.sqrt(0.4)), 50])
        self.assert_numbers(means, "energy_ratio", [1, math.sqrt(25 / 50 * 320 / 160)])
        self.assert_numbers(means, "time_ratio", [1, math.sqrt(0.5 / 1.25 * 1 / 3.2)])
        self.assertIn("the 2 benchmarks that all runs have", self.figure_text("savings", *paths))
        self.assertEqual(self.figure_text("sweep", *paths).count("Power cap (W)"), 2)
        self.assertIn("two sweeps", self.cli("compare-sweeps", paths[0], status=2)[1])

    def test_heat_map(self):
        path = self.write(CLOCKS + GRID)
        rows = self.rows("heat-map", path)
        self.assert_numbers(rows, "value", [1.05, 1.35, 0.8, 1])
        self.assertEqual([(row["mem_mhz"], row["core_mhz"]) for row in rows if row["best"]],
                         [("3000", "500")])
        rows = self.rows("heat-map", path, "--benchmark", "a", "--quantity", "power", "--absolute")
        self.assert_numbers(rows, "value", [20, 40, 45, 100])
        self.assertEqual([row["best"] for row in rows], ["yes", "", "", ""])
        self.assertRegex(self.figure_text("heat-map", path), "0.80.*Best: least energy")
        self.assertIn("two knobs", self.cli("heat-map", self.write(CAPS + TWO_APPS), status=2)[1])

    def test_a_heat_map_never_averages_over_other_benchmarks(self):
        path = self.write(CLOCKS + GRID.replace("b,800,500,4,130\n", ""))
        self.assert_numbers(self.rows("heat-map", path), "value", [1.35, 0.8, 1])
        self.assertIn("Without 1 setting", self.figure_text("heat-map", path))

    def test_one_memory_clock_alone(self):
        path = self.write(CLOCKS + GRID)
        self.assertEqual({row["mem_mhz"] for row in self.rows("sweep", path, "--at", "800")},
                         {"800"})
        self.assertNotIn("Memory 3000", self.figure_text("sweep", path, "--at", "800"))
        self.assertIn("800, 3000", self.cli("sweep", path, "--at", "900", status=2)[1])

    def test_the_best_setting_at_one_memory_clock(self):
        rows = self.rows("optimum", self.write(CLOCKS + GRID), "--at", "800")
        self.assertEqual([row["reference_setting"] for row in rows], ["800/1000"] * 2)
        self.assert_numbers(rows, "saving_percent", [100 / 3, 100 * 20 / 150])

    def test_savings_name_their_caps(self):
        path = self.write(CAPS + "a,100,2,40\na,200,1,100\nb,100,3,150\nb,200,1,100\n")
        text = self.figure_text("savings", path)
        self.assertIn("a (100 W cap)", text)
        self.assertIn("b (200 W cap)", text)

    def test_many_fronts_are_gray(self):
        path = self.write(CAPS + "".join(f"b{i},100,{2 + i},{40 + i}\nb{i},200,1,200\n"
                                         for i in range(9)))
        self.assertIn("Front of each benchmark", self.figure_text("optimum", path))
        self.assertNotIn("Front of each", self.figure_text("optimum", path, "--all-lines"))

    def test_no_knob_is_held_among_configurations(self):
        path = FIXTURES / "sweeps" / "tuner.json"
        self.assertIn("only if a clock", self.cli("optimum", path, "--at", "800", status=2)[1])

    def test_a_lower_reference_is_named(self):
        path = self.write(CAPS + TWO_APPS + "c,100,2,50\nc,150,1,100\n")
        self.assertIn("lack of the highest: c at 150 W cap", self.figure_text("savings", path))

    def test_repeats_tell_a_flat_line_from_a_wrong_step(self):
        for slower, verdict in (1.01, "yes"), (1.2, "no"):
            path = self.write(CAPS + "".join(f"a,200,{t},{100 * t}\na,250,{t * slower},"
                                             f"{101 * t * slower}\n" for t in (0.95, 1, 1.05)))
            self.assertEqual(self.rows("sweep", path)[0]["monotonic"], verdict)

    def test_many_benchmarks_are_a_median(self):
        path = EXAMPLES / "power-caps"
        for options, has_median, names in (([], True, 0), (["--benchmark", "fft"], True, 1),
                                           (["--all-lines"], False, 2),
                                           (["--multiples"], False, 2)):
            text = self.figure_text("sweep", path, *options)
            self.assertEqual("Median of 10 benchmarks" in text, has_median, options)
            self.assertEqual(("fft" in text) + ("n-body" in text), names, options)

    def test_the_largest_wrong_step_has_its_size(self):
        path = self.write("app,power_cap_w,time_s,power_w\na,100,1,90\na,150,1.0003,100\n"
                          "a,200,1.0503,110\na,250,1,107.8\n")
        text = self.figure_text("sweep", path)
        for part in "+5.0%", "-2.0%", "Not monotonic":
            self.assertIn(part, text)
        self.assertIn("time rises 0.03% from 100 W cap",
                      " ".join(self.cli("sweep", path)[0].split()))
        self.assertNotIn("Not monotonic", self.figure_text("sweep", path, "--tolerance", "6"))

    def test_a_batch_size_gets_no_verdict(self):
        path = self.write("app,batch_size,time_s,energy_j\na,16,1,100\na,32,2,150\n")
        self.assertEqual([row["monotonic"] for row in self.rows("sweep", path)], ["", ""])
        self.assertIn("same work", self.cli("optimum", path)[1])

    def test_repeats_keep_their_spread(self):
        joules = 90, 100, 107
        path = self.write(CAPS + "".join(f"a,150,2,{j}\na,250,1,{j + 3}\n" for j in joules))
        row = self.rows("sweep", path)[0]
        self.assertEqual((row["repeats"], row["time_stddev_s"]), ("3", "0"))
        self.assertAlmostEqual(float(row["energy_stddev_j"]), statistics.stdev(joules), 4)
        self.assertIn("vary too much", self.findings(path)["best-clocks"]["text"])
        path = self.write(CAPS + "".join(f"a,150,2,{j}\na,250,1,{j + 50}\n" for j in joules))
        self.assertNotIn("vary too much", self.findings(path)["best-clocks"]["text"])

    def test_findings_keep_to_the_stated_goal(self):
        path = self.write(CAPS + "a,150,1.5,70\na,200,1.04,80\na,250,1,100\n")
        for options, cap in [((), 150), (("--max-slowdown", "5"), 200), (("--goal", "edp"), 200)]:
            self.assertIn(f"at {cap} W cap", self.findings(path, *options)["best-clocks"]["text"])
        self.assertIn("within 5% slowdown at 200 W cap",
                      self.figure_text("report", path, "--max-slowdown", "5"))

    def test_counted_repeats_are_no_surprise(self):
        self.assertEqual(self.cli("sweep", EXAMPLES / "power-caps")[1], "")
        self.assertIn("averaged", self.cli("sweep", self.write(CAPS + TWO_APPS * 2))[1])

    def test_a_long_sweep_is_no_log(self):
        path = self.write("sm_clock_mhz,time_s,power_w\n" + "".join(
            f"{mhz},{3000 / mhz},{mhz / 10}\n" for mhz in range(1500, 300, -15)))
        self.assertEqual(len(self.rows("sweep", path)), 80)

    def test_configurations_without_a_clock(self):
        path = self.write_cache(["block"],
                                [(32, 4, 0.5), (64, 2, 0.8), (128, 3, 0.6), (256, 3, 0.9)])
        for command in "optimum", "configurations":
            rows = self.rows(command, path)
            self.assertEqual([(row["benchmark"], row["best_for"]) for row in rows],
                             [("k[block=64]", "time"), ("k[block=128]", ""),
                              ("k[block=32]", "energy")])
            self.assert_numbers(rows, "saving_percent", [0, 25, 37.5])
        self.assertEqual(self.rows("optimum", path, "--max-slowdown", "50")[1]["best_for"], "goal")
        self.assertEqual({key: row["subject"] for key, row in self.findings(path).items()},
                         {"best-configuration": "k[block=32]"})
        self.cli("savings", path, status=2)

    def test_configurations_under_power_limits(self):
        path = self.write_cache(["block", "nvml_gr_clock", "nvml_pwr_limit"],
                                [(32, 900, 100, 5, 0.4), (32, 900, 200, 4, 0.7),
                                 (64, 900, 100, 6, 0.5), (64, 900, 200, 3, 0.6)])
        self.assertEqual([(row["benchmark"], row["core_mhz"], row["setting"])
                          for row in self.rows("optimum", path)],
                         [("k[block=64]", "900", "200"), ("k[block=32]", "900", "100")])

    def test_configurations_over_clocks_keep_their_own_rows(self):
        path = self.write_cache(["block", "nvml_gr_clock"],
                                [(32, 500, 5, 0.4), (32, 900, 4, 0.8),
                                 (64, 500, 6, 0.6), (64, 900, 3, 0.6)])
        self.assert_numbers(self.rows("optimum", path), "saving_percent", [50, 0])
        self.assert_numbers(self.rows("configurations", path), "saving_percent", [0, 100 / 3])


if __name__ == "__main__":
    unittest.main()
