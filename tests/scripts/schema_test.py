"""The schema, held to a real validator."""

import json
import unittest

import jsonschema
import yaml

import harness

SCHEMA = json.loads(harness.ticksim("schema").stdout)
VALIDATOR = jsonschema.Draft7Validator(SCHEMA)


class Schema(unittest.TestCase):
    def test_is_valid_and_describes_every_key(self):
        jsonschema.Draft7Validator.check_schema(SCHEMA)
        for section in [SCHEMA, *SCHEMA["definitions"].values()]:
            for key, value in section["properties"].items():
                self.assertTrue(value["description"].endswith("."), key)

    def test_accepts_the_gallery_and_the_starter(self):
        files = [*(harness.ROOT / "scenarios").rglob("*.yaml"), harness.ROOT / "cli/commands/starter.yaml",
                 harness.ROOT / "tests/cases/same/engine-names.yaml", harness.ROOT / "tests/cases/same/units.yaml"]
        self.assertGreater(len(files), 10)
        for path in files:
            with self.subTest(path):
                VALIDATOR.validate(yaml.safe_load(path.read_bytes()))

    def test_rejects_mistakes(self):
        for text in ("{frames: 1, actrs: []}", "{fps: 1}", "{frames: soon}",
                     "{frames: 1, actors: [{name: A, tick: {intervall: 1}}]}",
                     "{frames: 1, actors: [{name: A, tick: {group: PostPhysic}}]}",
                     "{frames: 1, events: [{frame: 1, do: explode}]}",
                     "{frames: 1, classes: {A: {count: 2}}}", "{frames: 1, variants: {a: {frames: 2}}}",
                     "{duration: 1s, hitches: [{time: 1}]}"):
            self.assertFalse(VALIDATOR.is_valid(yaml.safe_load(text)), text)

    def test_accepts_what_a_class_leaves_to_say(self):
        VALIDATOR.validate(yaml.safe_load("""
            duration: 1min
            fps: [30, 60]
            variants: {server: {dedicated_server: true}, client: }
            classes: {Hero: {extends: ACharacter, delays: [{name: Wait, duration: 1}]}}
            actors: [{name: A, class: Hero, delays: [{name: Wait, retriggerable: true}]}]
            events: [{time: 2s, every: 500ms, do: Set Game Paused, value: true}]"""))

    def test_offers_the_engines_classes(self):
        offered = json.dumps(SCHEMA["definitions"]["actor"]["properties"]["class"])
        self.assertIn('"Character", "ACharacter"', offered)

    def test_the_reference_names_every_key(self):
        manual = "".join(page.read_text() for page in (harness.ROOT / "docs").glob("*.md"))
        for section in [SCHEMA, *SCHEMA["definitions"].values()]:
            for key in filter(str.islower, section["properties"]):
                self.assertRegex(manual, rf"`[^`\n]*\b{key}\b[^`\n]*`")


harness.main()
