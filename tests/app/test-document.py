"""What a window keeps in an analysis, and asks for before it can read a profile.

The profiles are synthetic. The release that introduced version 1 saved the fixture, which stands
for what users have, and so must never be edited.
"""

import json
import shutil
from pathlib import Path

from driver import WindowTest, cli, main

BY_VERSION_1 = Path(__file__).parent.parent / "fixtures" / "analysis" / "saved-by-version-1"


class DocumentTest(WindowTest):
    def save(self, app, path):
        app.key("ctrl+s")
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

    def test_an_analysis_of_version_1_opens_whole(self):
        project = shutil.copytree(BY_VERSION_1, self.folder / "project")
        app = self.start(project / "study.gnomon")
        app.find("Compare before, twice", "check")
        app.chart()
        self.assertEqual(self.save(app, project / "again.gnomon"),
                         json.loads((project / "study.gnomon").read_text()))


if __name__ == "__main__":
    main()
