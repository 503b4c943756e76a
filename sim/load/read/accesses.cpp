#include "sim/load/read/accesses.hpp"

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

#include "sim/base/pattern.hpp"
#include "sim/base/spelling.hpp"
#include "sim/base/text.hpp"
#include "sim/load/keys/key_table.hpp"
#include "sim/model/lint_annotations.hpp"
#include "sim/model/spawning.hpp"

namespace ticksim {
namespace key_table {

constexpr auto kAllowanceKeys = std::to_array<KeySpec>({
    required(
        choice(kWords<FindingCode>, {"code", ValueShape::Word, "The kind of finding to accept."})),
    list({"names", ValueShape::Text, "Accepts only a finding that involves each of these."}),
    {"reason", ValueShape::Text, "Free text: why it is meant."},
});

}  // namespace key_table

constinit const Section Section::Allowance{"allow entry", key_table::kAllowanceKeys};

namespace {

// What a name costs to keep besides its letters, so that millions of short ones are bounded too.
constexpr std::size_t kBytesToKeepAName = 32;

}  // namespace

std::vector<WrittenAccess> read_accesses(const Fields& fields) {
    std::vector<WrittenAccess> accesses;
    for (const bool writes : {false, true}) {
        const Value list = fields[writes ? "writes" : "reads"];
        for (Reference& value : read_references(list)) {
            if (trimmed(value.text).empty()) {
                list.document().error(value.place,
                                      fmt::format("'{}' has an empty name", list.key()));
            } else if (value.text.find(',') != npos) {
                list.document().error(value.place,
                                      fmt::format("a name in '{}' cannot hold a comma", list.key()),
                                      "a list stands in brackets, as in [A, B]");
            } else {
                accesses.push_back({std::move(value), writes});
            }
        }
    }
    return accesses;
}

std::vector<ValueId> values_matching(const Scenario& scenario, const Reference& pattern,
                                     LimitCounter& comparisons) {
    const std::string start =
        ascii_lower(std::string_view(pattern.text).substr(0, pattern.text.find('*')));
    const auto first = std::ranges::lower_bound(scenario.values, start, {}, ascii_lower);
    std::vector<ValueId> matches;
    for (auto name = first; name != scenario.values.end() && ascii_lower(*name).starts_with(start);
         ++name) {
        std::uint64_t steps = name->size();
        if (matches_pattern(pattern.text, *name, steps)) {
            matches.push_back(
                id_at<ValueId>(static_cast<std::size_t>(name - scenario.values.begin())));
        }
        comparisons.spend(steps, pattern.place);
        if (start.size() == pattern.text.size()) {
            break;  // It has no star.
        }
    }
    for (const ValueId form : scenario.value_forms) {
        comparisons.spend(scenario.values[form].size(), pattern.place);
        const auto at = std::ranges::lower_bound(matches, form);
        if ((at == matches.end() || *at != form) &&
            can_match_with_a_number(pattern.text, scenario.values[form])) {
            matches.insert(at, form);
        }
    }
    return matches;
}

// For a template, `#` is left to stand for each copy's number.
std::optional<std::string> AccessReader::spell_out(const Reference& value, ObjectId tick) {
    const SpawnedClass* spawned = spawned_class_of(scenario_, tick);
    if (spawned == nullptr) {
        return resolver_.spell_out(value, scenario_.ticks[tick].actor);
    }
    return starts_with_self(value.text)
               ? spawned->stem + "_#" + value.text.substr(std::string_view("self").size())
               : value.text;
}

void AccessReader::add(ObjectId tick, const std::vector<WrittenAccess>& accesses) {
    for (const auto& [value, writes, at_begin_play] : accesses) {
        accesses_.spend(1, value.place);
        std::optional<std::string> name =
            failed_.contains(value.place) ? std::nullopt : spell_out(value, tick);
        if (!name) {
            failed_.insert(value.place);
            continue;
        }
        Access access{{}, tick, value.place, writes, at_begin_play};
        const bool is_pattern = name->find('*') != npos;
        if (is_from_class(scenario_, tick)) {
            scenario_.open_accesses.push_back({*name, access});
            name = with_number(*name, '#', "*");
        }
        if (is_pattern) {
            name_bytes_.spend(name->size() + kBytesToKeepAName, value.place);
            patterns_.push_back({std::move(*name), access});
            continue;
        }
        const auto [entry, is_new] =
            values_.try_emplace(ascii_lower(*name), scenario_.values.next_id());
        if (is_new) {
            name_bytes_.spend(name->size() + kBytesToKeepAName, value.place);
            scenario_.values.add(std::move(*name));
        }
        access.value = entry->second;
        scenario_.accesses.push_back(access);
    }
}

// So that values_matching() can search them, once they are all known.
void AccessReader::number_values_by_name() {
    IdVector<ValueId, std::string> names;
    IdVector<ValueId, ValueId> new_ids(scenario_.values.size());
    for (const auto& [lower_name, id] : std::exchange(values_, {})) {
        new_ids[id] = names.add(std::move(scenario_.values[id]));
        if (lower_name.find('*') != npos) {
            scenario_.value_forms.push_back(new_ids[id]);
        }
    }
    scenario_.values = std::move(names);
    for (Access& access : scenario_.accesses) {
        access.value = new_ids[access.value];
    }
}

void AccessReader::expand_patterns() {
    std::map<std::string_view, std::vector<ValueId>> known;
    for (const auto& [pattern, access] : patterns_) {
        const auto [entry, is_new] = known.try_emplace(pattern);
        if (is_new) {
            entry->second = values_matching(scenario_, {pattern, access.place}, comparisons_);
        }
        if (entry->second.empty() && failed_.insert(access.place).second) {
            document_.error(access.place, fmt::format("{} matches nothing", in_quotes(pattern)),
                            "a pattern stands for names that some 'reads' or 'writes' spells out");
        }
        accesses_.spend(entry->second.size(), access.place);
        bool can_match_more = false;
        for (const ValueId value : entry->second) {
            const bool is_form = std::ranges::binary_search(scenario_.value_forms, value);
            can_match_more = can_match_more || is_form;
            // A write of "Bullet_1*.x" is no write of every copy that is still to come.
            if (!is_form || !access.writes || matches_pattern(pattern, scenario_.values[value])) {
                scenario_.accesses.emplace_back(access).value = value;
            }
        }
        if (can_match_more && !is_from_class(scenario_, access.tick)) {
            scenario_.open_accesses.push_back({pattern, access});
        }
    }
}

MatchedName FindingPatternReader::read_name(const Document& document, const Reference& name) {
    MatchedName matched;
    if (!resolver_.spell_out(name, std::nullopt)) {
        return matched;
    }
    matched = {name.text, resolver_.keep_quietly(name),
               values_matching(scenario_, name, comparisons_)};
    matches_.spend(matched.values.size(), name.place);
    if (matched.ticks.count == 0 && matched.values.empty()) {
        constexpr std::size_t kMostOfEachKind = 10'000;
        SpellingSuggester nearest(name.text);
        const auto consider = [&](const auto& names) {
            std::for_each_n(names.begin(), std::min(names.size(), kMostOfEachKind),
                            [&](const std::string& each) { nearest.consider(each); });
        };
        consider(scenario_.names);
        consider(scenario_.values);
        document.error(
            name.place,
            fmt::format("{} matches nothing that ticks, and no name in 'reads' or 'writes'",
                        in_quotes(name.text)),
            index_.find(name.text + "_0")
                ? fmt::format("{} has a 'count', so write {}_*", name.text, name.text)
                : nearest.hint_or(""));
    }
    return matched;
}

void AccessReader::finish() {
    number_values_by_name();
    expand_patterns();
    const auto key = [](const Access& each) {
        return std::tuple(each.value, each.tick, each.at_begin_play, each.writes);
    };
    std::vector<Access>& accesses = scenario_.accesses;
    std::ranges::stable_sort(accesses, {}, key);
    // clang 14 cannot compile the range that ranges::unique returns.
    const auto are_same = [&](const Access& a, const Access& b) { return key(a) == key(b); };
    accesses.erase(std::unique(accesses.begin(), accesses.end(), are_same), accesses.end());
}

FindingPattern FindingPatternReader::read(const Fields& fields, std::string_view key_of_code) {
    const Value names = fields["names"];
    FindingPattern pattern{fields.place(),
                           fields[key_of_code].choice<FindingCode>().value_or(FindingCode{})};
    for (const Reference& name : read_some_references(names)) {
        pattern.names.push_back(read_name(names.document(), name));
    }
    return pattern;
}

void FindingPatternReader::read_allow(const Value& list) {
    for (const Value& item : list.items()) {
        const Fields fields(item, Section::Allowance);
        fields["reason"].text();  // It is for people, and only has to be text.
        scenario_.finding_patterns.push_back(read(fields, "code"));
    }
}

void FindingPatternReader::read_expectation(const Fields& fields) {
    fields.allow_only(key_table::Form::Finding, "a 'finding' expectation");
    scenario_.finding_patterns.emplace_back(read(fields, "finding")).is_expectation = true;
}

}  // namespace ticksim
