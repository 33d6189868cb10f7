"""What the tests of the manual, the translations and the desktop files share."""

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

SOURCE_DIR = Path(__file__).resolve().parents[2]
EXAMPLES = SOURCE_DIR / "data" / "examples"
FIXTURES = SOURCE_DIR / "tests" / "fixtures"
BUILD_DIR = Path(os.environ.get("GNOMON_BUILD_DIR", SOURCE_DIR / "build")).resolve()
CLI = BUILD_DIR / "src" / "cli" / "gnomon-cli"


def run(*command, cwd=None, **env):
    return subprocess.run(list(map(str, command)), stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                          encoding="utf-8", cwd=cwd, env={**os.environ, **env})


def help_text(*command):
    return run(CLI, *command, "--help").stdout


def commands():
    return re.findall(r"^  ([a-z-]+) ", help_text().split("Examples:")[0], re.M)


def options_in(text):
    return set(re.findall(r"(?<![\w-])--[a-z][a-z0-9-]*", text))


def in_french(folder):
    """Builds a French locale in `folder`, and returns the environment that chooses it."""
    try:
        run("localedef", "-i", "fr_FR", "-f", "UTF-8", folder / "fr_FR.UTF-8").check_returncode()
    except (OSError, subprocess.CalledProcessError):
        raise unittest.SkipTest("the French locale cannot be built")
    return {"LOCPATH": str(folder), "LC_ALL": "fr_FR.UTF-8", "LANGUAGE": ""}


class FolderTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.temporary = tempfile.TemporaryDirectory()
        cls.folder = Path(cls.temporary.name)

    @classmethod
    def tearDownClass(cls):
        cls.temporary.cleanup()
