// `wrong-removal`, `index-out-of-range` and `removal-hits-nothing`. Each mend that it offers for a
// mesh has been tried on the scenario.
#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "sim/base/text.hpp"
#include "sim/model/instance_phrases.hpp"
#include "sim/model/warnings.hpp"
#include "sim/tools/lint/check.hpp"

namespace ticksim {
namespace {

// A change to a mesh's settings.
struct MeshSettingsChange {
    std::optional<Removal> removal;
    bool sync_transform = false;
    bool dedupe = false;
    std::optional<GameTable> game_table;

    // Does nothing, and says so, unless each of its parts would change something.
    bool apply(MeshDeclaration& mesh) const {
        if (removal == mesh.removal || (dedupe && mesh.dedupe) ||
            (sync_transform && mesh.sync_transform) ||
            (game_table && mesh.game_table.value_or(*game_table) == game_table)) {
            return false;
        }
        mesh.removal = removal.value_or(mesh.removal);
        mesh.dedupe = mesh.dedupe || dedupe;
        mesh.sync_transform = mesh.sync_transform || sync_transform;
        mesh.game_table = game_table ? game_table : mesh.game_table;
        return true;
    }

    // "'removal: remove_instances' and 'dedupe: true'".
    std::string words() const {
        std::string text;
        const auto add_if = [&](bool is_set, std::string_view key, std::string_view value) {
            text +=
                is_set ? fmt::format("{}'{}: {}'", text.empty() ? "" : " and ", key, value) : "";
        };
        add_if(removal.has_value(), "removal", word_for(removal.value_or(Removal{})));
        add_if(sync_transform, "sync_transform", "true");
        add_if(dedupe, "dedupe", "true");
        add_if(game_table.has_value(), "game_table", word_for(game_table.value_or(GameTable{})));
        return text;
    }
};

// The least change to the game's code comes first.
std::vector<MeshSettingsChange> all_remedies() {
    std::vector<MeshSettingsChange> remedies;
    for (MeshSettingsChange remedy : {MeshSettingsChange{},
                                      {.sync_transform = true},
                                      {.dedupe = true},
                                      {.sync_transform = true, .dedupe = true},
                                      {.removal = Removal::RemoveInstances},
                                      {.removal = Removal::RemoveInstances, .dedupe = true}}) {
        if (!remedy.words().empty()) {
            remedies.push_back(remedy);
        }
        for (const GameTable table : all_of_enum<GameTable>()) {
            remedy.game_table = table;
            remedies.push_back(remedy);
        }
    }
    return remedies;
}

// ticksim 0.1 knew neither the game's table nor the body that an unsynced hidden instance keeps.
bool has_only_new_faults(const MeshState& state, const MeshDeclaration& mesh) {
    return std::ranges::all_of(all_of_enum<MeshList>(), [&](MeshList list) {
        return !is_fault(list) || state[list].empty() || list == MeshList::WrongGameData ||
               (list == MeshList::SolidNotDrawn && mesh.removal == Removal::ScaleToZero);
    });
}

class RemovalCheck final : public LintCheck {
public:
    explicit RemovalCheck(const LintContext& context)
        : context_(context), scenario_(context.scenario) {}

    void on_frame(FrameView& view, const WorldState& /*world*/) override {
        const Frame& frame = view.frame();
        for (const RemovalRecord& removal : frame.removals) {
            BatchFrames& batches = batches_[removal.mesh];
            batches.all.add(frame.number);
            if (removal.out_of_range > 0) {
                batches.out_of_range.add(frame.number);
            }
            if (removal.went_wrong) {
                if (batches.wrong.count() == 0) {
                    batches.first_wrong = fmt::format(
                        "in {}, {}", scenario_.clock.describe(frame.number), describe(removal));
                }
                batches.wrong.add(frame.number);
            }
        }
        for (const EventRecord& event : frame.events) {
            if (event.action == Action::DestroyInstances && !event.ignored) {
                Requests& requests = requests_[scenario_.events[*event.event].place];
                requests.meshes.insert(*event.target);
                requests.frames.add(frame.number);
            }
        }
    }

    void on_end(const RunEnd& end) override {
        for (const MeshState& state : end.meshes) {
            if (has_faults(state)) {
                report_faults(state);
            }
            if (state.out_of_range.count > 0) {
                report_out_of_range(state);
            }
        }
        for (const MeshSettingsChange& remedy : all_remedies()) {
            try_remedy(remedy, end);
        }
        for (const Diagnostic& warning : end.warnings) {
            if (warning.warning == Warning::RemovalHitsNothing) {
                report_no_hit(warning);
            }
        }
    }

private:
    struct BatchFrames {
        FrameSet all;
        FrameSet wrong;
        FrameSet out_of_range;
        std::string first_wrong;
    };

    // Of one destroy_instances event.
    struct Requests {
        std::set<TickId> meshes;
        FrameSet frames;
    };

    const MeshDeclaration& mesh_of(const MeshState& state) const {
        return scenario_.meshes[*scenario_.ticks[state.mesh].mesh];
    }

    // The finding for this mesh's declaration, or null if `allow` accepts the case.
    LintFinding* count_case(LintCode code, const MeshState& state) {
        if (context_.allowances.accept(code, std::array{state.mesh})) {
            return nullptr;
        }
        const MeshDeclaration& mesh = mesh_of(state);
        LintFinding& finding = context_.findings.at(code, mesh.place);
        if (finding.subjects.empty()) {
            finding.names = {scenario_.names[state.mesh]};
            finding.mend = fmt::format("use {}, which is always right ({})",
                                       settings_always_right(mesh), kByIdCaveat);
            unmended_[mesh.place].push_back(&finding);
        }
        finding.subjects.insert(state.mesh);
        return &finding;
    }

    void report_faults(const MeshState& state) {
        LintFinding* finding = count_case(LintCode::WrongRemoval, state);
        if (finding == nullptr) {
            return;
        }
        const bool is_first = finding->message.empty();
        finding->warns_by_default =
            (is_first || finding->warns_by_default) && has_only_new_faults(state, mesh_of(state));
        if (is_first) {
            const BatchFrames& batches = batches_[state.mesh];
            finding->message =
                fmt::format("'removal: {}' leaves {} wrong: {}", word_for(mesh_of(state).removal),
                            scenario_.names[state.mesh], describe_faults(state));
            finding->frames = batches.wrong.count() > 0 ? batches.wrong : batches.all;
            if (!batches.first_wrong.empty()) {
                finding->notes = {batches.first_wrong};
            }
        }
    }

    // Of the copies of a mesh it speaks of the first, unless a later one is worse.
    void report_out_of_range(const MeshState& state) {
        LintFinding* finding = count_case(LintCode::IndexOutOfRange, state);
        const OutOfRange& indices = state.out_of_range;
        if (finding != nullptr && (finding->message.empty() || indices.reached_engine) &&
            !reached_engine_.contains(finding->place)) {
            finding->message =
                describe_out_of_range(indices, scenario_.names[state.mesh], scenario_.clock);
            finding->notes = {describe_danger(indices, mesh_of(state), scenario_.engine)};
            finding->frames = batches_[state.mesh].out_of_range;
            if (indices.reached_engine) {
                reached_engine_.insert(finding->place);
            }
        }
    }

    void report_no_hit(const Diagnostic& warning) {
        const Requests& requests = requests_.at(warning.place);
        for (const TickId mesh : requests.meshes) {
            if (!context_.allowances.accept(LintCode::RemovalHitsNothing, std::array{mesh})) {
                LintFinding& finding =
                    context_.findings.at(LintCode::RemovalHitsNothing, warning.place);
                finding.subjects.insert(mesh);
                finding.names = {scenario_.names[*finding.subjects.begin()]};
                finding.message = warning.message;
                finding.mend = warning.help;
                finding.frames = requests.frames;
            }
        }
    }

    // Meshes do not affect each other, so one run tries the remedy on all of them.
    void try_remedy(const MeshSettingsChange& remedy, const RunEnd& end) {
        std::map<SourceOffset, MeshId> mended;
        for (const MeshId id : scenario_.meshes.ids()) {
            if (MeshDeclaration mesh = scenario_.meshes[id];
                unmended_.contains(mesh.place) && remedy.apply(mesh)) {
                mended.emplace(mesh.place, id);
            }
        }
        if (mended.empty()) {
            return;
        }
        Scenario changed = scenario_;
        for (const MeshId id : changed.meshes.ids()) {
            if (mended.contains(changed.meshes[id].place)) {
                remedy.apply(changed.meshes[id]);
            }
        }
        for (const MeshState& state : end.run_again(changed)) {
            if (has_faults(state) || state.out_of_range.count > 0) {
                mended.erase(mesh_of(state).place);
            }
        }
        for (const auto& [place, mesh] : mended) {
            for (LintFinding* finding : unmended_.at(place)) {
                finding->mend = fmt::format(
                    "this run is right with {}; {} is always right ({})", remedy.words(),
                    settings_always_right(scenario_.meshes[mesh]), kByIdCaveat);
            }
            unmended_.erase(place);
        }
    }

    LintContext context_;
    const Scenario& scenario_;
    std::map<TickId, BatchFrames> batches_;
    std::map<SourceOffset, Requests> requests_;

    // These two are by the place of a mesh's declaration.
    std::map<SourceOffset, std::vector<LintFinding*>> unmended_;
    std::set<SourceOffset> reached_engine_;
};

}  // namespace

std::unique_ptr<LintCheck> make_removal_check(const LintContext& context) {
    return std::make_unique<RemovalCheck>(context);
}

}  // namespace ticksim
