#include "sim/load/names/references.hpp"

#include <algorithm>

#include "sim/base/spelling.hpp"
#include "sim/base/text.hpp"
#include "sim/model/limits.hpp"

namespace ticksim {
namespace {

constexpr std::string_view kSelf = "self";

std::string_view noun_for(ReferenceKind wanted) {
    switch (wanted) {
        case ReferenceKind::TickFunction:
            return "a tick function";
        case ReferenceKind::Actor:
            return "an actor";
        case ReferenceKind::Component:
            return "a component";
        case ReferenceKind::Timer:
            return "a timer";
        case ReferenceKind::Delay:
            return "a delay";
        case ReferenceKind::Mesh:
            return "a mesh (a component with 'instances')";
        case ReferenceKind::AnyTick:
        case ReferenceKind::Trigger:
            break;
    }
    return "something that ticks";
}

// "Enemy_*:BeginPlay" means BeginPlay, where "Hero:*" means only what Hero declares.
bool names_play_event(std::string_view pattern) {
    const std::string lower = ascii_lower(pattern);
    return lower.ends_with(":beginplay") || lower.ends_with(":endplay");
}

std::optional<Reference> read_reference(const Value& value) {
    if (value.is(YamlNode::Kind::Mapping)) {
        return value.refuse("a name",
                            "a name with a colon has no space after it, as in \"Hero:Aim\"");
    }
    const std::optional<std::string_view> text = value.text();
    if (!text) {
        return std::nullopt;
    }
    enforce(limits::kReferenceBytes, text->size(), value.place());
    return Reference{std::string(*text), value.place()};
}

// What equal lists have in common, or nothing for a list that differs from actor to actor.
std::optional<std::string> cache_key(std::span<const Reference> references) {
    std::string key;
    for (const Reference& reference : references) {
        if (is_relative(reference)) {
            return std::nullopt;
        }
        key += fmt::format("{}#", reference.text);
    }
    return key;
}

}  // namespace

std::vector<Reference> read_references(const Value& value) {
    std::vector<Reference> references;
    for (const Value& item : value.items()) {
        if (std::optional<Reference> reference = read_reference(item)) {
            references.push_back(std::move(*reference));
        }
    }
    return references;
}

std::vector<Reference> read_some_references(const Value& value) {
    if (value && value.items().empty()) {
        value.error(fmt::format("'{}' names nothing", value.key()));
    }
    return read_references(value);
}

std::optional<Reference> read_single_reference(const Value& value) {
    std::optional<Reference> reference = read_reference(value);
    if (reference && reference->text.find('*') != npos) {
        return value.refuse("one name, not a pattern");
    }
    return reference;
}

bool starts_with_self(std::string_view reference) {
    return std::min(reference.find_first_of(".:"), reference.size()) == kSelf.size() &&
           ascii_lower(reference.substr(0, kSelf.size())) == kSelf;
}

bool is_relative(const Reference& reference) {
    return starts_with_self(reference.text) || reference.text.find('#') != npos;
}

std::optional<std::string> Resolver::spell_out(const Reference& reference,
                                               std::optional<ActorId> self) {
    if (!is_relative(reference)) {
        return reference.text;
    }
    const auto refuse = [&](const std::string& cause, std::string_view help) {
        failed_.insert(reference.place);
        document_.error(reference.place, fmt::format("{}{}", in_quotes(reference.text), cause),
                        std::string(help));
        return std::nullopt;
    };
    self = class_actor_ ? class_actor_ : self;
    if (!self) {
        return refuse(" needs an actor for 'self' or '#' to stand for",
                      "they work in an actor's declaration or class, and in an event whose 'by' "
                      "belongs to an actor");
    }
    const ActorDeclaration& actor = scenario_.actors[*self];
    const std::string& actor_name = scenario_.names[actor.ticks.first];
    const bool has_self = starts_with_self(reference.text);
    std::string name = has_self ? actor_name : "";
    for (const char c : std::string_view(reference.text).substr(has_self ? kSelf.size() : 0)) {
        if (c != '#') {
            name += c;
        } else if (actor.number) {
            name += std::to_string(*actor.number);
        } else {
            return refuse(fmt::format(" needs a number for '#', but {} has none", actor_name),
                          "only an actor with a 'count' has a number");
        }
    }
    return name;
}

bool Resolver::is_wanted(TickId id, ReferenceKind wanted) const {
    const TickDeclaration& tick = scenario_.ticks[id];
    switch (wanted) {
        case ReferenceKind::TickFunction:
            return is_tick_function(tick.kind);
        case ReferenceKind::Actor:
            return tick.kind == TickKind::Actor;
        case ReferenceKind::Component:
            return tick.kind == TickKind::Component;
        case ReferenceKind::Timer:
            return tick.kind == TickKind::Timer;
        case ReferenceKind::Mesh:
            return tick.mesh.has_value();
        case ReferenceKind::Delay:
            return tick.kind == TickKind::Delay;
        case ReferenceKind::AnyTick:
            return !is_play_event(tick.kind);
        case ReferenceKind::Trigger:
            break;
    }
    return true;
}

std::span<const Match> Resolver::resolve_pattern(const std::string& pattern, ReferenceKind wanted,
                                                 SourceOffset place) {
    const auto [entry, is_new] = patterns_.try_emplace({pattern, wanted});
    if (is_new) {
        const bool skips_play_events =
            wanted == ReferenceKind::Trigger && !names_play_event(pattern);
        for (const TickId id : index_.match(pattern, place)) {
            if (is_wanted(id, skips_play_events ? ReferenceKind::AnyTick : wanted)) {
                entry->second.push_back({id, true});
            }
        }
        // A pattern costs as much to remember as some dozens of its matches.
        pattern_matches_.spend(entry->second.size() + (pattern.size() + 64) / sizeof(Match), place);
    }
    return entry->second;
}

std::optional<TickId> Resolver::find_sibling(const Reference& reference, ActorId self) const {
    if (reference.text.find_first_of(".*#") != npos) {
        return std::nullopt;
    }
    const std::optional<TickId> id =
        index_.find(scenario_.names[scenario_.actors[self].ticks.first] + "." + reference.text);
    return id && is_wanted(*id, ReferenceKind::TickFunction) ? id : std::nullopt;
}

std::span<const Match> Resolver::resolve(const Reference& reference, ReferenceKind wanted,
                                         std::optional<ActorId> self,
                                         std::optional<TickId> dependant) {
    const std::optional<TickId> sibling = self && wanted == ReferenceKind::TickFunction
                                              ? find_sibling(reference, *self)
                                              : std::nullopt;
    if (!sibling || sibling == dependant) {
        return find(reference, wanted, self);
    }
    const std::optional<TickId> actor = index_.find(reference.text);
    const bool means_actor = actor && is_wanted(*actor, wanted);
    if (means_actor) {
        document_.findings.add(
            {FindingCode::AmbiguousName,
             reference.place,
             fmt::format("{} means the actor {}, and not the component {}",
                         in_quotes(reference.text), scenario_.names[*actor],
                         scenario_.names[*sibling]),
             fmt::format("for the component, write {}; else rename one of the two",
                         in_quotes("self." + reference.text)),
             {dependant.value_or(*sibling), *actor, *sibling}});
    }
    single_ = {means_actor ? *actor : *sibling, false};
    return {&single_, 1};
}

std::span<const Match> Resolver::find(const Reference& reference, ReferenceKind wanted,
                                      std::optional<ActorId> self) {
    const std::optional<std::string> name =
        failed_.contains(reference.place) ? std::nullopt : spell_out(reference, self);
    if (!name) {
        return {};
    }
    std::span<const Match> matches;
    if (name->find('*') != npos) {
        matches = resolve_pattern(*name, wanted, reference.place);
    } else if (const std::optional<TickId> id = index_.find(*name); id && is_wanted(*id, wanted)) {
        single_ = {*id, false};
        matches = {&single_, 1};
    }
    if (matches.empty()) {
        report_no_match(*name, wanted, reference.place);
    }
    return matches;
}

void Resolver::report_no_match(const std::string& name, ReferenceKind wanted, SourceOffset place) {
    failed_.insert(place);
    constexpr std::size_t kMostCandidates = 20'000;
    SpellingSuggester nearest(name);
    std::size_t candidates = 0;
    for (const TickId id : scenario_.ticks.ids()) {
        if (is_wanted(id, wanted) && ++candidates < kMostCandidates) {
            const std::string_view full = scenario_.names[id];
            const std::size_t first = std::min(full.find_first_of(".:"), full.size());
            nearest.consider(full);
            nearest.consider(full, full.substr(full.find_last_of(".:") + 1));
            if (wanted != ReferenceKind::AnyTick && wanted != ReferenceKind::Trigger &&
                wanted != ReferenceKind::TickFunction) {
                nearest.consider(full, full.substr(0, first));
            }
        }
    }
    std::string help =
        nearest.hint_or(name.find(',') != npos ? "a list stands in brackets, as in [A, B]" : "");
    const std::size_t owner_end = std::min(name.find_first_of(".:"), name.size());
    if (const std::string owner = name.substr(0, owner_end);
        !index_.find(owner) && index_.find(owner + "_0")) {
        help = fmt::format("{} has a 'count', so write {}_0{} for one or {}_*{} for all", owner,
                           owner, name.substr(owner_end), owner, name.substr(owner_end));
    }
    if (const std::optional<TickId> id = index_.find(name)) {
        document_.error(place,
                        fmt::format("{} is {}, but {} is needed here", in_quotes(name),
                                    describe(scenario_.ticks[*id].kind), noun_for(wanted)),
                        std::move(help));
    } else {
        document_.error(place,
                        fmt::format("{} matches nothing, where {} is needed", in_quotes(name),
                                    noun_for(wanted)),
                        std::move(help));
    }
}

Slice<Match> Resolver::keep(std::span<const Reference> references, ReferenceKind wanted,
                            std::optional<ActorId> self) {
    const std::optional<std::string> key = cache_key(references);
    if (const auto kept = key ? lists_.find({*key, wanted}) : lists_.end(); kept != lists_.end()) {
        return kept->second;
    }
    Slice<Match> list = scenario_.matches.add({});
    bool is_sound = true;
    const auto add_matches = [&](std::optional<ActorId> actor) {
        for (const Reference& reference : references) {
            const std::span<const Match> matches = find(reference, wanted, actor);
            is_sound = is_sound && !matches.empty();
            matches_.spend(matches.size(), reference.place);
            list.count += scenario_.matches.add(matches).count;
        }
    };
    if (key || self || class_actors_.first == class_actors_.last) {
        add_matches(self);
    } else {
        for (const ActorId actor : class_actors_) {
            add_matches(actor);
        }
    }
    if (key && is_sound) {
        lists_[{*key, wanted}] = list;
    }
    return list;
}

Slice<Match> Resolver::keep_distinct(std::span<const Reference> references, ReferenceKind wanted,
                                     const std::set<TickId>& left_out) {
    const Slice<Match> all = keep(references, wanted);
    if (references.empty() || (references.size() == 1 && left_out.empty())) {
        return all;
    }
    matches_.spend(all.count, references.front().place);
    std::set<TickId> seen;
    std::vector<Match> distinct;
    for (const Match match : scenario_.matches[all]) {
        if (!left_out.contains(match.id) && seen.insert(match.id).second) {
            distinct.push_back(match);
        }
    }
    return distinct.size() == all.count ? all : scenario_.matches.add(distinct);
}

}  // namespace ticksim
