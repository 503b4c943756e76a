#include "sim/load/names/name_index.hpp"

#include <algorithm>
#include <bit>

#include "sim/base/pattern.hpp"
#include "sim/base/text.hpp"
#include "sim/model/spawning.hpp"

namespace ticksim {
namespace {

// A lambda, which the algorithms below inline where they would call a function through a pointer.
constexpr auto lower_letter = [](char c) { return ascii_lower_letter(c); };

bool less_forwards(std::string_view a, std::string_view b) {
    return std::ranges::lexicographical_compare(a, b, {}, lower_letter, lower_letter);
}

bool less_backwards(std::string_view a, std::string_view b) {
    return std::ranges::lexicographical_compare(a.rbegin(), a.rend(), b.rbegin(), b.rend(), {},
                                                lower_letter, lower_letter);
}

template <class Less, class Project>
std::span<const ObjectId> equal_to(const std::vector<ObjectId>& sorted, std::string_view part,
                                   Less less, Project project) {
    return {std::ranges::lower_bound(sorted, part, less, project),
            std::ranges::upper_bound(sorted, part, less, project)};
}

}  // namespace

std::size_t NameIndex::bucket_of(std::string_view name) const {
    std::uint64_t hash = 0;
    for (const char c : name) {
        hash = (std::rotl(hash, 23) ^ static_cast<unsigned char>(lower_letter(c))) *
               0x9E3779B97F4A7C15U;
    }
    const std::size_t mask = buckets_.size() - 1;
    std::size_t bucket = (hash >> 32U) & mask;
    while (buckets_[bucket] && !std::ranges::equal(scenario_.names[*buckets_[bucket]], name, {},
                                                   lower_letter, lower_letter)) {
        bucket = (bucket + 1) & mask;
    }
    return bucket;
}

std::optional<ObjectId> NameIndex::add(ObjectId id) {
    if (buckets_.size() < 2 * scenario_.names.size()) {
        const std::vector<std::optional<ObjectId>> old(std::bit_ceil(4 * scenario_.names.size()));
        for (const std::optional<ObjectId> entry : std::exchange(buckets_, old)) {
            if (entry) {
                buckets_[bucket_of(scenario_.names[*entry])] = entry;
            }
        }
    }
    std::optional<ObjectId>& bucket = buckets_[bucket_of(scenario_.names[id])];
    return std::exchange(bucket, bucket.value_or(id));
}

std::optional<ObjectId> NameIndex::find(std::string_view name) const {
    return buckets_.empty() ? std::nullopt : buckets_[bucket_of(name)];
}

void NameIndex::sort_owners() {
    for (const ObjectId id : scenario_.ticks.ids()) {
        // A copy of a class is matched through its template.
        const std::optional<ActorId> actor = scenario_.ticks[id].actor;
        if (!actor ||
            (scenario_.ticks[id].kind == ObjectKind::Actor && template_of(scenario_, id) == id)) {
            by_start_.push_back(id);
        }
    }
    by_end_ = by_start_;
    const auto name_of = [this](ObjectId id) { return std::string_view(scenario_.names[id]); };
    std::ranges::stable_sort(by_start_, less_forwards, name_of);
    std::ranges::stable_sort(by_end_, less_backwards, name_of);
}

// A superset of the owners that `pattern` matches.
std::vector<ObjectId> NameIndex::match_owners(std::string_view pattern) {
    if (pattern.find('*') == npos) {
        const std::optional<ObjectId> owner = find(pattern);
        return owner ? std::vector{*owner} : std::vector<ObjectId>{};
    }
    if (by_start_.empty()) {
        sort_owners();
    }
    const std::string_view start = pattern.substr(0, pattern.find('*'));
    const std::string_view end = pattern.substr(pattern.rfind('*') + 1);
    const auto with_start = equal_to(by_start_, start, less_forwards, [&](ObjectId id) {
        return std::string_view(scenario_.names[id]).substr(0, start.size());
    });
    const auto with_end = equal_to(by_end_, end, less_backwards, [&](ObjectId id) {
        const std::string_view name = scenario_.names[id];
        return name.substr(name.size() - std::min(name.size(), end.size()));
    });
    const auto fewer = with_start.size() < with_end.size() ? with_start : with_end;
    return {fewer.begin(), fewer.end()};
}

std::vector<ObjectId> NameIndex::match(std::string_view pattern, SourceOffset place) {
    const std::size_t separator = pattern.find_first_of(".:");
    std::vector<ObjectId> matches;
    for (const ObjectId owner : match_owners(pattern.substr(0, separator))) {
        const std::optional<ActorId> actor = scenario_.ticks[owner].actor;
        const IdRange<ObjectId> candidates =
            actor && separator != npos
                ? scenario_.actors[*actor].ticks
                : IdRange<ObjectId>{owner, id_at<ObjectId>(index_of(owner) + 1)};
        for (const ObjectId id : candidates) {
            std::uint64_t work = 1;
            if (matches_pattern(pattern, scenario_.names[id], work)) {
                matches.push_back(id);
            }
            comparisons_.spend(work, place);
        }
    }
    std::ranges::sort(matches);
    return matches;
}

}  // namespace ticksim
