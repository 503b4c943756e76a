#include "sim/load/read/references.hpp"

#include <algorithm>
#include <bit>

#include "sim/base/pattern.hpp"
#include "sim/base/spelling.hpp"
#include "sim/base/text.hpp"
#include "sim/model/limits.hpp"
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

std::uint32_t hash_in_lower_case(std::string_view name) {
    std::uint64_t hash = 0;
    for (const char c : name) {
        hash = (std::rotl(hash, 23) ^ static_cast<unsigned char>(lower_letter(c))) *
               0x9E3779B97F4A7C15U;
    }
    return static_cast<std::uint32_t>(hash >> 32U);
}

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
        case ReferenceKind::Timeline:
            return "a Timeline (a component with 'timeline')";
        case ReferenceKind::Mesh:
            return "a mesh (a component with 'instances')";
        case ReferenceKind::AnyTick:
        case ReferenceKind::Trigger:
            break;
    }
    return "something that ticks";
}

// BeginPlay, of "Enemy_*:BeginPlay". "Hero:*" means only what Hero declares.
Trigger trigger_named_by(std::string_view name) {
    const std::string suffix =
        ascii_lower(name.substr(std::min(name.find_first_of(".:"), name.size())));
    for (const Trigger trigger : {Trigger::BeginPlay, Trigger::EndPlay}) {
        if (suffix == ascii_lower(word_for(trigger))) {
            return trigger;
        }
    }
    return Trigger::Tick;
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

// A key under which the matches of these references can be remembered. There is none if they hold
// `self` or `#`, since the matches then differ from actor to actor.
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

std::size_t NameIndex::bucket_of(std::string_view name, std::uint32_t hash) const {
    const auto holds_name = [&](const Bucket& bucket) {
        return bucket.hash == hash && std::ranges::equal(scenario_.names[*bucket.id], name, {},
                                                         lower_letter, lower_letter);
    };
    const std::size_t mask = buckets_.size() - 1;
    std::size_t at = hash & mask;
    while (buckets_[at].id && !holds_name(buckets_[at])) {
        at = (at + 1) & mask;
    }
    return at;
}

std::optional<ObjectId> NameIndex::add(ObjectId id) {
    if (buckets_.size() < 2 * scenario_.names.size()) {
        const std::size_t size = std::bit_ceil(4 * scenario_.names.size());
        for (const Bucket& old : std::exchange(buckets_, std::vector<Bucket>(size))) {
            if (old.id) {
                buckets_[bucket_of(scenario_.names[*old.id], old.hash)] = old;
            }
        }
    }
    const std::uint32_t hash = hash_in_lower_case(scenario_.names[id]);
    Bucket& bucket = buckets_[bucket_of(scenario_.names[id], hash)];
    return std::exchange(bucket, {bucket.id.value_or(id), hash}).id;
}

std::optional<ObjectId> NameIndex::find(std::string_view name) const {
    return buckets_.empty() ? std::nullopt : buckets_[bucket_of(name, hash_in_lower_case(name))].id;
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

// The actors and objects that `pattern` may match, judged by its fixed start or end alone.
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

bool Resolver::is_wanted(ObjectId id, ReferenceKind wanted) const {
    const ObjectDeclaration& tick = scenario_.ticks[id];
    switch (wanted) {
        case ReferenceKind::TickFunction:
            return is_tick_function(tick.kind);
        case ReferenceKind::Actor:
            return tick.kind == ObjectKind::Actor;
        case ReferenceKind::Component:
            return tick.kind == ObjectKind::Component;
        case ReferenceKind::Timer:
            return tick.kind == ObjectKind::Timer;
        case ReferenceKind::Mesh:
            return tick.mesh.has_value();
        case ReferenceKind::Delay:
            return tick.kind == ObjectKind::Delay;
        case ReferenceKind::Timeline:
            return tick.timeline.has_value();
        case ReferenceKind::AnyTick:
        case ReferenceKind::Trigger:
            break;
    }
    return true;
}

CopyFilterId Resolver::filter_for(const std::string& pattern) {
    const auto [entry, is_new] = filters_.try_emplace(pattern, scenario_.copy_filters.next_id());
    if (is_new) {
        scenario_.copy_filters.add({pattern});
    }
    return entry->second;
}

// In declaration order. A template is matched by its form: "*_7" can match a copy of Bullet_*.
std::vector<Match> Resolver::match_pattern(const std::string& pattern, ReferenceKind wanted,
                                           SourceOffset place) {
    std::vector<Match> matches;
    for (const ObjectId id : index_.match(pattern, place)) {
        if (is_wanted(id, wanted)) {
            matches.push_back(
                {.id = id, .by_pattern = true, .is_template = is_from_class(scenario_, id)});
        }
    }
    if (pattern.find_first_of("0123456789") == npos) {
        return matches;
    }
    for (const SpawnedClass& spawned : scenario_.spawned_classes) {
        for (const ObjectId id : scenario_.actors[spawned.template_actor].ticks) {
            const std::string& form = scenario_.names[id];
            pattern_matches_.spend(1, place);
            if (is_wanted(id, wanted) && !matches_pattern(pattern, form) &&
                can_match_with_a_number(pattern, form)) {
                matches.push_back({.id = id,
                                   .by_pattern = true,
                                   .is_template = true,
                                   .filter = filter_for(pattern)});
            }
        }
    }
    std::ranges::stable_sort(matches, {}, &Match::id);
    return matches;
}

std::span<const Match> Resolver::look_up_plain(const std::string& name, ReferenceKind wanted,
                                               SourceOffset place) {
    if (name.find('*') != npos) {
        const auto [entry, is_new] = patterns_.try_emplace({name, wanted});
        if (is_new) {
            entry->second = match_pattern(name, wanted, place);
            for (Match& match : entry->second) {
                match.reference_goes_on = &match != entry->second.data();
            }
            // The remembered pattern takes memory too, which is counted in the size of a match.
            pattern_matches_.spend(entry->second.size() + (name.size() + 64) / sizeof(Match),
                                   place);
        }
        return entry->second;
    }
    std::optional<ObjectId> id = index_.find(name);
    if (!id) {
        id = declare_named_copy(scenario_, name);
        enforce(limits::kTickFunctions, scenario_.ticks.size(), place);
    }
    single_ = {id.value_or(ObjectId{})};
    return {&single_, id && is_wanted(*id, wanted) ? 1U : 0U};
}

// A timer or the like that is itself called BeginPlay takes the place of the actor's BeginPlay.
std::span<const Match> Resolver::look_up(const std::string& name, ReferenceKind wanted,
                                         SourceOffset place) {
    const Trigger trigger =
        wanted == ReferenceKind::Trigger ? trigger_named_by(name) : Trigger::Tick;
    if (trigger == Trigger::Tick) {
        return look_up_plain(name, wanted, place);
    }
    several_.clear();
    for (Match match : look_up_plain(name.substr(0, name.find(':')), ReferenceKind::Actor, place)) {
        const ActorId actor = *scenario_.ticks[match.id].actor;
        const std::optional<ObjectId> namesake = index_.find(fmt::format(
            "{}{}", scenario_.names[template_of(scenario_, match.id)], word_for(trigger)));
        if (namesake && is_wanted(*namesake, wanted)) {
            match.id = same_part_of(scenario_, actor, *namesake);
            match.filter = match.filter == CopyFilterId{} ? match.filter : filter_for(name);
        } else {
            match.trigger = trigger;
        }
        if (scenario_.actors[actor].has_play_events) {
            several_.push_back(match);
        }
    }
    return several_;
}

// To a template, `self` and `#` stand for each of its copies. So this gives all that the reference
// could mean, with a filter that picks among those once a copy's number is known.
std::span<const Match> Resolver::find_for_template(const Reference& reference, ReferenceKind wanted,
                                                   ActorId self) {
    const SpawnedClass& spawned = scenario_.spawned_classes[*scenario_.actors[self].spawned_class];
    const std::size_t owner_end =
        std::min(reference.text.find_first_of(".:"), reference.text.size());
    const bool is_own =
        starts_with_self(reference.text) ||
        ascii_lower(reference.text.substr(0, owner_end)) == ascii_lower(spawned.stem) + "_#";
    const std::string text =
        is_own ? spawned.stem + "_*" + reference.text.substr(owner_end) : reference.text;
    const std::string form = with_number(text, '#', "*");
    const std::span<const Match> candidates = look_up(form, wanted, reference.place);
    std::vector<Match> matches;
    for (Match match : candidates) {
        if (is_own && scenario_.ticks[match.id].actor != self) {
            continue;
        }
        match.is_own_part = is_own;
        match.by_pattern = reference.text.find('*') != npos;
        if (text != form) {
            match.filter =
                filter_for(match.trigger == Trigger::Tick ? text : text.substr(0, text.find(':')));
        }
        matches.push_back(match);
    }
    if (matches.empty()) {
        report_no_match(text, wanted, reference.place);
    }
    return several_ = std::move(matches);
}

void Resolver::note_spawn_reference(const Reference& reference, std::span<const Match> matches) {
    if (std::ranges::all_of(matches, [&](const Match& match) {
            return match.is_template ? match.filter != CopyFilterId{}
                                     : is_from_class(scenario_, match.id);
        })) {
        std::vector<Match>& all =
            scenario_.spawn_references
                .try_emplace(reference.place, SpawnReference{reference.text, {}, event_})
                .first->second.matches;
        all.insert(all.end(), matches.begin(), matches.end());
    }
}

Slice<Match> Resolver::keep_quietly(const Reference& reference) {
    const std::span<const Match> matches =
        look_up(reference.text, ReferenceKind::Trigger, reference.place);
    matches_.spend(matches.size(), reference.place);
    return scenario_.matches.add(matches);
}

std::optional<ObjectId> Resolver::find_sibling(const Reference& reference, ActorId self) const {
    if (reference.text.find_first_of(".*#") != npos) {
        return std::nullopt;
    }
    const std::optional<ObjectId> id =
        index_.find(scenario_.names[scenario_.actors[self].ticks.first] + "." + reference.text);
    return id && is_wanted(*id, ReferenceKind::TickFunction) ? id : std::nullopt;
}

std::span<const Match> Resolver::resolve(const Reference& reference, ReferenceKind wanted,
                                         std::optional<ActorId> self,
                                         std::optional<ObjectId> dependant) {
    const std::optional<ObjectId> sibling = self && wanted == ReferenceKind::TickFunction
                                                ? find_sibling(reference, *self)
                                                : std::nullopt;
    if (!sibling || sibling == dependant) {
        return find(reference, wanted, self);
    }
    const std::optional<ObjectId> actor = index_.find(reference.text);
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
    const bool is_of_template = !means_actor && is_template(scenario_, *self);
    single_ = {.id = means_actor ? *actor : *sibling,
               .is_template = is_of_template,
               .is_own_part = is_of_template};
    return {&single_, 1};
}

std::span<const Match> Resolver::find(const Reference& reference, ReferenceKind wanted,
                                      std::optional<ActorId> self) {
    if (failed_.contains(reference.place)) {
        return {};
    }
    if (const std::optional<ActorId> actor = class_actor_ ? class_actor_ : self;
        actor && is_template(scenario_, *actor) && is_relative(reference)) {
        return find_for_template(reference, wanted, *actor);
    }
    const std::optional<std::string> name = spell_out(reference, self);
    if (!name) {
        return {};
    }
    const std::span<const Match> matches = look_up(*name, wanted, reference.place);
    if (matches.empty()) {
        report_no_match(*name, wanted, reference.place);
    } else {
        note_spawn_reference(reference, matches);
    }
    return matches;
}

void Resolver::report_no_match(const std::string& name, ReferenceKind wanted, SourceOffset place) {
    failed_.insert(place);
    if (document_.has_unknown_class && name.find_first_of(".:") != npos) {
        return;  // That class may have been meant to bring it.
    }
    constexpr std::size_t kMostCandidates = 20'000;
    SpellingSuggester nearest(name);
    std::size_t candidates = 0;
    for (const ObjectId id : scenario_.ticks.ids()) {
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
        !index_.find(owner) && (index_.find(owner + "_0") || index_.find(owner + "_*"))) {
        help = fmt::format("{} {}, so write {}_0{} for one or {}_*{} for all", owner,
                           index_.find(owner + "_0") ? "has a 'count'" : "is spawned", owner,
                           name.substr(owner_end), owner, name.substr(owner_end));
    }
    const std::optional<ObjectId> id =
        index_.find(name) ? index_.find(name) : declare_named_copy(scenario_, name);
    if (id || (trigger_named_by(name) != Trigger::Tick && wanted != ReferenceKind::Trigger)) {
        document_.error(
            place,
            fmt::format("{} is {}, but {} is needed here", in_quotes(name),
                        id ? describe(scenario_.ticks[*id].kind) : "no tick", noun_for(wanted)),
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
    bool can_be_shared = true;
    const auto add_matches = [&](std::optional<ActorId> actor) {
        for (const Reference& reference : references) {
            const std::span<const Match> matches = find(reference, wanted, actor);
            can_be_shared = can_be_shared && !matches.empty() &&
                            !scenario_.spawn_references.contains(reference.place);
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
    if (key && can_be_shared) {
        lists_[{*key, wanted}] = list;
    }
    return list;
}

Slice<Match> Resolver::keep_distinct(std::span<const Reference> references, ReferenceKind wanted,
                                     const std::set<ObjectId>& left_out) {
    const Slice<Match> all = keep(references, wanted);
    if (references.empty() || (references.size() == 1 && left_out.empty())) {
        return all;
    }
    matches_.spend(all.count, references.front().place);
    std::vector<ObjectId> copies_left_out;
    std::ranges::copy_if(left_out, std::back_inserter(copies_left_out),
                         [&](ObjectId id) { return is_from_class(scenario_, id); });
    std::set<std::tuple<ObjectId, Trigger, CopyFilterId>> seen;
    std::vector<Match> distinct;
    for (Match match : scenario_.matches[all]) {
        if (left_out.contains(match.id) ||
            !seen.emplace(match.id, match.trigger, match.filter).second) {
            continue;
        }
        if (match.is_template && !copies_left_out.empty()) {
            match.filter = scenario_.copy_filters.add(
                {scenario_.copy_filters[match.filter].pattern, copies_left_out});
        }
        distinct.push_back(match);
    }
    return distinct.size() == all.count && copies_left_out.empty()
               ? all
               : scenario_.matches.add(distinct);
}

}  // namespace ticksim
