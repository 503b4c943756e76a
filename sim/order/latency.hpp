#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "sim/engine/world/world.hpp"
#include "sim/model/finding.hpp"
#include "sim/order/frame_view.hpp"

// Ages leave out paused frames. So beside its frame's number, each record here has a `clock`: the
// number of unpaused frames up to and including that one. A stamp is such a number too.
namespace ticksim {

struct StampedWrite;

// Why a read got a write of an earlier frame.
enum class LagCause : std::uint8_t { None, ReaderFirst, Luck, WriterIdle };

// A tick's read of a value, with the write that it saw.
struct StampedRead {
    ObjectId reader{};
    std::uint32_t reader_number = 0;  // Of its actor, since a later copy may take the id.
    FrameNumber frame = 0;
    FrameNumber clock = 0;
    LagCause cause = LagCause::None;
    std::shared_ptr<StampedWrite> write;  // Null if the value has no stamp yet.

    FrameNumber frames_lost() const;
};

// A write that passed a stamp on. Following `source` back gives the path that the stamp took.
struct StampedWrite {
    ValueName value;
    ObjectId writer{};
    std::uint32_t writer_number = 0;
    FrameNumber frame = 0;
    FrameNumber clock = 0;
    FrameNumber stamp = 0;
    std::uint32_t links = 0;  // The length of the path.
    StampedRead source;       // Without a write if this is the write of `from` itself.
};

// A value at the end of a frame.
struct LatencySample {
    ValueId value{};  // In that frame.
    FrameNumber frame = 0;
    FrameNumber clock = 0;
    std::shared_ptr<StampedWrite> newest;  // Null if no stamp has arrived yet.

    FrameNumber latency() const { return clock - newest->stamp; }
};

// Measures how many frames the values `to` are behind the values `from`, as the frames go by.
// A write of `from` stamps it with the frame's clock, and each tick passes the newest stamp that
// it reads on to all that it writes. If Move reads input and writes location, but runs before the
// tick that writes input, then in frame 5 location has stamp 4, and a latency of 1.
class LatencyTracker {
public:
    // Unless `allow_luck`, a read sees a write of its own frame only if that is guaranteed to come
    // first, and the frames must have their reasons noted.
    // A value that is chosen as both is not one of `from`, unless `may_stamp_itself`.
    LatencyTracker(const Scenario& scenario, const AccessIndex& accesses, ValueChoice from,
                   ValueChoice to, bool allow_luck, bool may_stamp_itself = false);

    // Calls `listener` for each read of `value`, one of `from`, by each of `readers`.
    void watch(ValueId value, std::span<const ObjectId> readers,
               std::function<void(const StampedRead&)> listener);

    // Show it every frame. Gives a sample for each of `to` that the frame wrote.
    const std::vector<LatencySample>& on_frame(FrameView& view);

    FrameNumber clock() const { return clock_; }

    // The number of the latest frame that wrote any of `from`, or 0.
    FrameNumber from_last_written() const { return from_last_written_; }

private:
    // A write of the current frame.
    struct RecentWrite {
        std::shared_ptr<StampedWrite> write;
        std::uint32_t turn = 0;    // The earliest turn of its writer and of all later writers.
        std::uint32_t newest = 0;  // The index of the newest write up to this one.
    };

    struct ValueState {
        ValueId id{};
        ValueName name;
        bool is_from = false;
        bool is_to = false;
        FrameNumber last_written = 0;
        std::uint32_t first_turn = kNoIndex;   // The earliest of `in_this_frame`.
        FrameNumber stamp_at_frame_start = 0;  // A copy, which spares each read a look-up.
        std::shared_ptr<StampedWrite> at_frame_start;
        std::shared_ptr<StampedWrite> newest;
        std::vector<RecentWrite> in_this_frame;

        void start_frame_with(std::shared_ptr<StampedWrite> write);
        void add(std::shared_ptr<StampedWrite> write, std::uint32_t turn);
    };

    // What one tick does to the values that lead to `to`.
    struct TickAccesses {
        std::vector<ValueState*> reads;
        std::vector<ValueState*> writes;
        ValueState* watched = nullptr;
        std::uint32_t number = 0;     // Of its actor.
        std::size_t newest_read = 0;  // Which of `reads` had the newest stamp last time.

        // The newest write that it could read from an actor that has since been destroyed.
        std::shared_ptr<StampedWrite> left_behind;
    };

    ValueState& add_value(ValueId value);
    void list_accesses_of(ObjectId tick);
    void follow_spawns(const Frame& frame);
    bool is_seen_by(ObjectId reader, ObjectId writer, FrameView& view) const;
    std::uint32_t first_turn_unseen_by(std::uint32_t position, FrameView& view) const;
    const std::shared_ptr<StampedWrite>& write_seen_by(ObjectId reader, const ValueState& value,
                                                       std::uint32_t first_unseen,
                                                       FrameView& view) const;
    StampedRead with_write(StampedRead read, std::shared_ptr<StampedWrite> write,
                           std::uint32_t position, FrameView& view) const;
    void write(ValueState& value, const StampedRead& source, FrameView& view);
    void run_tick(TickAccesses& tick, std::uint32_t position, FrameView& view);

    const Scenario& scenario_;
    const AccessIndex& accesses_;
    ValueChoice from_;
    ValueChoice to_;
    bool may_stamp_itself_;
    bool allow_luck_;
    FrameNumber clock_ = 0;
    FrameNumber from_last_written_ = 0;
    std::map<ValueId, ValueState> values_;
    std::map<ObjectId, TickAccesses> ticks_;
    std::function<void(const StampedRead&)> listener_;
    std::vector<ValueState*> written_;
    std::vector<LatencySample> samples_;
};

// The writes by which a sample's stamp came, starting with the write of `from`.
std::vector<const StampedWrite*> path_of(const LatencySample& sample);

// "because Camera runs before Player", for a read that lost frames.
std::string describe_lag(const Scenario& scenario, const StampedRead& read);

// "input -> location -> view", with the middle of a long path left out.
std::string describe_route(const Scenario& scenario, const LatencySample& sample);

// A line for each link of the path that lost frames, with the cause.
std::vector<std::string> describe_losses(const Scenario& scenario, const LatencySample& sample);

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
