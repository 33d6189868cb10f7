"""What a window keeps in an analysis, and asks for before it can read a profile.

The profiles are synthetic. The release that introduced version 1 saved the fixture, which stands
for what users have, and so must never be edited.
"""

import json
import shutil
from pathlib import Path

from driver import WindowTest, cli, clipboard, main

TESTS = Path(__file__).resolve().parent.parent
BIGDFT = TESTS.parent / "data" / "examples" / "bigdft-scaling" / "time-16.yaml"
BY_VERSION_1 = TESTS / "fixtures" / "analysis" / "saved-by-version-1"


class DocumentTest(WindowTest):
    def save(self, app, path):
        app.key("ctrl+shift+s")
        app.choose_path("Save Analysis", path)
        app.wait(path.exists, "the analysis")
        return json.loads(path.read_text())

    def test_the_encoding_is_asked_for_and_kept(self):
        profile = self.folder / "a.folded"
        profile.write_text("main;b 1\nmain;café 2\n", encoding="cp1252")
        app = self.start(profile)
        app.focus("Which Text Encoding?")
        app.find_text("a.folded:2: The text is not valid UTF-8")
        app.tab_to("text", "Text Encoding")
        app.type("windows-1252")
        app.answer("Which Text Encoding?", "Return")
        app.go_to("tree")
        self.save(app, self.folder / "work.gnomon")
        self.assertIn("café", cli("flat", self.folder / "work.gnomon"))

    def test_an_encoding_for_an_added_file_holds_for_all_at_once(self):
        (self.folder / "a.folded").write_text("main;b 1\nmain;thé 2\n", encoding="utf-8")
        (self.folder / "b.folded").write_text("main;b 1\nmain;café 2\n", encoding="cp1252")
        app = self.start(self.folder / "a.folded")
        app.go_to("tree")
        app.action("add-files")
        app.enter_path("Add Files", self.folder / "b.folded")
        app.confirm(lambda: app._find_window("Which Text Encoding?"), "the question")
        app.focus("Which Text Encoding?")
        app.find_text("those that are open included")
        app.tab_to("text", "Text Encoding")
        app.type("windows-1252")
        app.answer("Which Text Encoding?", "Return")
        app.find("Compare b.folded", "check")
        self.assertIn("thÃ©", self.export_table(app, "shown.csv").read_text())

    def test_a_copied_command_leaves_out_the_options_of_another_view(self):
        analysis = self.folder / "work.gnomon"
        analysis.write_text(json.dumps({
            "gnomon-analysis": 1, "inputs": [{"path": str(BIGDFT)}], "shown": "imbalance",
            "views": {"imbalance": {"routine": ["main"], "chart": ["lines"]}}}))
        app = self.start(analysis)
        app.chart()
        app.action("copy-command")
        command = app.wait(lambda: "imbalance" in clipboard() and clipboard(), "the command")
        self.assertIn("--chart=lines", command)
        self.assertNotIn("--routine", command)

    def test_an_analysis_of_version_1_opens_whole(self):
        project = shutil.copytree(BY_VERSION_1, self.folder / "project")
        app = self.start(project / "study.gnomon")
        app.find("Compare before, twice", "check")
        app.chart()
        self.assertEqual(self.save(app, project / "again.gnomon"),
                         json.loads((project / "study.gnomon").read_text()))


if __name__ == "__main__":
    main()
