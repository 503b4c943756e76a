#include "sim/tools/pictures/pictures.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "sim/base/text.hpp"
#include "sim/model/phrases.hpp"
#include "sim/tools/pictures/dot.hpp"
#include "sim/tools/pictures/edge_words.hpp"

namespace ticksim {
namespace {

struct PageRoom {
    FrameNumber frames = 0;
    std::size_t bytes = 0;
    std::size_t ticks = 0;  // Repeated frames take no bytes, but still take time.
};

// docs/pictures.md states each of these.
constexpr PageRoom kQuickPage{600, 2 << 20, 2'000'000};
constexpr PageRoom kLargestPage{100'000, 64 << 20, SIZE_MAX};
constexpr std::size_t kMostMeshesDrawn = 24;
constexpr std::size_t kMostInstancesOfMesh = 10'000;
constexpr std::size_t kMostInstancesDrawn = 60'000;
constexpr std::size_t kMostListed = 200;  // Of failures, of findings, and of dropped edges.

constexpr FrameNumber kMostOverviewBars = 600;
constexpr std::size_t kMostFramesBeforeFocus = 60;
constexpr std::size_t kMostTicksBeforeFocus = 50'000;

// What the mesh itself says went wrong in this frame's batches.
std::vector<std::string> removal_warnings(const Scenario& scenario, const Frame& frame) {
    std::set<std::string> warnings;
    for (const RemovalRecord& removal : frame.removals) {
        if (removal.went_wrong) {
            warnings.insert("wrong removal from " + scenario.names[removal.mesh]);
        }
        if (removal.out_of_range > 0) {
            warnings.insert("an index is out of range in " + scenario.names[removal.mesh]);
        }
    }
    return {warnings.begin(), warnings.end()};
}

// Runs the whole scenario, and keeps what a page needs to know of it before it picks its frames.
class RunSurvey final : public Observer {
public:
    RunSurvey(const Scenario& scenario, Luck luck, const LintOptions& lint_options)
        : overview{.frames = scenario.frames,
                   .frames_per_bar = (scenario.frames - 1) / kMostOverviewBars + 1},
          tick_spans_(scenario.ticks.size(), FrameRange{0, 0}) {
        Run run(scenario, luck);
        run.world().keep_all();
        report = judge(run.watch(*this), lint_options);
        grown = run.scenario();
        const std::span failed = report.failed_expectations;
        for (const Diagnostic& failure : failed.first(std::min(failed.size(), kMostListed))) {
            if (const auto frame = report.failure_frames.find(failure.place);
                frame != report.failure_frames.end()) {
                failures[frame->second].push_back(failure.message);
                overview.fault_frames.insert(frame->second);
            }
        }
    }

    void on_frame(Run& run) override {
        const Frame& frame = run.frame();
        if ((frame.number - 1) % overview.frames_per_bar == 0) {
            overview.bars.push_back(0);
        }
        overview.bars.back() = std::max(overview.bars.back(), frame.ticks.size());
        if (frame.ticks.size() > overview.most_ticks) {
            overview.most_ticks = frame.ticks.size();
            overview.busiest_frame = frame.number;
        }
        tick_spans_.grow_to(run.scenario().ticks.size(), FrameRange{0, 0});
        for (const TickRecord& tick : frame.ticks) {
            FrameRange& span = tick_spans_[tick.tick];
            span = {span.from == 0 ? frame.number : span.from, frame.number};
        }
        if (overview.fault_frames.size() < kMostListed &&
            !removal_warnings(run.scenario(), frame).empty()) {
            overview.fault_frames.insert(frame.number);
        }
    }

    // Those with a fault come first, so that they are not the ones left out.
    void on_end(Run& run) override {
        meshes = run.meshes();
        std::stable_partition(meshes.begin(), meshes.end(), [](const MeshState& mesh) {
            return has_faults(mesh) || mesh.out_of_range.count > 0;
        });
    }

    // Whether each thing's first and last ticks leave room for one in these frames.
    IdVector<TickId, bool> active_in(FrameRange frames) const {
        IdVector<TickId, bool> active;
        for (const FrameRange span : tick_spans_) {
            active.add(span.from <= frames.to && frames.from <= span.to);
        }
        return active;
    }

    RunReport report;
    Scenario grown;
    Overview overview;
    std::map<FrameNumber, std::vector<std::string>> failures;  // Of expectations.
    std::vector<MeshState> meshes;

private:
    IdVector<TickId, FrameRange> tick_spans_;
};

// Has the frames from `first` on record their reasons.
class ReasonsFrom final : public Observer {
public:
    explicit ReasonsFrom(FrameNumber first) : first_(first) {}

    bool before_frame(FrameNumber frame) override { return frame >= first_; }
    void on_frame(Run& /*run*/) override {}

private:
    FrameNumber first_;
};

// Keeps one frame with its reasons.
struct KeptFrame final : Observer {
    explicit KeptFrame(FrameNumber number) : wanted(number) {}

    bool before_frame(FrameNumber number) override { return number == wanted; }
    void on_frame(Run& run) override {
        if (run.frame().number == wanted) {
            frame = run.frame();
            reasons = run.reasons();
        }
    }

    FrameNumber wanted;
    Frame frame;
    Reasons reasons;
};

// Plays the run again, and draws from `wanted.from` on: as far as `least` in any case, and then
// while there is room.
RunPicture draw_window(const Scenario& scenario, Luck luck, const RunSurvey& survey,
                       FrameRange wanted, FrameNumber least, PageRoom room) {
    wanted.to = std::min(wanted.to, wanted.from + room.frames - 1);
    RunPicture picture{.overview = survey.overview,
                       .window = {wanted.from, wanted.from - 1},
                       .timeline = PageTimeline(scenario, survey.active_in(wanted))};
    const std::span meshes =
        std::span(survey.meshes).first(std::min(survey.meshes.size(), kMostMeshesDrawn));
    picture.meshes_left_out = survey.meshes.size() - meshes.size();
    std::vector<FateRecorder> recorders(meshes.size(), FateRecorder(wanted.from));

    ReasonsFrom reasons(wanted.from);
    Run run(scenario, luck);
    run.watch(reasons).world().keep_all();
    for (std::size_t i = 0; i < meshes.size(); ++i) {
        run.world().meshes().observe(*scenario.ticks[meshes[i].mesh].mesh, recorders[i]);
    }
    for (FrameNumber frame = 1; frame < wanted.from; ++frame) {
        run.step();
    }
    std::size_t ticks = 0;
    while (picture.window.to < least || (picture.window.to < wanted.to && ticks < room.ticks &&
                                         picture.timeline.bytes() < room.bytes)) {
        const Frame& frame = run.step();
        std::vector<std::string> warnings = removal_warnings(scenario, frame);
        if (const auto placed = survey.failures.find(frame.number);
            placed != survey.failures.end()) {
            warnings.insert(warnings.begin(), placed->second.begin(), placed->second.end());
        }
        picture.timeline.add(frame, run.reasons(), warnings);
        for (FateRecorder& recorder : recorders) {
            recorder.end_frame(frame.number);
        }
        picture.window.to = frame.number;
        ticks += frame.ticks.size();
    }
    for (std::size_t i = 0; i < meshes.size(); ++i) {
        picture.meshes.push_back(recorders[i].picture(
            scenario, meshes[i],
            std::min(kMostInstancesOfMesh, kMostInstancesDrawn / meshes.size())));
    }
    return picture;
}

// From frame 1 if that reaches the focus, and otherwise from a little before it.
RunPicture draw_window_with(FrameNumber focus, const Scenario& scenario, Luck luck,
                            const RunSurvey& survey) {
    if (focus <= kQuickPage.frames) {
        RunPicture picture =
            draw_window(scenario, luck, survey, {1, scenario.frames}, 1, kQuickPage);
        if (picture.window.to >= focus) {
            return picture;
        }
    }
    const std::size_t affordable = kMostTicksBeforeFocus / (survey.overview.most_ticks + 1);
    const auto lead = static_cast<FrameNumber>(std::min(affordable, kMostFramesBeforeFocus));
    return draw_window(scenario, luck, survey,
                       {std::max<FrameNumber>(1, focus - lead), scenario.frames}, focus,
                       kQuickPage);
}

PageFinding finding_on_page(const Finding& finding, const Scenario& scenario,
                            const PageTimeline& timeline) {
    PageFinding shown{.code = finding.code,
                      .severity = finding.severity,
                      .place = scenario.source.describe_line(finding.place),
                      .text = finding.message,
                      .frames = finding.frames};
    for (const AccessPair& pair : finding.pairs) {
        const std::optional<std::uint32_t> writer = timeline.row_of(pair.writer);
        const std::optional<std::uint32_t> reader = timeline.row_of(pair.reader);
        if (writer && reader) {
            shown.links.push_back({*writer, *reader, scenario.values[pair.value], pair.frames});
        }
    }
    return shown;
}

// The first frame with a warning or a failed expectation, or failing that with a finding.
FrameNumber first_fault(const Overview& overview, const std::vector<Finding>& findings) {
    if (!overview.fault_frames.empty()) {
        return *overview.fault_frames.begin();
    }
    std::optional<FrameNumber> first;
    for (const Finding& finding : findings) {
        if (finding.frames.count() > 0) {
            first = std::min(finding.frames.ranges().front().from, first.value_or(overview.frames));
        }
    }
    return first.value_or(1);
}

}  // namespace

PicturedRun picture_run(const Scenario& scenario, Luck luck, WindowChoice choice,
                        const LintOptions& lint_options) {
    RunSurvey survey(scenario, luck, lint_options);
    const std::vector<Finding>& findings = survey.report.findings;
    const FrameNumber focus = choice.focus.value_or(first_fault(survey.overview, findings));
    RunPicture picture = choice.asked ? draw_window(scenario, luck, survey, *choice.asked,
                                                    choice.asked->from, kLargestPage)
                                      : draw_window_with(focus, scenario, luck, survey);

    picture.is_shuffled = luck.is_shuffled();
    picture.finding_count = findings.size();
    for (const Finding& finding :
         std::span(findings).first(std::min(findings.size(), kMostListed))) {
        picture.findings.push_back(finding_on_page(finding, scenario, picture.timeline));
    }
    picture.dropped_edge_count = scenario.dropped_edges.size();
    for (const auto& [dependant, edge] :
         std::span(scenario.dropped_edges)
             .first(std::min(scenario.dropped_edges.size(), kMostListed))) {
        picture.dropped_edges.push_back(
            {is_hidden_edge(edge),
             fmt::format("{} ({})", describe_dropped(scenario, dependant, edge).message,
                         describe_origin(scenario, dependant, edge))});
    }
    return {std::move(survey.report), std::move(picture)};
}

RunReport write_frame_graph(const Scenario& scenario, Luck luck, const GraphChoice& choice,
                            const LintOptions& lint_options, ByteSink& sink) {
    KeptFrame kept(choice.frame);
    Run run(scenario, luck);
    run.world().keep_all();
    RunReport report = judge(run.watch(kept), lint_options);
    write_dot({run.scenario(), kept.frame, kept.reasons, report.findings}, choice.only,
              choice.options, sink);
    return report;
}

}  // namespace ticksim
