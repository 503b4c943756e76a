"""Runs the examples in the manual.

A `yaml` block is a whole scenario that must run; with `title=NAME` it is saved for later blocks.
In a `console` block each `$` line is run beside a copy of the gallery, and must print the lines
under it, where `...` stands for any lines.
"""

import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

import harness

PAGES = [harness.ROOT / "README.md", *sorted((harness.ROOT / "docs").glob("*.md"))]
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


class Manual(unittest.TestCase):
    def check_console(self, block, work):
        for example in re.split(r"^\$ ", block, flags=re.M)[1:]:
            command, _, wanted = example.partition("\n")
            result = subprocess.run(["bash", "-c", command], cwd=work, capture_output=True, encoding="utf-8", check=False,
                                    env={**os.environ, "PATH": f"{harness.PROGRAM.parent}:{os.environ['PATH']}"})
            pattern = "".join(r"(?:.*\n)*?" if line.strip() == "..." else re.escape(line) + "\n" for line in wanted.splitlines())
            self.assertTrue(re.fullmatch(pattern, result.stdout + result.stderr), f"$ {command}\n{result.stdout}{result.stderr}")

    def test_examples(self):
        examples = 0
        for page in PAGES:
            with self.subTest(page.name), tempfile.TemporaryDirectory() as work:
                for folder in ("scenarios", "golden"):
                    shutil.copytree(harness.ROOT / folder, Path(work, folder))
                for kind, title, block in re.findall(r"^```(\w+)(?: title=(\S+))?\n(.*?)^```", page.read_text(), re.M | re.S):
                    if kind == "yaml" or title:
                        path = Path(work, title or "example.yaml")
                        path.parent.mkdir(parents=True, exist_ok=True)
                        path.write_text(block)
                    if kind == "yaml":
                        result = harness.ticksim("run", path)
                        self.assertEqual(result.returncode, 0, result.stderr)
                    if kind == "console":
                        self.check_console(block, work)
                    examples += kind in ("yaml", "console")
        self.assertGreater(examples, 10)

    def test_links_lead_somewhere(self):
        for page in PAGES:
            for name, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
                with self.subTest(f"{page.name}: {name}#{heading}"):
                    target = page.parent / name if name else page
                    self.assertTrue(target.exists())
                    self.assertTrue(not heading or heading in anchors_in(target))

    def test_the_limits_page_states_each_limit(self):
        page = (harness.ROOT / "docs/limits.md").read_text()
        self.assertTrue(harness.limits())
        for limit in harness.limits().values():
            self.assertIn(f"| {limit.name} | {limit.most:,} ", page)

    def test_the_digest_is_as_the_trace_page_gives_it(self):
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
