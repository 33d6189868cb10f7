"""AMD GPU counters in the real window: compare two workloads, narrow them down, and export."""

import csv
import json
import shutil
import unittest

from driver import EXAMPLES, SOURCE_DIR, WHEEL_DOWN, WindowTest, main, pdf_text

WORKLOADS = EXAMPLES / "amd-workloads"
SAMPLES = SOURCE_DIR.parent / "shared" / "samples" / "rocprof-compute"
SELECTED = "Memory, Metrics and Raw show only the selection"
READ_RATE = "Fabric read bandwidth"


def read_rows(path):
    with open(path, newline="") as file:
        return list(csv.DictReader(file))


def read_rate(workload, kernel=""):
    """The GB/s that L2 read, straight from the counters."""
    rows = [row for row in read_rows(workload / "pmc_perf.csv") if kernel in row["Kernel_Name"]]
    read = sum(64 * float(row["TCC_EA_RDREQ_sum"]) - 32 * float(row["TCC_EA_RDREQ_32B_sum"])
               for row in rows)
    return read / sum(int(row["End_Timestamp"]) - int(row["Start_Timestamp"]) for row in rows)


class MetricsTest(WindowTest):
    def open_metrics(self, *workloads):
        app = self.start(*workloads)
        app.show_view("metrics")
        app.find_text("Chart: Speed of Light")
        return app

    def check_comparison(self, app, before, after, kernel=""):
        old, new = read_rate(before, kernel), read_rate(after, kernel)
        change = 100 * (new - old) / old
        # GTK 4.22 tells only of the rows in sight.
        app.point_at(app.wait(lambda: next(
            (node for node in app.nodes(tables=True)
             if node.name == "Column Titles" and node.box.width), None), "the table"), dy=40)
        app.wait(lambda: app.search(f"{change:+.1f}%", tables=True) or app.click(button=WHEEL_DOWN),
                 "the change")
        rows = [row for row in read_rows(self.export_table(app, "metrics.csv"))
                if (row["metric"], row["column"]) == (READ_RATE, "Value")]
        self.assertEqual(len(rows), 2)
        self.assertAlmostEqual(float(rows[0]["value"]), old)
        self.assertAlmostEqual(float(rows[1]["value"]), new)
        self.assertAlmostEqual(float(rows[1]["change_percent"]), change)

    def test_kernels_side_by_side(self):
        app = self.start(WORKLOADS / "before", WORKLOADS / "after")
        app.show_view("kernels")
        app.press("Side by Side")
        app.wait(lambda: not app.search("Calls", tables=True), "a column for each run")
        self.assertEqual({row["run"] for row in read_rows(self.export_table(app, "both.csv"))},
                         {"0", "1"})
        words = pdf_text(self.export_figure(app, "both.pdf"))
        for word in ("before", "after", "stencil_27pt"):
            self.assertEqual(words.count(word), 1, words)

        app.click(app.find("Compare after", "check"))
        app.find("Calls", tables=True)

    def test_compare_search_and_export(self):
        app = self.open_metrics(WORKLOADS / "before", WORKLOADS / "after")
        verdict = app.find_text("comes nearest to the limit of the memory").name
        self.check_comparison(app, WORKLOADS / "before", WORKLOADS / "after")
        self.assertIn(READ_RATE, pdf_text(self.export_figure(app, "peaks.pdf")))

        app.press("Metric Panels")
        app.find("Panels: built in")
        app.find("18.1 L2 Channels", "label").parent.select()
        app.find_text("Chart: L2 Channels")
        app.find("Search metrics").set_text("fabric")
        app.find("Fabric bytes read", tables=True)
        self.assertIsNone(app.search("IPC", tables=True))
        app.key("Escape", "Escape")
        app.find(verdict)

    def test_one_selection_on_all_pages(self):
        app = self.start(WORKLOADS / "before", WORKLOADS / "after")
        app.show_view("kernels")
        app.find_text("Chart: GPU time by kernel")
        app.find("5.73 ms", tables=True)  # The stencil in "before".
        app.click(app.find("stencil_27pt(double const*, double*, int)", tables=True))
        app.find(SELECTED)
        app.press("Show Memory")
        app.find_text("Chart: Memory traffic")
        row = read_rows(self.export_table(app, "memory.csv"))[-1]
        self.assertAlmostEqual(float(row["read_gb_per_s"]),
                               read_rate(WORKLOADS / "after", "stencil_27pt"))
        app.show_view("metrics")
        app.find_text("Chart: Speed of Light")
        self.check_comparison(app, WORKLOADS / "before", WORKLOADS / "after", "stencil_27pt")

        # The pages that list kernels stay whole.
        app.show_view("roofline")
        app.find_text("Chart: Roofline")
        app.find(SELECTED)
        self.assertGreater(len(read_rows(self.export_table(app, "roofline.csv"))), 2)

    def test_a_card_selects_its_kernel(self):
        app = self.start(WORKLOADS / "before")
        app.show_view("limits")
        chart = app.find_text("Chart: What limits")
        x, y, _, _ = app.box(chart)
        app.move(x + 60, y + 40)
        app.click()
        app.find(SELECTED)
        app.action("back")
        app.wait_until_gone(SELECTED)
        app.action("forward")
        app.find(SELECTED)
        app.show_view("memory")
        app.find_text("Chart: Memory traffic")
        row = read_rows(self.export_table(app, "memory.csv"))[-1]
        self.assertAlmostEqual(float(row["read_gb_per_s"]),
                               read_rate(WORKLOADS / "before", "stencil_27pt"))

    def test_a_top_kernel_selects_itself(self):
        app = self.open_metrics(WORKLOADS / "before")
        app.press("Metric Panels")
        app.find("0.1 Top Kernels", "label").parent.select()
        app.key("Escape")
        app.point_at(app.find("stencil_27pt(double const*, double*, int)", tables=True))
        app.double_click()
        app.show_view("memory")
        app.find_text("Chart: Memory traffic")
        row = read_rows(self.export_table(app, "memory.csv"))[-1]
        self.assertAlmostEqual(float(row["read_gb_per_s"]),
                               read_rate(WORKLOADS / "before", "stencil_27pt"))

    def test_an_analysis_keeps_the_kernel_of_its_metrics(self):
        analysis = self.folder / "old.gnomon"
        analysis.write_text(json.dumps({
            "gnomon-analysis": 1,
            "inputs": [{"path": str(WORKLOADS / name)} for name in ("before", "after")],
            "views": {"metrics": {"kernel": ["0"]}, "roofline": {"kernel": ["0"]}}}))
        app = self.open_metrics(analysis)
        self.check_comparison(app, WORKLOADS / "before", WORKLOADS / "after", "stencil_27pt")
        app.show_view("roofline")
        app.find_text("Chart: Roofline")
        self.assertEqual(len(read_rows(self.export_table(app, "roofline.csv"))), 2)

    def test_advice_stands_below_its_section(self):
        (self.folder / "ncu.csv").write_text(
            "ID,Kernel Name,Section Name,Metric Name,Metric Unit,Metric Value,Rule Description\n"
            "0,k,GPU Speed Of Light,Duration,us,5,\n0,k,SpeedOfLight,,,,A <b>synthetic</b> rule.\n")
        app = self.start(self.folder / "ncu.csv")
        app.show_view("metrics")
        app.find_text("• A <b>synthetic</b> rule.")

    @unittest.skipUnless(SAMPLES.is_dir(), "needs the recorded workloads")
    def test_recorded_verdicts(self):
        app = self.start(SAMPLES / "mi200-vcopy")
        app.show_view("limits")
        app.find_text("Chart: What limits")
        self.assertIn("Bound by waiting for the memory", pdf_text(self.export_figure(app, "a.pdf")))
        app.show_view("roofline")
        app.find_text("Chart: Roofline")
        self.assertIn("no floating-point work", pdf_text(self.export_figure(app, "b.pdf")))

    def test_a_missing_pass_is_named(self):
        workload = shutil.copytree(WORKLOADS / "after", self.folder / "after")
        (workload / "SQ_LEVEL_WAVES.csv").unlink()
        app = self.open_metrics(workload)
        app.press("Metric Panels")
        app.find("6.1 Occupancy and Its Limits", "label").parent.select()
        app.find_text("Chart: Occupancy and Its Limits")
        app.key("Escape")
        app.find("Possible occupancy", tables=True)
        app.point_at(app.find("–", tables=True))
        app.find_text("no usable SQ_LEVEL_WAVES.csv, for the counter SQ_ACCUM_PREV_HIRES")

    @unittest.skipUnless(SAMPLES.is_dir(), "needs the recorded workloads")
    def test_recorded_rerun(self):
        workloads = SAMPLES / "mi200-vcopy", SAMPLES / "mi200-vcopy-rerun"
        self.check_comparison(self.open_metrics(*workloads), *workloads)


if __name__ == "__main__":
    main()
