"""Every built-in metric of every architecture, on a synthetic workload of three dispatches."""

import math
import unittest

from amd_metrics import FACTS, LAUNCHES, NS, Totals, expected_channels, expected_metrics, slots
from workloads import WorkloadTest, launch, long, wide

ARCHITECTURES = "gfx908", "gfx90a", "gfx940", "gfx941", "gfx942", "gfx950"


def work_out(arch):
    """Returns the cells by metric and column, and the counters that each metric needs."""
    totals, cells, needs = Totals(), {}, {}
    for name, function in (expected_metrics(arch, totals) | expected_channels(totals)).items():
        totals.asked = needs[name] = set()
        values = function()
        for column, value in (values if isinstance(values, dict) else {"Value": values}).items():
            cells[name, column] = value
    return cells, needs


def launches(counters):
    result = [launch(f"k{i}", ns) for i, ns in enumerate(NS)]
    for i, (fields, counts) in enumerate(result):
        del fields["Grid_Size"]
        for name in sorted(counters):
            (fields if name in LAUNCHES else counts)[name] = Totals.column(name)[i]
    return result


def in_passes(counters):
    """As up to version 3.2, where each accumulator has a file of its own."""
    levels = {name for name in counters if name.endswith("_ACCUM")}
    files = {"pmc_perf.csv": wide(*launches(counters - levels))}
    for name in levels:
        files[name.replace("_ACCUM", ".csv")] = wide(
            *(launch(SQ_ACCUM_PREV_HIRES=count) for count in Totals.column(name)))
    return files


def in_long_form(counters):
    return {"results_pmc_perf_0.csv": long(*launches(counters))}


class BuiltInPanelsTest(WorkloadTest):
    def workload(self, arch, files):
        return self.write(files, gpu_arch=arch, max_waves_per_cu=slots(arch), **FACTS)

    def cells(self, workload, *options):
        rows = self.rows("metrics", workload, *options)
        cells = {(row["metric"], row["column"]): float(row["value"]) if row["value"] else None
                 for row in rows}
        self.assertEqual(len(cells), len(rows), "two metrics have one name")
        return cells

    def text(self, workload, *options):
        return " ".join(self.cli("metrics", workload, *options)[0].split())

    def check(self, found, expected):
        self.assertEqual(set(found), set(expected))
        wrong = {key: (found[key], value) for key, value in expected.items()
                 if found[key] != value and (None in (found[key], value)
                                             or not math.isclose(found[key], value, rel_tol=1e-9))}
        self.assertEqual(wrong, {})

    def test_every_metric(self):
        for arch in ARCHITECTURES:
            expected, needs = work_out(arch)
            for layout in in_passes, in_long_form:
                with self.subTest(arch=arch, layout=layout.__name__):
                    workload = self.workload(arch, layout(set().union(*needs.values())))
                    self.check(self.cells(workload), expected)

    def test_a_missing_counter_costs_only_its_cells(self):
        for arch, layout in ("gfx90a", in_passes), ("gfx950", in_long_form):
            expected, needs = work_out(arch)
            counters = set().union(*needs.values())
            for counter in sorted(counters):
                with self.subTest(arch=arch, counter=counter):
                    workload = self.workload(arch, layout(counters - {counter}))
                    lost = {(name, column): None for name, column in expected
                            if counter in needs[name] and column != "Peak"
                            and (not name.isdigit() or (column == "Requests")
                                 == counter.startswith(("TCC_REQ", "SQ_WAVES")))}
                    self.check(self.cells(workload), expected | lost)
                    reason = f"The counter {counter} is not in"
                    if layout is in_passes and counter.endswith("_ACCUM"):
                        reason = (f"no usable {counter.replace('_ACCUM', '.csv')}, "
                                  "for the counter SQ_ACCUM_PREV_HIRES")
                    self.assertIn(reason, self.text(workload))

    def test_a_counter_that_one_kernel_lacks(self):
        counters = set().union(*work_out("gfx942")[1].values())
        rows = [row for row in long(*launches(counters))
                if (row["Kernel_Name"], row["Counter_Name"]) != ("k2", "TD_TD_BUSY_sum")]
        workload = self.workload("gfx942", {"pmc_perf.csv": rows})
        whole = self.cells(self.workload("gfx942", in_long_form(counters)), "--kernel", "0")
        self.check(self.cells(workload, "--kernel", "0"),
                   whole | {("Data return busy", "Value"): None})
        self.assertIn("None of these dispatches has a value for TD_TD_BUSY_sum",
                      self.text(workload, "--kernel", "0"))

    def test_shares_are_drawn_as_bars(self):
        workload = self.workload("gfx90a", in_passes(set().union(*work_out("gfx90a")[1].values())))
        for block, names in (("6", ["Achieved occupancy", "Allowed by LDS"]),
                             ("7", ["Waiting for data", "Waiting to issue"]),
                             ("10", ["Matrix arithmetic", "Branches"])):
            words = self.figure_text("metrics", workload, "--block", block)
            for name in *names, "Value (%)":
                self.assertIn(name, words)


if __name__ == "__main__":
    unittest.main()
