"""Gives the program an input just past each limit of sim/model/limits.hpp.

It must exit 2 within 2 GiB of memory, and name the limit and the line. Most of the inputs are a
few lines that multiply.
"""

import re
import resource
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "scripts"))
import harness  # noqa: E402

LIMITS = harness.limits()
DUMP = "============================ Tick Functions (All) ============================\n"
TOTALS = "Total registered tick functions: {0}, enabled: {0}, disabled: 0.\n"
FRAME = "LogTick: tick   1 ---------------------------------------- Start Frame\n"


def past(limit):
    return LIMITS[limit].most + 1


def items(template, count):
    return "[" + ", ".join(template.replace("N", str(n)) for n in range(count)) + "]"


def scenario(text, frames=1, **other_files):
    return "run -o out.json a.yaml", {"a.yaml": f"frames: {frames}\nrecord: {{frames: [1]}}\n{text}\n", **other_files}


def meshes(count, instances):
    return f"actors: {{name: A, count: {count}, components: {{name: M, instances: {{count: {instances}}}}}}}\n"


def alias_bomb():
    return scenario("x-0: &a0 [1]\n" + "".join(f"x-{n + 1}: &a{n + 1} {items(f'*a{n}', 9)}\n" for n in range(30)))


def dumped(name, count, padding):
    return DUMP + "".join(f"Actor /M.M:L.{name}{n}[TickActor], Enabled, ActualStartTickGroup: TG_PrePhysics, "
                          f"Prerequesities: 0{padding}\n" for n in range(count)) + TOTALS.format(count)


def captured(name, count, padding):
    return FRAME + "".join(f"LogTick: tick   [0, 0]   1  2 Actor /M.M:L.{name}{n}[TickActor]{padding}\n" for n in range(count))


def logs(name, count, padding=""):
    yield "import a.log", {"a.log": dumped(name, count, padding)}
    yield "verify a.yaml a.log", {"a.yaml": "frames: 1\nactors: {name: A0, tick: true}", "a.log": captured(name, count, padding)}


# For each limit, what makes its cases: a command, and the files to run it beside.
CASES = {
    "kFileBytes": lambda: [("run a.yaml", {"a.yaml": " " * past("kFileBytes")})],
    "kNesting": lambda: [scenario("x-deep: " + "[" * past("kNesting") + "]" * past("kNesting"))],
    "kValues": lambda: [alias_bomb()],
    "kBracketedMarks": lambda: [("run a.yaml", {"a.yaml": '{"x-a": [' + "[]," * (past("kBracketedMarks") // 2) + "1]}"})],
    "kVariants": lambda: [scenario(f"fps: {items('1N', 129)}\nengine: ['5.5', '5.6']")],
    "kIncludedFiles": lambda: [scenario(f"include: {items('N.yaml', past('kIncludedFiles'))}",
                                        **{f"{n}.yaml": f"classes: {{C{n}: {{tick: true}}}}" for n in range(past("kIncludedFiles"))})],
    "kClassDepth": lambda: [scenario("actors: {name: A, class: C0}\nclasses:\n  C65: {tick: true}\n" +
                                     "".join(f"  C{n}: {{extends: C{n + 1}}}\n" for n in range(65)))],
    "kClassValues": lambda: [scenario(f"classes: {{C: {{tick: {{reads: {items('rN', 20_000)}}}}}}}\n"
                                      f"actors: {items('{name: AN, class: C}', 801)}")],
    "kEvents": lambda: [scenario(f"classes: {{C: {{events: {items('{do: pause}', 401)}}}}}\n"
                                 "actors: {name: A, class: C, count: 10000}")],
    "kNameBytes": lambda: [scenario(f"actors: {{name: {'a' * past('kNameBytes')}}}")],
    "kReferenceBytes": lambda: [scenario(f"actors: {{name: A, tick: {{depends_on: {'a' * past('kReferenceBytes')}}}}}")],
    "kAllNameBytes": lambda: [scenario(f"actors: {{name: {'a' * 990}, count: {past('kAllNameBytes') // 990}}}")],
    "kFrames": lambda: [scenario("", frames=past("kFrames")), ("run a.yaml", {"a.yaml": "fps: 100\nduration: 100001s"})],
    "kTickFunctions": lambda: [scenario(f"actors: {{name: A, count: {past('kTickFunctions')}}}"),
                               scenario("events: {frame: 2, every: 1, do: spawn, class: Actor, count: 700000}", frames=4)],
    "kMeshes": lambda: [scenario(f"classes: {{C: {{components: {items('{name: MN, instances: {count: 0}}', 20)}}}}}\n"
                                 "events: [{frame: 2, every: 1, do: spawn, class: C, count: 1000}, "
                                 "{frame: 2, every: 1, do: destroy, target: C_*}]", frames=102)],
    "kEdges": lambda: [scenario("actors: {name: A, count: 4001, tick: {depends_on: A_*}}")],
    "kInstances": lambda: [scenario(meshes(1, past("kInstances")))],
    "kMatches": lambda: [scenario("actors: {name: abcde, count: 1000000, tick: true}\nexpect:\n" +
                                  "".join(f"- {{tick: '{'abcde'[:start]}*{'abcde_'[end:]}{'*' * stars}', count: 1}}\n"
                                          for start in range(6) for end in range(start, 6) for stars in (1, 2)))],
    "kPatternComparisons": lambda: [scenario(f"actors: {{name: {'a' * 900}, count: 10000, tick: true}}\n"
                                             f"expect: {{tick: '*{'a' * 450}b*', count: 1}}")],
    "kAccesses": lambda: [scenario(f"actors: {{name: A, count: 10000, tick: {{writes: {items('wN', 401)}}}}}")],
    "kTimerCalls": lambda: [scenario("actors: {name: A, timers: {name: T, rate: 1e-8, loop: true}}", frames=2)],
    # B's timer stays at the root of the heap, and so keeps the dead entries in it.
    "kTimers": lambda: [scenario("actors: [{name: A, count: 10000, timers: {name: T, rate: 100}}, {name: B, life_span: 50}]\n"
                                 "events: {frame: 1, every: 1, do: start_timer, target: 'A_*:T'}", frames=802)],
    "kEventApplications": lambda: [scenario("actors: {name: A, count: 4001, tick: true}\n"
                                            "events: {by: A_*, do: enable_tick, target: A_*}")],
    "kSpawns": lambda: [scenario(f"events: {{frame: 1, do: spawn, class: Actor, count: {past('kSpawns')}}}")],
    "kTimedEvents": lambda: [scenario("actors: {name: A, count: 10000, tick: true}\n"
                                      "events: {frame: 1, every: 1, do: disable_tick, target: A_*, for: 500}", frames=401)],
    "kOpenRequests": lambda: [scenario(meshes(10_000, 1) + "events: {frame: 1, every: 1, do: destroy_instances, "
                                       "target: A_*.M, indices: [0], delay_frames: 200}", frames=101)],
    "kOpenIndices": lambda: [scenario(meshes(1, 100_000) + "events: {frame: 1, every: 1, do: destroy_instances, target: A_0.M, "
                                      "sphere: {center: [0, 0, 0], radius: 1e9}, delay_frames: 200}", frames=161)],
    "kTraceFrameBytes": lambda: [("diff a.json a.json", {"a.json": '{"format": "ticksim-trace/1", "detail": "folded", "frames": [], '
                                  '"instances": {"A.M": {"survivors": [{"from": 0, "to": %d}]}}}' % (past("kTraceFrameBytes") // 4)})],
    "kLogLineBytes": lambda: logs("A", 1, padding=" " * past("kLogLineBytes")),
    "kLogHeldLines": lambda: logs("A", past("kLogHeldLines")),
    "kLogHeldBytes": lambda: logs("a" * 16_000, past("kLogHeldBytes") // 16_000 + 1),
}


def within_2_gib():
    resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))


class Limits(unittest.TestCase):
    def test_each_limit_has_a_case(self):
        self.assertEqual(sorted(CASES), sorted(LIMITS))

    def test_each_limit_is_refused_by_name_and_line(self):
        for limit in sys.argv[2:] or CASES:
            for command, files in CASES[limit]():
                with self.subTest(limit=limit, command=command), tempfile.TemporaryDirectory() as work:
                    for name, text in files.items():
                        Path(work, name).write_text(text)
                    result = subprocess.run([harness.PROGRAM, *command.split()], cwd=work, capture_output=True,
                                            encoding="utf-8", check=False, preexec_fn=within_2_gib)
                    said = result.stderr[:2000]
                    self.assertEqual(result.returncode, 2, said)
                    self.assertRegex(said, rf"\.\w+:\d+.*{LIMITS[limit].most:,} {re.escape(LIMITS[limit].name)}")
                    self.assertEqual(sorted(path.name for path in Path(work).iterdir()), sorted(files))


harness.main()
