"""A file that is no profile gets one line on what it is and what to do. All are synthetic."""

import unittest

from harness import CommandTest

FILES = {
    "a.nsys-rep": (b"\x01\x02\x00\x03", "Nsight Systems.*nsys export --type sqlite"),
    "renamed": (b"NVIDIA Tegra Profiler Report 1\n\x00", "nsys export"),
    "a.ncu-rep": (b"NVR\x00\x01\x02", "ncu --csv --import"),
    "gmon.out": (b"gmon\x01\x00\x00\x00" + bytes(range(40)), "gprof PROGRAM gmon.out"),
    "a-000000-000.hpcrun": (b"HPCRUN-profile____04.00b\x00", "hpcstruct.*hpcprof"),
    "experiment.xml": (b'<?xml version="1.0"?>\n<!DOCTYPE HPCToolkitExperiment [\n',
                       "old.*hpcprof"),
    "traces.otf2": (b"\x03\x42OTF2\x00\x01", "OTF2.*profile.cubex"),
    "r.json": (b'{"rocprofiler-sdk-tool": []}\n', "rocprofv3.*--output-format csv"),
    "renamed.bin": (b"NVR\x00\x01\x02", "ncu --csv --import"),
    "nvrtc.txt": (b"NVRTC failed.\n", "is text.*manual"),
    "a.cpuprofile": (b'{"nodes": [{"id": 1, "callFrame": {}}]}', "speedscope"),
    "perfetto-trace-0.proto": (b"\n\x00\x01", "traceconv"),
    "a.xz": (b"\xfd7zXZ\x00\x00", "unpack"),
    "a.json": (b'{"a": 1}\n', "is JSON.*manual"),
    "notes.ncu-rep": (b"Remember to profile this.\n", "is text.*manual"),
    "prices.csv": (b"item,width,height,price\nbox,1,2,3\n", r"table \(item, width.*manual"),
}


class Refusals(CommandTest):
    def refusal(self, name):
        return self.cli("info", name, status=2)[1]

    def test_one_line_says_what_it_is(self):
        for name, (contents, advice) in FILES.items():
            (self.folder / name).write_bytes(contents)
            message = self.refusal(name)
            self.assertRegex(message, f"^gnomon-cli: error: {name}.*{advice}.*\n$")
            self.assertLess(len(message), 200)
            self.assertNotIn("sweep", message)

    def test_a_folder_names_what_it_holds(self):
        (self.folder / "run").mkdir()
        (self.folder / "run" / "a.log").write_text("Done.\n")
        self.assertIn("manual", self.refusal("run"))
        (self.folder / "run" / "b.nsys-rep").write_bytes(FILES["a.nsys-rep"][0])
        self.assertRegex(self.refusal("run"), "No profile.*b.nsys-rep.*nsys export")

    def test_text_is_read_in_the_stated_encoding(self):
        (self.folder / "a.folded").write_text("main;b 1\nmain;café 2\n", encoding="cp1252")
        self.assertRegex(self.refusal("a.folded"), "a.folded:2: .*UTF-8.*--encoding")
        self.assertIn("café", self.cli("flat", "a.folded", "--encoding", "windows-1252")[0])
        message = self.cli("flat", "a.folded", "--encoding", "klingon", status=2)[1]
        self.assertRegex(message, "--encoding.*no encoding “klingon”")

    def test_a_profile_in_another_encoding_is_not_overwritten(self):
        (self.folder / "run").mkdir()
        (self.folder / "run" / "a").write_text("main;b 1\n")
        for encoding in "cp1252", "utf-16-le":
            (self.folder / "run" / "b.csv").write_text("main;café 2\n", encoding=encoding)
            self.assertIn("will not be overwritten",
                          self.cli("flat", "run", "-o", "run/b.csv", status=2)[1])

    def test_a_likely_sweep_is_asked_about(self):
        (self.folder / "t.csv").write_text("clock,runtime,watts\n500,2,40\n")
        self.assertIn("--column knob=clock:MHz --column time=runtime:s --column power=watts:W",
                      self.refusal("t.csv"))

    def test_any_table_can_be_mapped(self):
        (self.folder / "t.csv").write_text("a,b,c\n500,2,40\n")
        rows = self.rows("sweep", "t.csv", "--column", "core=a:MHz", "--column", "time=b:s",
                         "--column", "power=c:W")
        self.assertEqual(float(rows[0]["energy_j"]), 80)


if __name__ == "__main__":
    unittest.main()
