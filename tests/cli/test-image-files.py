"""What other programs find in an exported figure. The profile is synthetic."""

import os
import shutil
import struct
import subprocess
import unittest
import xml.etree.ElementTree as ElementTree
import zlib

from harness import CommandTest
from synthetic import write

SVG = "{http://www.w3.org/2000/svg}"
NAMES = ["solve_<a&b>", "решение", "求解器", "fire🔥", "x_{1}"]


def read_png(path):
    """Returns its chunks by name, with the pixels decompressed."""
    data, chunks = path.read_bytes()[8:], {}
    while data:
        length, name = struct.unpack(">I4s", data[:8])
        chunks[name] = chunks.get(name, b"") + data[8:8 + length]
        data = data[12 + length:]
    return {**chunks, b"IDAT": zlib.decompress(chunks[b"IDAT"])}


def read_corner(path):
    """No filter of a PNG changes its first pixel."""
    chunks = read_png(path)
    has_alpha = chunks[b"IHDR"][9] == 6
    return (*chunks[b"IDAT"][1:4], chunks[b"IDAT"][4] if has_alpha else 255)


class ImageFilesTest(CommandTest):
    def setUp(self):
        super().setUp()
        write(self.folder / "a.folded", "".join(f"main;{name} 20\n" for name in NAMES))

    def run_tool(self, *command):
        if shutil.which(command[0]) is None:
            self.skipTest(f"{command[0]} is not installed")
        return subprocess.check_output(command, cwd=self.folder, text=True)

    def svg(self, *arguments):
        self.cli(*arguments, "a.folded", "-o", "a.svg")
        return ElementTree.parse(self.folder / "a.svg").getroot()

    def test_svg_has_text_and_no_outlines(self):
        root = self.svg("flat", "--font", "It's <Odd>, serif")
        texts = {"".join(text.itertext()): text for text in root.iter(SVG + "text")}
        for name in NAMES:
            self.assertEqual(texts[name].get("text-anchor"), "end")
        self.assertEqual(texts["Values by routine"].get("font-weight"), "bold")
        self.assertEqual(root.find(SVG + "g[@id='labels']").get("font-family"),
                         "'It s <Odd>', serif")
        self.assertEqual(list(root.iter(SVG + "use")), [])

    def test_svg_scripts(self):
        root = self.svg("flat", "--title", "H_{2}O m^{3}")
        title = next(root.iter(SVG + "text"))
        self.assertEqual(list(title.itertext()), ["H", "2", "O m", "3"])
        lower, upper = (float(span.get("baseline-shift")) for span in title)
        self.assertLess(lower, 0)
        self.assertGreater(upper, 0)

    def test_curved_text_is_whole_and_has_a_fallback(self):
        root = self.svg("tree", "--size", "120x120mm")
        curves = {"#" + path.get("id") for path in root.iter(SVG + "path") if path.get("id")}
        found = []
        for bent, letters in root.iter(SVG + "switch"):
            self.assertIn(bent[0].get("{http://www.w3.org/1999/xlink}href"), curves)
            self.assertEqual("".join(letters.itertext()), "".join(bent.itertext()))
            found.append("".join(bent.itertext()))
        self.assertLessEqual(set(NAMES), set(found))

    def test_pdf_embeds_its_fonts_and_none_is_type_3(self):
        for command in ("flat", "tree"):
            self.cli(command, "a.folded", "-o", "a.pdf")
            fonts = self.run_tool("pdffonts", "a.pdf").splitlines()[2:]
            self.assertTrue(fonts)
            for font in fonts:
                self.assertNotIn("Type 3", font)
                self.assertEqual(font.split()[-5], "yes")

    def test_equal_input_gives_equal_bytes(self):
        """Also at another time of day, and after other figures in the same process."""
        formats = ("pdf", "png", "svg")
        self.cli("tree", "a.folded", *(f"--output=a.{end}" for end in formats))
        self.cli("tree", "a.folded", *(f"--output=b.{end}" for end in reversed(formats)),
                 env={**os.environ, "TZ": "JST-9"})
        for end in formats:
            self.assertEqual((self.folder / f"a.{end}").read_bytes(),
                             (self.folder / f"b.{end}").read_bytes(), end)

    def test_png_resolution_and_transparency(self):
        self.cli("tree", "a.folded", "--dpi", "254", "-o", "a.png")
        self.assertEqual(struct.unpack(">IIB", read_png(self.folder / "a.png")[b"pHYs"]),
                         (10000, 10000, 1))
        self.assertEqual(read_corner(self.folder / "a.png"), (255, 255, 255, 255))
        self.cli("tree", "a.folded", "--transparent", "-o", "a.png")
        self.assertEqual(read_corner(self.folder / "a.png")[3], 0)

    def test_transparent_pdf_and_svg(self):
        for flags, alpha in (([], 255), (["--transparent"], 0)):
            self.cli("tree", "a.folded", *flags, "-o", "a.pdf", "-o", "a.svg")
            self.run_tool("pdftocairo", "-png", "-transp", "-singlefile", "a.pdf", "b")
            self.assertEqual(read_corner(self.folder / "b.png")[3], alpha)
            self.run_tool("rsvg-convert", "a.svg", "-o", "b.png")
            self.assertEqual(read_corner(self.folder / "b.png")[3], alpha)


if __name__ == "__main__":
    unittest.main()
