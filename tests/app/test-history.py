"""Undo and Redo, Back and Forward, the question about unsaved work, and recovery after a kill.

The profiles are synthetic.
"""

import json

from driver import EXAMPLES, QUESTION, TIMEOUT_S, WindowTest, cli, clipboard, main, run

STACKS = "main;io 30\nmain;solve 10\nmain;solve;fft {}\nmain;solve;dot 5\n"


def is_offer(name):
    return name.startswith("Unsaved work on “job” was kept")


class HistoryTest(WindowTest):
    def setUp(self):
        super().setUp()
        self.job = self.folder / "job"
        self.job.mkdir()
        for name, fft in [("a", 40), ("b", 60), ("c", 80)]:
            (self.job / f"{name}.folded").write_text(STACKS.format(fft))

    def start(self, *arguments, env=None):
        return super().start(*arguments, env={"XDG_STATE_HOME": str(self.folder), **(env or {})})

    def drafts(self):
        return list(self.folder.glob("gnomon/drafts/*/work.gnomon"))

    def wait_for_command(self, app, holds, lacks=None):
        """The copied command tells all that is on screen."""
        def is_there():
            app.action("copy-command")
            command = clipboard()
            return holds in command and (lacks is None or lacks not in command)
        app.wait(is_there, f"a command with {holds} and without {lacks}")

    def wait_for_title(self, app, title):
        app.wait(lambda: app.title() == title, f"the title {title}")

    def select(self, app, label):
        app.point_at(app.find(f"Compare {label}", "check"), dx=60)
        app.click()

    def start_and_rename(self):
        app = self.start(self.job)
        self.select(app, "b.folded")
        app.key("F2")
        app.focus("Rename Run")
        app.type("tuned")
        app.answer("Rename Run", "Return")
        self.wait_for_title(app, "• job")
        return app

    def test_undo_and_redo(self):
        app = self.start(self.job)
        self.select(app, "b.folded")
        app.key("Delete")
        app.find("Removed “b.folded”")
        self.wait_for_command(app, "--run=0,2")
        chart = app.go_to("tree")
        app.key("F6", "Down", "Down")
        app.wait_for_selection(chart, "solve;")
        app.key("Delete")
        self.wait_for_command(app, "--hide-routine")

        app.show_view("summary")
        app.key("ctrl+z")
        self.wait_for_command(app, "gnomon-cli tree ", lacks="--hide-routine")
        app.key("ctrl+z")
        app.find("Compare b.folded", "check")
        self.wait_for_title(app, "job")
        app.key("ctrl+shift+z", "ctrl+shift+z")
        self.wait_for_command(app, "--hide-routine")
        self.wait_for_title(app, "• job")

    def test_the_toast_undoes(self):
        app = self.start(self.job)
        app.click(app.find("Compare c.folded", "check"))
        app.find("Unticked “c.folded”")
        app.click(app.find(lambda name: name.startswith("Undo"), "button"))
        app.find("Undone: Unticked “c.folded”")
        self.wait_for_command(app, "gnomon-cli summary ", lacks="--run")

    def test_back_and_forward(self):
        app = self.start(self.job)
        chart = app.go_to("tree")
        app.key("F6", "Down", "Down")
        app.wait_for_selection(chart, "solve;")
        app.key("Return")
        self.wait_for_command(app, "--root='main;solve'")

        app.key("alt+Left")
        self.wait_for_command(app, "gnomon-cli tree ", lacks="--root")
        app.press("Forward")
        self.wait_for_command(app, "--root='main;solve'")
        app.press("Back")
        # These come last, since GTK 4.22 misplaces the click that follows any side button.
        app.click(chart, button=8)
        self.wait_for_command(app, "gnomon-cli summary ")
        self.assertFalse(app.is_enabled("back"))
        app.click(button=9)
        app.key("alt+Right")
        self.wait_for_command(app, "--root='main;solve'")
        self.assertFalse(app.is_enabled("forward"))
        self.assertEqual(app.title(), "job")

    def test_a_zoom_is_one_step_and_is_saved(self):
        saved = self.folder / "zoomed.gnomon"
        app = self.start(EXAMPLES / "gpu-sweep")
        app.point_at(app.go_to("sweep"))
        run("xdotool", "keydown", "ctrl", "click", "--repeat", 3, "--delay", 1, 4, "keyup", "ctrl")
        app.settle()
        self.wait_for_command(app, "--x-range")
        app.key("alt+Left")
        self.wait_for_command(app, "gnomon-cli sweep ", lacks="--x-range")
        app.key("alt+Right", "ctrl+s")
        app.choose_path("Save Analysis", saved)
        app.wait(saved.exists, "the analysis")
        app.action("close-all")
        app.open(saved.as_uri())
        app.chart()
        self.wait_for_command(app, "--x-range")

        zoom = next(word for word in clipboard().split() if word.startswith("--x-range"))
        pictures = []
        for inputs in [saved], [EXAMPLES / "gpu-sweep", zoom], [EXAMPLES / "gpu-sweep"]:
            cli("sweep", *inputs, "-o", self.folder / "sweep.png")
            pictures.append((self.folder / "sweep.png").read_bytes())
        self.assertTrue(pictures[0] == pictures[1] != pictures[2])

    def test_cancel_and_discard(self):
        app = self.start_and_rename()
        app.wait(self.drafts, "a draft")
        app.key("ctrl+w")
        app.answer(QUESTION, "Escape")
        app.action("open-uri", f"<'{(self.job / 'a.folded').as_uri()}'>")
        app.answer(QUESTION, "alt+c")
        app.find("Compare tuned", "check")

        app.key("ctrl+q")
        app.focus(QUESTION)
        with app.in_a_hurry():
            app.key("alt+d")
        self.assertEqual(app.process.wait(TIMEOUT_S), 0)
        self.assertEqual(self.drafts(), [])

    def test_save_on_closing(self):
        app = self.start_and_rename()
        saved = self.folder / "study.gnomon"
        app.key("ctrl+w")
        app.focus(QUESTION)
        app.key("Return")
        app.enter_path("Save Analysis", saved)
        app.confirm(lambda: app.process.poll() is not None, "the end")
        app.close()
        self.assertIn("tuned", cli("info", saved))
        self.assertEqual(self.drafts(), [])

        app = self.start(saved)
        app.click(app.find("Compare tuned", "check"))
        self.wait_for_title(app, "• study.gnomon")
        app.key("ctrl+s")
        self.wait_for_title(app, "study.gnomon")
        self.assertNotIn("ticked", json.loads(saved.read_text())["runs"][1])

    def test_adding_an_analysis_asks(self):
        other = self.folder / "other.gnomon"
        other.write_text('{"gnomon-analysis": 1, "inputs": [{"path": "job/a.folded"}]}')
        app = self.start_and_rename()
        app.action("add-files")
        app.enter_path("Add Files", other)
        app.confirm(lambda: app._find_window(QUESTION), "the question")
        app.answer(QUESTION, "alt+d")
        self.wait_for_title(app, "other.gnomon")
        self.assertIn("<false>", app.describe("show-sidebar"))

    def test_recovery_after_a_kill(self):
        app = self.start_and_rename()
        app.go_to("tree")
        app.wait(lambda: any('"shown" : "tree"' in path.read_text() for path in self.drafts()),
                 "the draft")
        app.key("ctrl+n")
        app.focus("Gnomon")
        self.assertIsNone(app.search(is_offer))
        app.kill()

        app = self.start()
        app.find(is_offer)
        app.press("Recover")
        app.find("Compare tuned", "check")
        self.wait_for_title(app, "• job")
        self.wait_for_command(app, "gnomon-cli tree ")
        app.kill()

        app = self.start(self.job / "a.folded")
        app.find(is_offer)
        app.press("Discard")
        app.wait(lambda: not self.drafts(), "the draft to go")

    def test_a_reload_waits_for_an_add(self):
        app = self.start(self.job)
        app.find("Compare a.folded", "check")
        (self.folder / "d.folded").write_text(STACKS.format(1) * 1000000)
        app.action("add-files")
        app.enter_path("Add Files", self.folder / "d.folded")
        with app.in_a_hurry():
            app.confirm(lambda: app._find_window("Add Files") is None, "the add to begin")
            app.action("reload")
        app.find("Compare d.folded", "check")

    def test_help(self):
        app = self.start()
        app.key("F1")
        app.focus("Gnomon Help")
        app.find("Call trees", "item")
        app.key("Down")
        app.find_text("A tab appears only if the open runs have data for it")
        app.answer("Gnomon Help", "Escape")


if __name__ == "__main__":
    main()
