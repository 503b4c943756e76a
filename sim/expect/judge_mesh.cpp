#include <algorithm>
#include <iterator>

#include "sim/base/text.hpp"
#include "sim/expect/judge.hpp"

namespace ticksim {
namespace {

using Ids = std::vector<InstanceId>;

std::string surplus(std::string_view label, const Ids& ids, const Ids& others) {
    Ids rest;
    std::set_difference(ids.begin(), ids.end(), others.begin(), others.end(),
                        std::back_inserter(rest));
    return rest.empty() ? "" : fmt::format("; {}: {}", label, listed(rest));
}

class MeshJudge final : public Judge {
public:
    MeshJudge(const Scenario& scenario, const ExpectMesh& claim)
        : scenario_(scenario), claim_(claim) {}

    FrameRange frames() const override { return one_frame_or_all(scenario_.frames); }

    Verdict on_frame(FrameView& /*view*/, const WorldState& /*world*/) override {
        return std::nullopt;
    }

    Verdict on_end(const std::vector<MeshState>& meshes) override {
        for (const Match match : scenario_.matches[claim_.subject.matches]) {
            const auto mesh = std::ranges::lower_bound(meshes, match.id, {}, &MeshState::mesh);
            const std::string found = mesh == meshes.end() || mesh->mesh != match.id
                                          ? "its actor was never spawned"
                                          : departure((*mesh)[claim_.list]);
            if (!found.empty()) {
                return Failure{
                    fmt::format("expected {} to have {} after frame {}, but {}",
                                scenario_.names[match.id], wanted(), scenario_.frames, found),
                    {}};
            }
        }
        return std::nullopt;
    }

private:
    std::string wanted() const {
        if (const auto* ids = std::get_if<Ids>(&claim_.wanted)) {
            return fmt::format("{} [{}]", word_for(claim_.list), listed(*ids));
        }
        return fmt::format("{} {}", std::get<std::size_t>(claim_.wanted), word_for(claim_.list));
    }

    // Empty if the list is as wanted.
    std::string departure(Ids found) const {
        std::ranges::sort(found);
        if (const auto* ids = std::get_if<Ids>(&claim_.wanted)) {
            return found == *ids ? ""
                                 : fmt::format("it has [{}]{}{}", listed(found),
                                               surplus("lacking", *ids, found),
                                               surplus("unexpected", found, *ids));
        }
        return found.size() == std::get<std::size_t>(claim_.wanted)
                   ? ""
                   : fmt::format("it has {}: [{}]", found.size(), listed(found));
    }

    const Scenario& scenario_;
    const ExpectMesh& claim_;
};

}  // namespace

std::unique_ptr<Judge> make_judge(const Scenario& scenario, const ExpectMesh& claim) {
    return std::make_unique<MeshJudge>(scenario, claim);
}

}  // namespace ticksim
