#include "sim/trace/recorder.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

#include "sim/base/text.hpp"
#include "sim/trace/spelling.hpp"

namespace ticksim {

std::string name_of_all_copies(std::string name) {
    const std::string_view owner = owner_in(name);
    const std::size_t underscore = owner.find_last_not_of("0123456789#");
    if (underscore != npos && owner[underscore] == '_' && underscore + 1 < owner.size()) {
        name.replace(underscore + 1, owner.size() - underscore - 1, "*");
    }
    return name;
}

ObjectId NameTable::id_of(const std::string& name) {
    const auto [entry, is_new] = ids_.try_emplace(name, names_.next_id());
    if (is_new) {
        names_.add(name);
        bytes_ += name.size();
    }
    return entry->second;
}

RecordFilter::RecordFilter(const Scenario& scenario)
    : record_(scenario.record), selected_(scenario, record_.ticks.value_or(Slice<Match>{})) {}

bool RecordFilter::is_in_range(FrameNumber frame) {
    if (!record_.frames) {
        return true;
    }
    const std::vector<FrameRange>& ranges = *record_.frames;
    while (next_range_ < ranges.size() && ranges[next_range_].to < frame) {
        ++next_range_;
    }
    return next_range_ < ranges.size() && ranges[next_range_].contains(frame);
}

const Frame* RecordFilter::narrow(const Frame& frame) {
    if (!is_in_range(frame.number)) {
        return nullptr;
    }
    const bool follows_last = std::exchange(last_frame_, frame.number) == frame.number - 1;
    if (!record_.ticks && follows_last) {
        return &frame;
    }
    narrowed_ = frame;
    narrowed_.repeats_ticks = frame.repeats_ticks && follows_last;
    narrowed_.ticks.clear();
    auto event = narrowed_.events.begin();
    for (std::size_t place = 0; place <= frame.ticks.size(); ++place) {
        for (; event != narrowed_.events.end() && event->ticks_before == place; ++event) {
            event->ticks_before = static_cast<std::uint32_t>(narrowed_.ticks.size());
        }
        if (place < frame.ticks.size() && is_recorded(frame.ticks[place].tick)) {
            narrowed_.ticks.push_back(frame.ticks[place]);
        }
    }
    if (record_.narrows_events) {
        // What is done to the whole world, such as a pause, concerns everything in it.
        std::erase_if(narrowed_.events, [this](const EventRecord& other) {
            return other.target && !is_recorded(*other.target) &&
                   !(other.by && is_recorded(*other.by));
        });
    }
    return &narrowed_;
}

Copies::Copies(const Scenario& scenario) : scenario_(scenario) { add_new_ids(); }

void Copies::add_new_ids() {
    while (copies_.size() < scenario_.names.size()) {
        copies_.add(look_up(copies_.next_id()));
    }
}

void Copies::on_frame(const Frame& frame) {
    add_new_ids();
    for (const ObjectId id : frame.spawned_ids) {
        copies_[id] = look_up(id);
    }
}

Copies::Copy Copies::look_up(ObjectId id) {
    const std::string& name = scenario_.names[id];
    const std::optional<ActorId> actor = scenario_.ticks[id].actor;
    if (!actor || !scenario_.actors[*actor].number) {
        return {declarations_.id_of(name)};
    }
    const ObjectId original = template_of(scenario_, id);
    return {original == id ? declarations_.id_of(name_of_all_copies(name))
                           : copies_[original].declaration,
            *scenario_.actors[*actor].number};
}

std::string json_ending(const PrerequisiteLists& prerequisites) {
    std::string text = "  \"prerequisites\": {";
    std::string_view separator;
    for (const auto& [dependant, list] : prerequisites) {
        text += fmt::format("{}\n    {}: {}", std::exchange(separator, ","), json_string(dependant),
                            json_strings(list));
    }
    return text + (prerequisites.empty() ? "}\n}\n" : "\n  }\n}\n");
}

void PrerequisiteLog::on_frame(const Frame& frame) {
    copies_.on_frame(frame);
    for (const EventRecord& event : frame.events) {
        if (event.action == Action::Spawn && !event.ignored) {
            count_copies_of(*scenario_.ticks[*event.target].actor);
        }
    }
    for (const auto [tick, other] : frame.new_edges) {
        Copy dependant = copies_[tick];
        Copy prerequisite = copies_[other];
        if (is_from_class(scenario_, tick)) {
            dependant.number = kEveryCopy;
        }
        if (is_from_class(scenario_, other)) {
            const bool is_own_part = scenario_.ticks[tick].actor == scenario_.ticks[other].actor;
            prerequisite.number = is_own_part ? kOwnNumber : kEveryCopy;
        } else if (is_declared_by_number(tick, other)) {
            prerequisite.number = kOwnNumber;
        }
        edges_.emplace_back(dependant, prerequisite);
    }
    if (edges_.size() > 2 * distinct_edges_) {
        drop_repeats();
    }
}

// Whether `tick` is of a spawned class, and has this prerequisite from a reference such as AI_#.
bool PrerequisiteLog::is_declared_by_number(ObjectId tick, ObjectId prerequisite) const {
    const SpawnedClass* spawned = spawned_class_of(scenario_, tick);
    return spawned != nullptr && copies_[tick].number == copies_[prerequisite].number &&
           std::ranges::any_of(declared_prerequisites(scenario_, tick), [&](const Edge& edge) {
               return edge.prerequisite == prerequisite &&
                      spawned->numbered_edges.contains(edge.place);
           });
}

void PrerequisiteLog::drop_repeats() {
    const auto added = edges_.begin() + static_cast<std::ptrdiff_t>(distinct_edges_);
    std::sort(added, edges_.end());
    std::inplace_merge(edges_.begin(), added, edges_.end());
    edges_.erase(std::unique(edges_.begin(), edges_.end()), edges_.end());
    distinct_edges_ = edges_.size();
}

void PrerequisiteLog::count_copies_of(ActorId actor) {
    if (scenario_.actors[actor].number && !scenario_.actors[actor].spawned_class) {
        for (const ObjectId part : scenario_.actors[actor].ticks) {
            ++copies_in_play_[copies_[part].declaration];
        }
    }
}

// Where one dependant has an edge to each copy of an actor, they become one edge to every copy.
void PrerequisiteLog::join_whole_families() {
    std::map<ObjectId, std::size_t> declared;
    for (const ObjectId id : scenario_.ticks.ids()) {
        if (copies_[id].number != Copies::kNoNumber && !is_from_class(scenario_, id)) {
            ++declared[copies_[id].declaration];
        }
    }
    for (auto first = edges_.begin(); first != edges_.end();) {
        const auto end = std::find_if(first + 1, edges_.end(), [&](const CopyEdge& edge) {
            return edge.first != first->first || edge.second.number == kOwnNumber ||
                   edge.second.declaration != first->second.declaration;
        });
        const auto copies = static_cast<std::size_t>(end - first);
        if (copies > 1 && copies == declared[first->second.declaration]) {
            std::for_each(first, end, [](CopyEdge& edge) { edge.second.number = kEveryCopy; });
        }
        first = end;
    }
    drop_repeats();
}

PrerequisiteLists PrerequisiteLog::finish() {
    for (const ActorId actor : scenario_.actors.ids()) {
        if (scenario_.actors[actor].placed) {
            count_copies_of(actor);
        }
    }
    drop_repeats();
    join_whole_families();

    // The ways in which the row of all copies could spell an edge of one of them.
    const auto spellings_of = [](const CopyEdge& edge) {
        const auto [dependant, prerequisite] = edge;
        const Copy all{dependant.declaration, kEveryCopy};
        std::vector<CopyEdge> spellings;
        if (dependant.number != kEveryCopy) {
            if (prerequisite.number == dependant.number) {
                spellings.emplace_back(all, Copy{prerequisite.declaration, kOwnNumber});
            }
            spellings.emplace_back(all, prerequisite);
        }
        return spellings;
    };
    std::map<CopyEdge, std::size_t> copies_with;
    for (const CopyEdge& edge : edges_) {
        for (const CopyEdge& spelling : spellings_of(edge)) {
            ++copies_with[spelling];
        }
    }
    std::set<CopyEdge> rows;
    for (const CopyEdge& edge : edges_) {
        const std::vector<CopyEdge> spellings = spellings_of(edge);
        const auto shared = std::ranges::find_if(spellings, [&](const CopyEdge& spelling) {
            return copies_with[spelling] == copies_in_play_[edge.first.declaration];
        });
        rows.insert(shared == spellings.end() ? edge : *shared);
    }

    PrerequisiteLists lists;
    for (const auto& [dependant, prerequisite] : rows) {
        lists[name_of(dependant)].insert(name_of(prerequisite));
    }
    return lists;
}

std::string PrerequisiteLog::name_of(Copy copy) const {
    std::string name = copies_.names()[copy.declaration];
    if (copy.number != kEveryCopy) {
        name.replace(owner_in(name).size() - 1, 1,
                     copy.number == kOwnNumber ? "#" : std::to_string(copy.number));
    }
    return name;
}

}  // namespace ticksim
