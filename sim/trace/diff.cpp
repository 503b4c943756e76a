#include "sim/trace/diff.hpp"

#include <algorithm>
#include <set>

#include "sim/base/text.hpp"
#include "sim/trace/diff/diff_frames.hpp"
#include "sim/trace/diff/diff_summaries.hpp"
#include "sim/trace/diff_meshes.hpp"
#include "sim/trace/reader.hpp"

namespace ticksim {
namespace {

// Puts the renames first, in place of the many differences that each of them makes.
void fold_renames(const RenameFinder& finder, const Scenario* scenario,
                  std::vector<Difference>& differences) {
    const std::map<TickId, TickId> renames = finder.find(scenario);
    std::set<TickId> renamed;
    for (const auto& [before, after] : renames) {
        renamed.insert({before, after});
    }
    const auto is_renamed = [&](TickId name) { return renamed.contains(name); };
    std::erase_if(differences, [&](const Difference& difference) {
        return (difference.topic.subject && is_renamed(*difference.topic.subject)) ||
               std::ranges::any_of(difference.others, is_renamed);
    });
    const std::vector<Difference> lines = finder.describe(renames);
    differences.insert(differences.begin(), lines.begin(), lines.end());
}

// Compares two traces that list their frames.
class TraceDiffer {
public:
    TraceDiffer(const Names& names, LuckJudge* luck, DifferenceLog& differences, TraceDiff& diff)
        : names_(names),
          luck_(luck),
          differences_(differences),
          diff_(diff),
          frames_(names, luck, differences),
          renames_(names) {}

    void compare(TraceReader& old_trace, TraceReader& new_trace, const Scenario* scenario) {
        const auto number_of = [](const RecordedFrame* recorded) {
            return recorded != nullptr ? recorded->frame.number : kLastPossibleFrame + 1;
        };
        const RecordedFrame* was = old_trace.next_frame();
        const RecordedFrame* now = new_trace.next_frame();
        while (was != nullptr || now != nullptr) {
            const FrameNumber frame = std::min(number_of(was), number_of(now));
            const bool in_old = number_of(was) == frame;
            const bool in_new = number_of(now) == frame;
            compare_frame(frame, in_old ? was : nullptr, in_new ? now : nullptr);
            was = in_old ? old_trace.next_frame() : was;
            now = in_new ? new_trace.next_frame() : now;
        }
        compare_meshes(old_trace.take_meshes(), new_trace.take_meshes());
        frames_.add_totals();
        fold_renames(renames_, scenario, differences_.all());
    }

private:
    void compare_frame(FrameNumber number, const RecordedFrame* was, const RecordedFrame* now) {
        const bool was_equal = differences_.all().empty();
        const bool is_shared = was != nullptr && now != nullptr;
        if (is_shared) {
            frames_.compare(*was, *now);
        } else if (now != nullptr) {
            differences_.add({Change::FrameAdded}, number, [] { return "this frame is new"; });
        } else {
            differences_.add({Change::FrameRemoved}, number, [] { return "this frame is gone"; });
        }
        for (const auto& [side, recorded] :
             {std::pair(TraceSide::Old, was), std::pair(TraceSide::New, now)}) {
            if (recorded == nullptr) {
                continue;
            }
            frames_.count(side, recorded->frame);
            renames_.note_frame(side, recorded->frame, is_shared);
            if (was_equal && !differences_.all().empty()) {
                (side == TraceSide::Old ? diff_.before : diff_.after).frame = *recorded;
            }
        }
    }

    void prepare_meshes(TraceSide side, std::vector<RecordedMesh>& meshes) {
        for (RecordedMesh& mesh : meshes) {
            if (luck_ != nullptr && luck_->has_reordered(names_[mesh.state.mesh])) {
                for (std::vector<InstanceId>& list : mesh.state.lists) {
                    std::ranges::sort(list);
                }
            }
            renames_.note_mesh(side, mesh);
        }
    }

    void compare_meshes(std::vector<RecordedMesh> before, std::vector<RecordedMesh> after) {
        const bool was_equal = differences_.all().empty();
        prepare_meshes(TraceSide::Old, before);
        prepare_meshes(TraceSide::New, after);
        diff_meshes(before, after, names_, differences_);
        if (was_equal && !differences_.all().empty()) {
            diff_.before.meshes = std::move(before);
            diff_.after.meshes = std::move(after);
        }
    }

    const Names& names_;
    LuckJudge* luck_;
    DifferenceLog& differences_;
    TraceDiff& diff_;
    FrameDiffer frames_;
    RenameFinder renames_;
};

}  // namespace

TraceDiff diff_traces(ByteSource& before, ByteSource& after, LuckJudge* luck,
                      const Scenario* scenario) {
    NameTable names;
    TraceReader old_trace(before, names);
    // The judge looks at the frame that the run is in, so the reader must not get ahead.
    TraceReader new_trace(after, names, luck != nullptr);
    const FrameClock frames_only;
    DifferenceLog differences(names.names(), scenario != nullptr ? scenario->clock : frames_only);
    TraceDiff diff;
    if (old_trace.summary() && new_trace.summary()) {
        diff_summaries(*old_trace.summary(), *new_trace.summary(), names.names(), differences);
        diff.before.summary = old_trace.summary();
        diff.after.summary = new_trace.summary();
    } else if (old_trace.summary() || new_trace.summary()) {
        throw SummaryMismatch(TraceError(
            old_trace.summary() ? before : after, {},
            "this is a summary and the other trace is not; a summary can only be compared with "
            "another summary"));
    } else {
        TraceDiffer(names.names(), luck, differences, diff).compare(old_trace, new_trace, scenario);
    }
    differences.tell(diff.lines, diff.things);
    diff.detail_differs = old_trace.detail() != new_trace.detail();
    diff.names = std::move(names).take_names();
    return diff;
}

}  // namespace ticksim
