"""File managers offer Gnomon for profiles, and for nothing else."""

import re
import shutil
import unittest

from shipped import BUILD_DIR, EXAMPLES, FIXTURES, SOURCE_DIR, FolderTest, options_in, run

DATA = SOURCE_DIR / "data"
TYPES = DATA / "org.gnomon.Gnomon.mime.xml"
CLAIMED = set(re.search("MimeType=(.*);", (DATA / "org.gnomon.Gnomon.desktop.in").read_text())
              .group(1).split(";"))


@unittest.skipUnless(shutil.which("gio") and shutil.which("update-mime-database"), "no MIME tools")
class FileTypes(FolderTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        (cls.folder / "mime" / "packages").mkdir(parents=True)
        shutil.copy(TYPES, cls.folder / "mime" / "packages")
        run("update-mime-database", cls.folder / "mime").check_returncode()

    def type_of(self, path):
        return run("gio", "info", "-a", "standard::content-type", path,
                   XDG_DATA_HOME=str(self.folder)).stdout.split()[-1]

    def test_launcher_claims_every_type(self):
        self.assertEqual(set(re.findall('<mime-type type="(.*)"', TYPES.read_text())), CLAIMED)

    def test_profiles(self):
        trees = ["evented.json", "paths.tau", "ranks.cali", "shared.callgrind", "stacks.folded",
                 "hpctoolkit/meta.db", "mesh.pstats"]
        for path in [EXAMPLES / "bigdft-scaling" / "time-8.yaml",
                     EXAMPLES / "timemory-mpi" / "wall_clock.json",
                     FIXTURES / "analysis" / "version-1.gnomon",
                     *(FIXTURES / "call-trees" / name for name in trees)]:
            with self.subTest(path.name):
                self.assertIn(self.type_of(path), CLAIMED)

    def test_other_files(self):
        for name, text in {
            "package.json": '{"name": "timemory", "version": "1.0"}',
            "list.json": "[1, 2]",
            "damaged.json": "\0\1\2",
            "time.yaml": "---\nClasses:\n  zone: UTC\n",
            "profile.0.0.0": "1 line of text\n",
        }.items():
            (self.folder / name).write_text(text)
            self.assertNotIn(self.type_of(self.folder / name), CLAIMED, name)


class ManPage(unittest.TestCase):
    def test_options(self):
        listed = options_in(run(BUILD_DIR / "src" / "app" / "gnomon", "--help").stdout)
        page = (DATA / "gnomon.1.in").read_text().replace("\\-", "-")
        self.assertEqual(options_in(page), listed)


if __name__ == "__main__":
    unittest.main()
