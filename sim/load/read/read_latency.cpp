#include "sim/load/read/read_latency.hpp"

#include <algorithm>

#include "sim/base/spelling.hpp"
#include "sim/base/text.hpp"
#include "sim/load/keys/lint_keys.hpp"
#include "sim/load/read/read_lint_annotations.hpp"
#include "sim/model/limits.hpp"

namespace ticksim {
namespace {

void refuse_unknown_value(const Value& list, const Reference& name, const Scenario& scenario) {
    constexpr std::size_t kMostCandidates = 10'000;
    SpellingSuggester nearest(name.text);
    std::for_each_n(scenario.values.begin(), std::min(scenario.values.size(), kMostCandidates),
                    [&](const std::string& each) { nearest.consider(each); });
    list.document().error(
        name.place, fmt::format("no 'reads' or 'writes' names {}", in_quotes(name.text)),
        nearest.hint_or(
            "latency runs between values that ticks read and write, not between the ticks"));
}

ValueChoice all_values_of(const std::vector<ValueChoice>& choices) {
    ValueChoice all;
    std::vector<ValueId>& values = all.declared;
    for (const ValueChoice& choice : choices) {
        values.insert(values.end(), choice.declared.begin(), choice.declared.end());
        all.patterns.push_back(choice.patterns.front());
    }
    std::ranges::sort(values);
    values.erase(std::unique(values.begin(), values.end()), values.end());
    return all;
}

}  // namespace

// What each name matches.
std::vector<ValueChoice> LatencyReader::read_value_names(const Value& list, std::string& label) {
    std::vector<ValueChoice> by_name;
    for (const Reference& name : read_some_references(list)) {
        by_name.push_back({values_matching(scenario_, name, comparisons_), {name.text}});
        if (by_name.back().declared.empty()) {
            refuse_unknown_value(list, name, scenario_);
        }
        matches_.spend(by_name.back().declared.size(), name.place);
        label += (label.empty() ? "" : ", ") + name.text;
    }
    return by_name;
}

std::optional<ExpectLatency> LatencyReader::read(const Fields& expectation) {
    const Fields ends(expectation["latency"], key_table::kLatencySection);
    ExpectLatency claim;
    std::string to_label;
    claim.from = all_values_of(read_value_names(ends["from"], claim.from_label));
    claim.to_by_name = read_value_names(ends["to"], to_label);
    claim.to = all_values_of(claim.to_by_name);
    claim.allow_luck = expectation["allow_luck"].boolean().value_or(false);
    const std::optional<std::int64_t> most =
        expectation.require("max_frames", "'max_frames: 0' asks for no lag at all").whole(0);
    if (!most || claim.from.declared.empty() || claim.to.declared.empty()) {
        return std::nullopt;
    }
    claim.max_frames = *most;
    // A value that stamped itself would never be late.
    std::erase_if(claim.from.declared, [&](ValueId each) {
        return std::ranges::binary_search(claim.to.declared, each);
    });
    return claim;
}

}  // namespace ticksim
