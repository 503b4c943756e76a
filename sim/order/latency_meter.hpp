#pragma once

#include <map>
#include <optional>
#include <tuple>
#include <vector>

#include "sim/engine/world/world.hpp"
#include "sim/model/frame_set.hpp"
#include "sim/order/latency.hpp"

namespace ticksim {

// How old one value was in the frames that were judged.
struct Ages {
    // Of the frames by which a stamp had reached it: the least age, and the first of the greatest.
    FrameNumber least = 0;
    std::optional<LatencySample> oldest;

    // How many frames were judged before that, which is its age in the last of them.
    FrameNumber frames_unreached = 0;
    FrameNumber last_frame_unreached = 0;

    FrameSet late;  // The frames in which it was older than `max_frames`.

    bool has_any() const { return oldest || frames_unreached > 0; }
    FrameNumber greatest() const;
};

struct LatencyOptions {
    bool allow_luck = false;
    FrameNumber max_frames = 0;
    bool may_stamp_itself = false;
    std::optional<FrameNumber> only_frame;  // Leaves the other frames out of the Ages.
};

// Decides in which frames each value of `to` is judged, and keeps how old it was in them.
// From the first frame by which both the value and one of `from` have been written, every unpaused
// frame that writes either is judged, until the last writer of the value is destroyed. So a value
// that is no longer written grows old while `from` goes on.
class LatencyMeter {
public:
    struct Target {
        ValueName name;
        SourceOffset place{};                  // Of the first `writes` that names it.
        FrameNumber last_written = 0;          // 0 if it never was.
        std::shared_ptr<StampedWrite> newest;  // Null if no stamp has arrived.
        FrameNumber frames_judged = 0;

        // Frames without a living writer count only if another writer is spawned later. That is
        // not known yet, so the ages are kept both with and without those frames.
        Ages all_ages;
        std::optional<Ages> ages_before_gap;

        const Ages& ages() const { return ages_before_gap ? *ages_before_gap : all_ages; }
    };

    LatencyMeter(const Scenario& scenario, const AccessIndex& accesses, const ValueChoice& from,
                 const ValueChoice& to, const LatencyOptions& options);

    LatencyTracker& tracker() { return tracker_; }
    const LatencyTracker& tracker() const { return tracker_; }

    // Show it every frame.
    void on_frame(FrameView& view, const World& world);

    // Those of `to` that have been written, by name. Of spawned actors' values that are gone, only
    // the one that was furthest behind stands for those that were otherwise alike.
    std::vector<const Target*> targets() const;

    // One that has no frames, if it was never written.
    const Target& target(ValueId value) const;

private:
    void retire(ValueId value);
    ActorLife life_of_writers(ValueId value, const World& world) const;
    void judge(ValueId value, FrameNumber frame, bool has_writer);

    const Scenario& scenario_;
    const AccessIndex& accesses_;
    LatencyOptions options_;
    LatencyTracker tracker_;
    std::vector<std::string> to_patterns_;
    std::map<ValueId, Target> targets_;

    // Of the values of destroyed actors, the one furthest behind of each kind. A kind is a name
    // such as Bullet_*.x, a place, and whether it was reached, judged, and matched by each of `to`.
    std::map<std::tuple<ValueId, SourceOffset, std::vector<bool>>, Target> retired_;

    // The targets that have been written and may be again, so that a frame costs nothing for the
    // copies that are not spawned yet or are gone.
    std::vector<ValueId> open_;
};

}  // namespace ticksim
