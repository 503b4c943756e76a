#include "sim/explain/pictures/pictures.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "sim/base/text.hpp"
#include "sim/explain/pictures/page.hpp"
#include "sim/model/phrases.hpp"
#include "sim/model/spawning.hpp"

namespace ticksim {
namespace {

constexpr std::size_t kFramesBeforeFocus = 60;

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
                   .frames_per_bar = (scenario.frames - 1) / PageBudget::kBars + 1},
          tick_spans_(scenario.ticks.size(), FrameRange{0, 0}) {
        Run run(scenario, luck);
        report = judge(run.watch(*this), lint_options);
        names = run.scenario().names;
        for (FrameNumber frame = 1; scenario.clock.uses_seconds();
             frame += overview.frames_per_bar) {
            overview.bar_starts.push_back(
                scenario.clock.start_of(std::min(frame, scenario.frames + 1)).seconds);
            if (frame > scenario.frames) {
                break;
            }
        }
        for (const Diagnostic& failure : first_for_page(report.failed_expectations)) {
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
        for (const TickRecord& tick : frame.ticks) {
            if (!is_from_class(run.scenario(), tick.tick)) {
                FrameRange& span = tick_spans_[tick.tick];
                span = {span.from == 0 ? frame.number : span.from, frame.number};
            }
        }
        if (frame.paused) {
            overview.paused.add(frame.number);
        }
        note_lives(frame, run.scenario().names);
        if (overview.fault_frames.size() < PageBudget::kPerList &&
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

    // Whether each thing may tick in these frames: its first tick is not after them, and its last
    // not before them. False for the parts of actors that are spawned from a class.
    IdVector<ObjectId, bool> active_in(FrameRange frames) const {
        IdVector<ObjectId, bool> active;
        for (const FrameRange span : tick_spans_) {
            active.add(span.from <= frames.to && frames.from <= span.to);
        }
        return active;
    }

    RunReport report;
    Names
        names;  // Of the ids in `report` and `meshes`, which a spawned actor has only in this run.
    Overview overview;
    std::map<FrameNumber, std::vector<std::string>> failures;  // Of expectations.
    std::vector<MeshState> meshes;

private:
    void note_lives(const Frame& frame, const Names& current) {
        for (const EventRecord& event : frame.events) {
            if (event.ignored || !event.target) {
                continue;
            }
            const std::string& name = current[*event.target];
            if (event.action == Action::Spawn && overview.lives.size() < PageBudget::kRows) {
                overview.lives.try_emplace(name, FrameRange{frame.number, overview.frames});
            } else if (event.action == Action::Destroy && overview.lives.contains(name)) {
                overview.lives[name].to = frame.number;
            }
        }
    }

    IdVector<ObjectId, FrameRange> tick_spans_;
};

// Plays the run again, and draws some of its frames.
class WindowPainter final : public Observer {
public:
    WindowPainter(Scenario scenario, Luck luck, const RunSurvey& survey)
        : survey_(survey),
          scenario_(std::move(scenario)),
          meshes_(declare_meshes()),
          recorders_(meshes_.size(), FateRecorder(1)),
          run_(scenario_, luck) {
        run_.watch(*this);
        for (std::size_t i = 0; i < meshes_.size(); ++i) {
            run_.world().meshes().observe(*scenario_.ticks[meshes_[i].mesh].mesh, recorders_[i]);
        }
    }

    // Starts a window, in place of any earlier one. Its frames must be yet to come.
    void start(FrameRange wanted, PageRoom room) {
        wanted_ = {wanted.from, std::min(wanted.to, wanted.from + room.frames - 1)};
        room_ = room;
        ticks_ = 0;
        picture_.emplace(
            RunPicture{.overview = survey_.overview,
                       .window = {wanted.from, wanted.from - 1},
                       .timeline = PageTimeline(run_.scenario(), survey_.active_in(wanted_)),
                       .meshes_left_out = survey_.meshes.size() - meshes_.size()});
        for (FateRecorder& recorder : recorders_) {
            recorder.start_again(wanted.from);
        }
    }

    // As far as `least` in any case, and then while there is room. Returns the last frame drawn.
    FrameNumber draw(FrameNumber least) {
        const FrameRange& window = picture_->window;
        while (window.to < least || (window.to < wanted_.to && ticks_ < room_.ticks &&
                                     picture_->timeline.bytes() < room_.bytes)) {
            run_.step();
        }
        return window.to;
    }

    RunPicture finish() {
        picture_->timeline.finish();
        for (std::size_t i = 0; i < meshes_.size(); ++i) {
            picture_->meshes.push_back(recorders_[i].picture(
                scenario_, meshes_[i],
                std::min(PageBudget::kInstancesPerMesh, PageBudget::kInstances / meshes_.size())));
        }
        return std::move(*picture_);
    }

    bool before_frame(FrameNumber frame) override { return frame >= wanted_.from; }

    void on_frame(Run& run) override {
        const Frame& frame = run.frame();
        if (frame.number < wanted_.from) {
            return;
        }
        std::vector<std::string> warnings = removal_warnings(run.scenario(), frame);
        if (const auto placed = survey_.failures.find(frame.number);
            placed != survey_.failures.end()) {
            warnings.insert(warnings.begin(), placed->second.begin(), placed->second.end());
        }
        keep_those_in_frame(run);
        picture_->timeline.add(frame, run.reasons(), warnings);
        for (FateRecorder& recorder : recorders_) {
            recorder.end_frame(frame.number);
        }
        picture_->window.to = frame.number;
        ticks_ += frame.ticks.size();
    }

private:
    // How the meshes to be drawn end, under the ids that they have in this run.
    std::vector<MeshState> declare_meshes() {
        const auto drawn =
            std::span(survey_.meshes).first(std::min(survey_.meshes.size(), PageBudget::kMeshes));
        std::vector<MeshState> meshes(drawn.begin(), drawn.end());
        for (MeshState& state : meshes) {
            state.mesh =
                declare_named_copy(scenario_, survey_.names[state.mesh]).value_or(state.mesh);
        }
        return meshes;
    }

    const RunSurvey& survey_;
    Scenario scenario_;
    std::vector<MeshState> meshes_;
    std::vector<FateRecorder> recorders_;  // For each of those.
    Run run_;

    FrameRange wanted_;
    PageRoom room_;
    std::size_t ticks_ = 0;
    std::optional<RunPicture> picture_;
};

// From frame 1 if that reaches the focus or nearly does. Otherwise as much of the end as fitted of
// the start, or else from a little before the focus.
void draw_window_with(FrameNumber focus, const Overview& overview, WindowPainter& painter) {
    const std::size_t affordable = PageBudget::kPerFrame / (overview.most_ticks + 1);
    const auto lead = static_cast<FrameNumber>(std::min(affordable, kFramesBeforeFocus));
    const FrameNumber late_start = std::max<FrameNumber>(1, focus - lead);
    painter.start({1, overview.frames}, PageBudget::kQuick);
    FrameNumber drawn = painter.draw(1);
    for (const FrameNumber wanted : {overview.frames - drawn + 1, late_start}) {
        if (drawn < late_start) {
            const FrameNumber start = std::clamp(wanted, drawn + 1, late_start);
            painter.start({start, overview.frames}, PageBudget::kQuick);
            drawn = painter.draw(start);
        }
    }
    painter.draw(focus);
}

PageFinding finding_on_page(const Finding& finding, const Scenario& scenario, const Names& names,
                            const PageTimeline& timeline) {
    PageFinding shown{finding, scenario.source.describe_line(finding.place)};
    for (const AccessPair& pair : finding.pairs) {
        const std::optional<std::uint32_t> writer = timeline.row_of(names[pair.writer]);
        const std::optional<std::uint32_t> reader = timeline.row_of(names[pair.reader]);
        if (writer && reader) {
            shown.links.push_back({*writer, *reader, pair.value, pair.frames});
        }
    }
    return shown;
}

// The first frame with a warning or a failed expectation, or failing that with a finding.
FrameNumber first_fault(const Overview& overview, const std::vector<Finding>& findings) {
    if (!overview.fault_frames.empty()) {
        return *overview.fault_frames.begin();
    }
    std::optional<std::pair<bool, FrameNumber>> first;  // Errors come before warnings.
    for (const Finding& finding : findings) {
        if (finding.frames.count() > 0) {
            const std::pair own(finding.severity != Severity::Error,
                                finding.frames.ranges().front().from);
            first = std::min(own, first.value_or(own));
        }
    }
    return first ? first->second : 1;
}

}  // namespace

void keep_those_in_frame(Run& run) {
    for (const TickRecord& tick : run.frame().ticks) {
        run.world().keep(tick.tick);
    }
    for (const Visit& visit : run.reasons().visits) {
        run.world().keep(visit.tick);
        for (const EdgeReason& reason : run.reasons().edges[visit.edges]) {
            run.world().keep(reason.edge.prerequisite);
        }
    }
}

PicturedRun picture_run(const Scenario& scenario, Luck luck, WindowChoice choice,
                        const LintOptions& lint_options) {
    RunSurvey survey(scenario, luck, lint_options);
    const std::vector<Finding>& findings = survey.report.findings;
    const FrameNumber focus = choice.focus.value_or(first_fault(survey.overview, findings));
    WindowPainter painter(scenario, luck, survey);
    if (choice.asked) {
        painter.start(*choice.asked, PageBudget::kLargest);
        painter.draw(choice.asked->from);
    } else {
        draw_window_with(focus, survey.overview, painter);
    }
    RunPicture picture = painter.finish();

    picture.opens_at = focus;
    std::erase_if(picture.overview.lives, [&](const auto& entry) {
        return entry.second.from <= picture.window.to && picture.window.from <= entry.second.to;
    });
    picture.is_shuffled = luck.is_shuffled();
    picture.finding_count = findings.size();
    for (const Finding& finding : first_for_page(findings)) {
        picture.findings.push_back(
            finding_on_page(finding, scenario, survey.names, picture.timeline));
    }
    picture.dropped_edge_count = scenario.dropped_edges.size();
    for (const auto& [dependant, edge] : first_for_page(scenario.dropped_edges)) {
        picture.dropped_edges.push_back(
            {is_hidden_edge(edge),
             fmt::format("{} ({})", describe_dropped(scenario, dependant, edge).message,
                         describe_origin(scenario, dependant, edge))});
    }
    return {std::move(survey.report), std::move(picture)};
}

}  // namespace ticksim
