"""The databases of rocprofv3 and Nsight Systems. All are synthetic."""

import gzip
import os
import sqlite3
import struct
import unittest
from contextlib import closing

from harness import CommandTest
from synthetic_databases import BOOT, SECRET, nsys, rocpd, save

KERNELS = "CUPTI_ACTIVITY_KIND_KERNEL"
ROCPD_KERNELS = {"solve": (2, 6), "norm": (1, 1)}
NSYS_KERNELS = {"solve": (1, 4), "norm": (1, 1)}
ENDLESS = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT max(i) FROM n"
PAGE = 512


def rows_of(tables, name):
    return next(rows for heading, rows in tables.items() if heading.startswith(name))


class DatabaseTest(CommandTest):
    def save(self, tables, *statements, name="t.db"):
        (self.folder / name).unlink(missing_ok=True)
        save(self.folder / name, tables, *statements)
        return name

    def kernels(self, *arguments):
        """The calls and microseconds of each."""
        return {row["kernel"]: (int(row["calls"]), round(float(row["total_s"]) * 1e6, 6))
                for row in self.rows("kernels", *arguments)}

    def launched(self, *arguments):
        return {row["path"]: float(row["exclusive"])
                for row in self.rows("tree", "--metric", "gpu_time", *arguments)
                if float(row["exclusive"]) > 0}

    def warnings(self, *arguments):
        return self.cli("kernels", *arguments)[1]

    def refusal(self, name):
        message = self.cli("kernels", name, status=2)[1]
        self.assertIn(f"error: {name}: ", message)
        return message


class RocpdTest(DatabaseTest):
    def test_each_schema(self):
        for schema in "3", "4.0", "4.1":
            with self.subTest(schema):
                name = self.save(rocpd(schema=schema))
                self.assertEqual(self.kernels(name), ROCPD_KERNELS)
                self.assertEqual(self.launched(name), {
                    "stép;solve": 6, "MEMORY_COPY_DEVICE_TO_HOST": 3,
                    "norm": 1})
                self.assertEqual(self.warnings(name), "")

    def test_a_label_as_the_name(self):
        name = self.save(rocpd(suffix=""),
                         "UPDATE rocpd_string SET string = 'mine' WHERE id = 2",
                         """UPDATE rocpd_event SET extdata = '{"message":"roctxThreadRangeA"}'
                            WHERE id = 1""")
        self.assertIn("mine;solve", self.launched(name))

    def test_ranks_go_by_host_and_then_pid(self):
        sets = [rocpd(100, "a", slow=2), rocpd(9, "b", slow=3), rocpd(20, "a")]
        for number, tables in enumerate(sets):
            self.save(tables, name=f"run/{number}_results.db")
        self.save({**sets[0], **sets[1], **sets[2]}, name="merged.db")
        for name in "run", "merged.db":
            self.assertEqual([self.launched(name, "--rank", rank)["stép;solve"]
                              for rank in "012"], [6, 12, 18])
            self.assertIn("clocks of different hosts", self.warnings(name))

        (self.folder / "merged.db").rename(self.folder / "run" / "merged.db")
        self.assertEqual(self.kernels("run")["solve"], (6, 36))
        self.assertRegex(self.warnings("run"), "merged.db: .*counts only once")

    def test_named_files(self):
        names = [self.save(rocpd(pid, start=BOOT + pid // 3 * 10**9), name=f"{stem}_results.db")
                 for pid, stem in enumerate(["1", "22", "before", "after"])]
        self.assertEqual(self.kernels(*names[:2])["solve"], (4, 12))
        self.assertEqual(len(self.rows("info", *names)), 3)
        self.assertIn("did not all run at the same time", self.warnings("."))

    def test_counters_add_instances_and_average_dispatches(self):
        self.save(rocpd(1), name="run/1.db")
        self.save(rocpd(2, slow=3), name="run/2.db")
        values = [(row["counter"], float(row["value"])) for row in self.rows("counters", "run")]
        self.assertEqual(values, [("SQ_WAVES", (30 + 50 + 70 + 50) / 4)])

    def test_a_broken_rank_costs_only_itself(self):
        self.save(rocpd(1), name="run/1_results.db")
        path = self.folder / self.save(rocpd(2, slow=9), name="run/2_results.db")
        whole = path.read_bytes()
        # The last page is read last, when the file's slices have been taken.
        for broken in b"", whole[:5], whole[:-1], whole[:-PAGE] + bytes(PAGE):
            path.write_bytes(broken)
            self.assertEqual(self.kernels("run"), ROCPD_KERNELS)
            self.assertRegex(self.warnings("run"), "2_results.db: .*left out")


class NsysTest(DatabaseTest):
    def test_links_hold_within_a_process(self):
        name = self.save(nsys())
        self.assertEqual(self.kernels(name), NSYS_KERNELS)
        self.assertEqual(self.kernels(name, "--gpu", "1"), {"norm": (1, 1)})
        self.assertEqual(self.launched(name, "--rank", "0"), {
            "step;solve": 4, "step;[CUDA memcpy Host-to-Device]": 3})
        self.assertEqual(self.launched(name, "--rank", "1"), {
            "open;norm": 1, "open;[CUDA memset]": 2})
        self.assertEqual(self.warnings(name), "")

    def test_calls_lose_the_version_that_cupti_appends(self):
        renames = {2: "cudaLaunchKernel_v7000", 3: "cuMemcpy_v2", 4: "cudaInfo_v2_v11030",
                   0: "solve_v2000"}
        name = self.save(nsys(), *(f"UPDATE StringIds SET value = '{text}' WHERE id = {key}"
                                   for key, text in renames.items()))
        self.assertLessEqual({"cudaLaunchKernel", "cuMemcpy_v2", "cudaInfo_v2", "solve_v2000"},
                             {row["name"] for row in self.rows("timeline", name)})

    def test_tables_may_be_absent(self):
        tables = {heading: rows for heading, rows in nsys().items()
                  if heading.startswith(("StringIds", "META", KERNELS))}
        self.assertEqual(self.kernels(self.save(tables)), NSYS_KERNELS)
        self.assertIn("no measured", self.refusal(self.save(tables, f"DROP TABLE {KERNELS}")))

    def test_graphs(self):
        name = self.save({**nsys(), "CUPTI_ACTIVITY_KIND_GRAPH_TRACE: start end": [(1, 2)]})
        self.assertIn("--cuda-graph-trace=node", self.warnings(name))

    def test_values_that_are_not_valid(self):
        tables = nsys()
        rows = rows_of(tables, KERNELS)
        for times in [(None, 5), (5, None), ("1", "5"), (b"1", 5), (1.5, 5), (9, 5), (0, 2**63 - 1),
                      (-2**63, 0), (0, 1e300)]:
            rows.append((*times, *rows[0][2:]))
        rows += [(1, 2, rows[0][2], gpu, 7, 1, 1) for gpu in (None, -1, 2**40)]
        rows.append((0, 7000, "pid", 0, "stream", 2**50, 999))
        name = self.save(tables)
        self.assertEqual(self.kernels(name), {**NSYS_KERNELS, "(unnamed)": (1, 7)})
        self.assertIn("t.db: 12 records were left out", self.warnings(name))


class GuardTest(DatabaseTest):
    def test_sql_of_the_file_never_runs(self):
        columns = "start, end, deviceId, streamId, demangledName"
        for statement in [
            f"CREATE VIEW {KERNELS} AS SELECT ({ENDLESS}) AS start, 1 AS end, 0 AS deviceId, "
            "0 AS streamId, 0 AS demangledName",
            f"CREATE VIEW {KERNELS.lower()} AS {ENDLESS}",
            f"CREATE VIRTUAL TABLE {KERNELS} USING fts4({columns})",
            f"CREATE TABLE {KERNELS}({columns}, correlationId AS (length(zeroblob(start))))",
        ]:
            with self.subTest(statement):
                name = self.save(nsys(), f"DROP TABLE {KERNELS}", statement)
                # An old SQLite cannot parse a generated column.
                self.assertRegex(self.refusal(name), f"“{KERNELS}” is computed|too new")

    def test_other_views_and_triggers_do_no_harm(self):
        name = self.save(rocpd(), f"CREATE VIEW rocpd_kernel_dispatch AS {ENDLESS}",
                         "CREATE TRIGGER t INSTEAD OF DELETE ON rocpd_kernel_dispatch "
                         "BEGIN SELECT 1; END")
        self.assertEqual(self.kernels(name), ROCPD_KERNELS)

    def test_names_stay_names(self):
        tables = rocpd(suffix="\"; SELECT '%s%n]`--")
        rows_of(tables, "rocpd_info_kernel_symbol")[1] = (2, "'); <b>%n")
        self.assertEqual(self.kernels(self.save(tables))["'); <b>%n"], (1, 1))

    def test_secrets_stay_inside(self):
        for tables in rocpd(), nsys():
            name = self.save(tables)
            for command in [["info"], ["info", "--format", "json"], ["summary"], ["tree"],
                            ["convert", "--to", "speedscope"], ["convert", "--to", "hatchet"]]:
                self.assertNotIn(SECRET, "".join(self.cli(*command, name)))

    def test_nothing_appears_beside_it(self):
        for number, name in enumerate(["a?mode=rwc#b%41.db", "file:a.db", ":memory:"]):
            folder = self.folder / str(number)
            path = folder / name
            save(path, nsys(), "PRAGMA journal_mode = WAL")
            before = path.read_bytes()
            os.utime(folder, (1, 1))
            folder.chmod(0o555)
            self.assertEqual(self.kernels(str(path)), NSYS_KERNELS)
            folder.chmod(0o755)
            # The folder's time would tell even of a file that came and went.
            self.assertEqual((folder.stat().st_mtime, path.read_bytes()), (1, before))

    def test_data_in_a_log(self):
        name = self.save(nsys(), "PRAGMA journal_mode = WAL")
        with closing(sqlite3.connect(self.folder / name, isolation_level=None)) as writer:
            writer.execute(f"INSERT INTO {KERNELS} SELECT * FROM {KERNELS}")
            self.assertEqual(self.kernels(name), NSYS_KERNELS)
            self.assertRegex(self.warnings(name), "t.db: The -wal file .* not read")
        self.assertEqual(self.kernels(name)["solve"], (2, 8))
        with closing(sqlite3.connect(self.folder / "new.db")) as writer:
            writer.executescript("PRAGMA journal_mode = WAL; CREATE TABLE StringIds(id, value)")
            self.assertIn("-wal", self.refusal("new.db"))

    def test_gzip(self):
        packed = gzip.compress((self.folder / self.save(rocpd())).read_bytes())
        (self.folder / "t.gz").write_bytes(packed)
        (self.folder / "tmp").mkdir()
        output = self.cli("kernels", "t.gz", env={**os.environ, "TMPDIR": f"{self.folder}/tmp"})[0]
        self.assertIn("solve", output)
        self.assertEqual(os.listdir(self.folder / "tmp"), [])
        (self.folder / "t.gz").write_bytes(packed[:-20])
        self.assertIn("cut short", self.refusal("t.gz"))

    def test_the_encoding_of_other_files_does_not_apply(self):
        self.assertEqual(self.kernels(self.save(nsys()), "--encoding", "UTF-16LE"), NSYS_KERNELS)

    def test_damage(self):
        path = self.folder / self.save(nsys())
        whole = path.read_bytes()
        path.write_bytes(whole[:-PAGE])
        self.assertIn("cut short", self.refusal("t.db"))
        path.write_bytes(whole[:-PAGE] + bytes(PAGE))
        self.assertIn("damaged", self.refusal("t.db"))
        name = self.save(nsys(), f"ALTER TABLE {KERNELS} RENAME deviceId TO other")
        self.assertIn("no column “deviceId”", self.refusal(name))

    def test_pages_that_repeat_without_end(self):
        path = self.folder / self.save(nsys())
        with closing(sqlite3.connect(path)) as database:
            [(root,)] = database.execute(
                "SELECT rootpage FROM sqlite_master WHERE name = ?", [KERNELS])
        data = bytearray(path.read_bytes())
        start = (root - 1) * PAGE

        def branch(child):
            """An inner page, all of whose 61 children are the same page."""
            cells = b"".join(struct.pack(">IB", child, key) for key in range(60))
            head = struct.pack(">BHHHBI60H", 5, 0, 60, PAGE - len(cells), 0, child,
                               *range(PAGE - len(cells), PAGE, 5))
            return head.ljust(PAGE - len(cells), b"\0") + cells

        data += data[start:start + PAGE]
        for _ in range(9):
            data += branch(len(data) // PAGE)
        data[start:start + PAGE] = branch(len(data) // PAGE)
        struct.pack_into(">I", data, 28, len(data) // PAGE)
        path.write_bytes(data)
        self.assertIn("damaged", self.refusal("t.db"))

        # A file this large could hold more rows than the limit, so they pass for real ones.
        os.truncate(path, 2**30)
        self.assertIn("more than 100000000 slices", self.refusal("t.db"))

    def test_foreign_databases(self):
        for name, table, advice in [("results.db", "A", "old rocprof.*results.csv"),
                                    ("trace.rpd", "rocpd_op", "rpd2tracing"),
                                    ("1_results.db", "prices", "SQLite database, but not")]:
            self.assertRegex(self.refusal(self.save({f"{table}: id": [(1,)]}, name=name)), advice)


if __name__ == "__main__":
    unittest.main()
