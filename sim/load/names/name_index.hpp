#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/base/diagnostics.hpp"
#include "sim/model/scenario.hpp"

namespace ticksim {

// Finds a scenario's names, by name or by pattern, without regard to ASCII letter case.
class NameIndex {
public:
    explicit NameIndex(const Scenario& scenario) : scenario_(scenario) {}

    // Takes in the scenario's newest name. Returns what has that name already, if anything.
    std::optional<ObjectId> add(ObjectId id);

    std::optional<ObjectId> find(std::string_view name) const;

    // In declaration order. Call it only when all names are in.
    std::vector<ObjectId> match(std::string_view pattern, SourceOffset place);

private:
    std::size_t bucket_of(std::string_view name) const;
    std::vector<ObjectId> match_owners(std::string_view pattern);
    void sort_owners();

    const Scenario& scenario_;
    std::vector<std::optional<ObjectId>> buckets_;

    // Actors, tickables and camera managers, sorted by their names read forwards and backwards, so
    // that a pattern is tried only on those with its fixed start or end.
    std::vector<ObjectId> by_start_;
    std::vector<ObjectId> by_end_;
    LimitCounter comparisons_{limits::kPatternComparisons};
};

}  // namespace ticksim
