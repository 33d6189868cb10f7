"""What a desktop expects: examples, recent files, preferences, keys, and names for a screen reader.
"""

import re

from driver import EXAMPLES, WindowTest, clipboard, main, run

BUILT_IN = "resource:///org/gnomon/Gnomon/examples/"
VIEWS = {
    "bigdft-scaling": ["tree", "diff", "breakdown", "work", "imbalance", "scaling"],
    "offload-phases": ["phases"],
    "gpu-sweep": ["sweep", "heat-map", "optimum", "savings"],
    "nvidia-run": ["power", "kernels", "counters"],
    "amd-workloads.gnomon": ["roofline", "limits", "memory", "metrics"],
}
CONTROLS = re.compile("button|check|radio|switch|combo|text|entry|slider|spin|item|^page tab$|"
                      "table$|row")
# GTK 4.8 calls a nameless widget by its type.
NAMELESS = re.compile(r"\s*$|(Gtk|Adw|Gn)[A-Z]")


class DesktopTest(WindowTest):
    def start_with_settings(self, *arguments, **env):
        return self.start(*arguments, env={"GSETTINGS_BACKEND": "keyfile",
                                           "XDG_CONFIG_HOME": str(self.folder), **env})

    def check_names(self, app, besides=()):
        """Returns the controls."""
        controls = [node for node in app.nodes(tables=True) if CONTROLS.search(node.role)]
        self.assertEqual([(node.role, node.name, controls[index - 1].name)
                          for index, node in enumerate(controls)
                          if NAMELESS.match(node.name) and node.role not in besides], [])
        return set(controls)

    def check_dialog(self, app, title, besides=(), key="Escape"):
        app.focus(title)
        with self.subTest(title):
            self.assertGreaterEqual(len(self.check_names(app, besides)), 20)
        app.answer(title, key)

    def wait_for_view(self, app, view):
        def is_shown():
            app.action("copy-command")
            return clipboard().startswith(f"gnomon-cli {view} ")
        app.wait(is_shown, view)

    def test_every_page_has_an_example_and_speaks(self):
        app = self.start()
        charts, controls = [], set()
        for example, views in VIEWS.items():
            app.open(BUILT_IN + example)
            for view in views:
                with self.subTest(view):
                    app.action("show-view", f"<'{view}'>")
                    # A page that is not on offer would leave the last one's chart in sight.
                    charts += app.wait(lambda: {app.chart()} - set(charts), view)
                    chart = charts[-1]
                    app.key("F6")
                    app.wait(lambda: app.key("Right")
                             or re.search(r"\w.*; .*\d", chart.description), "a selection")
                    # GTK 4.22 tells nothing of a hidden page.
                    controls |= self.check_names(app)
        self.assertEqual(app.find("base", "label").parent.parent.name, "before")

        app.open("\\n".join(BUILT_IN + name.removesuffix(".gnomon") for name in VIEWS))
        app.show_view("summary")
        self.assertGreaterEqual(len(controls | self.check_names(app)), 100)

    def test_dialogs_have_names(self):
        app = self.start(EXAMPLES / "bigdft-scaling" / "time-8.yaml")
        app.go_to("tree")
        for key, title in [("ctrl+e", "Export Figure"), ("ctrl+l", "Open Location")]:
            app.key(key)
            self.check_dialog(app, title)
        app.show_view("breakdown")
        self.open_editor(app)
        app.key("alt+p")
        for part in "Title, ", "Convolutions":
            app.tab_to("list item", app.find(lambda name: name.startswith(part), "list item").name)
            app.key("Return")
            self.check_names(app)
            app.key("alt+Left")
        app.key("ctrl+s")
        self.check_dialog(app, "Save in the Analysis", key="Return")
        app.dismiss("Export Figure")
        app.key("ctrl+shift+f")
        app.focus("Saved Figures")
        app.key("alt+s")
        self.check_dialog(app, "Sheet of Figures")
        self.check_dialog(app, "Saved Figures")
        app.action("load-options")
        self.check_dialog(app, "Reading Options")
        # libadwaita 1.2 has a nameless search entry there, which is never shown.
        app.key("ctrl+question")
        app.find("Open Folder", "item")
        self.check_dialog(app, "Keyboard Shortcuts", besides=["entry"])
        app.key("ctrl+comma")
        # Nor does it name the item that shows a drop-down row's value.
        self.check_dialog(app, "Preferences", besides=["entry", "list item"])
        app.action("about", window=0)
        app.find("The Gnomon contributors")
        app.answer("About", "Escape")

    def test_keyboard_alone(self):
        for name, fft in [("a", 40), ("b", 60)]:
            (self.folder / f"{name}.folded").write_text(f"main;zeta 90\nmain;fft {fft}\n")
        app = self.start(self.folder)
        self.wait_for_view(app, "summary")
        app.key("alt+2")
        self.wait_for_view(app, "tree")
        app.key("alt+1")
        self.wait_for_view(app, "summary")
        app.key("ctrl+Next")
        self.wait_for_view(app, "tree")

        app.find("zeta", "row", tables=True)
        app.key("F6")
        app.tab_to("row", "zeta")
        app.key("s")
        app.wait(lambda: [text for text in app.texts(tables=True)
                          if text in ("fft", "zeta")][-1] == "zeta", "the order by name")

        app.tab_to("check", "Compare a.folded", key="shift+Tab")
        app.key("shift+F10")
        app.find("Move Up", "menu item")
        app.key("Return")
        app.find("base", "label")
        app.wait_until_gone("Move Up", "menu item")
        app.tab_to("check", "Compare a.folded")
        app.key("Down", "Return")
        app.action("show-view", "<'summary'>")
        app.wait(lambda: app.action("copy-command") or "--run=0" in clipboard(), "one tick less")

    def test_what_is_remembered(self):
        files = [EXAMPLES / "bigdft-scaling" / f"time-{ranks}.yaml" for ranks in (8, 16)]
        app = self.start_with_settings(*files)
        app.go_to("tree")
        app.resize(1010, 640)
        app.key("F9", "ctrl+comma")
        app.focus("Preferences")
        app.key("alt+s")
        app.find("Dark")
        app.key("End", "Return")
        app.wait(lambda: "style='dark'" in (self.folder / "glib-2.0/settings/keyfile").read_text(),
                 "the style to be stored")
        app.answer("Preferences", "Escape")
        app.close()

        app = self.start_with_settings()
        self.assertIn("1010x640", run("xdotool", "getwindowgeometry", app.window))
        app.wait(lambda: max(app.screenshot().convert("RGB").getpixel((30, 300))) < 80, "the dark")
        app.click(app.find("time-8.yaml and 1 more", "label"))
        app.go_to("tree")
        self.assertIn("<false>", app.describe("show-sidebar"))

    def test_high_contrast(self):
        """Black axes, which the ordinary style does not have anywhere in a chart."""
        counts = []
        for setting in "01":
            app = self.start(EXAMPLES / "gpu-sweep", env={"ADW_DEBUG_HIGH_CONTRAST": setting})
            app.go_to("sweep")
            counts.append(len(app.find_colour((0, 0, 0))))
            app.close()
        self.assertEqual(counts[0], 0)
        self.assertGreater(counts[1], 50)


if __name__ == "__main__":
    main()
