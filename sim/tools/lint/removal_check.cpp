// `wrong-removal`. Each mend that it offers has been tried on the scenario.
#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/model/phrases.hpp"
#include "sim/tools/lint/check.hpp"

namespace ticksim {
namespace {

struct Remedy {
    std::string_view words;
    std::optional<Removal> removal;
    bool dedupe = false;
    bool sync_transform = false;

    // Says whether each of its parts changed anything.
    bool apply(MeshDeclaration& mesh) const {
        if (removal == mesh.removal || (dedupe && mesh.dedupe) ||
            (sync_transform && mesh.sync_transform)) {
            return false;
        }
        mesh.removal = removal.value_or(mesh.removal);
        mesh.dedupe = mesh.dedupe || dedupe;
        mesh.sync_transform = mesh.sync_transform || sync_transform;
        return true;
    }
};

// The least change to the game's code comes first.
constexpr auto kRemedies = std::to_array<Remedy>({
    {.words = "'sync_transform: true'", .sync_transform = true},
    {.words = "'dedupe: true'", .dedupe = true},
    {.words = "'sync_transform: true' and 'dedupe: true'", .dedupe = true, .sync_transform = true},
    {.words = "'removal: remove_instances'", .removal = Removal::RemoveInstances},
    {.words = "'removal: remove_instances' and 'dedupe: true'",
     .removal = Removal::RemoveInstances,
     .dedupe = true},
});

class RemovalCheck final : public LintCheck {
public:
    explicit RemovalCheck(const LintContext& context)
        : context_(context), scenario_(context.scenario) {}

    void on_frame(FrameView& view, const WorldState& /*world*/) override {
        const FrameNumber frame = view.frame().number;
        for (const RemovalRecord& removal : view.frame().removals) {
            Batches& batches = batches_[removal.mesh];
            batches.all.add(frame);
            if (!removed_what_it_meant(removal)) {
                if (batches.astray.count() == 0) {
                    batches.first_astray = fmt::format("in frame {}, {}", frame, describe(removal));
                }
                batches.astray.add(frame);
            }
        }
    }

    void on_end(const RunEnd& end) override {
        std::set<SourceOffset> unmended;
        for (const MeshState& state : end.meshes) {
            if (has_faults(state) &&
                !context_.allowances.accept(LintCode::WrongRemoval, std::array{state.mesh})) {
                report(state);
                unmended.insert(place_of(state));
            }
        }
        for (const Remedy& remedy : kRemedies) {
            if (!unmended.empty()) {
                try_remedy(remedy, end, unmended);
            }
        }
    }

private:
    struct Batches {
        FrameSet all;
        FrameSet astray;
        std::string first_astray;
    };

    const MeshDeclaration& mesh_of(const MeshState& state) const {
        return scenario_.meshes[*scenario_.ticks[state.mesh].mesh];
    }
    SourceOffset place_of(const MeshState& state) const { return mesh_of(state).place; }

    void report(const MeshState& state) {
        LintFinding& finding = context_.findings.at(LintCode::WrongRemoval, place_of(state));
        finding.subjects.insert(state.mesh);
        if (!finding.message.empty()) {
            return;
        }
        const Batches& batches = batches_[state.mesh];
        finding.names = {scenario_.names[state.mesh]};
        finding.message =
            fmt::format("'removal: {}' leaves {} wrong: {}", word_for(mesh_of(state).removal),
                        scenario_.names[state.mesh], describe_faults(state));
        finding.frames = batches.astray.count() > 0 ? batches.astray : batches.all;
        if (!batches.first_astray.empty()) {
            finding.notes = {batches.first_astray};
        }
        finding.mend = "use 'removal: by_id', which is always right";
    }

    // Meshes do not affect each other, so one run tries the remedy on all of them.
    void try_remedy(const Remedy& remedy, const RunEnd& end, std::set<SourceOffset>& unmended) {
        Scenario changed = scenario_;
        std::set<SourceOffset> mended;
        for (const MeshId id : changed.meshes.ids()) {
            if (MeshDeclaration& mesh = changed.meshes[id];
                unmended.contains(mesh.place) && remedy.apply(mesh)) {
                mended.insert(mesh.place);
            }
        }
        if (mended.empty()) {
            return;
        }
        for (const MeshState& state : end.run_again(changed)) {
            if (has_faults(state)) {
                mended.erase(place_of(state));
            }
        }
        for (const SourceOffset place : mended) {
            unmended.erase(place);
            context_.findings.at(LintCode::WrongRemoval, place).mend = fmt::format(
                "this run is right with {}; 'removal: by_id' is always right", remedy.words);
        }
    }

    LintContext context_;
    const Scenario& scenario_;
    std::map<TickId, Batches> batches_;
};

}  // namespace

std::unique_ptr<LintCheck> make_removal_check(const LintContext& context) {
    return std::make_unique<RemovalCheck>(context);
}

}  // namespace ticksim
