"""wine_test.py ZIP: unpacks the Windows package as a user would, and runs it under Wine."""

import json
import os
import pty
import re
import select
import shutil
import subprocess
import sys
import tempfile
import unittest
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TEMPORARY = tempfile.TemporaryDirectory()
HOME = Path(TEMPORARY.name)
PACKAGE = HOME / "내 게임 tools"
HELPER = HOME / "helper.exe"
FIRST = r"scenarios\basics\first-look.yaml"

# With no Mono or Gecko to offer, Wine asks nothing and fetches nothing.
os.environ.update(WINEPREFIX=str(HOME / "wine"), WINEDEBUG="-all", LC_ALL="C.UTF-8",
                  WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe=")


def setUpModule():
    zipfile.ZipFile(sys.argv[1]).extractall(HOME / "zip")
    [folder] = (HOME / "zip").iterdir()
    folder.rename(PACKAGE)
    subprocess.run(["x86_64-w64-mingw32-gcc-posix", "-municode", Path(__file__).with_name("helper.c"), "-o", HELPER], check=True)
    # The server and Wine's services outlive each program, and must not hold its pipes open.
    quietly = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, "check": True}
    (HOME / "wine").mkdir()
    subprocess.run(["wineserver", "--persistent"], **quietly)
    unittest.addModuleCleanup(stop_wine)
    subprocess.run(["wine", "wineboot", "--init"], **quietly)


def stop_wine():
    subprocess.run(["wineserver", "--kill"], check=False)  # Only the one that serves WINEPREFIX.
    subprocess.run(["wineserver", "--wait"], check=False)
    TEMPORARY.cleanup()


def files_under(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


class UnderWine(unittest.TestCase):
    def setUp(self):
        self.work = HOME / f"작업 {self.id().rpartition('.')[2]}"
        shutil.copytree(PACKAGE, self.work)

    def wine(self, *words, status=0):
        result = subprocess.run(["wine", *words], cwd=self.work, stdin=subprocess.DEVNULL, capture_output=True,
                                timeout=300, check=False)
        said = (result.stdout + result.stderr).decode(errors="replace")
        self.assertEqual(result.returncode, status, said)
        return result.stdout.decode() if status == 0 else said

    def ticksim(self, *arguments, status=0):
        return self.wine("ticksim.exe", *arguments, status=status)

    def in_a_console(self, *words, answer_to=None):
        """Returns the exit status and what was shown. It presses Enter once `answer_to` is shown."""
        ours, theirs = pty.openpty()
        process = subprocess.Popen(["wine", *words], cwd=self.work, stdin=theirs, stdout=theirs, stderr=theirs,
                                   start_new_session=True)
        shown = b""
        for _ in range(600):
            if select.select([ours], [], [], 0.1)[0]:
                shown += os.read(ours, 65536)
            elif process.poll() is not None:
                break
            elif answer_to and answer_to in shown:
                os.write(ours, b"\r")
        process.kill()
        os.close(ours)
        os.close(theirs)
        return process.wait(), re.sub(rb"\x1b\[[0-9;?]*[A-Za-z]", b"", shown)

    def test_the_package_is_whole(self):
        for name in ("README.md", "CHANGELOG.md", "docs/tutorial.md", "completion.ps1",
                     *(f"licences/{name}.txt" for name in ("cli11", "json", "yaml", "fmt", "utf8proc", "utfcpp", "mingw-w64", "gcc"))):
            self.assertTrue((PACKAGE / name).is_file(), name)
        self.assertEqual(self.ticksim("schema").encode(), (PACKAGE / "ticksim.schema.json").read_bytes())
        headers = subprocess.check_output(["x86_64-w64-mingw32-objdump", "-p", PACKAGE / "ticksim.exe"], text=True)
        self.assertEqual({name.lower() for name in re.findall(r"DLL Name: (\S+)", headers)},
                         {"kernel32.dll", "msvcrt.dll", "shell32.dll"})

    def test_it_writes_the_gallery_byte_for_byte(self):
        self.ticksim("check")
        self.ticksim("check", "--update", "--golden", "새 golden")
        self.assertEqual(files_under(self.work / "새 golden"), files_under(ROOT / "golden"))
        self.assertEqual(self.ticksim("run", FIRST).encode(), (ROOT / "golden/basics/first-look.json").read_bytes())

    def test_each_command_does_its_main_job(self):
        (self.work / "첫 장면.yaml").write_text("frames: 2\nactors: [{name: 무기, tick: {depends_on: 영웅}}, {name: 영웅, tick: true}]")
        self.ticksim("run", "첫 장면.yaml", "-o", "첫 기록.json")
        self.assertEqual(json.loads((self.work / "첫 기록.json").read_bytes())["frames"][0]["ticks"][0]["tick"], "영웅")
        self.assertIn("<html", self.ticksim("run", "첫 장면.yaml", "--format", "html"))
        self.assertIn("guaranteed", self.ticksim("explain", "첫 장면.yaml", "영웅", "무기"))
        self.assertIn("영웅", self.ticksim("diff", "첫 기록.json", r"golden\basics\first-look.json", status=1))
        self.assertIn("weapon-trails.yaml:", self.ticksim("lint", r"scenarios\lag\weapon-trails.yaml", status=1))
        self.assertIn("swap_descending", self.ticksim("compare", r"scenarios\instances\wrong-tree.yaml"))

        for log in ("dump", "capture"):
            shutil.copy(next((ROOT / "tests").rglob(f"synthetic-{log}.log")), self.work / f"로그 {log}.log")
        self.ticksim("import", "로그 dump.log", "-o", "레벨.yaml")
        self.assertIn("Hero_0 ticked before Hero_0.Move", self.ticksim("verify", "레벨.yaml", "로그 capture.log", status=1))

        (self.work / "소스").mkdir()
        (self.work / "소스/Turret.h").write_text("UCLASS()\nclass ATurret : public AActor { GENERATED_BODY()\npublic: ATurret(); };")
        (self.work / "소스/Turret.cpp").write_text("ATurret::ATurret() { PrimaryActorTick.bCanEverTick = true; }")
        self.assertIn("Turret", self.ticksim("scan", "소스"))

    def test_init_starts_a_suite(self):
        self.work /= "새 suite"
        self.work.mkdir()
        self.wine(r"..\ticksim.exe", "init")
        self.assertIn("1 passed", self.wine(r"..\ticksim.exe", "check"))

    def test_wildcards_are_expanded_in_paths_only(self):
        def scenarios_checked(*paths):
            return {result["scenario"] for result in json.loads(self.ticksim("check", "--format", "json", *paths))["results"]}

        self.assertEqual(scenarios_checked(r"scenarios\lag\*.yaml"), scenarios_checked("scenarios/lag"))
        self.assertEqual(scenarios_checked(r"scenarios\*\first-loo?.yaml"), {"scenarios/basics/first-look.yaml"})
        self.assertIn("*.nothing", self.ticksim("check", r"scenarios\*.nothing", status=2))
        (self.work / "Cam.yaml").write_text("")
        self.assertNotIn("Cam.yaml", self.ticksim("explain", FIRST, "Cam.*", status=2))

    def test_letter_case_does_not_tell_paths_apart(self):
        before = files_under(self.work / "golden")
        self.assertIn("1 passed", self.ticksim("check", r"Scenarios\Basics\FIRST-look.yaml"))
        self.ticksim("check", "--update", "--prune", "--scenarios", "SCENARIOS", "--golden", "Golden")
        self.assertEqual(files_under(self.work / "golden"), before)
        self.ticksim("run", FIRST, "-o", FIRST.upper(), status=2)

    def test_a_leading_slash_starts_a_path(self):
        self.assertIn("ticksim-trace", self.ticksim("run", str(self.work / "scenarios/basics/first-look.yaml")))
        self.assertIn("cannot read", self.ticksim("run", "/o", status=2))

    def test_a_suite_on_a_network_share(self):
        share = HOME / "wine/dosdevices/unc/server/share"
        shutil.copytree(self.work, share)
        (share / "ticksim.yaml").write_text("scenarios: scenarios\ngolden: golden\n")
        for path in (r"\\server\share\scenarios\levels\hero-*.yaml", r"\\?\UNC\server\share\scenarios\forest"):
            results = json.loads(self.ticksim("check", "--format", "json", path))["results"]
            self.assertTrue(results[0]["golden"].startswith("//server/share/golden/"), results[0])

    def test_a_long_path(self):
        deep = self.work.joinpath(*["a folder with a long name"] * 12)
        deep.mkdir(parents=True)
        (deep / "a.yaml").write_text("frames: 1")
        self.assertIn("ticksim-trace", self.ticksim("run", "\\\\?\\Z:" + str(deep / "a.yaml").replace("/", "\\")))
        self.assertIn(b"longPathAware", (PACKAGE / "ticksim.exe").read_bytes())

    def test_a_suggested_command_can_be_pasted_into_cmd(self):
        (self.work / "my tools").mkdir()
        (self.work / "ticksim.exe").rename(self.work / "my tools/ticksim.exe")
        (self.work / "scenarios/it's $(new) %PATH%.yaml").write_text("frames: 1")
        report = self.wine(r"my tools\ticksim.exe", "check", "--format", "json", "scenarios/it's $(new) %PATH%.yaml", status=1)
        [result] = json.JSONDecoder().raw_decode(report)[0]["results"]
        self.assertFalse(result["accept"].startswith('"'), "PowerShell would take that for a string")
        self.assertNotIn("$", result["accept"], "PowerShell would run what follows")
        # A batch file is read in the console's code page, so it cannot hold the folder's Korean name.
        command = re.sub(r'^.*(?=\\"my tools")', ".", result["accept"])
        (self.work / "pasted.bat").write_text(command + "\r\n")
        self.wine("cmd", "/c", "pasted.bat")
        self.assertTrue((self.work / "golden/it's $(new) %PATH%.json").is_file(), command)

    def test_a_file_that_another_program_holds(self):
        command = f"ticksim.exe run {FIRST} -o held.json"
        (self.work / "held.json").write_text('{"format": "ticksim-trace/1", "frames": [], "instances": {}}')
        before = files_under(self.work)
        self.assertIn("another program has it open", self.wine(HELPER, "hold", "held.json", "60000", command, status=2))
        self.assertEqual(files_under(self.work), before)
        self.wine(HELPER, "hold", "held.json", "300", command)
        self.assertEqual((self.work / "held.json").read_bytes(), (ROOT / "golden/basics/first-look.json").read_bytes())

    def test_the_code_page_is_put_back(self):
        self.assertEqual(self.in_a_console(HELPER, "console", "ticksim.exe --version")[0], 0)

    def test_a_console_shows_korean(self):
        (self.work / "a.yaml").write_text("frames: 1\nactors: [{name: 영웅, tick: true}]")
        self.assertIn("영웅".encode(), self.in_a_console("ticksim.exe", "run", "a.yaml")[1])
        self.assertIn("무기".encode(), self.in_a_console("ticksim.exe", "explain", "a.yaml", "무기")[1])

    # Started from outside Wine, a program is alone in its console, as it is after a double click.
    def test_after_a_double_click_it_says_what_it_is_and_waits(self):
        status, shown = self.in_a_console("ticksim.exe", answer_to=b"Enter")
        self.assertIn(b"command-line", shown)
        self.assertEqual(status, 2)


unittest.main(argv=[sys.argv[0], *sys.argv[2:]])
