#include "sim/tools/pictures/pictures.hpp"

#include <algorithm>
#include <set>

#include "sim/base/text.hpp"
#include "sim/tools/pictures/dot.hpp"
#include "sim/tools/pictures/mesh_history.hpp"

namespace ticksim {
namespace {

struct PageRoom {
    FrameNumber frames = 0;
    std::size_t bytes = 0;
    std::size_t ticks = 0;  // Repeated frames take no bytes, but still take time to spell.
};

// docs/pictures.md states each of these.
constexpr PageRoom kQuickPage{600, 2 << 20, 2'000'000};
constexpr PageRoom kLargestPage{100'000, 64 << 20, SIZE_MAX};
constexpr std::size_t kMostMeshesDrawn = 24;
constexpr std::size_t kMostInstancesOfMesh = 10'000;
constexpr std::size_t kMostInstancesDrawn = 60'000;

constexpr FrameNumber kMostOverviewBars = 600;
constexpr std::size_t kMostFramesBeforeFocus = 60;
constexpr std::size_t kMostTicksBeforeFocus = 50'000;
constexpr std::size_t kMostWarningsPlaced = 200;

// What a page needs from the whole run.
struct Survey final : FrameSink {
    explicit Survey(const Scenario& scenario)
        : overview{.frames = scenario.frames,
                   .frames_per_bar = (scenario.frames - 1) / kMostOverviewBars + 1},
          history(scenario) {}

    void on_frame(const Frame& frame) override {
        if ((frame.number - 1) % overview.frames_per_bar == 0) {
            overview.bars.push_back(0);
        }
        overview.bars.back() = std::max(overview.bars.back(), frame.ticks.size());
        if (frame.ticks.size() > overview.most_ticks) {
            overview.most_ticks = frame.ticks.size();
            overview.busiest_frame = frame.number;
        }
        history.note(frame);
    }

    void on_end(const std::vector<MeshState>& states) override { meshes = states; }

    Overview overview;
    MeshHistory history;
    std::vector<MeshState> meshes;
};

struct UnwatchedRun final : FrameSink {
    void on_frame(const Frame& /*frame*/) override {}
    void on_end(const std::vector<MeshState>& /*meshes*/) override {}
};

// A run played again from a given frame, with its reasons and with each warning in its frame.
class Rerun {
public:
    Rerun(const Scenario& scenario, const RunOptions& options, FrameNumber first)
        : world_(scenario, options.luck, diagnostics_) {
        for (FrameNumber frame = 1; frame < first; ++frame) {
            world_.step(false);
        }
        if (first > 1) {
            take_warnings();
        }
    }

    const Frame& step() { return world_.step(true); }
    const Reasons& reasons() const { return world_.reasons(); }

    std::vector<std::string> take_warnings() {
        std::vector<std::string> fresh;
        if (taken_.size() < kMostWarningsPlaced) {
            for (const Diagnostic& warning : diagnostics_.in_file_order()) {
                if (taken_.emplace(warning.place, warning.message).second) {
                    fresh.push_back(warning.message);
                }
            }
        }
        return fresh;
    }

private:
    Diagnostics diagnostics_;
    World world_;
    std::set<std::pair<SourceOffset, std::string>> taken_;
};

FrameNumber window_start(const Overview& overview, FrameNumber focus) {
    const std::size_t affordable = kMostTicksBeforeFocus / (overview.most_ticks + 1);
    const auto lead = static_cast<FrameNumber>(std::min(affordable, kMostFramesBeforeFocus));
    return std::max<FrameNumber>(1, focus - lead);
}

// Those with a fault come first, so that they are not the ones left out.
void draw_meshes(Survey& survey, RunPicture& picture) {
    std::stable_partition(survey.meshes.begin(), survey.meshes.end(), [](const MeshState& mesh) {
        return std::ranges::any_of(all_of_enum<MeshList>(), [&](MeshList list) {
            return is_fault(list) && !mesh[list].empty();
        });
    });
    const std::size_t drawn = std::min(survey.meshes.size(), kMostMeshesDrawn);
    picture.meshes_left_out = survey.meshes.size() - drawn;
    for (const MeshState& mesh : std::span(survey.meshes).first(drawn)) {
        picture.meshes.push_back(survey.history.picture(
            mesh, picture.window, std::min(kMostInstancesOfMesh, kMostInstancesDrawn / drawn)));
    }
}

}  // namespace

PicturedRun picture_run(const Scenario& scenario, const RunOptions& options, WindowChoice choice) {
    Survey survey(scenario);
    RunReport report = run_scenario(scenario, survey, options);

    const PageRoom room = choice.asked ? kLargestPage : kQuickPage;
    const FrameRange wanted = choice.asked.value_or(
        FrameRange{window_start(survey.overview, choice.focus), scenario.frames});
    const FrameNumber least = choice.asked ? wanted.from : choice.focus;
    const FrameNumber last = std::min(wanted.to, wanted.from + room.frames - 1);

    RunPicture picture{.overview = survey.overview,
                       .window = {wanted.from, wanted.from - 1},
                       .frames = PageFrames(scenario)};
    Rerun rerun(scenario, options, wanted.from);
    std::size_t ticks = 0;
    while (picture.window.to < least || (picture.window.to < last && ticks < room.ticks &&
                                         picture.frames.bytes() < room.bytes)) {
        const Frame& frame = rerun.step();
        std::vector<std::string> warnings = rerun.take_warnings();
        for (const TickId mesh : survey.history.mishaps_in(frame.number)) {
            warnings.push_back(fmt::format("wrong removal from {}", scenario.names[mesh]));
        }
        picture.frames.add(frame, rerun.reasons(), warnings);
        picture.window.to = frame.number;
        ticks += frame.ticks.size();
    }
    draw_meshes(survey, picture);
    return {std::move(report), std::move(picture)};
}

RunReport write_frame_graph(const Scenario& scenario, const RunOptions& options, FrameNumber frame,
                            const std::vector<TickId>& only, ByteSink& sink) {
    UnwatchedRun unwatched;
    RunReport report = run_scenario(scenario, unwatched, options);
    Rerun rerun(scenario, options, frame);
    const Frame& drawn = rerun.step();
    write_dot(scenario, drawn, rerun.reasons(), only, sink);
    return report;
}

}  // namespace ticksim
