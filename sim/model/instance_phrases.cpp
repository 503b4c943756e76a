#include "sim/model/instance_phrases.hpp"

#include <algorithm>

#include "sim/base/text.hpp"

namespace ticksim {
namespace {

std::vector<InstanceId> as_set(std::vector<InstanceId> ids) {
    std::ranges::sort(ids);
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
    return ids;
}

}  // namespace

std::string describe(const RemovalRecord& removal) {
    const std::string indices = fmt::format("indices [{}]", listed(removal.indices));
    const std::string removed = fmt::format("[{}]", listed(removal.removed));
    if (removed_what_it_meant(removal)) {
        return fmt::format("{} removed ids {}", indices, removed);
    }
    return fmt::format("{} meant ids [{}] but removed {}", indices, listed(removal.intended),
                       removed);
}

std::string_view describe(MeshList list) {
    constexpr Words<kWords<MeshList>.size()> kPhrases{"surviving",
                                                      "hidden",
                                                      "wrongly removed",
                                                      "missed",
                                                      "solid but not drawn",
                                                      "drawn but not solid",
                                                      "carrying another's custom data"};
    return kPhrases.at(static_cast<std::size_t>(list));
}

bool removed_what_it_meant(const RemovalRecord& removal) {
    return as_set(removal.intended) == as_set(removal.removed);
}

bool has_faults(const MeshState& mesh) {
    return std::ranges::any_of(all_of_enum<MeshList>(), [&](MeshList list) {
        return is_fault(list) && !mesh[list].empty();
    });
}

std::string describe_faults(const MeshState& mesh) {
    std::string faults;
    for (const MeshList list : all_of_enum<MeshList>()) {
        if (is_fault(list) && !mesh[list].empty()) {
            faults += fmt::format("{}{} {}", faults.empty() ? "" : "; ",
                                  noun_and_list("instance", mesh[list]), describe(list));
        }
    }
    return faults;
}

}  // namespace ticksim
