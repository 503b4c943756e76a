"""Opens the pages of `run --format html` and `check --report` in one headless Chromium."""

import itertools
import json
import tempfile
import unittest
from pathlib import Path

from selenium.webdriver import Keys

import harness
from browser import Browser

CHROMIUM = harness.need("chromium")
CHROMEDRIVER = harness.need("chromedriver")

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
STALE_READ = """
frames: 4
actors:
  - {name: Weapon, tick: {reads: hand}}
  - {name: Bystander, tick: true}
  - {name: Hand, tick: {group: PostPhysics, writes: hand}}
"""
FAULT_IN_FRAME_700 = """
frames: 90000
actors: [{name: A, tick: true}]
expect: [{tick: A, frame: 700, dt: 1}]
"""


def gallery(name: str) -> str:
    return (harness.ROOT / "scenarios" / name).read_text(encoding="utf-8")


def felled(placement: str, ids: list[int]) -> str:
    mesh = f"{{name: T, instances: {{{placement}, removal: naive}}}}"
    return (f"frames: 1\nactors: [{{name: F, components: [{mesh}]}}]\n"
            f"events: [{{frame: 1, do: destroy_instances, target: F.T, ids: {ids}}}]")


class PageTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.browser = Browser(CHROMIUM, CHROMEDRIVER)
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
                         ["warning", "finding", "tick", "event", "tick", "waited", "ignored", "tick",
                          "event"])
        self.browser.click("#next-mark")
        self.browser.click("#next-mark")
        self.assertIn("a cycle kept Player", self.texts("#order .warning")[0])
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
        self.browser.press(Keys.END)
        self.assertEqual(self.frame(), 6)
        self.assertEqual(self.browser.each(".plan path", drawn), [3, 1, 1, 1])
        self.assertEqual(self.texts(".plan .fault-id"), ["4", "3"])
        self.assertEqual(self.texts(".mesh .key li"), [
            "4 surviving", "1 removed as meant", "1 wrongly removed", "1 missed, so still standing"])
        outlines = "node.getAttribute('d').split('M')[1].replace(/[^a-z]/g, '')"
        self.assertEqual(len(set(self.browser.each(".plan path", outlines))), 4)

    def test_the_keyboard_does_everything(self):
        self.show(LEVEL, fragment="#frame=1")
        for key, frame in [(Keys.LEFT, 1), (Keys.RIGHT, 2), ("n", 3), ("n", 5), ("n", 6), ("p", 5)]:
            self.browser.press(key)
            self.assertEqual(self.frame(), frame, key)
        self.browser.press("/", *"M*n")
        self.assertEqual((self.texts("#timeline .name"), self.order()), (["Menu"], ["Menu"]))
        self.assertEqual(self.browser.each(".mesh", "node.hidden"), [True])
        self.browser.press(Keys.ESCAPE, Keys.HOME, Keys.DOWN, Keys.DOWN)
        self.assertEqual(len(self.texts("#timeline .name")), 4)
        self.assertEqual((self.frame(), self.texts(".chosen td")[1]), (1, "Player"))
        self.browser.press("/", Keys.TAB, "4", Keys.ENTER)
        self.assertEqual(self.frame(), 4)

    def test_a_large_run_names_its_window_and_draws_only_what_is_in_view(self):
        self.show("frames: 700\nactors: [{name: A, count: 400, tick: true}]", "--window", "501-900")
        self.assertIn("Frames 501 to 700 of 700.", self.texts("#window")[0])
        self.assertLess(len(self.texts(".cell")), 200 * 400 / 10)
        self.browser.click("#more")
        self.assertEqual(len(self.order()), 400)
        self.browser.press("/", *"a_399", Keys.ENTER, Keys.END)
        self.assertEqual((self.frame(), self.order()), (700, ["A_399"]))
        self.assertIn("700", self.texts("#timeline .axis"))

    def test_a_stale_read_is_listed_and_drawn_from_writer_to_reader(self):
        self.show(STALE_READ, fragment="#frame=3")
        self.assertEqual(self.texts("#findings li b"), ["stale-read"])
        self.assertEqual(self.frames_with("path.finding"), [1, 2, 3, 4])
        self.assertIn("↳ stale-read: hand, written by Hand", self.texts("#order .finding"))
        rows = dict(self.browser.each("#timeline .name", "[node.textContent, node.y.baseVal[0].value]"))
        ends = "[0, node.getTotalLength()].map((at) => node.getPointAtLength(at).y)"
        (start, end), = self.browser.each("#timeline .link.current", ends)
        self.assertAlmostEqual(start, rows["Hand"], delta=5)
        self.assertAlmostEqual(end, rows["Weapon"], delta=5)

    def test_hidden_edges_are_marked_and_dropped_ones_listed(self):
        self.show(gallery("engine/third-person-character.yaml"))
        self.assertEqual(self.texts("#order .waited"), self.texts("#order .waited:has(.badge)"))
        self.assertIn("is the controller", " ".join(self.texts("#order .waited")))
        self.assertIn("Hero.Capsule can never tick", self.texts("#order .dropped")[0])
        self.assertIn("Hero.Mesh on Hero.Capsule is dropped", " ".join(self.texts("#dropped li")))

    def test_the_window_holds_the_first_fault_and_says_when_a_frame_is_outside(self):
        self.ticksim(FAULT_IN_FRAME_700, "run", self.scenario, "--format", "html", "-o", "page.html",
                     "--fps", "30", "--shuffle", "7")
        self.browser.open(self.folder / "page.html")
        self.assertEqual(self.frame(), 700)
        self.assertIn("expected", self.texts("#order .warning")[0])
        self.assertIn("with --fps 30 --shuffle 7", self.texts("#facts")[0])
        self.assertEqual(self.browser.each("#outside", "node.hidden"), [True])
        self.browser.press("/", Keys.TAB, *"89900", Keys.ENTER)
        self.assertEqual(self.browser.each("#outside", "node.hidden"), [False])
        self.assertIn("Frame 89900 is not on this page", self.texts("#outside")[0])
        self.assertEqual(self.texts("#outside code"),
                         ["--fps 30 --shuffle 7 --format html --window 89840-90000"])

    def test_the_address_follows_the_frame_and_the_filter(self):
        self.show(LEVEL, fragment="#frame=2&filter=men")
        self.assertEqual((self.frame(), self.order()), (2, ["Menu"]))
        self.browser.press(Keys.ESCAPE, Keys.RIGHT, "/", *"Cam")
        self.assertEqual(self.browser.evaluate("location.hash"), "#frame=3&filter=Cam")

    def test_a_frame_gives_its_time_and_the_page_its_variant(self):
        self.show("duration: 1s\nfps: [10, 20]\nactors: [{name: A, tick: true}]", "--variant", "20fps",
                  fragment="#frame=11")
        self.assertIn("at 0.5 s", self.texts("#order-title")[0])
        self.assertIn("--variant 20fps", self.texts("#facts")[0])

    def test_an_event_stands_under_its_own_tick_however_late_that_is(self):
        self.show("frames: 1\nactors: [{name: V, count: 300, tick: true}]\n"
                  "events: [{by: V_250, do: disable_tick, target: V_0}]")
        tick_above = "node.previousSibling.children[1].textContent"
        self.assertEqual(self.browser.each("#order tr.event", tick_above), ["V_250"])
        self.browser.press("/", *"disable")
        self.assertEqual(self.browser.each("#order tr.event", tick_above), ["V_250"])

    def test_long_names_keep_their_numbers(self):
        self.show("frames: 1\nactors: [{name: BP_EnemyCharacter_Melee_C, count: 8, components: "
                  "[{name: CharacterMovementComponentOfGreatLength, tick: true}]}]")
        labels = self.texts("#timeline .name")
        self.assertEqual([label.split(".")[0][-1] for label in labels], list("01234567"))
        self.assertIn("…", labels[0])

    def assert_legible(self, marks, fault_ids):
        outlines = self.browser.each(".plan path", "node.getAttribute('d').split('M').slice(1)")
        self.assertEqual(len({outline for path in outlines for outline in path}), marks)
        self.assertEqual(sorted(map(int, self.texts(".plan .fault-id"))), fault_ids)
        boxes = self.browser.each(".plan text", "node.getBoundingClientRect().toJSON()")
        for a, b in itertools.combinations(boxes, 2):
            self.assertTrue(a["right"] <= b["left"] or b["right"] <= a["left"] or
                            abs(a["top"] - b["top"]) >= 11, (a, b))

    def test_a_wall_is_seen_from_the_side(self):
        self.show(felled("grid: {size: [5, 1, 4]}", [1, 3]))
        self.assertIn("from the side", self.texts(".mesh h2")[0])
        self.assert_legible(20, [3, 4])

    def test_layers_are_drawn_next_to_each_other(self):
        self.show(felled("grid: {size: [3, 3, 3]}", [1, 3]))
        self.assertEqual(self.texts(".plan .layer"), ["z = 0", "z = 100", "z = 200"])
        self.assert_legible(27, [3, 4])

    def test_faults_in_a_crowd_have_their_ids(self):
        self.show(felled("grid: {size: [60, 60]}", [1000, 1001, 1002]))
        self.assert_legible(3600, [1001, 1004])

    def test_markup_stays_text(self):
        name = "</script><img src=x onerror=alert(1)>\"'&amp;\\{{script}}<!--"
        actor = {"name": name, "tick": {"depends_on": name},
                 "components": [{"name": name, "instances": {"count": 1}}]}
        self.ticksim("frames: 1", "check", "--update")
        self.report(json.dumps({"frames": 1, "name": name, "description": name, "actors": [actor]}))
        self.assertEqual(self.texts("img"), [])
        self.assertEqual(len(self.texts("script")), 2)
        for selector in ["title", "h1", "#description", "#findings", "#differences", "#sides .new",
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

    def test_a_summarys_report_opens_at_the_frame_that_it_can_tell(self):
        summary = PAIR + "record: summary\n"
        self.ticksim(summary, "check", "--update")
        self.report(summary.replace("A, tick: true", "A, tick: {group: PostPhysics}"))
        self.assertEqual((self.frame(), self.texts("#sides-title")), (1, ["First divergence: frame 1"]))

    def test_a_summarys_report_says_what_it_cannot_tell(self):
        summary = PAIR + "record: summary\n"
        self.ticksim(summary, "check", "--update")
        self.report(summary + LATE_CHANGE)
        self.assertEqual(self.frame(), 800)
        self.assertIn("frame 800 or earlier", self.texts("#sides-title")[0])

    def test_a_report_rings_the_instances_that_differ(self):
        self.ticksim(felled("count: 100", [70]) + "\nrecord: summary", "check", "--update")
        self.report(felled("count: 100", [71]) + "\nrecord: summary", "--no-lint")
        self.assertIn("cannot tell", self.texts("#sides-title")[0])
        self.assertEqual(self.browser.each(".plan .differs", "node.getAttribute('d').split('M').length - 1"), [2])
        self.assertTrue(self.texts(".differing")[0].endswith("70, 71"))

    def test_a_failure_for_a_finding_says_once_how_to_mend_it(self):
        self.report("frames: 2\nrecord: none\nactors: [{name: Pet, count: 250, tick: {reads: spot}},"
                    " {name: Hero, tick: {writes: spot}}]")
        page = self.browser.evaluate("document.body.innerText")
        self.assertEqual(page.count("before Hero writes it"), 1)
        for words in ["help: give Pet_* 'depends_on: Hero'", "250 alike", "only 200 of the 250"]:
            self.assertIn(words, page)

    def test_a_removed_variant_loses_its_page(self):
        self.ticksim("frames: 1\nfps: [30, 60]", "check", "--report", "report")
        self.assertEqual(len(list((self.folder / "report").iterdir())), 2)
        self.report("frames: 1")
        self.assertEqual([page.name for page in (self.folder / "report").iterdir()], ["s.html"])

    def test_a_minute_fits_and_goes_by_seconds(self):
        self.show(gallery("levels/tower-defence.yaml"))
        self.assertEqual(self.browser.each("#window", "node.hidden"), [True])
        self.assertEqual(self.texts("#overview-axis span"), ["0 s", "15 s", "30 s", "45 s", "60 s"])
        self.browser.press("/", Keys.TAB, *"12s", Keys.ENTER)
        self.assertEqual(self.frame(), 721)
        self.assertIn("12 s", self.texts("#timeline .axis"))

    def test_the_filter_leads_to_a_spawned_actor_and_the_marks_follow_it(self):
        self.show("frames: 900\nclasses: {Shot: {tick: true, life_span: 0.51}}\n"
                  "events: [{frame: 100, every: 100, do: spawn, class: Shot}]")
        self.browser.press("/", *"Shot_6", Keys.ENTER)
        self.assertEqual((self.frame(), self.order()), (700, ["Shot_6"]))
        self.assertEqual(self.texts("#life a"), ["700", "731"])
        for frame in [731, 700]:
            self.browser.press("n")
            self.assertEqual(self.frame(), frame)

    def test_the_filter_says_when_an_actor_off_the_page_lives(self):
        self.show("frames: 900\nclasses: {Shot: {tick: true}}\nevents: [{frame: 800, do: spawn, class: Shot}]",
                  "--window", "1-10", fragment="#filter=shot_0")
        self.assertIn("Shot_0 lives from frame 800 to 900", self.texts("#life")[0])

    def test_a_frame_names_only_its_own_wrong_removals(self):
        self.show("frames: 2\nactors: [{name: F, components: [{name: T, instances: {count: 99, removal: naive}}]}]\n"
                  "events: [{frame: 1, do: destroy_instances, target: F.T, ids: [11, 33]},"
                  " {frame: 2, do: destroy_instances, target: F.T, ids: [55, 77]}]", fragment="#frame=1")
        self.assertEqual([number in self.texts("#order")[0] for number in ["33", "77"]], [True, False])

    def test_a_stale_reads_arrow_starts_at_the_last_write(self):
        self.show("frames: 130\nactors: [{name: Gun, tick: {interval: 2, reads: aim}},"
                  " {name: Eye, tick: {interval: 2, group: PostPhysics, writes: aim}}]", fragment="#frame=1")
        edge = "document.querySelector('#timeline .link.current').getBBox().x"
        names_end = max(self.browser.each("#timeline .caption", "node.x.baseVal[0].value")) + 8
        self.assertGreaterEqual(self.browser.evaluate(edge), names_end, "frame 1's is not behind the names")
        first_cell = self.browser.each("#timeline .cell", "node.getBBox().x")[0]
        self.browser.press("n")
        self.assertGreater(self.frame(), 100)
        moved = first_cell - self.browser.evaluate("document.querySelector('#timeline').scrollLeft")
        self.assertAlmostEqual(self.browser.evaluate(edge), moved, delta=6)

    def test_no_label_of_the_axis_is_cut(self):
        self.show("frames: 3000\nactors: [{name: A, tick: true}]", fragment="#frame=1850")
        names_end = max(self.browser.each("#timeline .caption", "node.x.baseVal[0].value")) + 8
        for _ in range(12):
            self.browser.evaluate("document.querySelector('#timeline').scrollLeft += 5")
            self.browser.press(Keys.LEFT)
            self.assertGreaterEqual(min(self.browser.each("#timeline .axis", "node.getBBox().x")), names_end)

    def test_a_report_passes_over_the_luck_that_the_check_did(self):
        self.ticksim(PAIR, "check", "--update")
        self.report(SWAPPED_PAIR + LATE_CHANGE, "--ignore-luck")
        self.assertEqual(self.texts("#sides-title"), ["First divergence: frame 800"])

    def test_a_report_draws_the_shuffle_that_failed(self):
        race = ("frames: 3\nactors: [{name: A, tick: true}, {name: B, tick: true}]\n"
                "events: [{frame: 2, by: A, do: disable_tick, target: B}]\n"
                "expect: [{tick: B, frames: [1]}]")
        self.assertEqual(self.ticksim(race, "check", "--update"), 0)
        self.report(race, "--shuffle", "20")
        self.assertIn("with --shuffle", self.texts("#facts")[0])
        self.browser.press("/", Keys.TAB, "2", Keys.ENTER)
        self.assertEqual((self.frame(), self.order()), (2, ["B", "A"]))

    def test_a_report_names_the_ids_that_differ(self):
        self.ticksim(felled("count: 100", [70]), "check", "--update")
        self.report(felled("count: 100", [71]))
        self.assertIn("instance 71 no longer survives", " ".join(self.texts("#differences li")))
        self.assertIn("71", " ".join(self.texts("#sides .changed")))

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
