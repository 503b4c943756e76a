#pragma once

#include <memory>
#include <optional>
#include <string>

#include "sim/engine/world/world.hpp"
#include "sim/order/frame_view.hpp"

namespace ticksim {

// Why an expectation does not hold.
struct Failure {
    std::string message;
    std::string help;
    std::optional<FrameNumber> frame;  // Where to look, for one that is found only at the end.
};

// Nothing, as long as the expectation holds.
using Verdict = std::optional<Failure>;

// Judges one expectation as the frames go by. After a failure it is asked no more.
class Judge {
public:
    virtual ~Judge() = default;

    // The frames that it needs to see.
    virtual FrameRange frames() const = 0;
    virtual bool needs_reasons() const { return false; }

    virtual Verdict on_frame(FrameView& view, const World& world) = 0;
    virtual Verdict on_end(const std::vector<MeshState>& /*meshes*/) { return std::nullopt; }
};

inline FrameRange one_frame_or_all(std::optional<FrameNumber> frame) {
    return frame ? FrameRange{*frame, *frame} : FrameRange{};
}

// " in frame 3", " from frame 3 to frame 9", " from frame 3 on", or nothing for the whole run.
std::string describe_window(FrameRange window, const FrameClock& clock);

std::unique_ptr<Judge> make_judge(const Scenario& scenario, const ExpectOrder& claim);
std::unique_ptr<Judge> make_judge(const Scenario& scenario, const ExpectTally& claim);
std::unique_ptr<Judge> make_judge(const Scenario& scenario, const ExpectTick& claim);
std::unique_ptr<Judge> make_judge(const Scenario& scenario, const ExpectState& claim);
std::unique_ptr<Judge> make_judge(const Scenario& scenario, const ExpectMesh& claim);
std::unique_ptr<Judge> make_judge(const Scenario& scenario, const ExpectLatency& claim);

}  // namespace ticksim
