#include "sim/game/logs/dump_prerequisites.hpp"

#include <map>

#include "sim/base/text.hpp"

namespace ticksim::enginelog {
namespace {

// The entries that share a name, as the free-text tick functions of two meshes do. A prerequisite
// names its object, but an entry does not, so nothing tells which entry is meant. A wrong guess
// would invent a guarantee, so one is picked only if they are all alike.
struct SameNameEntries {
    std::vector<EntryId> entries;
    bool are_alike = true;
    std::map<std::string_view, std::size_t> number_of_object;

    // The same entry for the same object, and another for each other object while they last.
    EntryId pick_for(std::string_view object) {
        const auto number = number_of_object.try_emplace(object, number_of_object.size()).first;
        return entries[number->second % entries.size()];
    }
};

std::map<std::string_view, SameNameEntries> entries_by_name(const Dump& dump) {
    std::map<std::string_view, SameNameEntries> by_name;
    for (std::size_t at = 0; at < dump.entries.size(); ++at) {
        const DumpEntry& entry = dump.entries[at];
        SameNameEntries& same_name = by_name[entry.name];
        same_name.entries.push_back(id_at<EntryId>(at));
        const DumpEntry& first = dump.entries[index_of(same_name.entries.front())];
        same_name.are_alike = same_name.are_alike && entry.state == first.state &&
                              entry.group == first.group &&
                              entry.prerequisites == first.prerequisites;
    }
    return by_name;
}

}  // namespace

IdVector<EntryId, ResolvedPrerequisites> resolve_prerequisites(const Dump& dump) {
    std::map<std::string_view, SameNameEntries> by_name = entries_by_name(dump);
    IdVector<EntryId, ResolvedPrerequisites> all;
    for (const DumpEntry& entry : dump.entries) {
        ResolvedPrerequisites resolved;
        for (const auto& [object, name] : entry.prerequisites) {
            const auto found = by_name.find(name);
            if (object.empty()) {
                resolved.left_out.emplace_back("an invalid prerequisite, whose object is gone");
            } else if (found == by_name.end()) {
                resolved.left_out.push_back(fmt::format("{}, which the dump does not list", name));
            } else if (!found->second.are_alike) {
                resolved.left_out.push_back(
                    fmt::format("{} of {}, which could be any of {} of that name", name, object,
                                found->second.entries.size()));
            } else {
                resolved.found.push_back(found->second.pick_for(object));
                resolved.is_picked_among_equals =
                    resolved.is_picked_among_equals || found->second.entries.size() > 1;
            }
        }
        all.add(std::move(resolved));
    }
    return all;
}

}  // namespace ticksim::enginelog
