"""HPCToolkit's databases. All are synthetic."""

import struct
import sys
import unittest

from harness import SOURCE_DIR, CommandTest

sys.path.append(str(SOURCE_DIR / "scripts"))
from benchmarks.hpctoolkit import Context, Profile, write_database  # noqa: E402

CONTEXTS = [Context(None, "main thread"), Context(0, "main"), Context(1, None), Context(2, "solve"),
            Context(1, "solve"), Context(1, "PMPI_Wait [libmpi.so]"), Context(5, None, 0x1f0),
            Context(3, "<gpu kernel>"), Context(None, "application thread"), Context(8, "poll")]
MAIN, LOOP, SOLVE_IN_LOOP, SOLVE, WAIT, SPIN, KERNEL, POLL = 1, 2, 3, 4, 5, 6, 7, 9
METRICS = ["GKER (sec)", "GMEM (sec)", "GXCOPY:H2D (B)", "CPUTIME (sec)", "GKER:COUNT"]
GKER, COPIED, CPU, LAUNCHES = 0, 2, 3, 4


def thread(rank, number, costs, **ids):
    return Profile({"NODE": rank // 2, "RANK": rank, "THREAD": number, **ids},
                   {(context, CPU): cost for context, cost in costs.items()})


class HpctoolkitTest(CommandTest):
    def write(self, *profiles):
        write_database(self.folder / "db", METRICS, CONTEXTS,
                       profiles or [thread(0, 0, {SOLVE: 1, SPIN: 2})])

    def values(self, *options, column="exclusive"):
        return {row["name"]: float(row[column]) for row in self.rows("flat", "db", *options)
                if float(row[column]) != 0}

    def test_loops_count_for_their_routine(self):
        self.write(thread(0, 0, {MAIN: 1, LOOP: 2, SOLVE_IN_LOOP: 4, SOLVE: 8, SPIN: 16}))
        self.assertEqual(self.values(), {"main": 3, "solve": 12, "libapp.so@0x1f0": 16})
        self.assertEqual(self.values(column="inclusive")["main"], 31)

    def test_metrics(self):
        self.write(Profile({"THREAD": 0}, {(KERNEL, GKER): 2, (KERNEL, LAUNCHES): 5,
                                           (SOLVE, COPIED): 64, (MAIN, CPU): 1}))
        self.assertEqual(self.values(), {"main": 1})
        self.assertEqual(self.values("--metric", "GKER (sec)"), {"<gpu kernel>": 2})
        self.assertEqual([self.rows("flat", "db", "--metric", METRICS[i])[0]["unit"]
                          for i in (GKER, COPIED, LAUNCHES)], ["s", "B", ""])
        self.assertNotIn("GMEM", self.cli("info", "db")[0])

    def test_ranks_threads_and_streams(self):
        stream = Profile({"RANK": 0, "GPUCONTEXT": 1, "GPUSTREAM": 0}, {(KERNEL, GKER): 3})
        self.write(thread(1, 2, {SOLVE: 4}), stream, thread(2, 0, {}), thread(1, 0, {SOLVE: 2}),
                   thread(0, 0, {SOLVE: 3}), thread(1, 1, {}))
        info = self.rows("info", "db")[0]
        self.assertEqual((info["ranks"], info["threads"]), ("3", "2"))
        self.assertEqual(self.values(), {"solve": 3})
        self.assertEqual(self.values("--rank", "1", "--thread", "2"), {"solve": 4})
        self.assertEqual(self.values("--metric", "GKER (sec)", "--rank", "0", "--thread", "1"),
                         {"<gpu kernel>": 3})

    def test_the_slow_rank_is_the_one_that_does_not_wait(self):
        self.write(*(thread(rank, 0, {SOLVE: work, SPIN: 9 - work})
                     for rank, work in enumerate([4, 4, 8, 4])))
        self.assertRegex(self.findings("db")["imbalance"]["text"], "Rank 2 on a8c00101 .*in solve")

    def test_helpers_of_mpi_are_neither_cores_nor_slow(self):
        self.write(*(thread(rank, 0, {SOLVE: 8, SPIN: 1}, CORE=rank) for rank in range(3)),
                   *(thread(rank, 1, {POLL: 1 + rank}, CORE=rank) for rank in range(3)))
        self.assertEqual(self.rows("info", "db")[0]["threads"], "1")
        self.write(*(thread(rank, 0, {SPIN: 9}) for rank in range(3)),
                   *(thread(rank, 1, {POLL: 1 + rank}) for rank in range(3)))
        self.assertNotIn("imbalance", self.findings("db"))
        self.assertIn("time is waiting", self.cli("imbalance", "db", "--work")[0])

    def test_any_way_in_gives_one_run_in_silence(self):
        self.write()
        (self.folder / "db" / "cct.db").write_bytes(b"HPCTOOLKITctxt\4\0" + bytes(32))
        (self.folder / "db" / "src").mkdir()
        (self.folder / "db" / "src" / "table.h").write_bytes(b"caf\xe9;b 1\nmain;c 2\n")
        for inputs in [["."], ["db"], ["db/meta.db"], ["db/profile.db"],
                       ["db/cct.db", "db/meta.db", "db/profile.db"]]:
            self.assertEqual([row["source"] for row in self.rows("info", *inputs)], ["db"], inputs)
            self.assertEqual(self.cli("flat", *inputs)[1], "")
        self.cli("flat", "db/meta.db", "-o", "db/profile.db", "--format", "csv", status=2)
        (self.folder / "db" / "profile.db").unlink()
        self.assertIn("db/profile.db", self.cli("info", "db", status=2)[1])

    def damage(self, name, find_offset, layout, find_values):
        self.write()
        data = bytearray((self.folder / "db" / name).read_bytes())

        def pointer(offset):
            return struct.unpack_from("<Q", data, offset)[0]
        struct.pack_into(layout, data, find_offset(pointer), *find_values(pointer))
        (self.folder / "db" / name).write_bytes(data)
        return self.cli("info", "db/" + name, status=2)[1]

    def test_damage_is_named(self):
        def entry(at):
            return at(at(0x48))

        def profile(at):
            return at(at(0x18)) + 48
        for name, offset, layout, value, cause in [
            ("meta.db", lambda at: 14, "B", lambda at: [5], "version 5"),
            ("meta.db", lambda at: entry(at) + 8, "<Q", lambda at: [2**63], "byte .*outside"),
            ("meta.db", entry, "<Q", lambda at: [39], "does not fit"),
            ("meta.db", lambda at: at(entry(at) + 8), "<QQ", lambda at: [40, at(entry(at) + 8)],
             "occurs twice"),
            ("profile.db", profile, "<Q", lambda at: [2**62], "outside"),
            ("profile.db", lambda at: at(profile(at) + 8), "<H", lambda at: [99], "does not list"),
            ("profile.db", lambda at: at(profile(at) + 24) + 16, "<Q", lambda at: [99], "order"),
        ]:
            self.assertRegex(self.damage(name, offset, layout, value), f"db/{name}: .*{cause}")


if __name__ == "__main__":
    unittest.main()
