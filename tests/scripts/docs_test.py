"""Runs the commands that Markdown pages show: the manual's examples, and tests/snapshots.

A block with `title=NAME` is saved as that file. In a `console` block each `$` line is a command
for bash, and the lines under it are what it prints. Each page has a folder of its own.

The manual runs beside a copy of the gallery. There a `yaml` block is a whole scenario that must
run, and `...` stands for any lines of output.

A snapshot is exact. Standard output comes first, then `[stderr]` and standard error, then `[exit N]`
unless the status is 0. `$TESTS` is the folder tests/. With TICKSIM_UPDATE_SNAPSHOTS=1, which
`./dev snapshots` sets, the pages are rewritten with what the commands print now.
"""

import difflib
import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

import harness

PAGES = [harness.ROOT / "README.md", harness.ROOT / "CHANGELOG.md", *sorted((harness.ROOT / "docs").glob("*.md"))]
SNAPSHOTS = sorted((harness.ROOT / "tests/snapshots").glob("*.md"))
BLOCK = re.compile(r"^(?P<fence>```+)(?P<kind>\w+)(?: title=(?P<title>\S+))?\n(?P<text>.*?)^(?P=fence)$", re.M | re.S)
MASK = 2**64 - 1
START = 0xCBF29CE484222325


def rotate(word, bits):
    return (word << bits | word >> (64 - bits)) & MASK


def fnv(text):
    word = START
    for byte in text.encode():
        word = (word ^ byte) * 0x100000001B3 & MASK
    return word


def digest(count, words):
    state = START
    for word in words:
        state = rotate((state ^ word & MASK) * 0x9E3779B97F4A7C15 & MASK, 31)
    return {"count": count, "hash": f"{state:016x}"}


def anchors_in(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def save(block, work):
    path = Path(work, block["title"] or "example.yaml")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(block["text"], encoding="utf-8")
    return path


def run_console(block, work):
    """Yields each command of the block, the lines under it, and its result."""
    environment = {**os.environ, "PATH": f"{harness.PROGRAM.parent}:{os.environ['PATH']}", "TESTS": str(harness.ROOT / "tests")}
    for example in re.split(r"^\$ ", block["text"], flags=re.M)[1:]:
        command, _, shown = example.partition("\n")
        yield command, shown, subprocess.run(["bash", "-o", "pipefail", "-c", command], cwd=work, env=environment,
                                             stdin=subprocess.DEVNULL, capture_output=True, check=False)


def as_lines(output):
    # The seconds in a JUnit report are all that differs from run to run.
    text = re.sub(r' time="\d+\.\d+"', ' time="SECONDS"', output.decode())
    return text + "\n[no newline]\n" if text and not text.endswith("\n") else text


def snapshot_of(command, result):
    errors = "[stderr]\n" + as_lines(result.stderr) if result.stderr else ""
    status = f"[exit {result.returncode}]\n" if result.returncode else ""
    return f"$ {command}\n{as_lines(result.stdout)}{errors}{status}"


def refreshed(page_text):
    """The page, with what each of its commands prints now."""
    with tempfile.TemporaryDirectory() as work:
        def refresh(block):
            if block["title"]:
                save(block, work)
            if block["kind"] != "console":
                return block[0]
            snapshots = "".join(snapshot_of(command, result) for command, _, result in run_console(block, work))
            return f"{block['fence']}console\n{snapshots}{block['fence']}"

        return BLOCK.sub(refresh, page_text)


class Snapshots(unittest.TestCase):
    def test_commands_print_what_they_did(self):
        self.assertTrue(SNAPSHOTS)
        for page in SNAPSHOTS:
            with self.subTest(page.name):
                old = page.read_bytes().decode()
                new = refreshed(old)
                if os.environ.get("TICKSIM_UPDATE_SNAPSHOTS") == "1":
                    page.write_bytes(new.encode())
                elif new != old:
                    changes = difflib.unified_diff(old.splitlines(True), new.splitlines(True), page.name, "now")
                    self.fail(f"if this change is meant, run ./dev snapshots\n{''.join(changes)}")

    def test_a_snapshot_holds_both_streams_and_the_status(self):
        page = "```text title=a\nout\n```\n```console\n$ cat a; printf err >&2; exit 3\n{}```\n"
        self.assertEqual(refreshed(page.format("stale\n")), page.format("out\n[stderr]\nerr\n[no newline]\n[exit 3]\n"))


class Manual(unittest.TestCase):
    def check_console(self, block, work):
        for command, shown, result in run_console(block, work):
            printed = (result.stdout + result.stderr).decode()
            pattern = "".join(r"(?:.*\n)*?" if line.strip() == "..." else re.escape(line) + "\n" for line in shown.splitlines())
            self.assertTrue(re.fullmatch(pattern, printed), f"$ {command}\n{printed}")

    def test_examples(self):
        examples = 0
        for page in PAGES:
            with self.subTest(page.name), tempfile.TemporaryDirectory() as work:
                for folder in ("scenarios", "golden"):
                    shutil.copytree(harness.ROOT / folder, Path(work, folder))
                for block in BLOCK.finditer(page.read_text()):
                    if block["kind"] == "yaml":
                        result = harness.ticksim("run", save(block, work))
                        self.assertEqual(result.returncode, 0, result.stderr)
                    elif block["title"]:
                        save(block, work)
                    elif block["kind"] == "console":
                        self.check_console(block, work)
                    examples += block["kind"] in ("yaml", "console")
        self.assertGreater(examples, 10)

    def test_links_lead_somewhere(self):
        for page in PAGES:
            for name, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
                with self.subTest(f"{page.name}: {name}#{heading}"):
                    target = page.parent / name if name else page
                    self.assertTrue(target.exists())
                    self.assertTrue(not heading or heading in anchors_in(target))

    def test_the_git_hook_checks_what_is_staged(self):
        [hook] = [block for block in BLOCK.finditer((harness.ROOT / "docs/suite.md").read_text())
                  if block["title"] == "pre-commit"]
        with tempfile.TemporaryDirectory() as work:
            save(hook, work)
            results = run_console({"text": """
$ git init -q && ticksim init tick-tests && echo 'classes: {A: {tick: true}}' > Shared.YAML
$ echo '{include: ../../Shared.YAML, frames: 1, actors: {name: A, class: A}}' > tick-tests/scenarios/a.yaml
$ ticksim check --update tick-tests && git add . && sed -i s/true/false/ Shared.YAML
$ sh pre-commit
$ git add . && sh pre-commit
"""}, work)
            self.assertEqual([result.returncode for _, _, result in results], [0, 0, 0, 0, 1])

    def test_the_limits_page_states_each_limit(self):
        page = (harness.ROOT / "docs/install.md").read_text()
        self.assertTrue(harness.limits())
        for limit in harness.limits().values():
            self.assertIn(f"| {limit.name} | {limit.most:,} ", page)

    def test_the_digest_is_as_its_header_gives_it(self):
        source = harness.ROOT / "scenarios/basics/first-look.yaml"
        with tempfile.TemporaryDirectory() as work:
            Path(work, "a.yaml").write_text(source.read_text() + "record: {detail: digest}\n")
            short = json.loads(harness.ticksim("run", Path(work, "a.yaml")).stdout)
        full = json.loads(harness.ticksim("run", source).stdout, parse_float=str)
        frame = full["frames"][1]
        [removal] = frame["removals"]
        wanted = {
            "ticks": [fnv(tick["tick"]) ^ rotate(fnv(f"{tick['group']} {tick['dt']}"), 32) for tick in frame["ticks"]],
            "events": [fnv(json.dumps(event)) for event in frame["events"]],
            "removals": [fnv(removal["mesh"]), *(word for key in ("indices", "intended", "removed")
                                                 for word in (len(removal[key]), *removal[key]))],
        }
        for key, words in wanted.items():
            self.assertEqual(short["frames"][1][key], digest(len(frame[key]), words), key)
        self.assertEqual(short["instances"]["Forest.Trees"]["survivors"], digest(3, [0, 2, 3]))


harness.main()
