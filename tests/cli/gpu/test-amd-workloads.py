"""The layouts and panels of rocprof-compute 3.5 to 3.11, on synthetic workloads. Expected values
are worked out by hand."""

import unittest

from workloads import FACTS, WorkloadTest, as_csv, launch, long, wide

NS = "SUM(End_Timestamp - Start_Timestamp)"


class LayoutTest(WorkloadTest):
    PASSES = [[launch("a", ns, **{name: 10}), launch("b, c", 2 * ns, **{name: 30})]
              for ns, name in ((100, "SQ_A"), (900, "SQ_B"), (200, "SQ_C"))]

    def check(self, workload, gpu=0):
        self.assertEqual(self.dispatches(workload), [(1, "a", 200, gpu), (2, "b, c", 400, gpu)])
        self.assertEqual(self.value(workload, "SUM(SQ_A + SQ_B * SQ_C)"), 1040)
        self.assertEqual(self.warnings(workload), "")

    def files(self, pattern, form=long):
        return {pattern.format(i): form(*launches) for i, launches in enumerate(self.PASSES)}

    def test_a_file_for_each_pass(self):
        for pattern in "results_pmc_perf_{}.csv", "results_pmc_perf_{}.csv.gz", "results_{}.csv":
            self.check(self.write(self.files(pattern)))
        for pattern in "results_pmc_perf_{}.csv", "pmc_perf_{}.csv":
            self.check(self.write(self.files(pattern, wide)), gpu=2)

    def test_passes_in_one_file(self):
        self.check(self.write({"pmc_perf.csv.gz": sum(self.files("{}").values(), [])}))
        self.check(self.write({"pmc_perf.csv": "".join(map(as_csv, self.files("{}").values()))}))
        header = as_csv(long(launch(SQ_A=1))).splitlines(keepends=True)[0]
        errors = self.cli("kernels", self.write({"pmc_perf.csv": 2 * header}), status=2)[1]
        self.assertIn("no rows", errors)
        workload = self.write({"pmc_perf.csv": wide(launch(Counter_Name="SQ_A"))})
        self.assertIn("Counter_Value", self.cli("kernels", workload, status=2)[1])

    def test_copies_do_not_count(self):
        stale = long(launch("old", SQ_A=5))
        self.check(self.write({
            **self.files("results_pmc_perf_{}.csv.gz"), "pmc_perf.csv": stale,
            "results_pmc_perf_1.csv": long(*self.PASSES[1]), "SQ_LEVEL_WAVES.csv": stale,
            "ml_api_trace_pmc_perf_0_counter_collection.csv": stale,
            "kernel_symbols_pmc_perf_0.csv.gz": "Kernel_Name,Kernel_Short_Name\na,a\n"}))

    def test_a_folder_for_each_rank(self):
        ranks = self.folder / self.write({})
        for rank in "0", "1":
            (self.folder / self.write(self.files("results_pmc_perf_{}.csv"))).rename(ranks / rank)
        self.assertEqual({row["run"] for row in self.rows("metrics", ranks)}, {"0", "1"})

    def test_one_pass_is_not_the_workload(self):
        workload = self.write(self.files("results_pmc_perf_{}.csv"))
        errors = self.cli("kernels", f"{workload}/results_pmc_perf_0.csv", status=2)[1]
        self.assertIn("open its folder", errors)

    def test_results_of_another_profiler(self):
        (self.folder / "results_app.csv").write_text(as_csv(wide(launch("a"))))
        self.assertEqual(self.dispatches("results_app.csv"), [(1, "a", 1000, 2)])

    def test_columns_of_text(self):
        rows = long(launch(SQ_A=1), launch(SQ_A=2))
        rows[0].update(GUID="123", GPU_UUID="GPU-1", Marker="")
        rows[1].update(GPU_UUID="GPU-1", Marker="step")
        self.assertEqual(self.value(self.write({"pmc_perf.csv": rows}), "SUM(SQ_A)"), 3)
        rows = wide(launch(SQ_A=1, GUID="1"), launch(SQ_A=2, GUID="a-b"))
        self.assertEqual(self.value(self.write({"pmc_perf.csv": rows}), "SUM(SQ_A)"), 3)

    def test_ids_are_as_stored(self):
        rows = long(launch("a", SQ_A=1), launch("b", gpu=5, SQ_A=2))
        rows[1]["Dispatch_ID"] = 7
        workload = self.write({"results_pmc_perf_0.csv": rows})
        self.assertEqual(self.dispatches(workload, "-d", "1"), [(1, "a", 1000, 0)])
        self.assertEqual(self.dispatches(workload, "-d", "7"), [(7, "b", 1000, 1)])

    def test_launches_that_change_places(self):
        workload = self.write({
            "results_pmc_perf_0.csv": long(launch("a", SQ_A=1), launch("a", grid=128, SQ_A=2),
                                           launch("b", SQ_A=3), launch("a", SQ_A=4)),
            "results_pmc_perf_1.csv": long(launch("b", SQ_B=3), launch("a", SQ_B=1),
                                           launch("a", SQ_B=4), launch("a", grid=128.0, SQ_B=2))})
        self.assertEqual([row[1] for row in self.dispatches(workload)], ["a", "a", "b", "a"])
        self.assertEqual(self.value(workload, "SUM(SQ_A == SQ_B)"), 4)

    def test_a_broken_pass_costs_only_itself(self):
        files = self.files("results_pmc_perf_{}.csv")
        workload = self.write({**files, "results_pmc_perf_0.csv": ""})
        self.assertIn("results_pmc_perf_0.csv: The file is empty", self.warnings(workload))
        self.assertEqual(self.value(workload, "SUM(SQ_B)"), 40)
        self.assertIsNone(self.value(workload, "SUM(SQ_A)"))

        files["results_pmc_perf_1.csv"][1]["Counter_Value"] = "many"
        workload = self.write(files)
        self.assertIn("results_pmc_perf_1.csv:3: expected a number", self.warnings(workload))
        self.assertIn("1 dispatch lacks some counters", self.warnings(workload))
        self.assertEqual(self.value(workload, "SUM(SQ_B) / SUM(SQ_A)"), 1)

        workload = self.write({"results_pmc_perf_0.csv": files["results_pmc_perf_1.csv"]})
        self.assertIn("results_pmc_perf_0.csv:3:", self.cli("kernels", workload, status=2)[1])

    def test_counters_that_take_turns(self):
        launches = [launch(SQ_A=10), launch("rare", SQ_A=7), launch(SQ_B=1), launch(SQ_A=20),
                    launch(SQ_B=2), launch(grid=128, SQ_A=30)]
        for name, rows in ("results_pmc_perf_0.csv", long), ("pmc_perf.csv", wide):
            for policy, total, n_lacking in ("kernel", 8, 1), ("kernel_launch_params", 6, 2):
                workload = self.write({name: rows(*launches), "profiling_config.yaml":
                                       f"iteration_multiplexing: {policy}\n"})
                self.assertEqual(self.value(workload, "SUM(SQ_B)"), total)
                self.assertEqual(self.value(workload, "SUM(SQ_A) / SUM(SQ_B)", "-d", "1,3-5"), 10)
                self.assertRegex(self.warnings(workload), f"took turns.* {n_lacking} dispatch")

        # Nothing is filled in without the profiler's word, and no rate is diluted.
        workload = self.write({"results_pmc_perf_0.csv": long(*launches)})
        self.assertEqual(self.value(workload, f"SUM(SQ_B) / {NS}"), 3 / 2000)
        self.assertIsNone(self.value(workload, "SUM(SQ_A) / SUM(SQ_B)"))


class ProcessFilesTest(WorkloadTest):
    def files(self):
        """Two passes of two processes. The first launch of each is the last to end."""
        files = {}
        for number, counter, pids in (0, "SQ_A", (99, 100)), (1, "SQ_B", (205, 206)):
            for node, pid in zip((3, 5), pids):
                end = f"pmc_perf_{number}_{pid}.csv.gz"
                files[f"agents_{end}"] = "node_id,name\n2,g\n3,g\n5,g\n"
                files[f"kernel_symbols_{end}"] = (
                    f'kernel_id,kernel_name,sgpr\n{pid},"a<1, 2>",16\n8,b,32\n')
                files[f"dispatch_{end}"] = (
                    "dispatch_id,gpu_id,kernel_id,grid_size,start_timestamp,end_timestamp\n"
                    f"2,{node},8,64,10,30\n1,{node},{pid},64,0,100\n3,{node},8,64,200,210\n")
                files[f"counters_{end}"] = (
                    "dispatch_id,gpu_id,counter_name,counter_value\n"
                    f"1,77,{counter},1\n1,77,{counter},2\n1,77,TA_C,9\n2,77,{counter},{node}\n"
                    f"2,77,TA_C,9\n1,77,{counter},4\n")
        return files

    def test_they_are_joined(self):
        workload = self.write(self.files())
        self.assertEqual(self.dispatches(workload), [(1, "a<1, 2>", 100, 1), (2, "b", 20, 1),
                                                     (3, "a<1, 2>", 100, 2), (4, "b", 20, 2)])
        self.assertEqual(self.value(workload, "SUM(SQ_A * SQ_B)"), 49 + 9 + 49 + 25)
        self.assertEqual(self.value(workload, "AVG(SGPR + Grid_Size)"), 88)
        self.assertEqual(self.warnings(workload), "")

    def test_trouble_is_named(self):
        name = "counters_pmc_perf_1_206.csv.gz"
        for ending, cause in ("9,77,SQ_B,1\n", "dispatch_id 9"), ("1,77", "cut short"):
            files = self.files()
            files[name] += ending
            workload = self.write(files)
            self.assertRegex(self.warnings(workload), f"{name}:8: .*{cause}")
            self.assertEqual(self.value(workload, "SUM(SQ_B)"), 10)

        files = self.files()
        del files["dispatch_pmc_perf_1_206.csv.gz"]
        self.assertIn("without dispatch_pmc_perf_1_206.csv", self.warnings(self.write(files)))


class PanelTest(WorkloadTest):
    def setUp(self):
        super().setUp()
        self.counters = {"pmc_perf.csv": wide(launch(SQ_A=10, SQ_B=12, SQ_WAVES=1),
                                              launch(SQ_A=30, SQ_B=5, SQ_WAVES=4))}
        self.workload = self.write(self.counters)

    def test_noise_clamp(self):
        self.assertEqual(self.value(self.workload, "SUM(NOISE_CLAMP(SQ_A - SQ_B, SQ_A))"), 25)
        self.assertEqual(self.value(self.workload, "NOISE_CLAMP(-3, 0)"), 0)
        self.assertIsNone(self.value(self.workload, "NOISE_CLAMP(None, 1)"))

    def test_sum_of_the_denominator(self):
        for unit, value in ("per_kernel", 20), ("per_wave", 8), ("per_second", 2e7):
            found = self.value(self.workload, "SUM(SQ_A) / SUM($denom)", "-n", unit)
            self.assertEqual(found, value)

    def test_measured_peaks(self):
        workload = self.write({**self.counters, "roofline.csv": "device,HBMBw,L2Bw\n0,40,90\n"})
        self.assertEqual(self.value(workload, "$HBMBw_empirical_peak + $L2Bw_empirical_peak"), 130)
        self.assertIsNone(self.value(self.workload, "$HBMBw_empirical_peak"))
        self.assertIn("roofline.csv does not give HBMBw",
                      self.cli("metrics", self.workload, "--panels", "panels")[0])

    def test_percent_of_peak(self):
        cells = {"value": "SUM(SQ_A)", "unit": "x", "peak": 160, "pct_of_peak": True}
        self.assertEqual(self.evaluate(self.workload, cells),
                         {"Avg": 40, "Peak": 160, "Percent of Peak": 25})
        for change in {"pct_of_peak": False}, {"peak": None}, {"peak": 0}:
            self.assertIsNone(self.evaluate(self.workload, cells | change)["Percent of Peak"])
            self.assertNotIn("false", self.cli("metrics", self.workload, "--panels", "panels")[0])
        self.assertEqual(self.evaluate(self.workload, {"value": 1, "pct_of_peak": 7}),
                         {"Avg": 1, "Peak": None, "Percent of Peak": 7})

    def test_memory_channels_by_either_name(self):
        old = {key.replace("memory", "hbm"): value for key, value in FACTS.items()}
        for workload in self.workload, self.write({**self.counters, "sysinfo.csv": [old]}):
            self.assertEqual(self.value(workload, "$num_hbm_channels + $num_memory_channels"), 256)
            self.assertEqual(self.value(workload, "$hbmBandwidth"), 5120)
            self.assertEqual(self.value(workload, "$hbmBandwidth", "--specs-correction",
                                        "num_hbm_channels:64"), 2560)

    def test_accumulators_by_either_name(self):
        level, other = wide(launch(SQ_ACCUM_PREV_HIRES=6)), wide(launch(SQ_ACCUM_PREV_HIRES=9))
        for files in (
            {"pmc_perf.csv": other, "SQ_LEVEL_WAVES.csv": level},
            {"pmc_perf.csv": wide(launch(SQ_LEVEL_WAVES_ACCUM=6, SQ_ACCUM_PREV_HIRES=9))},
            {"results_SQ_LEVEL_WAVES.csv": level, "results_SQ_NEXT.csv": other},
            {"pmc_perf_0.csv": other, "SQ_LEVEL_WAVES.csv": level},
            {"results_pmc_perf_SQ_LEVEL_WAVES_ACCUM.csv": long(launch(SQ_LEVEL_WAVES_ACCUM=6))},
        ):
            workload = self.write(files)
            self.assertEqual(self.value(workload, "SUM(SQ_LEVEL_WAVES_ACCUM)"), 6)
            self.assertEqual(self.value(workload, "SUM(SQ_ACCUM_PREV_HIRES)",
                                        coll_level="SQ_LEVEL_WAVES"), 6)

    def test_panels_of_a_family(self):
        workload = self.write(self.counters, gpu_arch="gfx1151")
        self.assertEqual(self.evaluate(workload, {"value": 3}, folder="gfx115x")["Avg"], 3)


class BuiltInTest(WorkloadTest):
    def metrics(self, architecture, *launches):
        workload = self.write({"pmc_perf.csv": wide(*launches)}, gpu_arch=architecture)
        return {(row["metric"], row["column"]): float(row["value"])
                for row in self.rows("metrics", workload) if row["value"]}

    def test_ratios_of_totals(self):
        launches = (launch(ns=100, TCC_HIT_sum=9, TCC_MISS_sum=1, TCP_TOTAL_CACHE_ACCESSES_sum=900),
                    launch(ns=900, TCC_HIT_sum=91, TCC_MISS_sum=899,
                           TCP_TOTAL_CACHE_ACCESSES_sum=100))
        for architecture, line in (("gfx908", 64), ("gfx90a", 64), ("gfx940", 128), ("gfx941", 128),
                                   ("gfx942", 128), ("gfx950", 128)):
            metrics = self.metrics(architecture, *launches)
            self.assertEqual(metrics["L2 hit rate", "Value"], 10)
            self.assertEqual(metrics["L1 bandwidth", "Value"], line)
            self.assertEqual(metrics["L1 bandwidth", "Pct of Peak"], 1)

    def test_an_untimed_dispatch_adds_to_no_rate(self):
        untimed = launch(TCP_TOTAL_CACHE_ACCESSES_sum=5000)
        untimed[0]["End_Timestamp"] = ""
        metrics = self.metrics("gfx942", launch(TCP_TOTAL_CACHE_ACCESSES_sum=1000), untimed)
        self.assertEqual(metrics["L1 bandwidth", "Value"], 128)

    def test_gfx950(self):
        metrics = self.metrics("gfx950", launch(
            SQ_INSTS_VALU_MFMA_MOPS_F6F4=800000, SQ_INSTS_VALU_MFMA_MOPS_F8=800000,
            TCC_EA0_RDREQ_32B_sum=1000, TCC_EA0_RDREQ_64B_sum=2000, TCC_EA0_RDREQ_128B_sum=4000))
        self.assertEqual(metrics["Matrix FLOPs (F6F4)", "Value"], 409600)
        self.assertEqual(metrics["Matrix FLOPs (F6F4)", "Pct of Peak"], 25)
        self.assertEqual(metrics["Matrix FLOPs (F8)", "Pct of Peak"], 50)
        self.assertEqual(metrics["Matrix FLOPs (F64)", "Peak"], 12800)
        self.assertEqual(metrics["Fabric read bandwidth", "Value"], 672)


if __name__ == "__main__":
    unittest.main()
