"""The reads and writes of spawned actors are judged as those of a `placed: false` pool are."""

import json
import random
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

TICKSIM = str(Path(sys.argv.pop(1)).resolve())
COPIES = 12
GROUPS = ["PrePhysics", "PostPhysics", "PostUpdateWork"]


def random_tick(rng, reads, writes):
    return (
        f"{{group: {rng.choice(GROUPS)},\n      reads: {json.dumps(reads)},\n"
        f"      writes: {json.dumps(writes)}}}"
    )


def level_both_ways(seed):
    """One level with a class and with a pool, each tick on the same lines in both."""
    rng = random.Random(seed)
    reads = rng.sample(["input", "score", "self.aim", "self.x", "B_*.x", "Slot_#.y"], 2)
    bullet = random_tick(rng, reads, ["self.x", *rng.sample(["score", "self.z"], 1)])
    radar = random_tick(rng, rng.sample(["B_*.x", "B_3.x", "B_1*.x", "score"], 2), ["view"])
    pushed = "B_*.z" if "self.z" in bullet else "score"
    source = random_tick(rng, [], ["input", rng.choice(["input", "score", pushed])])
    slot = random_tick(rng, ["input"], ["self.y"])
    read, written = rng.choice(["score", "self.z"]), rng.choice(["self.aim", "hp"])
    start = f"{{\n      reads: {read}, writes: {written}}}"
    body = f"life_span: {rng.choice([0.04, 0.09, 5])}, begin_play: {start}, tick: {bullet}"
    end = rng.choice(["view", "B_*.x"])
    rest = (
        f"  - {{name: Radar, tick: {radar}}}\n  - {{name: Source, tick: {source}}}\n"
        f"  - {{name: Slot, count: {COPIES}, tick: {slot}}}\n"
        f"frames: 45\nexpect:\n  - {{latency: {{from: input, to: {end}}},"
        f" max_frames: {rng.randrange(4)}}}\nevents:\n"
    )
    gap = rng.randrange(1, 4)
    frames = [1 + gap * number for number in range(COPIES)]
    spawned = f"classes:\n  B: {{{body}}}\nactors:\n{rest}"
    spawned += "".join(f"  - {{frame: {frame}, do: spawn, class: B}}\n" for frame in frames)
    pool = f"actors:\n  - {{name: B, count: {COPIES}, placed: false, {body}}}\n\n{rest}"
    pool += "".join(f"  - {{frame: {frame}, do: spawn, target: B_{n}}}\n" for n, frame in enumerate(frames))
    return spawned, pool


def ticksim(text, command, *options):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "level.yaml").write_text(text)
        return subprocess.run(
            [TICKSIM, command, "level.yaml", *options],
            cwd=folder,
            capture_output=True,
            text=True,
            check=False,
        )


def findings_of(text):
    report = json.loads(ticksim(text, "lint", "--format", "json").stdout)
    return sorted(
        (each["line"], each["column"], each["code"], str(each["frames"]), each["count"])
        for each in report
    )


class ClassAgainstPool(unittest.TestCase):
    def test_the_findings_are_the_same(self):
        codes = set()
        for seed in range(40):
            spawned, pool = level_both_ways(seed)
            with self.subTest(seed=seed):
                expected = findings_of(pool)
                codes.update(code for _, _, code, _, _ in expected)
                self.assertEqual(findings_of(spawned), expected, spawned)
        self.assertLessEqual({"stale-read", "order-by-luck", "unwritten-read"}, codes)

    def test_a_latency_gets_the_same_verdict(self):
        verdicts = set()
        for seed in range(40):
            spawned, pool = level_both_ways(seed)
            with self.subTest(seed=seed):
                expected = ticksim(pool, "run").returncode
                verdicts.add(expected)
                self.assertEqual(ticksim(spawned, "run").returncode, expected, spawned)
        self.assertEqual(verdicts, {0, 1})


if __name__ == "__main__":
    unittest.main()
