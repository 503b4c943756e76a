#include "sim/load/load.hpp"

#include <algorithm>
#include <array>

#include "sim/base/text.hpp"
#include "sim/load/classes/classes.hpp"
#include "sim/load/keys/key_table.hpp"
#include "sim/load/read/accesses.hpp"
#include "sim/load/read/actors.hpp"
#include "sim/load/read/events.hpp"
#include "sim/load/read/expectations.hpp"
#include "sim/load/settings_file.hpp"
#include "sim/load/values/time.hpp"
#include "sim/load/values/value.hpp"
#include "sim/load/values/variants.hpp"
#include "sim/model/limits.hpp"
#include "sim/model/scenario.hpp"

namespace ticksim {
namespace key_table {

// All that an included file may hold.
constexpr auto kLibraryKeys = std::to_array<KeySpec>({
    list(
        {"include", ValueShape::Text, "Files of classes, by their paths from this file's folder."}),
    by_name(of(Section::Class, {"classes", ValueShape::Mapping,
                                "Settings that actors or components share, each under its name."})),
    {"description", ValueShape::Text, "Free text, shown in reports."},
    kUnresolved,
    kAssumed,
});

// The top-level settings that a variant may replace.
constexpr auto kVariantKeys = std::to_array<KeySpec>({
    list({"fps", ValueShape::Number,
          "Frames per second; 60 unless this or delta is given. A list makes a variant of each."}),
    list({"delta", ValueShape::Time, "The raw frame time, or a list of them that repeats."}),
    list(of(Section::Hitch, {"hitches", ValueShape::Mapping, "Single frames that take longer."})),
    of(Section::Jitter,
       {"jitter", ValueShape::Number, "Makes each frame a little longer or shorter."}),
    list({"engine", ValueShape::Text,
          "The version of Unreal Engine, 4.26 to 5.8; 5.8 unless given. A list makes a variant of "
          "each."}),
    {"time_dilation", ValueShape::Number, "The global time dilation.", "Global Time Dilation"},
    {"dedicated_server", ValueShape::Boolean,
     "Leaves out ticks that have on_dedicated_server: false."},
});

constexpr auto kRunLengthKeys = std::to_array<KeySpec>({
    {"frames", ValueShape::Whole, "How many frames run."},
    {"duration", ValueShape::Time, "How long the run lasts in real time, in place of frames."},
});

constexpr Words<5> kRecordWords{"full", "folded", "digest", "summary", "none"};

constexpr auto kOtherScenarioKeys = std::to_array<KeySpec>({
    by_name(of(Section::Variant, {"variants", ValueShape::Mapping,
                                  "Named sets of settings; the scenario is checked with each."})),
    list(of(Section::Range, {"pauses", ValueShape::Mapping, "When the game is paused."})),
    choice(kWords<PausedIntervals>,
           {"paused_intervals", ValueShape::Word,
            "Whether an interval stalls in a pause, as from engine 4.26, or runs on."}),
    {"viewports_only", ValueShape::Boolean,
     "An editor world: only ticks that have in_viewports run."},
    {"physics", ValueShape::Boolean, "Adds the actor World, with the engine's two physics ticks."},
    {"async_scene", ValueShape::Boolean,
     "Adds World:StartAsyncSimulation, as in early UE4. Needs physics.", "bEnableAsyncScene"},
    list(of(Section::Actor,
            {"actors", ValueShape::Mapping, "The actors, in the order they begin play."})),
    list(of(Section::Object,
            {"tickables", ValueShape::Mapping, "Objects that tick after the timers."})),
    list(of(Section::Object, {"camera_managers", ValueShape::Mapping,
                              "Cameras, which update after the tickables."})),
    list(of(Section::Event,
            {"events", ValueShape::Mapping, "What happens, before a frame or inside a tick."})),
    list(of(Section::Expectation,
            {"expect", ValueShape::Mapping, "What the author means to hold."})),
    of(Section::Record,
       choice(kRecordWords,
              {"record", ValueShape::Word,
               "The trace's detail, or a mapping that narrows it; none means no golden file."})),
    list(of(Section::Allowance,
            {"allow", ValueShape::Mapping, "The findings that are no fault here."})),
    {"version", ValueShape::Whole, "The version of the scenario format: 1."},
    {"name", ValueShape::Text, "A title, shown in reports."},
});

constexpr auto kScenarioKeys =
    joined(kRunLengthKeys, kVariantKeys, kOtherScenarioKeys, kLibraryKeys);

}  // namespace key_table

constinit const Section Section::Scenario{"scenario", key_table::kScenarioKeys};
constinit const Section Section::Variant{"variant", key_table::kVariantKeys};
constinit const Section Section::Library{"included file", key_table::kLibraryKeys};

namespace {

using Kind = YamlNode::Kind;

constexpr std::int64_t kFormatVersion = 1;

// Read before all else, since a later version's keys would only be reported as unknown.
void refuse_other_version(const Value& root) {
    const std::span<const YamlNode> children = root.node().children();
    for (std::size_t at = 0; at + 1 < children.size(); at += 2) {
        if (ascii_lower(children[at].text()) != "version") {
            continue;
        }
        const Value version(root.document(), "version", children[at].place, &children[at + 1]);
        if (const auto number = version.whole(1); number > kFormatVersion) {
            throw ScenarioError(
                version.place(),
                fmt::format(
                    "this scenario has format version {}, and this ticksim reads version {}",
                    *number, kFormatVersion),
                "upgrade ticksim");
        }
    }
}

std::string read_free_text(const Value& value) {
    return std::string(value.is(Kind::Empty) ? "" : trimmed(value.text().value_or("")));
}

void apply_suite_default(const Value& written, Recording& record) {
    const LoadOptions& options = written.document().options;
    if (!written) {
        record.has_golden_file = options.has_golden_file_by_default;
    }
    if (!written.is(Kind::Scalar) && !written.under("detail")) {
        record.detail = options.default_detail;
    }
}

// Fills in all of `result` but its diagnostics. It is valid only if no error was reported.
void read_scenario(const Value& root, LoadResult& result) {
    if (!root.is(Kind::Mapping)) {
        throw ScenarioError(root.place(),
                            root.is(Kind::Empty)
                                ? "the file is empty"
                                : "this is not a scenario, which is a mapping of keys to values",
                            "the smallest scenario is 'frames: 1'");
    }
    refuse_other_version(root);
    result.is_class_library = is_class_library(root);
    if (result.is_class_library) {
        throw ScenarioError(
            root.place(), "this file holds only classes, so there is nothing to run",
            "'include' it from a scenario, or add 'frames' or 'duration' and some actors");
    }
    const Document& document = root.document();
    Scenario& scenario = result.scenario;
    Fields top(root, Section::Scenario);
    const bool has_variant = select_variant(top);
    result.variants = document.variants.names;
    result.selected_variants = document.variants.selected;
    if (!has_variant) {
        result.lacks_variant = document.diagnostics.error_count() == 0;
        throw ScenarioError(
            document.source.add_option("--variant " + *document.options.variant),
            result.variants.empty() ? "this scenario has no variants"
                                    : "this scenario has no such variant",
            result.variants.empty() ? "" : "its variants are " + listed(result.variants, 40));
    }
    result.variant = scenario.variant = document.variants.loaded;
    if (top["version"].whole(1) > kFormatVersion) {
        top["version"].refuse(fmt::format("{}", kFormatVersion));
    }
    scenario.name = read_free_text(top["name"]);
    scenario.description = read_free_text(top["description"]);
    scenario.engine = read_engine(top["engine"]);
    read_clock(top, scenario);
    scenario.time_dilation = read_dilation(top["time_dilation"], Sign::Any).value_or(Dilation{});
    scenario.time_dilation_place = top["time_dilation"].place();
    scenario.paused_intervals = top["paused_intervals"].choice<PausedIntervals>();
    scenario.dedicated_server = top["dedicated_server"].boolean().value_or(false);
    scenario.viewports_only = top["viewports_only"].boolean().value_or(false);

    ExpandedClasses classes = expand_classes(top);
    result.class_names = std::move(classes.own_names);
    NameIndex index(scenario);
    Resolver resolver(document, scenario, index);
    declare_everything(top, scenario, index, resolver);
    read_class_events(classes.events, index, scenario, resolver);
    report_unresolved_code(classes.unresolved, index);
    read_events(top["events"], scenario, resolver);
    FindingPatternReader patterns(scenario, index, resolver);
    patterns.read_allow(top["allow"]);
    read_expectations(top["expect"], scenario, resolver, patterns);
    scenario.record = read_record(top["record"], resolver);
    apply_suite_default(top["record"], scenario.record);
    if (!scenario.record.has_golden_file && !scenario.has_expectations()) {
        scenario.load_findings.add(
            {FindingCode::NothingExpected, scenario.record.place,
             "with no golden file and no expectation, only findings are checked",
             "add 'expect', or write 'record: summary'"});
    }
}

}  // namespace

LoadResult load_scenario(std::string_view bytes, const LoadOptions& options) {
    LoadResult result;
    result.diagnostics = read_document(bytes, options, result.scenario,
                                       [&](const Value& root) { read_scenario(root, result); });
    result.is_valid = result.diagnostics.empty();
    return result;
}

SettingsFile read_settings_file(std::string_view bytes, const Section& section,
                                const std::function<void(const Fields&)>& read) {
    SettingsFile file;
    Scenario holder;
    file.diagnostics = read_document(bytes, {}, holder, [&](const Value& root) {
        file.is_scenario = root.under("frames") || root.under("duration");
        if (!file.is_scenario) {
            const bool is_empty = root.is(YamlNode::Kind::Empty);
            read(Fields(Value(root.document(), section.noun, root.place(),
                              is_empty ? nullptr : &root.node()),
                        section));
        }
    });
    file.source = std::move(holder.source);
    file.is_valid = file.diagnostics.empty();
    return file;
}

}  // namespace ticksim
