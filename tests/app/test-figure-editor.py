"""The figure editor does what the options of a command do, and a page remembers it."""

import json
import shlex
import time

from driver import EXAMPLES, WindowTest, cli, clipboard, main, pdf_text, run

EDITOR = "Export Figure"
RUNS = EXAMPLES / "bigdft-scaling"
RED = (255, 0, 0)
# What Machado's matrices make of that red: their first columns, clipped and encoded as sRGB.
SEEN = {1: (0x6D, 0x5F, 0), 2: (0xA3, 0x90, 0), 3: (255, 0, 0x0F)}
# Longer than the editor waits before it makes a step of the history.
PAUSE_S = 0.9


class FigureEditorTest(WindowTest):
    def edit(self, view, *inputs, **figure):
        analysis = self.folder / "study.gnomon"
        analysis.write_text(json.dumps({
            "gnomon-analysis": 1, "inputs": [{"path": str(path)} for path in inputs or [RUNS]],
            "figures": {view: figure}}))
        self.app = self.start(analysis)
        self.app.go_to(view)
        self.open_editor(self.app)
        return self.app

    def fill(self, role, name, text):
        self.app.tab_to(role, name)
        self.replace_text(text)

    def replace_text(self, text):
        self.app.key("ctrl+a")
        self.app.type(text)
        self.app.key("Return")

    def open_part(self, name):
        self.app.key("alt+p")
        self.app.tab_to("list item", name)
        self.app.key("Return")

    def assert_export(self, *command):
        """Exports from the editor, and compares with what that command draws."""
        cli(*command, "-o", self.folder / "command.pdf")
        exported = self.export_from_editor(self.app, "window.pdf")
        self.assertTrue(exported.read_bytes() == (self.folder / "command.pdf").read_bytes(),
                        self.flags())
        exported.unlink()

    def flags(self):
        self.app.action("copy-command")
        return [word for word in shlex.split(self.app.wait(clipboard, "the command"))
                if word.startswith("--")]

    def find_pixels(self, colour):
        image = self.app.screenshot().convert("RGB")
        pixels = image.load()
        return [(x, y) for x in range(0, 800, 3) for y in range(60, 660, 3)
                if pixels[x, y] == colour]

    def test_the_whole_figure(self):
        app = self.edit("scaling")
        app.choose_by_keys("Preset", 1)
        self.fill("spin", "Font Size", "7")
        app.choose_by_keys("Grid", 4)
        app.tab_to("", "Panel Letters")
        app.key("space")
        app.tab_to("", "Grayscale")
        app.key("space")
        self.open_part("Title")
        app.key("space")
        flags = ["--preset=ieee", "--font-size=7", "--grayscale", "--title=", "--grid=none",
                 "--panel-letters"]
        self.assert_export("scaling", RUNS, *flags)
        self.assertEqual(self.flags(), flags)

        # The page remembers it all, and another takes over only the size and the type.
        self.open_editor(app)
        self.assert_export("scaling", RUNS, *flags)
        app.show_view("breakdown")
        self.assertEqual(self.flags(), ["--preset=ieee", "--font-size=7"])
        self.open_editor(app)
        app.find("Make “Font Size” Automatic")
        app.key("alt+r")
        app.wait_until_gone("Make “Font Size” Automatic")
        self.assert_export("breakdown", RUNS)

    def test_an_axis_and_a_series_by_keys(self):
        app = self.edit("scaling")
        self.open_part("Vertical Axis, Speedup")
        self.replace_text("S_{p}")
        # The lower end is refused until the upper one has moved.
        self.fill("text", "To", "2")
        app.tab_to("text", "From", "shift+Tab")
        self.replace_text("3")
        self.fill("text", "To", "40")
        app.choose_by_keys("Scale", 1)
        app.key("alt+Left")
        app.tab_to("list item", "Measured")
        app.key("Return")
        self.replace_text("<b>Ours & co")
        app.choose_by_keys("Marker", 3)
        app.choose_by_keys("Line", 1)
        self.fill("spin", "Line Width", "2")
        self.assert_export("scaling", RUNS, "--axis-label=Speedup=S_{p}",
                           "--axis-range=Speedup=3:40",
                           "--axis-scale=Speedup=linear", "--rename=Measured=<b>Ours & co",
                           "--marker=Measured=diamond", "--dash=Measured=dashed",
                           "--line-width=Measured=2")

    def test_a_typed_label_keeps_the_unit_in_sight(self):
        log = self.folder / "power.csv"
        log.write_text("timestamp, power.draw [W]\n" + "".join(
            f"2024/01/31 10:00:00.{ms:03}, 100 W\n" for ms in range(0, 301, 50)))
        app = self.edit("power", log)
        self.open_part("Horizontal Axis, Time (ms)")
        self.replace_text("t (ms)")
        self.fill("text", "To", "200")
        words = pdf_text(self.export_from_editor(app, "power.pdf")).split()
        self.assertIn("200", words)
        self.assertNotIn("0.2", words)
        self.assertNotIn("300", words)

    def test_a_click_opens_a_series(self):
        app = self.edit("breakdown", color=["Convolutions=#ff0000"])
        red = self.find_pixels(RED)
        app.move(*red[len(red) // 4])
        app.click()
        app.find("Make “Color” Automatic")
        app.find(lambda name: name.startswith("1 of "))
        app.key("alt+Down")
        app.find(lambda name: name.startswith("2 of "))
        app.tab_to("button", "Make “Color” Automatic")
        app.key("space")
        app.wait(lambda: not self.find_pixels(RED), "the red to go")
        app.dismiss(EDITOR)
        flags = self.flags()
        self.assertEqual({flag.split("=")[0] for flag in flags}, {"--order"})
        self.assertEqual(flags[1], "--order=Convolutions")

    def test_color_blindness_is_only_a_preview(self):
        app = self.edit("breakdown", color=["Convolutions=#ff0000"])
        n_red = len(self.find_pixels(RED))
        self.assertGreater(n_red, 500)
        app.tab_to("button", "Preview As")
        for steps, colour in SEEN.items():
            app.key("space", "Home", *["Down"] * steps, "Return")
            app.wait(lambda: len(self.find_pixels(colour)) >= n_red, colour)
        self.assert_export("breakdown", RUNS, "--color=Convolutions=#ff0000")

    def test_undo(self):
        app = self.edit("breakdown")
        app.dismiss(EDITOR)
        app.click(app.find("Percent", "button"))
        self.open_editor(app)
        self.open_part("Title")
        self.fill("text", "Title", "Graphene")
        time.sleep(PAUSE_S)
        app.key("alt+f")
        app.choose_by_keys("Legend", 3)
        # Typing was one step, and what came before the editor is out of its reach.
        app.key("ctrl+z", "ctrl+z", "ctrl+z", "ctrl+shift+z")
        app.dismiss(EDITOR)
        self.assertEqual(self.flags(), ["--percent", "--title=Graphene"])
        app.key("ctrl+z")
        self.assertEqual(self.flags(), ["--percent"])

    def test_it_offers_the_size_that_is_needed(self):
        app = self.edit("scaling", size=["40x12mm"])
        words = app.find_text("the figure needs").name.split()
        app.key("alt+e")
        self.assertIsNone(app.search("Save Figure"))
        app.key("alt+u")
        app.wait_until_gone(lambda name: "the figure needs" in name)
        self.assert_export("scaling", RUNS, f"--size={words[-4]}x{words[-2]}mm")

    def test_the_name_is_the_one_that_was_chosen(self):
        app = self.edit("breakdown")
        for name in "SVG", "PDF":
            app.tab_to("button", name, "Tab" if name == "SVG" else "shift+Tab")
            app.key("space")
        self.assertIn("<svg", self.export_from_editor(app, "bars-v1.9").read_text())
        self.assertEqual(list(self.folder.glob("bars*")), [self.folder / "bars-v1.9"])

    def export_to_folder(self, folder):
        self.app.key("alt+e")
        self.app.focus("Name the Files")
        self.app.type("my bars")
        self.app.answer("Name the Files", "Return")
        self.app.choose_path("Export to Folder", folder)

    def test_several_formats(self):
        app = self.edit("breakdown")
        folder = self.folder / "figs"
        folder.mkdir()
        # GTK 4.22 would complete the folder's path to that of its only file.
        for name in "my-bars.png", "notes.txt":
            (folder / name).write_text("precious")
        app.tab_to("button", "PNG")
        app.key("space")
        self.export_to_folder(folder)
        app.find_text("my-bars.png")
        app.answer("Replace Files?", "Escape")
        self.assertEqual([path.read_text() for path in folder.iterdir()], ["precious"] * 2)

        app.focus(EDITOR)
        self.export_to_folder(folder)
        app.answer("Replace Files?", "alt+r")
        app.find("Exported 2 files")
        cli("breakdown", RUNS, "-o", self.folder / "my-bars.pdf", "-o", self.folder / "my-bars.png")
        for name in "my-bars.pdf", "my-bars.png":
            self.assertTrue((folder / name).read_bytes() == (self.folder / name).read_bytes(), name)

    def test_the_copied_image_is_dressed(self):
        app = self.edit("breakdown", size=["900x600px"], color=["Convolutions=#ff0000"])
        app.dismiss(EDITOR)
        self.assertEqual(app.find_colour(RED), [])
        app.action("copy-image")
        app.wait(lambda: "image/png" in clipboard("TARGETS"), "the image")
        run("sh", "-c", "xclip -o -selection clipboard -t image/png >copy.png", cwd=self.folder)
        from PIL import Image
        with Image.open(self.folder / "copy.png") as image:
            self.assertEqual(image.size, (900, 600))
            self.assertIn(RED, set(image.convert("RGB").getdata()))

    def test_it_fits_a_small_screen(self):
        app = self.edit("scaling", size=["40x12mm"], font=["A font with a very long name " * 3])
        app.dismiss(EDITOR)
        app.resize(900, 600)
        self.open_editor(app)
        for part in None, "Measured":
            if part:
                self.open_part(part)
            size = run("xdotool", "getwindowfocus", "getwindowgeometry").split()[-1].split("x")
            self.assertTrue(int(size[0]) <= 900 and int(size[1]) <= 600, size)
        app.dismiss(EDITOR)


if __name__ == "__main__":
    main()
