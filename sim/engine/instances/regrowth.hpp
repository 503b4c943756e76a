#pragma once

#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "sim/model/instances.hpp"
#include "sim/model/time.hpp"

namespace ticksim {

// The instances of all meshes that are waiting to grow back, soonest first (I6).
// An instance waits at most once, however often it is hit meanwhile. Its wait is counted from the
// game time of the frame in which its batch was carried out.
class RegrowthQueue {
public:
    struct Regrowth {
        MeshId mesh{};
        InstanceId id{};
        SourceOffset event{};
    };

    // Does nothing if that instance is already waiting.
    void add(const Regrowth& regrowth, GameDuration wait);

    // Each says whether anything was waiting.
    bool cancel(MeshId mesh, InstanceId id);
    bool cancel_all(MeshId mesh);

    // Starts the waits that were added in this frame. An event before the frame comes too early to
    // know its game time.
    void start_waits(Instant now);

    std::optional<Regrowth> take_due(Instant now);

private:
    using Instance = std::pair<MeshId, InstanceId>;
    using Turn = std::pair<Instant, std::uint64_t>;  // When it is due, then the order of adding.

    struct Unstarted {
        Regrowth regrowth;
        GameDuration wait;
        std::uint64_t number = 0;
    };

    std::map<Instance, std::uint64_t> waiting_;  // An entry below with another number is cancelled.
    std::vector<Unstarted> unstarted_;
    std::map<Turn, Regrowth> started_;
    std::uint64_t next_number_ = 0;
};

}  // namespace ticksim
