#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "sim/model/scenario.hpp"

namespace ticksim::enginelog {

// The scenario's tick functions that one of the engine's names can mean: nearly always one.
enum class FamilyId : std::uint32_t {};

// Finds the engine's names in a scenario, spelt as `import` spells them.
class NameMatcher {
public:
    explicit NameMatcher(const Scenario& scenario);

    std::optional<FamilyId> find(std::string_view engine_name);
    std::span<const TickId> members(FamilyId family) const { return families_[family]; }
    std::size_t family_count() const { return families_.size(); }

private:
    struct Hash : std::hash<std::string_view> {
        using is_transparent = void;
    };

    void add(const std::string& key, TickId id);
    std::optional<FamilyId> look_up(std::string_view engine_name) const;

    IdVector<FamilyId, std::vector<TickId>> families_;
    std::map<std::string, FamilyId> by_key_;

    // A log says the same few names over and over.
    std::unordered_map<std::string, std::optional<FamilyId>, Hash, std::equal_to<>> answers_;
    std::size_t answer_bytes_ = 0;
};

// What `import` would call it, if nothing clashed.
std::string short_name(std::string_view engine_name);

}  // namespace ticksim::enginelog
