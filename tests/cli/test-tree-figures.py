"""Sunbursts and flame charts for print, read back from their SVG. The profiles are synthetic."""

import math
import re
import unittest
import xml.etree.ElementTree as ElementTree

from harness import CommandTest
from synthetic import write, write_tree

SVG = "{http://www.w3.org/2000/svg}"
# Clockwise from the top, or from the left: the largest first, and then the 10 s of main itself.
CALLEES = {"apply_local_hamiltonian": 30, "precondition_residues": 24, "update_the_density": 16,
           "solve_poisson_equation": 12, "orthonormalize_orbitals": 8}


class TreeFiguresTest(CommandTest):
    def setUp(self):
        super().setUp()
        write_tree(self.folder / "a.json",
                   [{"main": 10, **{f"main;{name}": time for name, time in CALLEES.items()}}])

    def draw(self, *arguments):
        """Returns the straight labels as (text, x, y), and keeps the words of all."""
        self.cli(*arguments, "-o", "a.svg")
        self.root = ElementTree.parse(self.folder / "a.svg").getroot()
        labels = self.root.find(SVG + "g[@id='labels']")
        self.sizes = [float(label.get("font-size")) for label in labels if label.get("font-size")]
        self.words = ["".join((label[0] if label.tag == SVG + "switch" else label).itertext())
                      for label in labels if label.tag != SVG + "defs"]
        return [(text.text, float(text.get("x")), float(text.get("y")))
                for text in labels.findall(SVG + "text")]

    def read_key(self, labels):
        """Returns where the chart has each name that a letter of the key stands for."""
        names, places = {}, {}
        for (text, x, y), following in zip(labels, [*labels[1:], (None,)]):
            if re.fullmatch("[A-M]", text) and text not in names:
                names[text] = following[0]
            elif text in names:
                places[names[text]] = (x, y)
        self.assertEqual(set(names.values()), set(places))
        return places

    def span_of(self, name):
        before = sum(list(CALLEES.values())[:list(CALLEES).index(name)])
        return before / 100, (before + CALLEES[name]) / 100

    def test_letters_lead_to_their_arcs(self):
        for flags in ([], ["--grayscale"], ["--legend", "below"]):
            labels = self.draw("tree", "a.json", "--size", "85x60mm", *flags)
            _, left, top = next(label for label in labels if label[0] == "100 s")
            places = self.read_key(labels)
            self.assertIn("orthonormalize_orbitals", places)
            for name in places.keys() & CALLEES.keys():
                x, y = places[name]
                start, end = self.span_of(name)
                self.assertTrue(start < math.atan2(x - left, top - y) / math.tau % 1 < end, name)

    def test_letters_lead_to_their_boxes(self):
        places = self.read_key(self.draw("tree", "a.json", "--chart", "flame", "--size", "85mm"))
        self.assertIn("orthonormalize_orbitals", places)
        for name in places.keys() & CALLEES.keys():
            start, end = self.span_of(name)
            along = places[name][0] / (85 * 72 / 25.4)
            self.assertAlmostEqual(along, (start + end) / 2, delta=0.03)

    def test_names_are_whole_and_legible(self):
        for command in (["tree", "a.json"], ["tree", "a.json", "--chart", "flame"],
                        *(["diff", "a.json", "b.json", "--chart", chart]
                          for chart in ("sunburst", "flame", "side-by-side"))):
            write(self.folder / "b.json", (self.folder / "a.json").read_text())
            for size in ("85mm", "180mm"):
                with self.subTest(command=command, size=size):
                    self.draw(*command, "--size", size)
                    self.assertLessEqual(set(CALLEES), set(self.words))
                    self.assertGreaterEqual(min(self.sizes), 6)
                    self.assertNotIn(".json", self.words[0])

    def test_a_flame_chart_shows_self_time(self):
        self.draw("tree", "a.json", "--chart", "flame", "--size", "300mm", "--font-size", "8")
        self.assertEqual(self.words[self.words.index("main (self)") + 1], "10 s")

    def test_a_flame_chart_reaches_the_end_of_the_hot_path(self):
        calls = [f"call{n}" for n in range(70)]
        write(self.folder / "deep.folded", f"{';'.join(calls)} 60\n{';'.join(calls[:30])};off 40\n")
        for size in ([], ["--size", "85mm"], ["--size", "85x60mm"]):
            self.draw("tree", "deep.folded", "--chart", "flame", *size)
            self.assertLessEqual({"call0", "call29", "call30", "off", "call69"}, set(self.words))
            named = sum(word.startswith("call") for word in self.words)
            self.assertIn(f"{70 - named} levels drawn thin", self.words)
        self.assertIn("needs a size", self.cli("tree", "deep.folded", "--chart", "flame", "--size",
                                               "85x16mm", "-o", "a.svg", status=2)[1])

    def test_color_and_name(self):
        for chart in ("sunburst", "flame"):
            self.draw("tree", "a.json", "--chart", chart, "--color", "update_the_density=#ff0000",
                      "--rename", "update_the_density=ρ_{new}")
            self.assertIn("ρnew", self.words)
            self.assertNotIn("update_the_density", self.words)
            self.assertRegex((self.folder / "a.svg").read_text(), r"rgb\(100%, ?0%, ?0%\)")


if __name__ == "__main__":
    unittest.main()
