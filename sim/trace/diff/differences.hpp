#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "sim/model/declarations.hpp"
#include "sim/model/frame_clock.hpp"

namespace ticksim {

enum class Change : std::uint8_t {
    FrameAdded,
    FrameRemoved,
    Pause,
    Delta,
    Time,
    Rename,
    TickCount,
    Group,
    Dt,
    Order,
    Event,
    EventOrder,
    CycleAdded,
    CycleRemoved,
    CycleOrder,
    Removal,
    Digest,
    Mesh,
};

// What a difference is about. Differences with one topic, in any number of frames, share a line.
struct DifferenceKey {
    Change change{};
    std::optional<TickId> subject;
    std::size_t variant = 0;   // Which action or which list, where `change` has several.
    std::uint64_t record = 0;  // Keeps apart the events that have one action and one target.

    auto operator<=>(const DifferenceKey&) const = default;
};

// One difference between two traces, with the frames in which it was seen.
struct Difference {
    DifferenceKey topic;
    std::string sentence;         // How it showed in its first frame.
    FrameNumber first_frame = 0;  // 0 if it belongs to no frame, as a mesh's final state does.
    FrameNumber last_frame = 0;
    FrameNumber frames = 0;
    std::string totals;  // "Radar: 33 ticks, was 39", which tells it better over many frames.
    std::vector<TickId> others;  // Whatever else it names.
};

// What a line of a diff is about, so that a report can point into the scenario.
struct ChangedThing {
    Change change{};
    std::string name;  // Empty if it concerns the whole world.
    std::size_t variant = 0;
};

// Gathers the differences between two traces, and keeps the telling short: one line for a topic
// however many frames it differs in, and one line for all the copies of an actor.
class DifferenceLog {
public:
    // `clock` gives each frame's time, if the scenario is known and uses seconds.
    DifferenceLog(const Names& names, const FrameClock& clock) : names_(names), clock_(clock) {}

    const FrameClock& clock() const { return clock_; }

    // `sentence` is called only the first time that a topic is seen.
    template <class Sentence>
    Difference& add(const DifferenceKey& topic, FrameNumber frame, Sentence sentence) {
        const auto [entry, is_new] = places_.try_emplace(topic, all_.size());
        if (is_new) {
            all_.push_back({topic, sentence(), frame, frame, 1});
        }
        Difference& difference = all_[entry->second];
        difference.frames += std::exchange(difference.last_frame, frame) != frame ? 1 : 0;
        return difference;
    }

    // In the order first seen. Nothing may be added once some have been erased.
    std::vector<Difference>& all() { return all_; }

    // Appends the lines to show, and what each is about.
    void tell(std::vector<std::string>& lines, std::vector<ChangedThing>& things) const;

private:
    std::string and_its_likes(const std::vector<const Difference*>& group) const;

    const Names& names_;
    const FrameClock& clock_;
    std::map<DifferenceKey, std::size_t> places_;
    std::vector<Difference> all_;
};

// The actor's part of a name: "Hero" of "Hero.Gun:Reload".
inline std::string_view owner_in(std::string_view name) {
    return name.substr(0, name.find_first_of(".:"));
}

// The name that all copies of an actor share: "Enemy_12.Mesh" gives "Enemy_*.Mesh".
std::string name_of_all_copies(std::string name);

// "33 ticks, was 39".
std::string describe_counts(std::string_view noun, std::uint64_t before, std::uint64_t after);

}  // namespace ticksim
