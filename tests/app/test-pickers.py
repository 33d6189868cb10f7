"""Options are picked from what the runs hold, and what filters the data is a chip."""

import csv
import json

from driver import EXAMPLES, WindowTest, main


class PickerTest(WindowTest):
    def read_totals(self, app, name):
        with open(self.export_table(app, name), newline="") as file:
            return {row["path"]: float(row["inclusive"]) for row in csv.DictReader(file)}

    def test_routines_are_merged_by_ticking_them(self):
        profile = self.folder / "app.folded"
        profile.write_text("main;pack[1] 10\nmain;send,recv 20\nmain;solve 70\n")
        app = self.start(profile)
        app.go_to("tree")
        app.press("More Options")
        app.find("Merged Routines, Add…", "button").activate()
        app.focus("Merged Routines")
        app.type("Halo")
        for name in ("pack[1]", "send,recv"):
            app.tab_to("check", name)
            app.key("space")
        app.find(lambda name: name.split()[-1:] == ["Apply"], "button").activate()
        app.wait_until_closed("Merged Routines")
        self.assertEqual(self.read_totals(app, "merged.csv"),
                         {"main": 100, "main;solve": 70, "main;Halo": 30})

        app.remove_filter("Merged Routines: Halo: pack[1], Halo: send,recv")
        self.assertEqual(self.read_totals(app, "whole.csv")["main;send,recv"], 20)

    def test_a_missing_unit_is_asked_for_under_the_chart(self):
        profile = self.folder / "tree.json"
        profile.write_text(json.dumps([{"frame": {"name": "main"}, "metrics": {"time": 2500}}]))
        app = self.start(profile)
        app.go_to("tree")
        app.find("2500", tables=True)
        app.press("Set Unit")
        app.choose_menu_item("Milliseconds")
        app.find("2.5 s", tables=True)

    def test_messages_name_controls_and_not_flags(self):
        (self.folder / "a.folded").write_text("main;solve 2\n")
        app = self.start(self.folder / "a.folded", EXAMPLES / "bigdft-scaling" / "time-16.yaml")
        app.wait(lambda: app.is_enabled("export-report"), "the overview")
        app.show_view("diff")
        app.find_text("can be compared, with “Normalize”")


if __name__ == "__main__":
    main()
