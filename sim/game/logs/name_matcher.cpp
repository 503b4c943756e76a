#include "sim/game/logs/name_matcher.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <charconv>
#include <iterator>
#include <map>
#include <optional>
#include <set>

#include "sim/base/pattern.hpp"
#include "sim/base/text.hpp"
#include "sim/game/logs/character_components.hpp"
#include "sim/game/logs/engine_name.hpp"
#include "sim/game/logs/log_lines.hpp"
#include "sim/model/spawning.hpp"

namespace ticksim::enginelog {
namespace {

// A name, split into the part that is the same in every play session and the numbers that are not:
//   BP_Hero_C_2147482471.Move        a packaged game counts new objects down from 2^31
//   Door_1@Room_LevelInstance_3      level instances are counted for as long as the process lives
//   LineBatchComponent_9             and so are the objects of the transient package
//   World:Tick[000001F2A4C01200]     an address
struct NameWithoutCounters {
    std::string key;  // In lower case, with # for each such number, and without the ~2 of a repeat.
    std::vector<std::uint64_t> numbers;
    bool has_address = false;  // Counters keep their order from play to play. Addresses do not.
};

constexpr std::uint64_t kLeastPackagedNumber = 2'000'000'000;

constexpr bool is_letter_or_digit(char c) { return c != '_' && is_word_character(c); }

std::optional<std::uint64_t> whole_word_as_number(std::string_view word, int base) {
    std::uint64_t number = 0;
    const char* const end = word.data() + word.size();
    const auto result = std::from_chars(word.data(), end, number, base);
    return result.ec == std::errc{} && result.ptr == end ? std::optional(number) : std::nullopt;
}

// Windows prints a pointer as 16 hexadecimal digits, and other systems put 0x before it.
std::optional<std::uint64_t> as_address(std::string_view word) {
    if (word.starts_with("0x") && word.size() >= 8) {
        return whole_word_as_number(word.substr(2), 16);
    }
    return word.size() == 16 ? whole_word_as_number(word, 16) : std::nullopt;
}

// `before` and `after` are the rest of the name.
std::optional<std::uint64_t> as_counter(std::string_view before, std::string_view word,
                                        std::string_view after, bool is_transient) {
    const std::optional<std::uint64_t> number = whole_word_as_number(word, 10);
    const bool ends_a_part = after.empty() || after.find_first_of(".:@~") == 0;
    if (!number || !before.ends_with('_') || !ends_a_part) {
        return std::nullopt;
    }
    const bool is_of_actor = before.find_first_of(".:@") == npos;
    const bool is_of_level_instance =
        before.ends_with("_levelinstance_") && before.find(kMapMark) != npos;
    return *number >= kLeastPackagedNumber || is_of_level_instance || (is_transient && is_of_actor)
               ? number
               : std::nullopt;
}

// `name` is a scenario's name for a tick function, which does not show whether it `is_transient`.
NameWithoutCounters without_counters(std::string_view name, bool is_transient) {
    NameWithoutCounters result;
    const std::string lower = ascii_lower(name);
    for (LineCursor text{lower}; !text.rest.empty();) {
        const std::string_view word = text.take_while(is_letter_or_digit);
        const bool is_of_extra_tick = result.key.find(':') != npos;
        const std::optional<std::uint64_t> address =
            is_of_extra_tick ? as_address(word) : std::nullopt;
        if (const auto number =
                address ? address : as_counter(result.key, word, text.rest, is_transient)) {
            result.key += '#';
            result.numbers.push_back(*number);
            result.has_address = result.has_address || address;
        } else {
            result.key += word;
        }
        result.key +=
            text.take_while([](char c) { return c != kRepeatMark && !is_letter_or_digit(c); });
        if (text.skip_all(kRepeatMark)) {
            text.take_while(is_digit);
        }
    }
    return result;
}

constexpr std::size_t kMostAnswerBytes = 32 << 20;

// The engine's names for the extra ticks that a `kind` supplies (T10).
struct HiddenTick {
    std::string_view engine;
    std::string_view ours;
};

constexpr auto kHiddenTicks = std::to_array<HiddenTick>({
    {"PreClothTick", "PostPhysics"},
    {"PostPhysicsTick", "PostPhysics"},
    {"EndPhysicsTick", "EndPhysics"},
    {"ClothTick", "Cloth"},
    {"FSkeletalMeshComponentEndPhysicsTickFunction", "EndPhysics"},
    {"FSkeletalMeshComponentClothTickFunction", "Cloth"},
});

// Stands for that extra tick of any component, where the engine's name does not say whose it is.
std::string name_for_any_component(std::string_view extra) { return join_name("*", "*", extra); }

// What a scenario may call this tick function, the best match first.
std::vector<std::string> possible_names(const EngineName& name) {
    std::vector<std::string_view> components{name.component};
    for (const CharacterComponent& component : kCharacterComponents) {
        if (component.object_name == name.component) {
            components.push_back(component.name);
        }
    }
    std::vector<std::string> names;
    const auto add_names = [&](std::string_view extra) {
        for (const std::string_view component : components) {
            names.push_back(join_name(name.actor + kMapMark + name.map, component, extra));
            names.push_back(join_name(name.actor, component, extra));
        }
    };
    add_names(name.extra);
    for (const HiddenTick& hidden : kHiddenTicks) {
        if (hidden.engine == name.extra && name.is_free_text()) {
            names.push_back(name_for_any_component(hidden.ours));
        } else if (hidden.engine == name.extra) {
            add_names(hidden.ours);
        }
    }
    return names;
}

}  // namespace

NameMatcher::NameMatcher(const Scenario& scenario) : scenario_(scenario) {}

void NameMatcher::add_new_names(Index& index, bool is_transient) {
    std::set<CandidatesId> unsorted;
    const auto add = [&](std::string_view name, ObjectId id) {
        NameWithoutCounters split_name = without_counters(name, is_transient);
        const auto [found, is_new] =
            index.lists.try_emplace(std::move(split_name.key), candidate_lists_.next_id());
        if (is_new) {
            candidate_lists_.add({});
        }
        std::vector<Candidate>& list = candidate_lists_[found->second];
        if (!list.empty() && split_name.numbers < list.back().numbers) {
            unsorted.insert(found->second);
        }
        list.push_back({id, std::move(split_name.numbers)});
    };
    while (index.ids_seen < scenario_.ticks.size()) {
        const auto id = id_at<ObjectId>(index.ids_seen++);
        if (!is_tick_function(scenario_.ticks[id].kind) || is_part_of_template(scenario_, id)) {
            continue;
        }
        std::string name = scenario_.names[id];
        if (const std::optional<ObjectNameId> logged = scenario_.ticks[id].object_name) {
            const std::size_t start = name.find('.') + 1;
            name.replace(start, name.find(':') - start,
                         legal_name(scenario_.object_names[*logged]));
        }
        add(name, id);
        if (name.find('.') != npos && (name.ends_with(":EndPhysics") || name.ends_with(":Cloth"))) {
            add(name_for_any_component(name.substr(name.find(':') + 1)), id);
        }
    }
    for (const CandidatesId list : unsorted) {
        std::ranges::stable_sort(candidate_lists_[list], {}, &Candidate::numbers);
    }
}

std::optional<NameMatch> NameMatcher::look_up(std::string_view engine_name) {
    const EngineName name = parse_engine_name(engine_name);
    Index& index = name.is_transient() ? transient_index_ : index_;
    add_new_names(index, name.is_transient());
    for (const std::string& possible : possible_names(name)) {
        NameWithoutCounters split_name = without_counters(possible, name.is_transient());
        if (const auto found = index.lists.find(split_name.key); found != index.lists.end()) {
            return NameMatch{found->second, std::move(split_name.numbers), split_name.has_address};
        }
    }
    return std::nullopt;
}

const std::optional<NameMatch>& NameMatcher::find(std::string_view engine_name) {
    add_new_names(index_, false);
    if (transient_index_.ids_seen > 0) {
        add_new_names(transient_index_, true);
    }
    if (const auto known = answers_.find(engine_name); known != answers_.end()) {
        Answer& answer = known->second;
        if (!answer.match && answer.ids_seen < scenario_.ticks.size()) {
            answer = {look_up(engine_name), scenario_.ticks.size()};
        }
        return answer.match;
    }
    // A game that spawns all the time keeps making new names, so the cache must have a bound.
    if ((answer_bytes_ += engine_name.size() + sizeof(std::string)) > kMostAnswerBytes) {
        answers_.clear();
        answer_bytes_ = 0;
    }
    return answers_.emplace(engine_name, Answer{look_up(engine_name), scenario_.ticks.size()})
        .first->second.match;
}

std::optional<ObjectId> NameMatcher::find_template(std::string_view engine_name) const {
    for (const SpawnedClass& spawned : scenario_.spawned_classes) {
        const EngineName name = parse_engine_name(engine_name);
        // A packaged game's numbers say nothing of the order of its spawns.
        if (!number_in_spawned_name(name.actor, spawned.stem) ||
            !without_counters(name.actor, false).numbers.empty()) {
            continue;
        }
        for (const std::string& possible : possible_names(name)) {
            for (const ObjectId id : scenario_.actors[spawned.template_actor].ticks) {
                if (is_tick_function(scenario_.ticks[id].kind) &&
                    matches_pattern(scenario_.names[id], possible)) {
                    return id;
                }
            }
        }
    }
    return std::nullopt;
}

std::string short_name(std::string_view engine_name) {
    const EngineName name = parse_engine_name(engine_name);
    return join_name(name.actor, name.component, name.extra);
}

MatchedFrame::MatchedFrame(const Scenario& scenario, NameMatcher& matcher)
    : scenario_(scenario), matcher_(matcher) {}

void MatchedFrame::give(ObjectId id, const LoggedTick* tick, bool is_guess) {
    assert(logged_[id] == nullptr);
    logged_[id] = tick;
    is_guess_[id] = is_guess;
    order_.push_back(id);
}

void MatchedFrame::match(const LoggedFrame& frame, const Predict& predict) {
    logged_.grow_to(scenario_.ticks.size());
    is_guess_.grow_to(scenario_.ticks.size());
    first_namesake_.grow_to(scenario_.ticks.size());
    for (const ObjectId id : order_) {
        logged_[id] = nullptr;
        is_guess_[id] = false;
    }
    order_.clear();
    unknown_.clear();
    std::vector<CandidatesId> lists;
    for (const LoggedTick& tick : frame.ticks) {
        const std::optional<NameMatch>& found = matcher_.find(frame.text_of(tick.name));
        while (ticks_of_.size() < matcher_.list_count()) {
            ticks_of_.add({});
        }
        if (found && ticks_of_[found->candidates].empty()) {
            lists.push_back(found->candidates);
        }
        (found ? ticks_of_[found->candidates] : unknown_).push_back(&tick);
    }
    // A function can be in two lists, so the names that leave no doubt go first.
    for (const CandidatesId list : lists) {
        const std::span<const Candidate> all = matcher_.candidates(list);
        if (all.size() == 1 && ticks_of_[list].size() == 1 && logged_[all[0].id] == nullptr) {
            give(all[0].id, ticks_of_[list].front(), false);
            ticks_of_[list].clear();
        }
    }
    for (const CandidatesId list : lists) {
        if (!ticks_of_[list].empty()) {
            match_ambiguous(list, frame, predict);
            ticks_of_[list].clear();
        }
    }
    const auto line_of = [this](ObjectId id) { return logged_[id]->line; };
    if (!std::ranges::is_sorted(order_, {}, line_of)) {
        std::ranges::sort(order_, {}, line_of);
    }
    assert(order_.size() + unknown_.size() == frame.ticks.size());
}

void MatchedFrame::match_ambiguous(CandidatesId list, const LoggedFrame& frame,
                                   const Predict& predict) {
    Candidates unmatched;
    for (const Candidate& candidate : matcher_.candidates(list)) {
        first_namesake_[candidate.id] = matcher_.candidates(list).front().id;
        if (logged_[candidate.id] == nullptr) {
            unmatched.push_back(&candidate);
        }
    }
    if (!match_by_numbers(unmatched, ticks_of_[list], frame, predict)) {
        match_by_guess(unmatched, ticks_of_[list], predict);
    }
}

// Ranks mean something only if the log has as many objects as the scenario has ticking. Otherwise
// the numbers may still be the very same, as they are within one play session.
bool MatchedFrame::match_by_numbers(const Candidates& candidates, const Ticks& ticks,
                                    const LoggedFrame& frame, const Predict& predict) {
    std::map<std::vector<std::uint64_t>, const LoggedTick*> by_numbers;
    bool can_rank = true;
    for (const LoggedTick* tick : ticks) {
        const NameMatch& found = *matcher_.find(frame.text_of(tick->name));
        by_numbers.emplace(found.numbers, tick);
        can_rank = can_rank && !found.has_address;
    }
    if (by_numbers.size() < ticks.size() ||
        std::ranges::adjacent_find(candidates, {}, &Candidate::numbers) != candidates.end()) {
        return false;
    }
    const auto match_those = [&](auto is_wanted) {
        Candidates wanted;
        std::ranges::copy_if(candidates, std::back_inserter(wanted), is_wanted);
        if (wanted.size() != ticks.size()) {
            return false;
        }
        auto next = wanted.begin();
        for (const auto& entry : by_numbers) {
            give((*next++)->id, entry.second, false);
        }
        return true;
    };
    const auto at_least = [&](Likelihood least) {
        return [&, least](const Candidate* one) { return predict(one->id).likelihood <= least; };
    };
    const auto is_logged = [&](const Candidate* one) {
        return by_numbers.contains(one->numbers) && at_least(Likelihood::Disabled)(one);
    };
    return (can_rank && match_those(at_least(Likelihood::Certain))) || match_those(is_logged) ||
           (can_rank && match_those(at_least(Likelihood::Possible)));
}

// Takes the reading that is kindest to the scenario: those that must tick choose first, and each
// takes a tick in its own group if there is one.
void MatchedFrame::match_by_guess(Candidates candidates, const Ticks& ticks,
                                  const Predict& predict) {
    std::ranges::stable_sort(candidates, {},
                             [&](const Candidate* one) { return predict(one->id).likelihood; });
    std::array<Ticks, kWords<TickGroup>.size()> in_group;
    for (const LoggedTick* tick : ticks) {
        in_group.at(static_cast<std::size_t>(tick->group)).push_back(tick);
    }
    const auto take = [this](ObjectId id, Ticks& left) {
        if (logged_[id] == nullptr && !left.empty()) {
            give(id, left.back(), true);
            left.pop_back();
        }
    };
    for (const Candidate* candidate : candidates) {
        if (const Prediction tick = predict(candidate->id);
            tick.likelihood <= Likelihood::Possible) {
            take(candidate->id, in_group.at(static_cast<std::size_t>(tick.group)));
        }
    }
    for (Ticks& left : in_group) {
        for (const Candidate* candidate : candidates) {
            take(candidate->id, left);
        }
        unknown_.insert(unknown_.end(), left.begin(), left.end());
    }
}

}  // namespace ticksim::enginelog
