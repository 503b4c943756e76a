"""Opens the pages of `run --format html` and `check --report` in one headless Chromium."""

import json
import tempfile
import unittest
from pathlib import Path

import harness
from browser import Browser

CHROMIUM = harness.need("chromium")

LEVEL = """
frames: 6
pauses: [{from: 5, to: 5}]
actors:
  - {name: Camera, tick: {group: PostPhysics, depends_on: [Player, Radar]}}
  - {name: Player, tick: true}
  - {name: Radar, tick: {interval: 1}}
  - {name: Menu, tick: {group: PostUpdateWork, when_paused: true}}
  - name: Forest
    components: [{name: Trees, instances: {count: 6, removal: naive}}]
events:
  - {frame: 3, by: Player, do: destroy_instances, target: Forest.Trees, indices: [1, 3]}
  - {frame: 6, do: add_dependency, target: Player, depends_on: Camera}
"""
PAIR = "frames: 900\nactors: [{name: A, tick: true}, {name: B, tick: true}]\n"
SWAPPED_PAIR = "frames: 900\nactors: [{name: B, tick: true}, {name: A, tick: true}]\n"
LATE_CHANGE = "events: [{frame: 800, do: disable_tick, target: B}]\n"


class PageTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.browser = Browser(CHROMIUM)
        cls.addClassCleanup(cls.browser.close)

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.scenario = self.folder / "scenarios" / "s.yaml"
        self.scenario.parent.mkdir()
        self.texts = self.browser.texts

    def tearDown(self):
        self.assertEqual(self.browser.console(), [])
        requests = [url for url in self.browser.requests() if not url.startswith("data:")]
        self.assertEqual(len(requests), 1, "the page itself, and nothing else")

    def ticksim(self, scenario, *arguments):
        self.scenario.write_text(scenario, encoding="utf-8")
        return harness.ticksim(*arguments, cwd=self.folder).returncode

    def show(self, scenario, *options, fragment=""):
        self.assertEqual(self.ticksim(scenario, "run", self.scenario, "--format", "html",
                                      "-o", "page.html", *options), 0)
        self.browser.open(self.folder / "page.html", fragment)

    def report(self, scenario, *options, status=1):
        self.assertEqual(self.ticksim(scenario, "check", "--report", "report", *options), status)
        self.browser.open(self.folder / "report" / "s.html")

    def frame(self):
        return int(self.texts("#order-title")[0].split()[1])

    def order(self):
        return self.texts("#order .tick td:nth-child(2)")

    def frames_with(self, selector):
        """The frame numbers on the axis above or below what the selector finds."""
        middle = "node.getBBox().x + node.getBBox().width / 2"
        axis = self.browser.each("#timeline .axis", f"[{middle}, Number(node.textContent)]")
        return [min(axis, key=lambda label: abs(label[0] - x))[1]
                for x in self.browser.each(f"#timeline {selector}", middle)]

    def test_the_timeline_shows_ticks_pauses_events_and_warnings(self):
        self.show(LEVEL)
        self.assertEqual(self.texts("#timeline .name"), ["Camera", "Player", "Radar", "Menu"])
        self.assertEqual([self.frames_with(".cell").count(n) for n in range(1, 7)],
                         [4, 3, 3, 3, 1, 3])
        self.assertEqual(len(set(self.browser.each(".cell", "node.getAttribute('fill')"))), 4)
        self.assertEqual(self.frames_with(".paused"), [5])
        self.assertEqual(self.frames_with(".event"), [3, 6])
        self.assertEqual(self.frames_with(".warning"), [3, 6])
        heights = self.browser.each(".unfiltered", "node.getBBox().height")
        self.assertEqual([height / heights[4] for height in heights], [4, 3, 3, 3, 1, 3])
        self.assertEqual(self.frame(), 3, "it opens at the first warning")

    def test_a_frame_lists_its_order_dt_and_dependencies(self):
        self.show(LEVEL, fragment="#frame=2")
        self.assertEqual(self.order(), ["Player", "Camera", "Menu"])
        self.assertEqual(self.texts("#order .tick td:last-child"), ["0.016667"] * 3)
        self.assertEqual(self.texts("#order .waited"), ["↳ waited for Player (line 5)"])
        self.assertEqual(self.texts("#order .ignored"),
                         ["↳ did not wait for Radar: cooling (line 5)"])
        self.browser.click("#next")
        self.assertEqual(self.browser.each("#order tbody tr", "node.className"),
                         ["warning", "tick", "event", "tick", "waited", "ignored", "tick", "event"])
        self.browser.click("#next-mark")
        self.assertIn("dependency cycle", self.texts("#order .warning")[0])
        self.assertEqual(len(self.texts("#order .cycle")), 1)
        self.browser.click("#previous")
        self.assertEqual(self.order(), ["Menu"])
        self.browser.click(".cell", 2)
        self.assertEqual((self.frame(), self.texts(".chosen td")[1]), (1, "Radar"))

    def test_a_mesh_follows_its_slider_and_has_a_shape_for_each_fate(self):
        self.show(LEVEL, fragment="#frame=2")
        drawn = "node.getAttribute('d').split('M').length - 1"
        self.assertEqual(self.browser.each(".plan path", drawn), [6, 0, 0, 0])
        self.browser.evaluate("document.querySelector('.mesh input').focus()")
        self.browser.press("End")
        self.assertEqual(self.frame(), 6)
        self.assertEqual(self.browser.each(".plan path", drawn), [3, 1, 1, 1])
        self.assertEqual(self.texts(".plan .wrong + text, .plan .missed + text"), ["4", "3"])
        self.assertEqual(self.texts(".mesh .key li"), [
            "4 surviving", "1 removed as meant", "1 wrongly removed", "1 missed, so still standing"])
        outlines = "node.getAttribute('d').split('M')[1].replace(/[^a-z]/g, '')"
        self.assertEqual(len(set(self.browser.each(".plan path", outlines))), 4)

    def test_the_keyboard_does_everything(self):
        self.show(LEVEL, fragment="#frame=1")
        for key, frame in [("ArrowLeft", 1), ("ArrowRight", 2), ("n", 3), ("n", 6), ("p", 3)]:
            self.browser.press(key)
            self.assertEqual(self.frame(), frame, key)
        self.browser.press("/", *"M*n")
        self.assertEqual((self.texts("#timeline .name"), self.order()), (["Menu"], ["Menu"]))
        self.assertEqual(self.browser.each(".mesh", "node.hidden"), [True])
        self.browser.press("Escape", "Home", "ArrowDown", "ArrowDown")
        self.assertEqual(len(self.texts("#timeline .name")), 4)
        self.assertEqual((self.frame(), self.texts(".chosen td")[1]), (1, "Player"))
        self.browser.press("/", "Tab", "4", "Enter")
        self.assertEqual(self.frame(), 4)

    def test_a_large_run_names_its_window_and_draws_only_what_is_in_view(self):
        self.show("frames: 700\nactors: [{name: A, count: 400, tick: true}]", "--window", "501-900")
        self.assertIn("Frames 501 to 700 of 700.", self.texts("#window")[0])
        self.assertLess(len(self.texts(".cell")), 200 * 400 / 10)
        self.browser.click("#more")
        self.assertEqual(len(self.order()), 400)
        self.browser.press("/", *"a_399", "Enter", "End")
        self.assertEqual((self.frame(), self.order()), (700, ["A_399"]))
        self.assertIn("700", self.texts("#timeline .axis"))

    def test_markup_stays_text(self):
        name = "</script><img src=x onerror=alert(1)>\"'&amp;\\{{script}}<!--"
        actor = {"name": name, "tick": {"depends_on": name},
                 "components": [{"name": name, "instances": {"count": 1}}]}
        self.ticksim("frames: 1", "check", "--update")
        self.report(json.dumps({"frames": 1, "name": name, "description": name, "actors": [actor]}))
        self.assertEqual(self.texts("img"), [])
        self.assertEqual(len(self.texts("script")), 2)
        for selector in ["title", "h1", "#description", "#messages", "#differences", "#sides .new",
                         "#order .tick", "#order .cycle", ".mesh h2"]:
            self.assertIn(name, self.texts(selector)[0], selector)

    def test_a_report_opens_at_the_first_divergence(self):
        self.assertEqual(self.ticksim(PAIR, "check", "--update", "--report", "report"), 0)
        self.assertFalse((self.folder / "report").exists())
        self.report(PAIR + LATE_CHANGE)
        self.assertEqual(self.texts("#verdict"), ["The run differs from golden/s.json"])
        self.assertEqual((self.frame(), self.order()), (800, ["A"]))
        self.assertEqual(self.texts("#sides .gone td"),
                         ["2", "B", "PrePhysics, dt 0.016667", "", "", "", "gone"])
        self.assertIn("check --update", self.texts("#accept")[0])

    def test_a_report_passes_over_the_luck_that_the_check_did(self):
        self.ticksim(PAIR, "check", "--update")
        self.report(SWAPPED_PAIR + LATE_CHANGE, "--ignore-luck")
        self.assertEqual(self.texts("#sides-title"), ["First divergence: frame 800"])

    def test_a_report_tells_of_a_missing_golden_file(self):
        self.report("frames: 1")
        self.assertEqual(self.texts("#verdict"), ["There is no golden file golden/s.json"])

    def test_a_report_tells_of_a_damaged_golden_file_and_a_failed_expectation(self):
        (self.folder / "golden").mkdir()
        (self.folder / "golden" / "s.json").write_text('{"format": "ticksim-trace/1", "fra')
        self.report(LEVEL + "expect: [{tick: Radar, count: 2}]", status=2)
        self.assertIn("is damaged", self.texts("#verdict")[0])
        self.assertEqual(len(self.texts("#messages .error")), 2)


harness.main()
