"""Values count once, and as what they are. All inputs are synthetic."""

import io
import json
import struct
import tarfile
import unittest

from harness import CommandTest


def cali(columns, regions, ranks=None):
    """@regions: (path, a value for each column), parents first."""
    lines = ["id=20,attr=10,data=256,parent=3", "id=21,attr=8,data=region,parent=20",
             "id=22,attr=8,data=mpi.world.size,parent=1"]
    lines += [f"id={30 + i},attr=8,data={name},parent=5" for i, name in enumerate(columns)]
    lines = ["__rec=node," + line for line in lines]
    attributes = "=".join(str(30 + i) for i in range(len(columns)))
    ids = {}
    for path, *values in regions:
        parent, _, name = path.rpartition(";")
        if path not in ids:
            ids[path] = 100 + len(ids)
            lines.append(f"__rec=node,id={ids[path]},attr=21,data={name}"
                         + (f",parent={ids[parent]}" if parent else ""))
        lines.append(f"__rec=ctx,ref={ids[path]},attr={attributes},data="
                     + "=".join(map(str, values)))
    if ranks:
        lines.append(f"__rec=globals,attr=22,data={ranks}")
    return "\n".join(lines) + "\n"


class TreeTest(CommandTest):
    def tree(self, text, *options):
        """Returns (inclusive, exclusive) by path; a blank is None."""
        if text is not None:
            (self.folder / "input").write_text(text)
        return {row["path"]: tuple(float(row[key]) if row.get(key) else None
                                   for key in ("inclusive", "exclusive"))
                for row in self.rows("tree", "input", *options)}


class Caliper(TreeTest):
    NESTED = [("a", 10), ("a;b", 7), ("a;b;c", 6)]
    SPOT = ["avg#inclusive#sum#time.duration", "sum#inclusive#sum#time.duration"]

    def test_inclusive_names(self):
        for name in ["iscale#sum#time.duration.ns", "sum#iscale#sum#time.duration.ns",
                     "ipercent_total#sum#time.duration", "sum#time.inclusive.duration"]:
            self.assertEqual(self.tree(cali([name], self.NESTED))["a"], (10, 3), name)
        self.assertEqual(self.tree(cali(["scale#sum#time.duration.ns"], self.NESTED))["a"],
                         (23, 10))

    def test_points_in_time_are_no_metric(self):
        events = [("a", 1000, 1000), ("a;b", 9000, 8000), ("a", 10000, 1000)]
        self.assertEqual(self.tree(cali(["time.offset.ns", "time.duration.ns"], events))["a"],
                         (10000, 2000))

    def test_inclusive_alias(self):
        split = {"data": [[10, 0], [7, 1]], "columns": ["time (inc)", "path"],
                 "column_metadata": [{"is_value": True}, {"is_value": False}],
                 "nodes": [{"label": "a"}, {"label": "b", "parent": 0}]}
        self.assertEqual(self.tree(json.dumps(split))["a"], (10, 3))

    def test_extremes_and_ratios_do_not_add_up(self):
        records = [("a", 5), ("a", 8), ("a;b", 7), ("a;c", 6)]
        self.assertEqual(self.tree(cali(["max#sum#time.duration"], records))["a"], (8, None))
        self.assertEqual(self.tree(cali(["imin#time.duration"], records))["a"], (5, None))
        self.assertEqual(self.tree(cali(["iratio#bytes/time.duration"], self.NESTED))["a"],
                         (10, None))

    def test_spot_means_are_over_all_ranks(self):
        # Four ranks work for 8 s of their 10, and one of them checks for 4 s in place of work.
        text = cali(self.SPOT, [("a", 10, 40), ("a;work", 8, 32), ("a;check", 4, 4)], ranks=4)
        self.assertEqual(self.tree(text), {"a": (10, 1), "a;work": (8, 8), "a;check": (1, 1)})
        self.assertEqual(self.tree(text, "--metric", self.SPOT[0]),
                         {"a": (10, 0), "a;work": (8, 8), "a;check": (4, 4)})

    def test_spot_runs_compare_whichever_is_their_default(self):
        for name, check in (("even", ("a;check", 1, 4)), ("uneven", ("a;check", 4, 4))):
            (self.folder / name).write_text(cali(self.SPOT, [("a", 10, 40), check], ranks=4))
        self.assertIn(self.SPOT[0], self.cli("tree", "even")[0])
        self.cli("check", "even", "uneven")
        self.cli("check", "uneven", "even")

    def test_spot_file_of_one_rank(self):
        self.assertEqual(self.tree(cali(self.SPOT, [("a", 10, 10)], ranks=4))["a"], (10, 10))

    def test_averages_through_hatchet(self):
        def node(name, value, *children):
            return {"frame": {"name": name}, "metrics": {self.SPOT[0]: value},
                    "children": children}
        literal = [node("a", 10, node("work", 8), node("check", 4))]
        self.assertEqual(self.tree(json.dumps(literal))["a"], (10, 0))


class Tau(TreeTest):
    def test_call_sites(self):
        (self.folder / "input").mkdir()
        (self.folder / "input" / "profile.0.0.0").write_text(
            '4 templated_functions_MULTI_TIME\n# Name Calls Subrs Excl Incl ProfileCalls #\n'
            '"a" 1 1 30 100 0 GROUP="TAU_DEFAULT"\n"send" 1 0 70 70 0 GROUP="MPI"\n'
            '"a => send" 1 0 70 70 0 GROUP="TAU_CALLPATH|MPI"\n'
            '"a => [CALLSITE] send [@] [a]" 1 0 70 70 0 GROUP="TAU_CALLSITE|MPI"\n')
        self.assertEqual(self.tree(None), {"a": (100, 30), "a;send": (70, 70)})


class Cube(TreeTest):
    def write(self, order, metrics):
        """@metrics: (type, struct code, the values of a and of a;b on two threads)."""
        members = {"anchor.xml": ("<cube><metrics>" + "".join(
            f'<metric id="{i}" type="EXCLUSIVE"><uniq_name>m{i}</uniq_name>'
            f"<dtype>{dtype}</dtype></metric>" for i, (dtype, _, _) in enumerate(metrics))
            + '</metrics><program><region id="0"><name>a</name></region>'
            '<region id="1"><name>b</name></region><cnode id="0" calleeId="0">'
            '<cnode id="1" calleeId="1"/></cnode></program><system><locationgroup><rank>0</rank>'
            '<location Id="0"><rank>0</rank></location><location Id="1"><rank>1</rank></location>'
            "</locationgroup></system></cube>").encode()}
        for i, (_, code, values) in enumerate(metrics):
            members[f"{i}.index"] = b"CUBEX.INDEX" + struct.pack(order + "IHBIII", 1, 0, 1, 2, 0, 1)
            members[f"{i}.data"] = b"CUBEX.DATA" + struct.pack(order + "4" + code, *values)
        with tarfile.open(self.folder / "input", "w", format=tarfile.USTAR_FORMAT) as archive:
            for name, data in members.items():
                info = tarfile.TarInfo(name)
                info.size = len(data)
                archive.addfile(info, io.BytesIO(data))

    def test_narrow_integers(self):
        types = [("INT8", "b", -100), ("UINT8", "B", 200), ("INT16", "h", -30000),
                 ("UINT16", "H", 60000), ("INT", "i", -2000000000), ("UINT32", "I", 4000000000),
                 ("INT64", "q", -5000000000)]
        for order in "<>":
            self.write(order, [(name, code, [1, 2, big, 4]) for name, code, big in types])
            for i, (name, _, big) in enumerate(types):
                self.assertEqual(self.tree(None, "--metric", f"m{i}"),
                                 {"a": (big + 7, 3), "a;b": (big + 4, big + 4)}, name)

    def test_other_types_are_named(self):
        self.write("<", [("MAXDOUBLE", "d", [1, 2, 3, 4]), ("TAU_ATOMIC", "d", [0] * 4)])
        self.assertEqual(self.tree(None), {"a": (2, None), "a;b": (4, None)})
        self.assertRegex(self.cli("tree", "input")[1], "“m1” was left out.*TAU_ATOMIC")


class Phases(CommandTest):
    def phases(self, *lines):
        (self.folder / "log.stat").write_text("\n".join(["data_size = 1024", *lines, ""]))
        return {row["part"]: float(row["seconds"]) for row in self.rows("breakdown", "log.stat")}

    def test_only_the_offloads_phases_count_beside_them(self):
        self.assertEqual(self.phases("scale: 2.5", "memory copy: 0.5", "bandwidth: 12.5",
                                     "alpha: 0.25", "kernel execution: 250 ms"),
                         {"Memory Copy": 0.5, "PCIe Transfer": 0.25})
        self.assertIn("“scale”", self.cli("breakdown", "log.stat")[1])

    def test_totals_and_other_quantities_are_no_phases(self):
        self.assertEqual(self.phases("upload: 0.5", "error check time: 0.25", "solve (ms): 125",
                                     "Total time: 0.875", "max error: 1e-3", "copy (GB/s): 3.5",
                                     "bandwidth to host: 12.5", "GFLOPS: 80.1",
                                     "elapsed: 0.875", "wall-clock time: 0.875"),
                         {"upload": 0.5, "error check time": 0.25, "solve": 0.125})

    def test_failed_repeats_are_left_out(self):
        self.assertEqual(self.phases("memory copy: 1.0", "Test passed!", "data_size = 1024",
                                     "memory copy: 0.001", "Test failed", "data_size = 1024",
                                     "memory copy: 2.0", "Test passed!"), {"Memory Copy": 1.5})
        self.assertIn("1 repeat failed", self.cli("breakdown", "log.stat")[1])


class Sweeps(CommandTest):
    def power(self, *logs):
        """Returns the power of a point with these logs, and the warnings."""
        point = self.folder / "sweep" / "a" / "800" / "1000"
        point.mkdir(parents=True, exist_ok=True)
        (point / "times").write_text("Time (%),Total Time (ns),Instances,Name\n100,1000,1,k\n")
        for i, watts in enumerate(logs):
            (point / f"power{i}").write_text("sep=;\nTimestamp [us];Power measure [W]\n" + "".join(
                f"{j}.0;{value}\n" for j, value in enumerate(watts)))
        return float(self.rows("sweep", "sweep")[0]["power_w"]), self.cli("sweep", "sweep")[1]

    def test_idle_power_comes_from_the_logs(self):
        for watts in ([20, 21, 20, 90, 110, 25, 20], [90, 110, 100, 21, 20], [20, 20, 0, 100]):
            power, warnings = self.power(watts)
            self.assertEqual(power, 100, watts)
            self.assertNotIn("idle", warnings)

    def test_repeats_share_their_idle_power(self):
        self.assertEqual(self.power([20, 20, 100], [20, 80])[0], 90)

    def test_a_lull_is_not_idle(self):
        for watts in ([190, 190, 210, 210], [300, 290, 105, 105, 200]):
            power, warnings = self.power(watts)
            self.assertEqual(power, 200)
            self.assertIn("idle power is unknown at 1 point", warnings)

    def test_the_cpus_power_is_not_the_gpus(self):
        (self.folder / "cache.json").write_text(json.dumps({
            "kernel_name": "k", "tune_params_keys": ["nvml_gr_clock"],
            "cache": {"900": {"nvml_gr_clock": 900, "time": 2, "rapl_power": 50, "ps_power": 170,
                              "nvidia_power": 150}}}))
        self.assertEqual(self.rows("sweep", "cache.json")[0]["power_w"], "150")

    def test_jetson_clocks_are_in_hertz(self):
        (self.folder / "cache.json").write_text(json.dumps({
            "kernel_name": "k", "tune_params_keys": ["tegra_gr_clock"],
            "cache": {"420750000": {"tegra_gr_clock": 420750000, "time": 2, "tegra_power": 5}}}))
        self.assertEqual(self.rows("sweep", "cache.json")[0]["core_mhz"], "421")


if __name__ == "__main__":
    unittest.main()
