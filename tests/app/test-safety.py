"""Files that change, loads that are cut short, exports that fail, and hostile names."""

import json
import os
import shutil
import subprocess

from driver import BUILD_DIR, EXAMPLES, TIMEOUT_S, WindowTest, clipboard, main

CHANGED = "The profiles have changed since they were read."
STACKS = "main;io 30\nmain;solve 10\nmain;solve;fft 40\nmain;solve;dot 5\n"
NAME = "<b>a&amp;_%s%n'$(touch owned)\x1b[2J\nz"
SHOWN = "<b>a&amp;_%s%n'$(touch owned)\\x1b[2J\\nz"


class SafetyTest(WindowTest):
    def write(self, name, text):
        (self.folder / name).write_text(text)
        return self.folder / name

    def insist(self, app, title, path, outcome):
        """Accepts the file chooser, and its question about replacing, which takes the focus."""
        app.enter_path(title, path)
        app.confirm(lambda: app._find_window(outcome), outcome)

    def test_reload_keeps_zoom_and_selection(self):
        profile = self.write("a.folded", STACKS)
        app = self.start(self.folder)
        chart = app.go_to("tree")
        app.key("F6", "Down", "Down")
        app.wait_for_selection(chart, "solve;")
        app.key("Return")
        app.key("Down", "Down")
        self.assertIn("40", app.wait_for_selection(chart, "fft;"))

        profile.write_text("main;new;first 7\n" + STACKS + "main;solve;fft 2\nmain;solve;dot 70\n")
        app.find(CHANGED)
        app.press("Reload")
        app.wait(lambda: "42" in app.wait_for_selection(chart, "fft;"), "the new value")
        app.wait_until_gone(CHANGED)
        app.action("copy-command")
        app.wait(lambda: "--root='main;solve'" in clipboard(), "the zoom")

        self.write("b.folded", STACKS)
        app.find(CHANGED)
        app.key("ctrl+r")
        app.find("Compare b.folded", "check")

    def test_reload_at_once_keeps_the_row_of_another_page(self):
        sweep = "benchmark,mem_mhz,core_mhz,time_s,power_w\n"
        rows = "{0},800,500,2,50\n{0},800,900,1,{1}\n"
        profile = self.write("sweep.csv", sweep + rows.format("beta", 90))
        settings = self.folder / "glib-2.0" / "settings"
        settings.mkdir(parents=True)
        (settings / "keyfile").write_text("[org/gnomon/Gnomon]\non-change='reload'\n")
        app = self.start(profile, env={"GSETTINGS_BACKEND": "keyfile",
                                       "XDG_CONFIG_HOME": str(self.folder)})
        chart = app.go_to("sweep")
        app.press("Table")
        app.click(app.find("beta", "row", tables=True))
        app.wait_for_selection(chart, "beta")

        profile.write_text(sweep + rows.format("alpha", 70) + rows.format("beta", 90))
        app.find("alpha", "row", tables=True)
        app.wait_for_selection(chart, "beta")

        profile.unlink()
        app.find(CHANGED)
        self.assertIsNone(app._find_window("Could Not Open"))

    def test_leaving_in_the_middle_of_a_load(self):
        slow = self.folder / "slow"
        slow.mkdir()
        part = self.write("part", STACKS * 500000)
        for number in range(400):
            os.link(part, slow / f"{number}.folded")
        app = self.start()
        self.enterContext(app.in_a_hurry())

        def begin(window=1):
            app.action("open-uri", f"<'{slow.as_uri()}'>", window)
            app.find(lambda name: name.startswith(("Looking for", "Reading ")))
            self.assertTrue(app.is_enabled("cancel-load", window))

        begin()
        app.open(self.write("quick.folded", STACKS).as_uri())
        app.find("quick.folded", "label")
        begin()
        app.action("cancel-load")
        app.find("quick.folded", "label")

        app.key("ctrl+n")
        app.focus("Gnomon")
        app.action("open-uri", f"<'{slow.as_uri()}'>", window=2)
        self.assertTrue(app.is_enabled("cancel-load", window=2))
        app.key("ctrl+w")
        app.wait(lambda: app._find_window("Gnomon") is None, "the second window to close")
        # The application is quit with this one under way.
        begin()

    def test_exports_that_must_fail(self):
        original = (EXAMPLES / "gpu-sweep" / "synthetic-sweep.csv").read_text()
        profile = self.write("sweep.csv", original)
        (self.folder / "link.csv").symlink_to(profile)
        app = self.start(self.folder)
        app.go_to("sweep")
        for key, title, failure in [("ctrl+shift+e", "Export Table", "Could Not Export"),
                                    ("ctrl+s", "Save Analysis", "Could Not Save")]:
            app.key(key)
            self.insist(app, title, self.folder / "link.csv", failure)
            app.find_text("is one of the inputs")
            app.answer(failure, "Escape")
        self.assertEqual(profile.read_text(), original)

    def test_a_summary_that_was_set_aside_is_spared(self):
        shutil.copytree(EXAMPLES / "offload-phases", self.folder / "job")
        original = "I/O datasize,16k,8g\nMemory Copy,1.0,2.0\n"
        summary = self.write("job/final_stat.csv", original)
        app = self.start(self.folder / "job")
        app.go_to("phases")
        for action, title, failure, cause in [
            (["export-table"], "Export Table", "Could Not Export", "is one of the inputs"),
            (["convert", "<'final-stat'>"], "Export Table", "Could Not Export", "lost: 8 GiB"),
            (["save-analysis"], "Save Analysis", "Could Not Save", "is one of the inputs"),
        ]:
            app.action(*action)
            self.insist(app, title, summary, failure)
            app.find_text(cause)
            app.answer(failure, "Escape")
        self.assertEqual(summary.read_text(), original)

    def test_text_stays_text(self):
        leaf = {"frame": {"name": "leaf"}, "metrics": {"time": 1, "time (inc)": 1}}
        child = {"frame": {"name": NAME}, "metrics": {"time": 4, "time (inc)": 5},
                 "children": [leaf]}
        profile = self.write(os.fsdecode(NAME.encode() + b"\xff.json"), json.dumps(
            [{"frame": {"name": "main"}, "metrics": {"time": 1, "time (inc)": 6},
              "children": [child]}]))
        app = self.start()
        app.open(profile.as_uri())
        chart = app.go_to("tree")
        app.key("F6", "Down", "Down")
        app.wait_for_selection(chart, SHOWN)
        app.find(SHOWN, "label")
        app.key("Return")

        app.action("copy-command")
        command = app.wait(lambda: "--root" in clipboard() and clipboard(), "the command")
        self.assertTrue(command.isprintable(), command)
        subprocess.run(["bash", "-c", command], cwd=self.folder, check=True, timeout=TIMEOUT_S,
                       env={**os.environ, "PATH": f"{BUILD_DIR}/src/cli:{os.environ['PATH']}"})
        self.assertEqual({path.name for path in self.folder.iterdir()}, {profile.name, "tree.pdf"})

        # Its toast would be a fatal warning if the name were taken for markup.
        self.export_table(app, "<i>&%s.csv")
        app.show_view("summary")
        app.find(lambda name: "<b>a&amp;" in name and "%" in name.split("z")[-1])
        self.assertEqual([text for text in app.texts() if "\x1b" in text], [])

        app.open((self.folder / (NAME + ".absent")).as_uri())
        app.find_text(SHOWN + ".absent")
        app.answer("Could Not Open", "Escape")
        app.action("close-all")
        app.find(lambda name: name.startswith(SHOWN + "\\xff.json"), "label")


if __name__ == "__main__":
    main()
