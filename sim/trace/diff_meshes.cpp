#include "sim/trace/diff_meshes.hpp"

#include <iterator>

#include "sim/base/text.hpp"
#include "sim/model/phrases.hpp"
#include "sim/trace/pairing.hpp"

namespace ticksim {
namespace {

using Ids = std::vector<InstanceId>;

Ids only_in_first(Ids first, Ids second) {
    std::ranges::sort(first);
    std::ranges::sort(second);
    Ids rest;
    std::set_difference(first.begin(), first.end(), second.begin(), second.end(),
                        std::back_inserter(rest));
    return rest;
}

// "instance 4 no longer survives", "instances 1, 3 are now missed".
std::string describe_ids(const Ids& ids, std::string_view when, MeshList list) {
    const bool is_one = ids.size() == 1;
    if (list == MeshList::Survivors) {
        return fmt::format("{} {}{}", noun_and_list("instance", ids), when,
                           is_one ? " survives" : " survive");
    }
    return fmt::format("{}{}{} {}", noun_and_list("instance", ids), is_one ? " is " : " are ", when,
                       describe(list));
}

// Empty if the list is the same in both.
std::string describe_list(const RecordedMesh& before, const RecordedMesh& after, MeshList list,
                          const Digester& digester) {
    const Ids& old_ids = before.state[list];
    const Ids& new_ids = after.state[list];
    const auto& old_digest = before.digests.at(static_cast<std::size_t>(list));
    const auto& new_digest = after.digests.at(static_cast<std::size_t>(list));
    if (old_digest || new_digest) {
        return describe_digests(word_for(list), old_digest.value_or(digester(old_ids)),
                                new_digest.value_or(digester(new_ids)));
    }
    if (old_ids == new_ids) {
        return {};
    }
    const Ids lost = only_in_first(old_ids, new_ids);
    const Ids gained = only_in_first(new_ids, old_ids);
    if (lost.empty() && gained.empty()) {
        const auto [was, now] = std::mismatch(old_ids.begin(), old_ids.end(), new_ids.begin());
        return fmt::format(
            "the same ids are {} in another order: instance {} now stands where instance {} did",
            describe(list), *now, *was);
    }
    return fmt::format("{}{}{}", lost.empty() ? "" : describe_ids(lost, "no longer", list),
                       lost.empty() || gained.empty() ? "" : "; ",
                       gained.empty() ? "" : describe_ids(gained, "now", list));
}

}  // namespace

std::string describe_digests(std::string_view list, const Digest& before, const Digest& after) {
    if (before.count != after.count) {
        return fmt::format("the count of {} is now {} (it was {})", list, after.count,
                           before.count);
    }
    return before == after
               ? ""
               : fmt::format("the digest of {} differs; only a fuller 'detail' can tell how", list);
}

void diff_meshes(const std::vector<RecordedMesh>& before, const std::vector<RecordedMesh>& after,
                 const Names& names, DifferenceLog& log) {
    const auto report = [&](TickId mesh, std::size_t variant, const std::string& sentence) {
        if (!sentence.empty()) {
            log.add({Change::Mesh, mesh, variant}, 0,
                    [&] { return fmt::format("{}: {}", names[mesh], sentence); });
        }
    };
    constexpr std::size_t kMeshAdded = kWords<MeshList>.size();
    const Digester digester(names);
    const Pairing pairing =
        pair_up(before, after, [](const RecordedMesh& mesh) { return mesh.state.mesh; });
    for (std::size_t place = 0; place < after.size(); ++place) {
        const TickId mesh = after[place].state.mesh;
        if (pairing.old_place_of[place] == kUnpaired) {
            report(mesh, kMeshAdded, "this mesh is new");
            continue;
        }
        for (const MeshList list : all_of_enum<MeshList>()) {
            report(
                mesh, static_cast<std::size_t>(list),
                describe_list(before[pairing.old_place_of[place]], after[place], list, digester));
        }
    }
    for (const std::uint32_t place : pairing.only_old) {
        report(before[place].state.mesh, kMeshAdded + 1, "this mesh is gone");
    }
}

}  // namespace ticksim
