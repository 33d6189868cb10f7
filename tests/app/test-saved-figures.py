"""Figures that are saved by name come back on their pages, and from the command line."""

import json
import shlex
import shutil

from driver import EXAMPLES, WindowTest, cli, clipboard, main, pdf_text

EDITOR, LIST = "Export Figure", "Saved Figures"


class SavedFiguresTest(WindowTest):
    def setUp(self):
        super().setUp()
        self.runs, self.paper = self.folder / "runs", self.folder / "paper.gnomon"
        shutil.copytree(EXAMPLES / "bigdft-scaling", self.runs)

    def prepare(self, name, command, *options):
        cli(command, self.runs, *options, "--save-figure", name, "--analysis", self.paper)

    def save_figure(self, app, name=None):
        app.focus(EDITOR)
        app.key("ctrl+s")
        app.focus("Save in the Analysis")
        if name is not None:
            app.type(name)
        app.answer("Save in the Analysis", "Return")

    def open_list(self, app):
        app.wait(lambda: app.is_enabled("saved-figures"), "the runs")
        app.key("ctrl+shift+f")
        app.focus(LIST)

    def push(self, app, name):
        app.focus(LIST)
        app.tab_to("button", name)
        app.key("space")

    def command(self, app):
        app.action("copy-command")
        words = shlex.split(app.wait(clipboard, "the command"))
        return [words[1], *(word for word in words if word.startswith("--"))]

    def saved(self, app):
        app.key("ctrl+s")
        app.wait(lambda: not app.title().startswith("•"), "the saving")
        return json.loads(self.paper.read_text()).get("saved-figures", [])

    def assert_same(self, one, other):
        self.assertTrue(one.read_bytes() == other.read_bytes(), one)

    def test_the_command_writes_what_the_window_exported(self):
        app = self.start(self.runs)
        exported = []
        for view in "tree", "diff", "breakdown", "work", "imbalance", "scaling":
            app.go_to(view)
            if view == "breakdown":
                # Later figures have fewer runs, and the earlier ones keep theirs.
                app.click(app.find(lambda name: name.startswith("Compare 32"), "check"))
                app.key("F6", "plus")
                self.assertIn("--x-range", " ".join(self.command(app)))
            self.open_editor(app)
            self.save_figure(app, view)
            exported.append(self.export_from_editor(app, f"{view}.pdf"))
        app.key("ctrl+s")
        app.choose_path("Save Analysis", self.paper)
        app.wait(self.paper.exists, "the analysis")

        cli("figures", self.paper, "-o", self.folder / "command")
        (self.folder / "window").mkdir()
        self.open_list(app)
        app.key("alt+e")
        app.choose_path("Export to Folder", self.folder / "window")
        app.find("Exported 6 files")
        for path in exported:
            self.assert_same(self.folder / "command" / path.name, path)
            self.assert_same(self.folder / "window" / path.name, path)

    def test_opening_editing_and_saving_again(self):
        self.prepare("few", "breakdown", "--run=3,1,2", "--label=big", "--percent", "--title=Few",
                     "--x-range=0:1")
        self.prepare("change", "diff", "--run=4,2")
        app = self.start(self.paper)
        self.open_list(app)
        app.key("Down", "Return")
        app.wait_until_closed(LIST)
        self.assertEqual(self.command(app), ["diff", "--run=4,2", "--baseline=4"])

        self.open_list(app)
        self.push(app, "Edit “few”")
        app.focus(EDITOR)
        app.find("Width", "spin")
        app.choose_by_keys("Legend", 3)
        self.save_figure(app)
        app.dismiss(EDITOR)
        self.assertEqual(self.command(app), ["breakdown", "--run=3,1,2", "--label=big", "--percent",
                                             "--title=Few", "--legend=none", "--x-range=0:1"])
        legends = [(figure["name"], figure["figure"].get("legend")) for figure in self.saved(app)]
        self.assertEqual(legends, [("few", ["none"]), ("change", None)])

    def test_closing_the_editor_offers_to_update(self):
        self.prepare("bars", "breakdown")
        app = self.start(self.paper)
        for key, legend in ("alt+k", None), ("alt+u", ["none"]):
            self.open_list(app)
            self.push(app, "Edit “bars”")
            app.focus(EDITOR)
            app.find("Width", "spin")
            app.choose_by_keys("Legend", 3)
            app.key("Escape")
            app.answer("Update the Saved Figure?", key)
            app.wait_until_closed(EDITOR)
            self.assertEqual(self.saved(app)[0]["figure"].get("legend"), legend)

    def test_renaming_deleting_and_a_sheet(self):
        self.prepare("bars", "breakdown", "--title=Bars")
        self.prepare("<b>speed & co", "scaling", "--title=Speed")
        app = self.start(self.paper)
        self.open_list(app)
        app.key("alt+s")
        app.focus("Sheet of Figures")
        app.type("both")
        app.key("Tab", "Tab", "space", "shift+Tab", "space")
        app.answer("Sheet of Figures", "alt+s")

        self.push(app, "Rename “bars”")
        app.focus("Rename Figure")
        app.type("BOTH")
        app.find("There is a figure “both” already.")
        app.key("Return", "ctrl+a")
        app.type("classes")
        app.answer("Rename Figure", "Return")
        self.push(app, "Delete “classes”")
        app.find_text("its part “classes” is no longer among the saved figures")
        app.key("ctrl+z")
        app.wait_until_gone(lambda name: "Cannot be drawn" in name)

        self.push(app, "Edit “both”")
        app.focus(EDITOR)
        app.find("Width", "spin")
        app.choose_by_keys("Preset", 2)
        sheet = self.export_from_editor(app, "both.pdf")
        self.assertRegex(pdf_text(sheet), r"(?s)\(a\) Speed.*\(b\) Bars")
        self.assertEqual(self.saved(app)[2]["sheet"], ["<b>speed & co", "classes"])
        cli("figures", self.paper, "-o", self.folder / "figs")
        self.assert_same(self.folder / "figs" / "both.pdf", sheet)

    def test_a_figure_whose_run_is_gone(self):
        self.prepare("all", "breakdown")
        self.prepare("first", "tree", "--run=0")
        app = self.start(self.paper)
        app.go_to("tree")
        (self.runs / "time-64.yaml").unlink()
        app.action("reload")
        self.open_list(app)
        app.find(lambda name: name.startswith("Cannot be drawn") and "time-64.yaml" in name)
        app.key("Return")
        app.answer("Could Not Open", "Escape")

        self.open_list(app)
        app.key("alt+e")
        app.choose_path("Export to Folder", self.folder)
        app.answer("Could Not Export Everything", "Escape")
        self.assertEqual([path.name for path in self.folder.glob("*.pdf")], ["first.pdf"])

    def test_a_crash_loses_none(self):
        app = self.start(self.runs, env={"XDG_STATE_HOME": str(self.folder)})
        app.go_to("scaling")
        self.open_editor(app)
        self.save_figure(app, "speed")
        draft = app.wait(lambda: next((path for path in self.folder.glob("gnomon/drafts/**/*")
                                       if path.is_file() and b"speed" in path.read_bytes()), None),
                         "the draft")
        app.kill()
        cli("figures", draft, "-o", self.folder / "figs")
        self.assertTrue((self.folder / "figs" / "speed.pdf").exists())

    def test_other_work_closes_the_editor(self):
        app = self.start(self.runs)
        app.go_to("scaling")
        self.open_editor(app)
        app.open((EXAMPLES / "gpu-sweep").as_uri())
        app.wait_until_closed(EDITOR)
        self.open_list(app)
        app.find("No Saved Figures")
        app.dismiss(LIST)


if __name__ == "__main__":
    main()
