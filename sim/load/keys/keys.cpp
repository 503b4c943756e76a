// Finds the key or the word that was typed, and gives a hint where there is none.
#include <algorithm>
#include <array>
#include <vector>

#include "sim/base/spelling.hpp"
#include "sim/base/text.hpp"
#include "sim/load/keys/action_names.hpp"
#include "sim/load/keys/key_table.hpp"

namespace ticksim {
namespace {

// The engine marks a flag with a leading b, which people leave out as often as not.
bool is_engine_name(const KeySpec& key, std::string_view folded) {
    return std::ranges::any_of(split(key.engine_names, ','), [&](std::string_view name) {
        return !name.empty() && (fold_word(name) == folded ||
                                 (name.starts_with('b') && fold_word(name.substr(1)) == folded));
    });
}

// What people try first, beside the key that they want.
struct WrongKeyHint {
    std::string_view guesses;
    std::string_view key;
};

constexpr auto kGuesses = std::to_array<WrongKeyHint>({
    {"after dependencies dependency depends deps prerequisite requires needs tickafter",
     "depends_on"},
    {"deltatime deltaseconds dt frametime timestep", "delta"},
    {"deltatime deltaseconds delta", "dt"},
    {"framerate", "fps"},
    {"numframes framecount steps", "frames"},
    {"length seconds time runtime", "duration"},
    {"duration length seconds", "for"},
    {"duration for seconds delta", "length"},
    {"at when seconds", "time"},
    {"ontick onticks inside in during", "by"},
    {"includes import imports use using", "include"},
    {"base parent parentclass super inherits class", "extends"},
    {"extends base type template", "class"},
    {"variant only", "variants"},
    {"hitch spikes stutter", "hitches"},
    {"ue unreal engineversion engines", "engine"},
    {"action type event", "do"},
    {"actor component mesh targets", "target"},
    {"enabled tickenabled", "start_enabled"},
    {"cantick", "can_ever_tick"},
    {"tickwhenpaused paused", "when_paused"},
    {"priority", "high_priority"},
    {"expectations assert asserts", "expect"},
    {"strategy removalstrategy", "removal"},
    {"index", "indices"},
    {"id instances", "ids"},
    {"start begin", "from"},
    {"end until", "to"},
    {"positions", "at"},
    {"parent", "attach_to"},
    {"type class", "kind"},
    {"lifetime", "life_span"},
    {"timelines", "timeline"},
    {"platform standson standingon", "base"},
    {"maxticksperframe maxticks budget", "max_per_frame"},
    {"rate persec hz", "per_second"},
});

// Keys that people try, for which there is another way or none.
struct OtherWay {
    std::string_view guesses;
    std::string_view hint;
};

constexpr auto kOtherWays = std::to_array<OtherWay>({
    {"timelines",
     "each Timeline is a component of its actor, as in 'components: [{name: Swing, timeline: "
     "{length: 1s}}]'"},
    {"level levels sublevel sublevels streaminglevels maps",
     "several levels are not modelled; list all their actors under 'actors', give those of a "
     "streamed "
     "one 'placed: false', and spawn and destroy them with events"},
    {"maxticksperframe maxticks tickbudget budget",
     "a budget is an expectation, as in 'expect: [{tick: Enemy_*, max_per_frame: 40}]'"},
});

bool is_among(std::string_view guesses, std::string_view typed) {
    return fmt::format(" {} ", guesses).find(fmt::format(" {} ", fold_word(typed))) != npos;
}

std::string_view guessed_key(const Section& section, std::string_view typed) {
    for (const WrongKeyHint& guess : kGuesses) {
        if (is_among(guess.guesses, typed) && find_key(section, guess.key)) {
            return guess.key;
        }
    }
    return {};
}

// The key of `section` that was typed or guessed at, or nothing.
std::string_view key_meant(const Section& section, std::string_view typed) {
    const auto index = find_key(section, typed);
    return index ? section.keys[*index].name : guessed_key(section, typed);
}

// A key under which someone hopes to write what a tick does.
bool is_handler_name(std::string_view typed) {
    constexpr Words<9> kNames{"ontick", "eventtick", "receivetick", "ontimer", "onfire",
                              "events", "do",        "actions",     "callback"};
    return std::ranges::count(kNames, fold_word(typed)) > 0;
}

// A property whose setter ticksim does not model, such as Role or bReplicates, gets that call's
// hint.
std::string hint_for_unmodelled_property(std::string_view typed) {
    const std::string key = fold_word(typed);
    const std::string bare = key.substr(key.starts_with('b') ? 1 : 0);
    for (const UnmodelledCall& call : kUnmodelledCalls) {
        for (const std::string_view name : split(call.names, ',')) {
            const std::string setter = fold_word(name);
            if (setter == "set" + key || setter == "set" + bare ||
                (setter == "setrole" && key.ends_with("role"))) {
                return fmt::format("ticksim does not model this; {}", call.nearest);
            }
        }
    }
    return {};
}

std::string hint_for_misplaced_key(const Section& section, std::string_view typed) {
    const bool is_class = section == Section::Class;
    if (is_class && find_key(Section::Actor, typed)) {
        return "it goes on the actor or the component that uses the class";
    }
    if (section == Section::Variant && find_key(Section::Scenario, typed)) {
        return "a variant replaces only fps, delta, hitches, jitter, engine, time_dilation and "
               "dedicated_server; an event or an expectation can be limited by 'variants: [NAME]'";
    }
    const bool has_tick = section == Section::Actor || section == Section::Component || is_class;
    if (const auto key = key_meant(Section::Tick, typed); has_tick && !key.empty()) {
        return fmt::format(
            "it is a tick setting, so it goes under 'tick', as in 'tick: {{{}: ...}}'", key);
    }
    if (section == Section::Actor && find_key(Section::Component, typed)) {
        return fmt::format(
            "it belongs to a component, as in 'components: [{{name: Mesh, {}: ...}}]'", typed);
    }
    if (const auto key = key_meant(Section::Instances, typed);
        section == Section::Component && !key.empty()) {
        return fmt::format("it goes under 'instances', as in 'instances: {{{}: ...}}'", key);
    }
    if (const auto action = find_word(kWords<Action>, typed, kActionAliases);
        action && section == Section::Event) {
        return fmt::format(
            "an event names its action with 'do', as in '{{frame: 1, do: {}, target: ...}}'",
            kWords<Action>.at(*action));
    }
    if (is_handler_name(typed) &&
        (has_tick || section == Section::Tick || section == Section::Timer)) {
        return "what happens inside a tick or a timer is an event with 'by', as in "
               "'events: [{by: Hero, do: ...}]' at the top level or in the actor's class";
    }
    if (section == Section::Tick && find_key(Section::Actor, typed)) {
        return "it goes beside 'tick', not under it: check the indentation";
    }
    if (section == Section::Scenario &&
        (find_key(Section::Actor, typed) || find_key(Section::Tick, typed))) {
        return "it belongs to an actor: check the indentation";
    }
    return {};
}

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
        for (const WordAlias& alias : aliases) {
            if (found == words.end() && fold_word(alias.alias) == folded) {
                found = std::ranges::find(words, alias.word);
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

std::vector<std::string_view> key_names(std::span<const KeySpec> keys) {
    std::vector<std::string_view> names(keys.size());
    std::ranges::transform(keys, names.begin(), &KeySpec::name);
    return names;
}

// Readers ask this for every key of every mapping, so the first letter is compared before the rest.
std::optional<std::size_t> find_key_by_own_name(const Section& section, std::string_view name) {
    for (std::size_t index = 0; index < section.keys.size(); ++index) {
        const std::string_view own = section.keys[index].name;
        if (own.size() == name.size() && own.front() == name.front() && own == name) {
            return index;
        }
    }
    return std::nullopt;
}

std::optional<std::size_t> find_key(const Section& section, std::string_view typed) {
    if (const std::optional<std::size_t> index = find_key_by_own_name(section, typed)) {
        return index;
    }
    const std::span<const KeySpec> keys = section.keys;
    const std::string folded = fold_word(typed);
    const auto found = std::ranges::find_if(keys, [&](const KeySpec& key) {
        return fold_word(key.name) == folded || is_engine_name(key, folded);
    });
    return found == keys.end() ? std::nullopt : std::optional<std::size_t>(found - keys.begin());
}

std::string hint_for_unknown_key(const Section& section, std::string_view typed) {
    if (const std::size_t colon = typed.find_first_of(":=");
        colon != std::string_view::npos && find_key(section, typed.substr(0, colon))) {
        return fmt::format("a key ends with a colon and a space, as in '{}: {}'",
                           trimmed(typed.substr(0, colon)), trimmed(typed.substr(colon + 1)));
    }
    if (const std::string_view key = guessed_key(section, typed); !key.empty()) {
        return fmt::format("did you mean '{}'?", key);
    }
    for (const OtherWay& way : kOtherWays) {
        if (is_among(way.guesses, typed)) {
            return std::string(way.hint);
        }
    }
    if (std::string hint = hint_for_misplaced_key(section, typed); !hint.empty()) {
        return hint;
    }
    if (std::string hint = hint_for_unmodelled_property(typed);
        !hint.empty() && section != Section::Event) {
        return hint;
    }
    SpellingSuggester nearest(typed);
    for (const KeySpec& key : section.keys) {
        nearest.consider(key.name);
        for (const std::string_view engine_name : split(key.engine_names, ',')) {
            nearest.consider(key.name, engine_name.empty() ? key.name : engine_name);
        }
    }
    return nearest.hint_or("");
}

std::string_view hint_for_zero(std::string_view key) {
    if (key == "rate") {
        return "the engine clears a timer that is set with a rate of 0; for SetTimerForNextTick "
               "write 'next_tick: true' in place of the rate";
    }
    return key == "every" ? "for every frame, write 'every: 1'" : "";
}

std::string hint_for_whole_number(std::string_view key, std::string_view typed) {
    constexpr Words<5> kWordsForZero{"none", "no", "nothing", "never", "false"};
    if (std::ranges::count(kWordsForZero, ascii_lower(typed)) > 0) {
        return "for none, write 0";
    }
    constexpr Words<7> kFrameKeys{"frame", "frames", "every", "until", "from", "to", "for"};
    const bool is_fraction =
        typed.find('.') != npos && typed.find_first_not_of("0123456789.") == npos;
    return is_fraction && std::ranges::count(kFrameKeys, key) > 0
               ? fmt::format("a bare number counts frames; for seconds write {}s", typed)
               : "";
}

}  // namespace ticksim
