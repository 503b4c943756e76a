// `wrong-removal`, `removal-by-luck` and `index-out-of-range`. Each mend that it offers for a mesh
// is safe, and has been tried on the scenario.
#include <algorithm>
#include <array>
#include <iterator>
#include <map>
#include <set>

#include "sim/base/text.hpp"
#include "sim/engine/instances/breaking_play.hpp"
#include "sim/judge/lint/lint.hpp"
#include "sim/model/phrases.hpp"
#include "sim/model/spawning.hpp"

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
            (removal == Removal::SwapDescending && mesh.removal != Removal::Swap) ||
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
                                      {.removal = Removal::SwapDescending},
                                      {.removal = Removal::SwapDescending, .dedupe = true},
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

// Whether the scenario's `mesh` expectations own up to all that is wrong with a mesh: each list of
// faults by its ids or its exact length, and the number of indices that stop the engine.
bool are_faults_stated(const MeshState& state, const std::vector<const MeshClaim*>& claims) {
    const auto is_stated = [&](std::variant<MeshList, MeshCount> about) {
        return std::ranges::any_of(claims, [&](const MeshClaim* claim) {
            const auto* range = std::get_if<MinMax<std::int64_t>>(&claim->wanted);
            return claim->about == about && (range == nullptr || range->is_exact());
        });
    };
    return has_faults(state) &&
           (!state.out_of_range.is_fatal || is_stated(MeshCount::OutOfRange)) &&
           std::ranges::all_of(all_of_enum<MeshList>(), [&](MeshList list) {
               return !is_fault(list) || state[list].empty() || is_stated(list);
           });
}

// A play as items of `events`. Its ids count from `first`, and its frames from `start`.
std::vector<std::string> events_of(Play play, std::string_view target, std::uint32_t first,
                                   FrameNumber start) {
    std::ranges::stable_sort(play.hits, {}, &Play::Hit::frame);
    std::vector<std::string> lines;
    for (auto hit = play.hits.begin(); hit != play.hits.end();) {
        const Play::Hit request = *hit;
        std::vector<std::uint32_t> ids;
        for (; hit != play.hits.end() && hit->frame == request.frame && hit->due == request.due &&
               std::ranges::count(ids, first + index_of(hit->id)) == 0;
             ++hit) {
            ids.push_back(first + index_of(hit->id));
        }
        const std::uint32_t delay = request.due - request.frame;
        lines.push_back(
            fmt::format("- {{frame: {}, do: destroy_instances, target: {}, ids: [{}]{}}}",
                        start + request.frame, target, listed(ids),
                        delay > 0 ? fmt::format(", delay_frames: {}", delay) : ""));
    }
    return lines;
}

class RemovalCheck final : public Observer {
public:
    explicit RemovalCheck(LintContext& context) : context_(context), scenario_(context.scenario) {}

    void on_frame(Run& run) override {
        const Frame& frame = run.frame();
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
    }

    void on_end(Run& run) override {
        std::multimap<ObjectId, std::pair<Match, const MeshClaim*>> claims;
        for (const Expectation& expectation : scenario_.expectations) {
            if (const auto* claim = std::get_if<ExpectMesh>(&expectation.claim)) {
                for (const Match mesh : scenario_.matches[claim->subject.matches]) {
                    claims.emplace(mesh.id, std::pair(mesh, claim));
                }
            }
        }
        for (const MeshState& state : run.meshes()) {
            if (!is_right(state)) {
                report_wrong(state, are_faults_stated(state, claims_about(state.mesh, claims)));
            } else if (!context_.options.is_quick) {
                look_for_luck(state);
            }
            if (state.out_of_range.count > 0 && !state.out_of_range.is_fatal) {
                report_out_of_range(state);
            }
        }
        if (context_.options.tries_mends) {
            std::erase_if(unmended_, [&](const auto& entry) {
                return std::ranges::none_of(entry.second, [&](const Finding* finding) {
                    return context_.is_shown(*finding);
                });
            });
            for (const MeshSettingsChange& remedy : all_remedies()) {
                try_remedy(remedy);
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

    std::vector<const MeshClaim*> claims_about(
        ObjectId mesh,
        const std::multimap<ObjectId, std::pair<Match, const MeshClaim*>>& all) const {
        std::vector<const MeshClaim*> claims;
        for (const ObjectId key : {mesh, template_of(scenario_, mesh)}) {
            for (auto [entry, end] = all.equal_range(key); entry != end; ++entry) {
                if (stands_for(scenario_, entry->second.first, mesh)) {
                    claims.push_back(entry->second.second);
                }
            }
        }
        return claims;
    }

    const MeshDeclaration& mesh_of(const MeshState& state) const {
        return scenario_.meshes[*scenario_.ticks[state.mesh].mesh];
    }

    // The finding for this mesh's declaration, or null if `allow` accepts the case.
    Finding* count_case(FindingCode code, const MeshState& state, bool is_expected = false) {
        const MeshDeclaration& mesh = mesh_of(state);
        Finding* finding = context_.log.add({.code = code,
                                             .place = mesh.place,
                                             .involved = {state.mesh},
                                             .is_expected = is_expected});
        if (finding != nullptr && finding->message.empty()) {
            finding->names = {scenario_.names[state.mesh]};
            finding->help = fmt::format("use {}, which is always right ({})",
                                        settings_always_right(mesh), kByIdCaveat);
            unmended_[mesh.place].push_back(finding);
        }
        kinds_of_play_[mesh.place].add(state.kinds_of_play);
        return finding;
    }

    void report_wrong(const MeshState& state, bool is_expected) {
        Finding* finding = count_case(FindingCode::WrongRemoval, state, is_expected);
        if (finding == nullptr || !finding->message.empty()) {
            return;
        }
        if (!has_faults(state)) {
            describe_indices(state, *finding);
            return;
        }
        const BatchFrames& batches = batches_[state.mesh];
        finding->message =
            fmt::format("'removal: {}' leaves {} wrong: {}", word_for(mesh_of(state).removal),
                        scenario_.names[state.mesh], describe_faults(state));
        finding->frames = batches.wrong.count() > 0 ? batches.wrong : batches.all;
        if (!batches.first_wrong.empty()) {
            finding->notes = {batches.first_wrong};
        }
        if (const OutOfRange& indices = state.out_of_range; indices.is_fatal) {
            finding->notes.push_back(
                describe_out_of_range(indices, scenario_.names[state.mesh], scenario_.clock));
            finding->notes.push_back(describe_danger(indices, mesh_of(state), scenario_.engine));
        }
    }

    void look_for_luck(const MeshState& state) {
        const MeshDeclaration& mesh = mesh_of(state);
        const std::optional<Play> play =
            find_breaking_play(mesh, scenario_.engine, state.kinds_of_play);
        Finding* finding = play ? count_case(FindingCode::RemovalByLuck, state) : nullptr;
        if (finding == nullptr || !finding->message.empty()) {
            return;
        }
        const std::string& name = scenario_.names[state.mesh];
        std::vector<std::string_view> kinds;
        for (const PlayKind kind : all_of_enum<PlayKind>()) {
            if (state.kinds_of_play.has(kind)) {
                kinds.push_back(word_for(kind));
            }
        }
        finding->message =
            fmt::format("'removal: {}' leaves {} right only by luck", word_for(mesh.removal), name);
        finding->frames = batches_[state.mesh].all;
        finding->notes = {fmt::format("this run has {}", listed(kinds))};
        show_play(*play, state, *finding);
    }

    // The play is moved to the end of the mesh's own array, so that it can be pasted as it is.
    void show_play(const Play& play, const MeshState& state, Finding& finding) const {
        const auto count = static_cast<std::uint32_t>(instance_count(mesh_of(state).placement));
        const std::uint32_t first = count - std::min(count, play.instances);
        const bool is_placed = scenario_.actors[*scenario_.ticks[state.mesh].actor].placed;
        const FrameNumber start = is_placed ? 1 : finding.frames.ranges().front().from;
        const FrameNumber end = start + play.hits.back().due;
        const MeshState outcome = outcome_of(play, mesh_of(state), scenario_.engine, first);
        finding.notes.push_back(fmt::format(
            "in place of its events{}, these end with {}:",
            end > scenario_.frames ? fmt::format(", and in a run of {} frames", end) : "",
            has_faults(outcome) ? describe_faults(outcome) : "an index that stops the engine"));
        const std::string target = yaml_scalar(scenario_.names[state.mesh]);
        if (count < play.instances) {
            finding.notes.push_back(
                fmt::format("- {{frame: {}, do: add_instances, target: {}, count: {}}}", start,
                            target, play.instances - count));
        }
        std::ranges::move(events_of(play, target, first, start), std::back_inserter(finding.notes));
    }

    bool is_safe(const MeshDeclaration& mesh, PlayKinds kinds) const {
        return !setting_not_in(scenario_.engine, mesh) &&
               !find_breaking_play(mesh, scenario_.engine, kinds);
    }

    void describe_indices(const MeshState& state, Finding& finding) {
        finding.message =
            describe_out_of_range(state.out_of_range, scenario_.names[state.mesh], scenario_.clock);
        finding.notes = {describe_danger(state.out_of_range, mesh_of(state), scenario_.engine)};
        finding.frames = batches_[state.mesh].out_of_range;
    }

    // Of the copies of a mesh it speaks of the first, unless a later one is worse.
    void report_out_of_range(const MeshState& state) {
        Finding* finding = count_case(FindingCode::IndexOutOfRange, state);
        const OutOfRange& indices = state.out_of_range;
        if (finding != nullptr && (finding->message.empty() || indices.reached_engine) &&
            !reached_engine_.contains(finding->place)) {
            describe_indices(state, *finding);
            if (indices.reached_engine) {
                reached_engine_.insert(finding->place);
            }
        }
    }

    // Meshes do not affect each other, so one run tries the remedy on all of them.
    void try_remedy(const MeshSettingsChange& remedy) {
        std::map<SourceOffset, MeshId> mended;
        for (const MeshId id : scenario_.meshes.ids()) {
            if (MeshDeclaration mesh = scenario_.meshes[id];
                unmended_.contains(mesh.place) && remedy.apply(mesh) &&
                is_safe(mesh, kinds_of_play_[mesh.place])) {
                mended.emplace(mesh.place, id);
            }
        }
        if (mended.empty()) {
            return;
        }
        Scenario changed = context_.run.loaded();
        for (const MeshId id : changed.meshes.ids()) {
            if (mended.contains(changed.meshes[id].place)) {
                remedy.apply(changed.meshes[id]);
            }
        }
        Run trial(changed);
        for (const MeshState& state : trial.finish().meshes()) {
            const MeshDeclaration& mesh =
                trial.scenario().meshes[*trial.scenario().ticks[state.mesh].mesh];
            if (mended.contains(mesh.place) && (has_faults(state) || state.out_of_range.count > 0 ||
                                                !is_safe(mesh, state.kinds_of_play))) {
                mended.erase(mesh.place);
            }
        }
        for (const auto& [place, mesh] : mended) {
            for (Finding* finding : unmended_.at(place)) {
                finding->help = fmt::format(
                    "play like this is safe with {}; {} is always right ({})", remedy.words(),
                    settings_always_right(scenario_.meshes[mesh]), kByIdCaveat);
            }
            unmended_.erase(place);
        }
    }

    LintContext& context_;
    const Scenario& scenario_;
    std::map<ObjectId, BatchFrames> batches_;

    // These are by the place of a mesh's declaration.
    std::map<SourceOffset, PlayKinds> kinds_of_play_;
    std::map<SourceOffset, std::vector<Finding*>> unmended_;
    std::set<SourceOffset> reached_engine_;
};

}  // namespace

std::unique_ptr<Observer> make_removal_check(LintContext& context) {
    return std::make_unique<RemovalCheck>(context);
}

}  // namespace ticksim
