#include "sim/load/keys/words.hpp"

#include <algorithm>
#include <array>

#include "sim/base/spelling.hpp"
#include "sim/base/text.hpp"

namespace ticksim {
namespace {

// Only names whose meaning is exactly that of the word.
constexpr auto kEngineNames = std::to_array<WordAlias>({
    {"SetGlobalTimeDilation", "set_time_dilation"},
    {"SetActorTickInterval", "set_interval"},
    {"SetComponentTickInterval", "set_interval"},
    {"SetTickGroup", "set_group"},
    {"SetTickableWhenPaused", "set_tick_when_paused"},
    {"SetPriorityIncludingPrerequisites", "set_high_priority"},
    {"AddTickPrerequisiteActor", "add_dependency"},
    {"AddTickPrerequisiteComponent", "add_dependency"},
    {"AddPrerequisite", "add_dependency"},
    {"RemoveTickPrerequisiteActor", "remove_dependency"},
    {"RemoveTickPrerequisiteComponent", "remove_dependency"},
    {"RemovePrerequisite", "remove_dependency"},
    {"SpawnActor", "spawn"},
    {"DestroyActor", "destroy"},
    {"SetTimer", "start_timer"},
    {"RemoveInstance", "destroy_instances"},
    {"RemoveInstances", "destroy_instances"},
    {"AddInstance", "add_instances"},
    {"UMovementComponent", "movement"},
    {"UCharacterMovementComponent", "character_movement"},
    {"USkeletalMeshComponent", "skeletal_mesh"},
    {"UPrimitiveComponent", "primitive"},
});

}  // namespace

std::optional<std::size_t> find_word(std::span<const std::string_view> words,
                                     std::string_view typed, std::span<const WordAlias> aliases) {
    auto found = std::ranges::find(words, typed);
    if (found == words.end()) {
        std::string folded = fold_word(typed);
        for (const std::string_view prefix : {"etickinggroup::", "tg"}) {
            folded.erase(0, folded.starts_with(prefix) ? prefix.size() : 0);
        }
        found = std::ranges::find(words, folded, fold_word);
        for (const WordAlias& name : aliases.empty() ? kEngineNames : aliases) {
            const std::string engine = fold_word(name.alias);
            if (found == words.end() && (engine == folded || engine == "u" + folded)) {
                found = std::ranges::find(words, name.word);
            }
        }
    }
    return found == words.end() ? std::nullopt : std::optional<std::size_t>(found - words.begin());
}

std::optional<bool> find_boolean(std::string_view typed) {
    const std::string word = ascii_lower(trimmed(typed));
    if (word == "true" || word == "yes" || word == "on" || word == "1") {
        return true;
    }
    if (word == "false" || word == "no" || word == "off" || word == "0") {
        return false;
    }
    return std::nullopt;
}

}  // namespace ticksim
