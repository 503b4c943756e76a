#include "sim/load/read/read_lint_annotations.hpp"

#include <algorithm>
#include <tuple>

#include "sim/base/spelling.hpp"
#include "sim/base/text.hpp"
#include "sim/model/warnings.hpp"

namespace ticksim {
namespace {

// What a name costs to keep besides its letters, so that millions of short ones are bounded too.
constexpr std::size_t kBytesToKeepAName = 32;

// Neither side holds a separator, so a star may stand for anything.
bool part_fits(std::string_view pattern, std::string_view part) {
    const std::vector<std::string_view> pieces = split(pattern, '*');
    if (pieces.size() == 1 || !part.starts_with(pieces.front())) {
        return pattern == part;
    }
    part.remove_prefix(pieces.front().size());
    for (const std::string_view piece : std::span(pieces).subspan(1, pieces.size() - 2)) {
        const std::size_t at = part.find(piece);
        if (at == npos) {
            return false;
        }
        part.remove_prefix(at + piece.size());
    }
    return part.ends_with(pieces.back());
}

bool thing_fits(std::string_view pattern, std::string_view name) {
    while (true) {
        const std::size_t in_pattern = pattern.find_first_of(".:");
        const std::size_t in_name = name.find_first_of(".:");
        if (!part_fits(pattern.substr(0, in_pattern), name.substr(0, in_name))) {
            return false;
        }
        if (in_pattern == npos || in_name == npos || pattern[in_pattern] != name[in_name]) {
            return in_pattern == npos && in_name == npos;
        }
        pattern.remove_prefix(in_pattern + 1);
        name.remove_prefix(in_name + 1);
    }
}

}  // namespace

std::vector<WrittenAccess> read_accesses(const Fields& fields) {
    std::vector<WrittenAccess> accesses;
    for (const bool writes : {false, true}) {
        const Value list = fields[writes ? "writes" : "reads"];
        for (Reference& thing : read_references(list)) {
            if (trimmed(thing.text).empty()) {
                list.document().error(thing.place,
                                      fmt::format("'{}' has an empty name", list.key()));
            } else if (thing.text.find(',') != npos) {
                list.document().error(thing.place,
                                      fmt::format("a name in '{}' cannot hold a comma", list.key()),
                                      "a list stands in brackets, as in [A, B]");
            } else {
                accesses.push_back({std::move(thing), writes});
            }
        }
    }
    return accesses;
}

void LintAnnotationReader::add(TickId tick, const std::vector<WrittenAccess>& accesses) {
    for (const auto& [thing, writes] : accesses) {
        accesses_.spend(1, thing.place);
        std::optional<std::string> name =
            failed_.contains(thing.place) ? std::nullopt
                                          : resolver_.spell_out(thing, scenario_.ticks[tick].actor);
        if (!name) {
            failed_.insert(thing.place);
            continue;
        }
        if (name->find('*') != npos) {
            name_bytes_.spend(name->size() + kBytesToKeepAName, thing.place);
            patterns_.push_back({std::move(*name), {{}, tick, thing.place, writes}});
            continue;
        }
        const auto [entry, is_new] =
            things_.try_emplace(ascii_lower(*name), scenario_.values.next_id());
        if (is_new) {
            name_bytes_.spend(name->size() + kBytesToKeepAName, thing.place);
            scenario_.values.add(std::move(*name));
        }
        scenario_.accesses.push_back({entry->second, tick, thing.place, writes});
    }
}

std::vector<ValueId> LintAnnotationReader::match_things(const std::string& pattern,
                                                        SourceOffset place) {
    const std::string lower = ascii_lower(pattern);
    const std::string start = lower.substr(0, lower.find('*'));
    std::vector<ValueId> matches;
    for (auto thing = things_.lower_bound(start);
         thing != things_.end() && thing->first.starts_with(start); ++thing) {
        comparisons_.spend(thing->first.size() * lower.size(), place);
        if (thing_fits(lower, thing->first)) {
            matches.push_back(thing->second);
        }
    }
    std::ranges::sort(matches);
    return matches;
}

void LintAnnotationReader::expand_patterns() {
    std::map<std::string_view, std::vector<ValueId>> known;
    for (const auto& [pattern, access] : patterns_) {
        const auto [entry, is_new] = known.try_emplace(pattern);
        if (is_new) {
            entry->second = match_things(pattern, access.place);
        }
        if (entry->second.empty() && failed_.insert(access.place).second) {
            document_.error(access.place, fmt::format("{} matches nothing", in_quotes(pattern)),
                            "a pattern stands for names that some 'reads' or 'writes' spells out");
        }
        accesses_.spend(entry->second.size(), access.place);
        for (const ValueId thing : entry->second) {
            scenario_.accesses.push_back({thing, access.tick, access.place, access.writes});
        }
    }
}

// A misspelt name would otherwise hide its lag in silence.
void LintAnnotationReader::warn_of_unwritten() const {
    IdVector<ValueId, bool> is_written(scenario_.values.size());
    for (const Access& access : scenario_.accesses) {
        is_written[access.value] = is_written[access.value] || access.writes;
    }
    std::size_t candidates_left = 100'000;
    for (const Access& access : scenario_.accesses) {
        if (is_written[access.value] ||
            document_.diagnostics.has_warned(Warning::SettingWithoutEffect, access.place)) {
            continue;
        }
        Nearest nearest(scenario_.values[access.value]);
        for (std::size_t i = 0; i < is_written.size() && candidates_left > 0;
             ++i, --candidates_left) {
            if (is_written[id_at<ValueId>(i)]) {
                nearest.consider(scenario_.values[id_at<ValueId>(i)]);
            }
        }
        document_.diagnostics.warn(
            Warning::SettingWithoutEffect, access.place,
            fmt::format("nothing writes {}, so lint cannot judge this read",
                        in_quotes(scenario_.values[access.value])),
            nearest.hint_or("name it in the 'writes' of the tick that changes it"));
    }
}

AllowedName LintAnnotationReader::read_allowed_name(const Reference& name) {
    AllowedName allowed;
    if (!resolver_.spell_out(name, std::nullopt)) {
        return allowed;
    }
    allowed = {index_.match(name.text, name.place), match_things(name.text, name.place)};
    matches_.spend(allowed.ticks.size() + allowed.values.size(), name.place);
    if (allowed.ticks.empty() && allowed.values.empty()) {
        constexpr std::size_t kMostOfEachKind = 10'000;
        Nearest nearest(name.text);
        const auto consider = [&](const auto& names) {
            std::for_each_n(names.begin(), std::min(names.size(), kMostOfEachKind),
                            [&](const std::string& each) { nearest.consider(each); });
        };
        consider(scenario_.names);
        consider(scenario_.values);
        document_.error(
            name.place,
            fmt::format("{} matches nothing that ticks, and no name in 'reads' or 'writes'",
                        in_quotes(name.text)),
            index_.find(name.text + "_0")
                ? fmt::format("{} has a 'count', so write {}_*", name.text, name.text)
                : nearest.hint_or(""));
    }
    return allowed;
}

void LintAnnotationReader::finish(const Value& allow) {
    expand_patterns();
    const auto key = [](const Access& each) {
        return std::tuple(each.value, each.tick, each.writes);
    };
    std::vector<Access>& accesses = scenario_.accesses;
    std::ranges::stable_sort(accesses, {}, key);
    // clang 14 cannot compile the range that ranges::unique returns.
    const auto are_same = [&](const Access& a, const Access& b) { return key(a) == key(b); };
    accesses.erase(std::unique(accesses.begin(), accesses.end(), are_same), accesses.end());
    warn_of_unwritten();

    for (const Value& item : allow.items()) {
        const Fields fields(item, Section::Allowance);
        Allowance allowance{
            item.place(), fields["code"].choice<LintCode>().value_or(LintCode{}), {}};
        fields["reason"].text();  // It is for people, and only has to be text.
        for (const Reference& name : read_some_references(fields["names"])) {
            allowance.names.push_back(read_allowed_name(name));
        }
        scenario_.allowances.push_back(std::move(allowance));
    }
}

}  // namespace ticksim
