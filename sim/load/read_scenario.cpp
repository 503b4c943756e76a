#include "sim/load/read_scenario.hpp"

#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/load/classes/classes.hpp"
#include "sim/load/classes/includes.hpp"
#include "sim/load/read/read_events.hpp"
#include "sim/load/read/read_expectations.hpp"
#include "sim/load/read/read_lint_annotations.hpp"
#include "sim/load/read/read_record.hpp"
#include "sim/load/resolve/declare.hpp"
#include "sim/load/values/read_clock.hpp"
#include "sim/load/values/read_engine.hpp"
#include "sim/load/values/read_values.hpp"
#include "sim/load/values/variants.hpp"
#include "sim/model/limits.hpp"

namespace ticksim {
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

}  // namespace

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

    const std::vector<ClassEvents> class_events = expand_classes(top);
    NameIndex index(scenario);
    Resolver resolver(document, scenario, index);
    declare_everything(top, scenario, index, resolver);
    read_class_events(class_events, index, scenario, resolver);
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

}  // namespace ticksim
