"""Nsight Compute's CSV on the pages of counters. All files here are synthetic: the names are those
of NVIDIA's section files, and the values are made up from the results to be found."""

import csv
import unittest

from harness import FIXTURES, CommandTest

RECORDED = FIXTURES.parents[2] / "shared" / "samples" / "frequency-sweeps" / "ncu"
SOL = "GPU Speed Of Light Throughput"
HEADER = ["ID", "Process ID", "Kernel Name", "Section Name", "Metric Name", "Metric Unit",
          "Metric Value", "Rule Name", "Rule Type", "Rule Description", "Estimated Speedup Type",
          "Estimated Speedup"]
OF_PEAK = ".avg.pct_of_peak_sustained_elapsed"


def speed_of_light(us=100, sm=5, dram=5, l2=5, l1=5, active=1.0):
    """`l1` is of the cycles in which the SMs are active, which are that share of all."""
    return [(SOL, "Elapsed Cycles", "cycle", f"{1000 * us:,}"),
            (SOL, "Memory Throughput", "%", max(dram, l2, l1 * active)),
            (SOL, "DRAM Throughput", "%", dram), (SOL, "Duration", "usecond", us),
            (SOL, "L1/TEX Cache Throughput", "%", l1), (SOL, "L2 Cache Throughput", "%", l2),
            (SOL, "SM Active Cycles", "cycle", 1000 * us * active),
            (SOL, "Compute (SM) Throughput", "%", sm)]


def advice(text, kind="OPT", speedup="", scope="global"):
    return [("Rules", "", "", "", "Rule", kind, text, scope if speedup else "", speedup)]


def roofline(fadd=0, ffma=0, dfma=0, hfma=0, tensor=0):
    """The raw page of --set roofline for 1 ms at 1 GHz; the arguments are counts in each cycle."""
    counts = {"fadd": fadd, "ffma": ffma, "dfma": dfma, "hfma": hfma}
    metrics = {"gpu__time_duration.sum": ("ms", 1)}
    for unit in "sm", "smsp", "lts":
        metrics[f"{unit}__cycles_elapsed.avg.per_second"] = "cycle/nsecond", 1
    for precision, peak in ("d", 100), ("f", 6400), ("h", 6400):
        name = "__sass_thread_inst_executed_op_" + precision
        metrics[f"sm{name}fma_pred_on.sum.peak_sustained"] = "inst/cycle", peak
        for operation in "add", "mul", "fma":
            metrics[f"smsp{name}{operation}_pred_on.sum.per_cycle_elapsed"] = (
                "inst/cycle", counts.get(precision + operation, 0))
    name = "sm__ops_path_tensor_src_fp16_dst_fp32_sparsity_off.sum"
    return {
        **metrics,
        f"{name}.per_cycle_elapsed": ("", tensor), f"{name}.peak_sustained": ("", 200000),
        "dram__cycles_elapsed.avg.per_second": ("Ghz", 0.5),
        "dram__bytes.sum.peak_sustained": ("Kbyte/cycle", 2),
        "dram__bytes.sum.per_second": ("Gbyte/second", 100),
        "derived__lts__lts2xbar_bytes.sum.per_second": ("Gbyte/s", 400),
        "derived__lts__lts2xbar_bytes.sum.peak_sustained": ("byte/cycle", 4000),
    }


class NsightComputeTest(CommandTest):
    def write(self, rows):
        name = f"p{len(list(self.folder.iterdir()))}.csv"
        with open(self.folder / name, "w", newline="") as file:
            csv.writer(file, quoting=csv.QUOTE_ALL).writerows(rows)
        return name

    def details(self, *launches):
        """Each launch is a kernel's name and its rows."""
        return self.write([HEADER] + [[number, 1, kernel, *row] for number, (kernel, rows)
                                      in enumerate(launches) for row in rows])

    def raw(self, **kernels):
        first = next(iter(kernels.values()))
        return self.write(
            [["ID", "Process ID", "Kernel Name", *first],
             ["", "", "", *(unit for unit, _ in first.values())]]
            + [[number, 1, name, *(value for _, value in metrics.values())]
               for number, (name, metrics) in enumerate(kernels.items())])

    def limits(self, *arguments):
        return {row["kernel"]: row for row in self.rows("limits", *arguments)}

    def memory(self, *arguments):
        return {row["unit"]: row for row in self.rows("memory", *arguments)}

    def values(self, *arguments):
        return {row["metric"]: float(row["value"]) for row in self.rows("metrics", *arguments)}

    def test_each_limit(self):
        names = "sm", "dram", "l2", "l1"
        rows = self.limits(self.details(*((name, speed_of_light(**{name: 85})) for name in names),
                                        ("idle", speed_of_light()), ("mid", speed_of_light(sm=40))))
        self.assertEqual({name: (row["bound"], row["nearest"]) for name, row in rows.items()
                          if name != "idle"},
                         {"sm": ("peak", "sm"), "dram": ("peak", "memory"), "l2": ("peak", "l2"),
                          "l1": ("peak", "l1"), "mid": ("none", "sm")})
        self.assertEqual(rows["idle"]["bound"], "latency")

    def test_one_busy_sm_does_not_make_l1_the_limit(self):
        row = self.limits(self.details(("k", speed_of_light(l1=90, active=0.1))))["k"]
        self.assertEqual((row["bound"], row["nearest"]), ("latency", "l1"))
        self.assertAlmostEqual(float(row["peak_percent"]), 9)

    def test_an_impossible_load_on_the_memory_gives_no_verdict(self):
        for percent in 150, -50:
            file = self.details(("k", speed_of_light(dram=percent)))
            self.assertEqual(self.limits(file)["k"]["bound"], "")
            self.assertIn("impossible load on the memory", self.cli("memory", file)[0])

    def test_launches_without_a_duration(self):
        untimed = [row for row in speed_of_light() if row[1] != "Duration"]
        mixed = self.details(("k", untimed + advice("Of the untimed.")),
                             ("k", speed_of_light() + advice("Of the timed.")))
        self.assertIn("Of the timed.", self.limits(mixed)["k"]["evidence"])
        evidence = self.limits(mixed, self.details(("k", untimed)))["k"]["evidence"]
        self.assertIn("Before: ", evidence)
        self.assertNotIn("A launch went", evidence)

    def test_tensor_cores_are_named(self):
        tensor = [("", "sm__pipe_tensor_cycles_active" + OF_PEAK, "%", 88)]
        row = self.limits(self.details(("k", speed_of_light(sm=88) + tensor)))["k"]
        self.assertEqual(row["nearest"], "matrix")

    def test_a_busy_load_path_is_not_arithmetic(self):
        for sm, l1 in (96.5, 96.4), (96.4, 96.5):
            row = self.limits(self.details(("k", speed_of_light(sm=sm, l1=l1))))["k"]
            self.assertEqual((row["bound"], row["nearest"]), ("peak", "l1"))

    def test_tensor_counts_of_other_generations(self):
        def place(**counts):
            metrics = roofline(fadd=1)
            for name, (count, peak) in counts.items():
                metrics[f"sm__ops_path_tensor_{name}.sum.per_cycle_elapsed"] = "", count
                metrics[f"sm__ops_path_tensor_{name}.sum.peak_sustained"] = "", peak
            file = self.raw(k=metrics)
            return (round(float(self.rows("roofline", file)[0]["gflop_per_s"])),
                    self.figure_text("roofline", file, "--size", "180x140mm"))

        rate, words = place(op_hgmma_src_bf16_dst_fp32_sparsity_off=(5000, 9000),
                            src_bf16_dst_fp32=(5000, 9000))
        self.assertEqual(rate, 5001)
        self.assertIn("BF16 matrix 9 TFLOP/s", words)
        rate, words = place(src_fp16_bf16_tf32_dst_fp32=(3000, 7000), src_fp16_dst_fp16=(0, 14000))
        self.assertEqual(rate, 3001)
        self.assertIn("FP16 matrix 7 TFLOP/s", words)
        self.assertEqual(place(src_fp16_dst_fp32_sparsity_on=(8000, 400000))[0], 8001)

    def test_uncounted_tensor_work_gives_no_rate(self):
        metrics = {**roofline(fadd=1), "sm__throughput" + OF_PEAK: ("%", 90),
                   "sm__pipe_tensor_cycles_active" + OF_PEAK: ("%", 90)}
        self.assertEqual(self.rows("roofline", self.raw(k=metrics)), [])

    def test_launches_weigh_by_time_and_can_be_picked(self):
        file = self.details(("k", speed_of_light(900, dram=90)),
                            ("k", speed_of_light(100, dram=10)))
        self.assertAlmostEqual(float(self.findings(file)["nearest-peak"]["value"]), 82)
        self.assertAlmostEqual(self.values(file)["DRAM Throughput"], 82)
        self.assertAlmostEqual(self.values(file)["Duration"], 500)
        self.assertAlmostEqual(self.values(file, "--dispatch", "1")["DRAM Throughput"], 10)
        self.assertAlmostEqual(float(self.limits(file, "--dispatch", "1")["k"]["percent"]), 10)
        raw = {row["counter"]: row["value"] for row in self.rows("counters", file, "-d", "1")}
        self.assertAlmostEqual(float(raw["DRAM Throughput"]), 10)

    def test_a_missing_level_is_no_verdict_unless_the_busiest_is_known(self):
        some = [("", "gpu__time_duration.sum", "us", 10), ("", "sm__throughput" + OF_PEAK, "%", 5),
                ("", "dram__throughput" + OF_PEAK, "%", 5)]
        busiest = "", "gpu__compute_memory_throughput" + OF_PEAK, "%"
        rows = self.limits(self.details(("alone", some), ("idle", some + [(*busiest, 6)]),
                                        ("hidden", some + [(*busiest, 90)])))
        self.assertEqual({name: row["bound"] for name, row in rows.items()},
                         {"alone": "", "idle": "latency", "hidden": ""})
        self.assertIn("--section SpeedOfLight", rows["alone"]["evidence"])

    def test_advice_stays_with_its_section_and_launch(self):
        occupancy = [("Occupancy", "Achieved Occupancy", "%", 10)]
        file = self.details(
            ("short", speed_of_light(10) + advice("For the short one.")),
            ("long", speed_of_light(90) + advice("A mere fact.", "INF") + advice("Try this.")
             + advice("Only local.", speedup="90", scope="local")
             + occupancy + advice("Use fewer registers.", speedup="40")))
        text = self.cli("metrics", file)[0]
        places = [text.index(part) for part in
                  (SOL, "A mere fact.", "Try this.", "4.1 Occupancy", "Use fewer registers.")]
        self.assertEqual(places, sorted(places))
        self.assertNotIn("For the short one.", text)
        self.assertIn("For the short one.", self.cli("metrics", file, "--kernel", "1")[0])
        self.assertIn("Use fewer registers. (Estimated speedup: 40.0%)",
                      self.limits(file)["long"]["evidence"])

    def test_what_holds_the_occupancy_down(self):
        def launch(registers, shared, fills):
            blocks = {"Registers": registers, "Shared Mem": shared, "Warps": 8, "SM": 32}
            return speed_of_light() + [
                ("Launch Statistics", "Waves Per SM", "", fills),
                ("Occupancy", "Theoretical Occupancy", "%", 25),
                *(("Occupancy", f"Block Limit {name}", "block", n) for name, n in blocks.items())]

        rows = self.limits(self.details(("a", launch(2, 4, 9)), ("b", launch(4, 2, 9)),
                                        ("c", launch(2, 4, 0.1))))
        self.assertIn("registers allow an occupancy of 25.0%", rows["a"]["evidence"])
        self.assertIn("shared memory allows an occupancy of 25.0%", rows["b"]["evidence"])
        self.assertIn("grid is too small", rows["c"]["evidence"])

    def test_baseline(self):
        before = self.details(*[("k", speed_of_light(200, dram=90))] * 2)
        after = self.details(("new", speed_of_light(500)),
                             ("k", speed_of_light(50, dram=30, sm=80)))
        rows = self.limits(before, after)
        self.assertAlmostEqual(float(rows["k"]["change_percent"]), -75)
        self.assertIn("Before: Bound by memory bandwidth", rows["k"]["evidence"])
        self.assertEqual((rows["k"]["rank"], rows["new"]["rank"]), ("0", ""))
        self.assertIn("does not have it", rows["new"]["evidence"])
        changes = {row["metric"]: row["change_percent"] for row in
                   self.rows("metrics", before, after, "--kernel", "0") if row["run"] == "1"}
        self.assertAlmostEqual(float(changes["DRAM Throughput"]), -200 / 3)

    def test_memory_chart(self):
        metrics = {
            "gpu__time_duration.sum": ("ms", 1),
            "dram__bytes_read.sum": ("Mbyte", 300), "dram__bytes_write.sum": ("Mbyte", 100),
            "l1tex__m_xbar2l1tex_read_bytes.sum": ("Mbyte", 640),
            "l1tex__m_l1tex2xbar_write_bytes.sum": ("Mbyte", 160),
            "l1tex__t_sectors_pipe_lsu_mem_global_op_ld.sum": ("sector", 40e6),
            "l1tex__t_sectors_pipe_lsu_mem_global_op_st.sum": ("sector", 5e6),
            "lts__t_sector_hit_rate.pct": ("%", 50), "gpu__dram_throughput" + OF_PEAK: ("%", 40),
        }
        file = self.raw(k=metrics)
        rows = self.memory(file)
        for unit, read, written in ("memory", 300, 100), ("l2", 640, 160), ("l1", 1280, 160):
            self.assertAlmostEqual(float(rows[unit]["read_gb_per_s"]), read)
            self.assertAlmostEqual(float(rows[unit]["written_gb_per_s"]), written)
        self.assertEqual((rows["l2"]["hit_percent"], rows["memory"]["peak_percent"]), ("50", "40"))
        self.assertEqual((rows["lds"]["gb_per_s"], rows["l1"]["hit_percent"]), ("", ""))
        self.assertIn("--set full --page raw", self.cli("memory", file)[1])
        self.assertIn("1.28 TB/s", self.figure_text("memory", file))
        self.assertIn("Dashed arrows",
                      self.figure_text("memory", self.details(("k", speed_of_light()))))

    def test_roofline(self):
        file = self.raw(single=roofline(fadd=100, ffma=450), double=roofline(dfma=50),
                        half=roofline(hfma=500), gemm=roofline(tensor=50000), copy=roofline())
        rows = {row["kernel"]: row for row in self.rows("roofline", file)}
        expected = {"single": 1000, "double": 100, "half": 2000, "gemm": 50000}
        self.assertEqual(rows.keys(), expected.keys())
        for name, rate in expected.items():
            self.assertAlmostEqual(float(rows[name]["gflop_per_s"]), rate)
            self.assertAlmostEqual(float(rows[name]["ai_hbm"]), rate / 100)
            self.assertAlmostEqual(float(rows[name]["ai_l2"]), rate / 400)
        words = self.figure_text("roofline", file, "--size", "180x140mm")
        for roof in ("FP64 vector 200 GFLOP/s", "FP32 vector 12.8 TFLOP/s",
                     "FP16 vector 25.6 TFLOP/s", "FP16 matrix 200 TFLOP/s"):
            self.assertIn(roof, words)
        self.assertNotIn("Not counted", words)

    def test_roofline_says_what_was_not_counted(self):
        metrics = {name: cell for name, cell in roofline(ffma=10).items()
                   if "_op_h" not in name and "tensor" not in name}
        self.assertIn("Not counted: FP16, Tensor cores",
                      self.figure_text("roofline", self.raw(k=metrics)))
        errors = self.cli("roofline", self.details(("k", speed_of_light())), status=2)[1]
        self.assertIn("--set roofline --page raw", errors)

    def test_a_raw_page_gets_the_usual_sections(self):
        file = self.raw(k={"gpu__time_duration.sum": ("us", 7),
                           "sm__throughput" + OF_PEAK: ("%", 70)})
        self.assertEqual(self.values(file, "--block", "2"),
                         {"Duration": 7, "Compute (SM) Throughput": 70})

    def test_a_summary_counts_every_launch(self):
        header = ["Process ID", "Kernel Name", "Invocations", "Metric Name", "Metric Unit",
                  "Average"]
        file = self.write([header, [1, "k", 10, "gpu__time_duration.sum", "us", 2],
                           [1, "k", 10, "dram__bytes.sum", "byte", 5000]])
        row = self.memory(file)["memory"]
        self.assertAlmostEqual(float(row["gb_per_s"]), 2.5)
        self.assertAlmostEqual(float(row["bytes_per_launch"]), 5000)
        self.assertIn("each launch", self.cli("memory", file, "--dispatch", "0", status=2)[1])

    @unittest.skipUnless(RECORDED.is_dir(), "needs the recorded profiles")
    def test_recorded_details(self):
        file = RECORDED / "gemv-details.csv"
        rows = self.memory(file)
        self.assertAlmostEqual(float(rows["memory"]["read_gb_per_s"]), 2.33e6 / 6750)
        self.assertAlmostEqual(float(rows["l1"]["hit_percent"]), 40.73)
        self.assertAlmostEqual(float(rows["l2"]["hit_percent"]), 27.66)
        self.assertEqual(self.rows("limits", file)[0]["bound"], "latency")


if __name__ == "__main__":
    unittest.main()
