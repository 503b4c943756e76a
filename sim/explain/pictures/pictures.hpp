#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/explain/pictures/page.hpp"
#include "sim/judge/verdict.hpp"
#include "sim/run/run.hpp"
#include "sim/trace/diff.hpp"

// Runs a scenario for a picture. The whole run is judged first; for a page it is then played again,
// as far as the page goes, so that a long run does not pay for reasons that nobody will see.
namespace ticksim {

// Which frames a page shows. With neither set, it holds the run's first fault.
struct WindowChoice {
    std::optional<FrameRange> asked;   // It is cut short only if no browser could open it.
    std::optional<FrameNumber> focus;  // A window that opens quickly, and holds this frame.
};

struct PicturedRun {
    RunReport report;
    RunPicture picture;
};

// The window's frames must be frames of the run.
PicturedRun picture_run(const Scenario& scenario, Luck luck, WindowChoice choice,
                        const LintOptions& lint_options = {});

// Keeps later actors from taking the ids of those that tick, or are waited for, in the latest
// frame.
void keep_those_in_frame(Run& run);

// Which graph to draw.
struct GraphChoice {
    FrameNumber frame = 1;
    std::optional<Slice<Match>> only;  // If any, just these and their neighbours.
    std::string options;               // Those of the command that change the run, for the title.
};

// One frame's dependency graph, for Graphviz.
RunReport write_frame_graph(const Scenario& scenario, Luck luck, const GraphChoice& choice,
                            const LintOptions& lint_options, ByteSink& sink);

// The point where a diff first found a difference, with the two traces side by side. Long runs of
// equal rows are skipped, and so is whatever follows the first thousand.
std::optional<SideBySide> first_divergence(const TraceDiff& diff);

// The first place where a scenario's run departs from a golden trace, if any. Throws TraceError.
std::optional<SideBySide> first_divergence(const Scenario& scenario, ByteSource& golden,
                                           bool ignore_luck);

}  // namespace ticksim
