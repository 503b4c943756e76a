#include <algorithm>
#include <iterator>
#include <span>

#include "sim/base/text.hpp"
#include "sim/judge/expect/judge.hpp"
#include "sim/model/spawning.hpp"

namespace ticksim {
namespace {

using AcceptedCounts = MinMax<std::int64_t>;
using IdNumbers = std::vector<std::uint64_t>;

// "; lacking: 1, 3", or nothing if `others` has all of `ids`.
std::string describe_surplus(std::string_view label, const IdNumbers& these,
                             const IdNumbers& others) {
    IdNumbers rest;
    std::ranges::set_difference(these, others, std::back_inserter(rest));
    return rest.empty() ? "" : fmt::format("; {}: {}", label, listed(rest));
}

std::uint64_t value_of(MeshCount count, const MeshState& mesh) {
    switch (count) {
        case MeshCount::Moved:
            return mesh.cost.moved;
        case MeshCount::Compared:
            return mesh.cost.compared;
        case MeshCount::Submitted:
            return mesh.submitted();
        case MeshCount::OutOfRange:
            break;
    }
    return mesh.out_of_range.count;
}

// Judges one claim about how meshes end.
class MeshJudge final : public Judge {
public:
    MeshJudge(const Scenario& scenario, const ExpectMesh& claim)
        : scenario_(scenario), claim_(claim) {}

    FrameRange frames() const override { return one_frame_or_all(scenario_.frames); }

    Verdict on_frame(FrameView& /*view*/, const World& /*world*/) override { return std::nullopt; }

    Verdict on_end(const std::vector<MeshState>& meshes) override {
        const auto failure = [&](ObjectId mesh, std::string_view found) {
            return Failure{
                fmt::format("expected {} to have {} after {}, but {}", scenario_.names[mesh],
                            describe_wanted(), scenario_.clock.describe(scenario_.frames), found),
                {}};
        };
        const auto order_of = [&](const MeshState& mesh) {
            return declaration_order(scenario_, mesh.mesh);
        };
        const std::span<const Match> matches = scenario_.matches[claim_.subject.matches];
        bool has_judged = false;
        for (const Match& match : matches) {
            // A template stands for those of its class that were spawned, which follow it in order.
            const auto order = declaration_order(scenario_, match.id);
            auto mesh = std::ranges::lower_bound(meshes, order, {}, order_of);
            if (!match.is_template && (mesh == meshes.end() || mesh->mesh != match.id)) {
                return failure(match.id, "its actor was never spawned");
            }
            for (; mesh != meshes.end() &&
                   (match.is_template ? std::get<0>(order_of(*mesh)) == std::get<0>(order)
                                      : mesh->mesh == match.id);
                 ++mesh) {
                if (!stands_for(scenario_, match, mesh->mesh)) {
                    continue;
                }
                has_judged = true;
                if (const std::string found = describe_difference(*mesh); !found.empty()) {
                    return failure(mesh->mesh, found);
                }
            }
        }
        return has_judged ? Verdict() : failure(matches.front().id, "no such actor was spawned");
    }

private:
    std::string describe_wanted() const {
        const std::string_view key =
            std::visit([](auto about) { return word_for(about); }, claim_.about);
        if (const auto* ids = std::get_if<IdNumbers>(&claim_.wanted)) {
            return fmt::format("{} [{}]", key, listed(*ids));
        }
        return fmt::format("{} {}", describe(std::get<AcceptedCounts>(claim_.wanted)), key);
    }

    // Empty if the mesh is as claimed.
    std::string describe_difference(const MeshState& mesh) const {
        const auto* range = std::get_if<AcceptedCounts>(&claim_.wanted);
        if (const auto* count = std::get_if<MeshCount>(&claim_.about)) {
            const std::uint64_t value = value_of(*count, mesh);
            return range->contains(static_cast<std::int64_t>(value))
                       ? ""
                       : fmt::format("it has {}", value);
        }
        const MeshList list = std::get<MeshList>(claim_.about);
        const MeshDeclaration& declaration = scenario_.meshes[*scenario_.ticks[mesh.mesh].mesh];
        if (list == MeshList::WrongCustomData && !declaration.custom_data) {
            return "that checks nothing without 'custom_data: true' on the mesh";
        }
        if (list == MeshList::WrongGameData && !declaration.game_table) {
            return "that checks nothing without a 'game_table' on the mesh";
        }
        IdNumbers found(mesh[list].size());
        std::ranges::transform(mesh[list], found.begin(), index_of<InstanceId>);
        std::ranges::sort(found);
        if (range != nullptr) {
            return range->contains(std::ssize(found))
                       ? ""
                       : fmt::format("it has {}: [{}]", found.size(), listed(found));
        }
        const auto& ids = std::get<IdNumbers>(claim_.wanted);
        return found == ids ? ""
                            : fmt::format("it has [{}]{}{}", listed(found),
                                          describe_surplus("lacking", ids, found),
                                          describe_surplus("unexpected", found, ids));
    }

    const Scenario& scenario_;
    const ExpectMesh& claim_;
};

}  // namespace

std::unique_ptr<Judge> make_judge(const Scenario& scenario, const ExpectMesh& claim) {
    return std::make_unique<MeshJudge>(scenario, claim);
}

}  // namespace ticksim
