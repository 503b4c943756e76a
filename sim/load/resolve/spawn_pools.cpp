#include "sim/load/resolve/spawn_pools.hpp"

#include <algorithm>
#include <charconv>

#include "sim/base/text.hpp"

namespace ticksim {
namespace {

constexpr std::string_view kDecimalDigits = "0123456789";

// Whether a pattern has a digit after a star, as `*_7` has, and so may pick copies by number.
bool has_pattern_with_number(std::string_view text) {
    bool is_after_star = false;
    for (const char c : text) {
        if (is_after_star && kDecimalDigits.find(c) != npos) {
            return true;
        }
        is_after_star =
            c == '*' || (is_after_star && std::string_view(".:,]}\"'\n").find(c) == npos);
    }
    return false;
}

}  // namespace

SpawnPoolPlan plan_spawn_pool(std::string_view lower_text, std::string_view stem,
                              std::uint32_t size, std::uint32_t highest_count) {
    constexpr std::uint32_t kFewest = 16;
    constexpr std::uint32_t kFewestForPatterns = 1'000;  // So that `*_70` matches something.
    const bool picks_by_number = has_pattern_with_number(lower_text);
    // `#` pairs copies by number, and a latency follows each copy's values from frame to frame.
    const bool follows_single_copies =
        lower_text.find("_#") != npos || lower_text.find("latency") != npos;
    SpawnPoolPlan plan{.size = std::max(size, picks_by_number ? kFewestForPatterns : kFewest),
                       .can_reuse_ids = !picks_by_number && !follows_single_copies};
    const std::string prefix = ascii_lower(stem) + "_";
    for (std::size_t at = lower_text.find(prefix); at != npos;
         at = lower_text.find(prefix, at + 1)) {
        const std::string_view rest = lower_text.substr(at + prefix.size());
        std::uint32_t number = 0;
        const auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), number);
        if (error == std::errc{}) {
            plan.named.insert(number);
            plan.can_reuse_ids =
                plan.can_reuse_ids &&
                !rest.substr(static_cast<std::size_t>(end - rest.data())).starts_with('*');
        } else if (rest.starts_with('#')) {
            plan.size = std::max(plan.size, highest_count);
        }
    }
    return plan;
}

bool is_name_of_spawned(std::string_view name, std::string_view stem) {
    const std::size_t underscore = name.rfind('_');
    if (underscore != stem.size() || ascii_lower(name.substr(0, underscore)) != ascii_lower(stem)) {
        return false;
    }
    const std::string_view number = name.substr(underscore + 1);
    return !number.empty() && number.find_first_not_of(kDecimalDigits) == npos &&
           (number == "0" || number.front() != '0');
}

}  // namespace ticksim
