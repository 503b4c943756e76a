"""Passes `run --format dot` through the real Graphviz, and reads back what that drew."""

import json
import subprocess
import tempfile
import unittest
from pathlib import Path

import harness

DOT = harness.need("dot")

EVERY_KIND_OF_EDGE = """
frames: 3
pauses: [{from: 3}]
actors:
  - {name: Input, tick: {when_paused: true}}
  - name: Hero
    tick: {depends_on: [Input, Asleep, Radar]}
    components: [{name: Move, kind: movement}]
  - {name: Camera, tick: {group: PostPhysics, depends_on: Hero}}
  - {name: Hud, tick: {depends_on: Camera}}
  - {name: Asleep, tick: {start_enabled: false}}
  - {name: Radar, tick: {interval: 1, depends_on: Input}}
  - {name: Hen, tick: {depends_on: Egg}}
  - {name: Egg, tick: {depends_on: Hen}}
"""


def graphviz(source: str) -> str:
    result = subprocess.run([DOT, "-Tjson"], input=source, capture_output=True, encoding="utf-8",
                            check=False)
    if result.returncode != 0 or result.stderr:
        raise AssertionError(result.stderr)
    return result.stdout


class Drawing:
    def __init__(self, scenario: str, *options: str) -> None:
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "s.yaml").write_text(scenario, encoding="utf-8")
            run = harness.ticksim("run", "s.yaml", "--format", "dot", *options, cwd=Path(folder))
        graph = json.loads(graphviz(run.stdout))
        objects = graph.get("objects", [])
        names = [next(step["text"] for step in item["_ldraw_"] if step["op"] == "T")
                 for item in objects]
        self.clusters = {name: {names[node] for node in item["nodes"]}
                         for name, item in zip(names, objects) if "nodes" in item}
        self.nodes = set().union(*self.clusters.values())
        self.edges = {(names[edge["tail"]], names[edge["head"]]): edge
                      for edge in graph.get("edges", [])}
        self.kinds = {ends: edge["class"] for ends, edge in self.edges.items()}


class DotTest(unittest.TestCase):
    def test_functions_are_clustered_by_the_group_they_ran_in(self):
        self.assertEqual(Drawing(EVERY_KIND_OF_EDGE).clusters, {
            "PrePhysics": {"Input", "Hero", "Hero.Move", "Radar", "Hen", "Egg"},
            "PostPhysics": {"Camera", "Hud"},
            "did not tick": {"Asleep"}})

    def test_each_kind_of_edge_has_its_own_line(self):
        drawing = Drawing(EVERY_KIND_OF_EDGE)
        self.assertEqual(drawing.kinds, {
            ("Input", "Hero"): "declared", ("Radar", "Hero"): "declared",
            ("Input", "Radar"): "declared", ("Hero", "Camera"): "declared",
            ("Camera", "Hud"): "declared", ("Egg", "Hen"): "declared",
            ("Hero.Move", "Hero"): "hidden", ("Asleep", "Hero"): "ignored",
            ("Hen", "Egg"): "cycle"})
        lines = {(edge.get("style"), edge.get("penwidth")) for edge in drawing.edges.values()}
        self.assertEqual(len(lines), 4)

    def test_another_frame_has_other_edges(self):
        edges = Drawing(EVERY_KIND_OF_EDGE, "--frame", "2").edges
        self.assertEqual(edges["Radar", "Hero"]["label"], "ignored: cooling")
        self.assertEqual(edges["Input", "Radar"]["label"], "ignored: the dependant is cooling")
        paused = Drawing(EVERY_KIND_OF_EDGE, "--frame", "3")
        self.assertEqual((paused.clusters, paused.edges), ({"Paused": {"Input"}}, {}))

    def test_only_keeps_the_matches_and_their_neighbours(self):
        self.assertEqual(set(Drawing(EVERY_KIND_OF_EDGE, "--only", "cam*").edges),
                         {("Hero", "Camera"), ("Camera", "Hud")})
        self.assertEqual(Drawing(EVERY_KIND_OF_EDGE, "--only", "Hero.*", "--only", "Hen").nodes,
                         {"Hero.Move", "Hero", "Hen", "Egg"})

    def test_findings_and_dropped_edges_are_drawn(self):
        drawing = Drawing("""
frames: 1
actors:
  - {name: Weapon, tick: {reads: hand, depends_on: Rock}}
  - {name: Hand, tick: {group: PostPhysics, writes: hand}}
  - {name: Rock}
""")
        self.assertEqual(drawing.kinds, {("Hand", "Weapon"): "stale-read", ("Rock", "Weapon"): "dropped"})
        self.assertEqual(drawing.edges["Hand", "Weapon"]["label"], "stale-read: hand")

    def test_names_stay_text(self):
        names = ['a"]; b -> c [label="', "back\\N\\", "<b>&amp;</b>", "node", "{나무|x}"]
        scenario = {"frames": 1, "actors": [{"name": name, "tick": True} for name in names]}
        self.assertEqual(Drawing(json.dumps(scenario, ensure_ascii=False)).nodes, set(names))

    def test_graphviz_takes_the_gallery_without_a_word(self):
        gallery = sorted(harness.ROOT.glob("scenarios/[eo]*/*.yaml"))
        graphs = "".join(harness.ticksim("run", file, "--format", "dot").stdout for file in gallery)
        self.assertEqual(graphviz(graphs).count('"name": "ticks"'), len(gallery))
        self.assertTrue(gallery)


harness.main()
