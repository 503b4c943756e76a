#include "sim/tools/import/dump_links.hpp"

#include <map>

#include "sim/base/text.hpp"

namespace ticksim::enginelog {
namespace {

// The entries of one name. A prerequisite says which object it means, but an entry does not say
// which it belongs to. A guess could invent a guarantee, unless any choice comes to the same.
struct Namesakes {
    std::vector<EntryId> entries;
    bool are_alike = true;
    std::map<std::string_view, std::size_t> turn_of_object;

    EntryId pick_for(std::string_view object) {
        const auto turn = turn_of_object.try_emplace(object, turn_of_object.size()).first;
        return entries[turn->second % entries.size()];
    }
};

std::map<std::string_view, Namesakes> namesakes_in(const Dump& dump) {
    std::map<std::string_view, Namesakes> by_name;
    for (std::size_t at = 0; at < dump.entries.size(); ++at) {
        const DumpEntry& entry = dump.entries[at];
        Namesakes& namesakes = by_name[entry.name];
        namesakes.entries.push_back(id_at<EntryId>(at));
        const DumpEntry& first = dump.entries[index_of(namesakes.entries.front())];
        namesakes.are_alike = namesakes.are_alike && entry.state == first.state &&
                              entry.group == first.group &&
                              entry.prerequisites == first.prerequisites;
    }
    return by_name;
}

}  // namespace

IdVector<EntryId, Links> link_entries(const Dump& dump) {
    std::map<std::string_view, Namesakes> by_name = namesakes_in(dump);
    IdVector<EntryId, Links> all;
    for (const DumpEntry& entry : dump.entries) {
        Links links;
        for (const auto& [object, name] : entry.prerequisites) {
            const auto found = by_name.find(name);
            if (object.empty()) {
                links.left_out.emplace_back("an invalid prerequisite, whose object is gone");
            } else if (found == by_name.end()) {
                links.left_out.push_back(fmt::format("{}, which the dump does not list", name));
            } else if (!found->second.are_alike) {
                links.left_out.push_back(
                    fmt::format("{} of {}, which could be any of {} of that name", name, object,
                                found->second.entries.size()));
            } else {
                links.found.push_back(found->second.pick_for(object));
                links.has_stand_in = links.has_stand_in || found->second.entries.size() > 1;
            }
        }
        all.add(std::move(links));
    }
    return all;
}

}  // namespace ticksim::enginelog
