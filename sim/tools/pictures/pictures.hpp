#pragma once

#include <optional>
#include <vector>

#include "sim/run/run.hpp"
#include "sim/tools/pictures/page.hpp"

// Runs a scenario for a picture. The whole run is judged first; then it is played again, only as
// far as the picture goes, so that a long run does not pay for reasons that nobody will see.
namespace ticksim {

struct WindowChoice {
    std::optional<FrameRange> asked;  // It is cut short only if no browser could open it.
    FrameNumber focus = 1;            // Otherwise the window is one that opens quickly, round this.
};

struct PicturedRun {
    RunReport report;
    RunPicture picture;
};

// The window's frames must be frames of the run.
PicturedRun picture_run(const Scenario& scenario, const RunOptions& options, WindowChoice choice);

RunReport write_frame_graph(const Scenario& scenario, const RunOptions& options, FrameNumber frame,
                            const std::vector<TickId>& only, ByteSink& sink);

}  // namespace ticksim
