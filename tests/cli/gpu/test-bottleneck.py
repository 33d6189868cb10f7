"""What limits a GPU's kernels. The synthetic workloads are built from the loads to be found."""

import csv
import unittest

from harness import EXAMPLES, FIXTURES, CommandTest

# 100 compute units at 1 GHz, so that a nanosecond is a cycle; memory moves 640 bytes in one.
FACTS = {"gpu_arch": "gfx90a", "cu_per_gpu": 100, "max_sclk": 1000, "total_l2_chan": 32,
         "hbm_bw": 640}
PEAKS = "device,HBMBw,L2Bw,L1Bw,LDSBw,FP32Flops,FP64Flops\n0,512,3000,5000,10000,12000,12000\n"
ZEROS = [f"SQ_INSTS_VALU_{operation}_{precision}" for operation in ("ADD", "MUL", "TRANS", "FMA")
         for precision in ("F16", "F32", "F64")]
ZEROS += [f"SQ_INSTS_VALU_MFMA_MOPS_{precision}" for precision in ("F16", "BF16", "F32", "F64")]
ZEROS += [f"TCP_TCC_{kind}_REQ_sum" for kind in ("WRITE", "ATOMIC_WITH_RET", "ATOMIC_WITHOUT_RET")]


def dispatch(name="k", ns=1000, vector=0, matrix=0, read=0, write=0, l2=0, l1=0, lds=0, conflicts=0,
             flops=0, cycles=None, fabric="TCC_EA"):
    """The counters of a dispatch with these loads, in percent of the theoretical peaks."""
    return {
        "Kernel_Name": name, "GPU_ID": 0, "Start_Timestamp": 0, "End_Timestamp": ns,
        **dict.fromkeys(ZEROS, 0),
        "GRBM_GUI_ACTIVE": cycles or ns,
        "SQ_ACTIVE_INST_VALU": vector * ns, "SQ_VALU_MFMA_BUSY_CYCLES": 4 * matrix * ns,
        "SQ_INSTS_VALU_FMA_F32": flops * ns,
        f"{fabric}_RDREQ_sum": read * ns / 10, f"{fabric}_RDREQ_32B_sum": 0, "TCC_BUBBLE_sum": 0,
        f"{fabric}_WRREQ_sum": write * ns / 10, f"{fabric}_WRREQ_64B_sum": write * ns / 10,
        "TCP_TCC_READ_REQ_sum": l2 * ns * 64 / 100, "TCP_TOTAL_CACHE_ACCESSES_sum": l1 * ns,
        "SQ_LDS_IDX_ACTIVE": (lds + conflicts) * ns, "SQ_LDS_BANK_CONFLICT": conflicts * ns,
    }


class BottleneckTest(CommandTest):
    def write(self, *dispatches, without=(), peaks=None, **facts):
        """Returns the name of a new workload."""
        folder = self.folder / f"w{len(list(self.folder.iterdir()))}"
        folder.mkdir()
        counters = [{"Dispatch_ID": i, **row} for i, row in enumerate(dispatches)]
        for name, rows in ("pmc_perf.csv", counters), ("sysinfo.csv", [{**FACTS, **facts}]):
            with open(folder / name, "w", newline="") as file:
                columns = [key for key in rows[0] if key not in without]
                writer = csv.DictWriter(file, columns, extrasaction="ignore")
                writer.writeheader()
                writer.writerows(rows)
        if peaks is not None:
            (folder / "roofline.csv").write_text(peaks)
        return folder.name

    def nearest(self, workload, subject, value, *options):
        finding = self.findings(workload, *options)["nearest-peak"]
        self.assertEqual(finding["subject"], subject)
        self.assertAlmostEqual(float(finding["value"]), value)
        return finding["text"]

    def unsettled(self, workload):
        findings = self.findings(workload)
        self.assertNotIn("nearest-peak", findings)
        self.assertEqual(findings["bottleneck-unknown"]["value"], "")
        self.assertNotIn("latency", findings["bottleneck-unknown"]["text"])
        return findings["bottleneck-unknown"]["text"]

    def test_each_resource(self):
        for name in "vector", "matrix", "l2", "l1", "lds":
            text = self.nearest(self.write(dispatch(read=30, **{name: 85})), name, 85)
            self.assertIn("limits the speed", text)

    def test_reads_and_writes_add_up(self):
        self.nearest(self.write(dispatch(read=40, write=40, vector=50)), "memory", 80)

    def test_long_dispatches_weigh_more(self):
        workload = self.write(dispatch(ns=9000, read=80), *[dispatch(ns=250, vector=100)] * 4)
        self.nearest(workload, "memory", 72)

    def test_waves_that_wait_for_the_memory(self):
        def bound(waiting, **loads):
            counters = {**dispatch(**loads), "SQ_WAIT_ANY": waiting, "SQ_WAVE_CYCLES": 100}
            return self.rows("limits", self.write(counters))[0]["bound"]

        self.assertEqual(bound(90, read=50), "waiting")
        self.assertEqual(bound(30, read=50), "none")
        self.assertEqual(bound(90, read=50, lds=30), "none")
        self.assertEqual(bound(90, vector=50), "none")
        self.assertEqual(bound(90, read=10), "latency")

    def test_cycles_that_are_not_the_kernels_own(self):
        workload = self.write(dispatch(vector=10, cycles=10000))
        self.assertAlmostEqual(float(self.rows("memory", workload)[0]["peak_percent"]), 10)
        self.assertIn("10 times as many cycles", self.cli("metrics", workload)[1])

    def test_memory_chart(self):
        hits = {"TCC_HIT_sum": 30, "TCC_MISS_sum": 10}
        before = self.write({**dispatch(read=50, write=25, l2=10, l1=20), **hits}, peaks=PEAKS)
        after = self.write({**dispatch(read=25, write=25, l2=10, l1=20), **hits})
        rows = {row["unit"]: row for row in self.rows("memory", before, after)}
        # Only one of the two has measured peaks, so both are held to the theoretical ones.
        for unit, column, value in (
                ("memory", "read_gb_per_s", 160), ("memory", "written_gb_per_s", 160),
                ("memory", "peak_percent", 50), ("memory", "base_peak_percent", 75),
                ("memory", "rate_change_percent", -100 / 3), ("l2", "hit_percent", 75),
                ("l2", "gb_per_s", 409.6), ("l1", "gb_per_s", 1280), ("l1", "hit_percent", 68)):
            self.assertAlmostEqual(float(rows[unit][column]), value, msg=(unit, column))
        words = self.figure_text("memory", before, after)
        for part in "160 GB/s", "-50.0%", "75.0% hits", "-25.0 pt", "Not used":
            self.assertIn(part, words)

    def test_memory_chart_names_a_missing_counter(self):
        workload = self.write(dispatch(read=50))
        self.assertIn("L2 cache: the counter TCC_HIT_sum is missing",
                      self.cli("memory", workload)[1])
        self.assertEqual(self.rows("memory", workload)[-1]["gb_per_s"], "320")

    def test_raw_counters(self):
        workload = self.write(dispatch("a", ns=3000, vector=1), dispatch("a", ns=1000, vector=1),
                              dispatch("b", ns=1000, vector=7))

        def value(*options):
            return float(self.rows("counters", workload, "--counter", "SQ_ACTIVE_INST_VALU",
                                   *options)[0]["value"])

        self.assertAlmostEqual(value(), 0.8 * 2000 + 0.2 * 7000)
        self.assertAlmostEqual(value("--kernel", "1"), 7000)

    def test_bank_conflicts_are_not_latency(self):
        self.nearest(self.write(dispatch(lds=3, conflicts=87)), "lds", 90)

    def test_the_profilers_cycles_are_not_latency(self):
        self.nearest(self.write(dispatch(vector=90, cycles=10000)), "vector", 90)

    def test_latency_needs_every_resource(self):
        idle = dispatch(vector=5, read=10)
        self.assertIn("points to latency", self.nearest(self.write(idle), "memory", 10))
        text = self.unsettled(self.write(idle, without=["SQ_ACTIVE_INST_VALU"]))
        self.assertIn("the vector units is not known without the counter SQ_ACTIVE_INST_VALU", text)
        text = self.unsettled(self.write(idle, without=["SQ_VALU_MFMA_BUSY_CYCLES", *ZEROS[:16]],
                                         gpu_arch="gfx908"))
        self.assertIn("does not count the load on the matrix units", text)
        self.assertIn("this kind of GPU", self.unsettled(self.write(idle, gpu_arch="gfx9999")))

    def test_an_unknown_peak_is_not_a_distant_one(self):
        workload = self.write(dispatch(read=90, l1=40, flops=5), without=["hbm_bw"])
        self.assertIn("--specs-correction hbm_bw:", self.unsettled(workload))
        self.assertNotIn("40.0%", self.cli("roofline", workload)[0])
        self.nearest(workload, "memory", 90, "--specs-correction", "hbm_bw:640")

        workload = self.write(dispatch(read=10, vector=95), without=["hbm_bw"])
        self.assertIn("lacks hbm_bw", self.nearest(workload, "vector", 95))

    def test_impossible_loads(self):
        self.assertIn("impossible", self.unsettled(self.write(dispatch(read=300))))
        workload = self.write(dispatch("long", 9900, vector=30), dispatch("odd", 100, read=7000))
        self.assertIn("counters of odd", self.unsettled(workload))
        self.assertNotIn("%  ", self.cli("roofline", self.write(dispatch(read=300, flops=1)))[0])

    def test_mi300(self):
        def write(**loads):
            return self.write(dispatch(fabric="TCC_EA0", **loads), gpu_arch="gfx942")

        self.nearest(write(l1=70), "l1", 70)
        self.nearest(write(vector=150), "vector", 150)
        self.assertIn("Infinity Cache", self.unsettled(write(read=200)))

    def test_mi350(self):
        def write(without=(), peaks=None, **counters):
            sizes = {f"TCC_EA0_RDREQ_{size}B_sum": 0 for size in (64, 128)}
            return self.write({**dispatch(fabric="TCC_EA0"), **sizes, **counters},
                              gpu_arch="gfx950", without=without, peaks=peaks)

        # 4,000 reads of 128 bytes and 500 of 64, in the time for 640,000 bytes.
        reads = {"TCC_EA0_RDREQ_sum": 4500, "TCC_EA0_RDREQ_128B_sum": 4000,
                 "TCC_EA0_RDREQ_64B_sum": 500}
        self.nearest(write(**reads), "memory", 85)
        self.assertIn("TCC_EA0_RDREQ_128B_sum",
                      self.unsettled(write(without=["TCC_EA0_RDREQ_128B_sum"], **reads)))

        # A count is 512 FLOPs, and there are 100,000 cycles of a compute unit.
        for precision, per_cycle in ("F64", 128), ("F16", 4096), ("F8", 8192), ("F6F4", 16384):
            counts = {f"SQ_INSTS_VALU_MFMA_MOPS_{precision}": 75000 * per_cycle / 512}
            self.nearest(write(**counts), "matrix", 75)
        self.assertRegex(self.cli("roofline", write(**counts))[0], r"FP6/FP4 matrix +75\.0%")
        for names, values in ("MFMAF6F4Flops", "1536000"), ("MFMAF4Flops,MFMAF6Flops", "1536e3,9"):
            workload = write(peaks=f"device,HBMBw,{names}\n0,512,{values}\n", **counts)
            self.assertRegex(self.cli("roofline", workload)[0], r"FP6/FP4 matrix +80\.0%")
        figure = self.figure_text("roofline", workload, "--precision", "fp4")
        self.assertIn("FP6/FP4 matrix", figure)

    def test_kernels_differ(self):
        workload = self.write(dispatch("sum", 5500, vector=96), dispatch("copy", 4500, read=92))
        text = self.nearest(workload, "vector", 52.8)
        self.assertNotIn("room to gain", text)
        self.assertIn("For 45.0% of the time, the likely limit is the memory", text)
        finding = self.findings(workload)["kernel-peaks"]
        for text in finding["text"], self.cli("metrics", workload)[0]:
            self.assertIn("sum is likely limited by the vector units: 96.0% busy", text)
            self.assertIn("copy is likely limited by the memory: 92.0%", text)

    def test_the_roofline_agrees(self):
        workload = self.write(dispatch(read=72, flops=10, vector=10), peaks=PEAKS)
        self.assertIn("72.0% of the theoretical", self.nearest(workload, "memory", 90))
        self.assertRegex(self.cli("roofline", workload)[0], r"HBM +90\.0%")
        self.assertRegex(self.cli("roofline", workload, "--theoretical")[0], r"HBM +72\.0%")

        workload = self.write(dispatch(read=40, flops=10, vector=95))
        self.nearest(workload, "vector", 95)
        self.assertRegex(self.cli("roofline", workload)[0], r"Vector units \(busy\) +95\.0%")

    def test_no_choice_of_metrics_changes_it(self):
        workload = self.write(dispatch(read=40, write=40))
        for options in ([], ["-b", "2.1.0"], ["-b", "1"], ["--search", "L1"], ["-n", "per_cycle"],
                        ["--panels", FIXTURES / "rocprof-compute" / "panels"]):
            self.assertIn("the memory: 80.0%", self.cli("metrics", workload, *options)[0])

    def test_top_kernel(self):
        finding = self.findings(self.write(dispatch("a"), dispatch("b", 3000)))["top-kernel"]
        self.assertEqual((finding["subject"], finding["value"]), ("b", "75"))
        finding = self.findings(self.write(dispatch("a"), dispatch("a")))["top-kernel"]
        self.assertIn("only kernel that was timed. It takes 2 µs in 2 launches",
                      " ".join(finding["text"].split()))

    def test_filters_say_so(self):
        workload = self.write(dispatch("a", flops=1), dispatch("a", flops=1),
                              {**dispatch("b", flops=1), "GPU_ID": 1})
        for command in "kernels", "metrics", "roofline":
            self.assertNotIn("Only", self.cli(command, workload, "-k", "0,1", "-d", "0-2")[0])
            for options, text in ((["-k", "0"], "1 of 2 kernels"), (["--gpu", "1"], "1 of 2 GPUs"),
                                  (["-d", "0,2"], "2 of 3 dispatches")):
                self.assertEqual(self.cli(command, workload, *options)[0].count(text), 1)
                self.assertEqual(self.figure_text(command, workload, *options).count(text), 1)

    def test_chosen_metrics_say_so(self):
        before, after = (EXAMPLES / "amd-workloads" / name for name in ("before", "after"))
        self.assertNotIn("Only", self.cli("metrics", before, "-b", "2.1", "2.1.0")[0])
        for options, text in ((["-b", "2.2.0"], "Only 1 of 5 metrics"),
                              (["--search", "hit"], "Only metrics with “hit”"),
                              (["--moved", "5"], "Only metrics that moved by more than 5%")):
            self.assertIn(text, self.cli("metrics", before, after, *options)[0])
            self.assertIn(text, self.figure_text("metrics", before, after, *options))


if __name__ == "__main__":
    unittest.main()
