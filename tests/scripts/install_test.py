"""ticksim as a user gets it: from each package, and built from a git URL."""

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

import harness

CONSUMER_CMAKE = """
cmake_minimum_required(VERSION 3.22)
project(consumer CXX)
find_package(ticksim 0.1 REQUIRED)
add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE ticksim::sim)
enable_testing()
add_test(NAME library COMMAND consumer)
add_executable(with_fmt main.cpp uses_fmt.cpp)
target_link_libraries(with_fmt PRIVATE ticksim::sim fmt::fmt)
add_test(NAME with_fmt COMMAND with_fmt)
ticksim_add_tests(scenarios)
ticksim_add_tests(other/levels)
ticksim_add_tests(plain/levels)
"""

CONSUMER_MAIN = """
#include <ticksim/ticksim.hpp>
using namespace ticksim::api;
int main() {
    const Outcome one = load("frames: 1").run();
    const Outcome two = load("frames: 2").run();
    return compare(one.trace, one.trace).matches() && compare(one.trace, two.trace).differences.size() == 1 &&
           compare(one.trace, "{").error && load("\\nframes: no").errors().at(0).line == 2 ? 0 : 1;
}
"""

# A program may use fmt itself.
USES_FMT = """
#include <fmt/core.h>
std::string half() { return fmt::format("{}", 0.5); }
"""

# Two files that are no scenarios, a suite with its own folders, and one without settings.
FILES = {
    "other/ticksim.yaml": "scenarios: levels\ngolden: traces\n",
    "other/levels/UP.YAML": "frames: 1",
    "plain/levels/bare.yaml": "frames: 1",
    "scenarios/common/enemies.yaml": "# Shared.\r\ndescription: Enemies\r\nclasses:\r\n  Grunt: {tick: true}\r\n",
    "scenarios/.hidden/draft.yaml": "frames: no",
}


class Installed(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def call(self, *command, cwd=None):
        result = subprocess.run([str(word) for word in command], cwd=cwd or self.folder, text=True,
                                stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False)
        self.assertEqual(result.returncode, 0, result.stdout)
        return result.stdout

    def does_its_main_job(self, prefix):
        work = Path(tempfile.mkdtemp(dir=self.folder))
        self.call(prefix / "bin/ticksim", "init", cwd=work)
        self.assertIn("1 passed", self.call(prefix / "bin/ticksim", "check", cwd=work))
        self.call(prefix / "bin/ticksim", "check", cwd=prefix / "share/ticksim")
        self.assertEqual((prefix / "share/ticksim/ticksim.schema.json").read_bytes(),
                         (work / "ticksim.schema.json").read_bytes())
        self.assertTrue((prefix / "share/bash-completion/completions/ticksim").is_file())
        return work

    def test_each_package_works_and_serves_a_cmake_project(self):
        self.call("cpack", "--config", harness.PROGRAM.parent / "CPackConfig.cmake", "-B", self.folder)
        [deb] = self.folder.glob("*.deb")
        for library in ("libyaml-cpp", "libfmt", "libpugixml"):
            self.assertIn(library, self.call("dpkg-deb", "--field", deb, "Depends"))
        self.call("dpkg-deb", "--extract", deb, "deb")
        self.does_its_main_job(self.folder / "deb/usr")

        [archive] = self.folder.glob("*.tar.gz")
        self.call("tar", "xf", archive)
        prefix = self.folder / archive.name.removesuffix(".tar.gz")
        self.assertIn("statically linked", self.call("file", prefix / "bin/ticksim"))
        for library in ("yaml", "fmt", "pugixml"):
            self.assertTrue((prefix / f"share/doc/ticksim/licences/{library}.txt").is_file(), library)
        work = self.does_its_main_job(prefix)
        for name, text in FILES.items():
            (work / name).parent.mkdir(parents=True, exist_ok=True)
            (work / name).write_text(text)
        self.call(prefix / "bin/ticksim", "check", "--update", cwd=work / "other")
        self.call(prefix / "bin/ticksim", "check", "--update", "--scenarios", "plain/levels",
                  "--golden", "plain/golden", cwd=work)
        (work / "uses_fmt.cpp").write_text(USES_FMT)
        (work / "CMakeLists.txt").write_text(CONSUMER_CMAKE)
        (work / "main.cpp").write_text(CONSUMER_MAIN)
        self.call("cmake", "-S", work, "-B", "build", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={prefix}")
        commands = self.call("cmake", "--build", "build", "--verbose")
        # Of the machine's libraries, a program that links ticksim::sim needs yaml-cpp and fmt alone.
        self.assertEqual(set(re.findall(r"(?: -l| /usr/\S*/lib)([\w-]+)", commands)), {"yaml-cpp", "fmt"}, commands)
        self.assertRegex(self.call("ctest", "--test-dir", "build"), r"(?s)ticksim/first.yaml.*ticksim/UP.YAML.*0 tests failed out of 5")

    @unittest.skipUnless(os.environ.get("TICKSIM_BUILD_A_CLONE") and (harness.ROOT / ".git").exists(),
                         "a whole build, so only in ./dev full")
    def test_a_clone_builds_with_plain_cmake(self):
        self.call("git", "clone", harness.ROOT.as_uri(), "clone")
        self.call("cmake", "-S", "clone", "-B", "build", "-G", "Ninja", "-DBUILD_TESTING=OFF", "-DCMAKE_BUILD_TYPE=None")
        self.call("cmake", "--build", "build", "-j", "2")
        self.call("cmake", "--install", "build", "--prefix", "prefix")
        self.does_its_main_job(self.folder / "prefix")


for program in ("cpack", "dpkg-shlibdeps", "file", "git", "ninja"):
    harness.need(program)
harness.main()
