"""The chart comes first, and a page has one row of controls."""

from driver import EXAMPLES, WindowTest, main

PAGES = {
    "bigdft-scaling": ["tree", "breakdown", "imbalance", "scaling"],
    "gpu-sweep": ["sweep", "heat-map", "optimum", "savings"],
    "amd-workloads": ["kernels", "limits", "memory", "metrics", "roofline"],
    "gpu-trace": ["timeline"],
    "offload-phases": ["phases"],
}


class LayoutTest(WindowTest):
    def measure_page(self, app, width, height):
        """The page reaches from its row of controls to the window's far corner."""
        bar = app.box(app.find("More Options").parent)
        return width - bar.x, height - bar.y, bar

    def test_the_chart_gets_most_of_every_page(self):
        for example, views in PAGES.items():
            app = self.start(EXAMPLES / example)
            app.resize(1280, 800)
            for view in views:
                with self.subTest(view=view):
                    chart = app.go_to(view)
                    # The sunburst's breadcrumb and the sweep's key are parts of the chart.
                    parts = [chart.parent if view == "tree" else chart]
                    parts += [key.parent for key in [app.search("Benchmarks", "label")] if key]
                    area = sum(app.box(part).width * app.box(part).height for part in parts)
                    width, height, _ = self.measure_page(app, 1280, 800)
                    self.assertGreaterEqual(area / (width * height), 0.6)
            app.close()

    def test_a_small_window_has_one_row_of_controls(self):
        for example, views in PAGES.items():
            app = self.start(EXAMPLES / example)
            app.resize(900, 600)
            for view in views:
                with self.subTest(view=view):
                    chart = app.box(app.go_to(view))
                    self.assertEqual(app.screenshot().size, (900, 600))
                    self.assertLess(self.measure_page(app, 900, 600)[2].height, 60)
                    self.assertGreater(min(chart.width, chart.height), 280)
            app.close()

    def test_the_table_folds_and_is_resized(self):
        app = self.start(EXAMPLES / "bigdft-scaling")
        app.resize(1280, 800)
        chart = app.go_to("breakdown")
        shared = app.box(chart).height
        app.key("ctrl+t")
        self.assertGreater(app.box(chart).height, shared + 100)
        app.press("Table")
        self.assertEqual(app.box(chart).height, shared)

        table = app.box(app.find("Column Titles", tables=True))
        app.drag((table.x + 300, table.y - 1), (table.x + 300, table.y - 151))
        # GTK takes hold of a handle a few pixels beside it.
        self.assertAlmostEqual(app.box(chart).height, shared - 150, delta=6)


if __name__ == "__main__":
    main()
