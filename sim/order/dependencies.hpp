#pragma once

#include <limits>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/engine/world/world.hpp"
#include "sim/model/frame.hpp"
#include "sim/model/scenario.hpp"
#include "sim/order/guarantees.hpp"

namespace ticksim {

struct Dependency {
    ObjectId dependant{};
    Edge edge;
    std::optional<EdgeOutcome> outcome;  // None if the dependant was not visited in this frame.
};

// A run's dependencies, and what the scheduler made of each in the latest frame.
class Dependencies {
public:
    explicit Dependencies(const Scenario& scenario);

    void show(const Reasons& reasons, const World& world);

    const Reasons& reasons() const { return *reasons_; }
    const Visit* visit_of(ObjectId tick) const;
    std::vector<Dependency> of(ObjectId tick) const;

    // A shortest chain by which `from` depends on `to`; if they are one, a cycle. Empty if there is
    // none within `effort` edges.
    std::vector<Dependency> path(
        ObjectId from, ObjectId to,
        std::size_t effort = std::numeric_limits<std::size_t>::max()) const;

    // As path(), through only the functions that were enabled when the frame was planned.
    std::vector<Dependency> planned_path(ObjectId from, ObjectId to) const;

    // The waits that moved a function out of its own group, starting with its own.
    std::vector<Dependency> moved_by(ObjectId tick) const;

private:
    std::vector<Dependency> search(ObjectId from, ObjectId to, std::size_t effort,
                                   bool visited_only) const;

    const Scenario& scenario_;
    const World* world_ = nullptr;
    const Reasons* reasons_ = nullptr;
    IdVector<ObjectId, std::uint32_t> visit_of_;
    std::vector<ObjectId> visited_;
};

// "Body depends on Brain (line 4)".
std::string describe(const Scenario& scenario, const Dependency& dependency);

// As above, followed by what came of it if that was anything but a wait.
std::string describe_with_outcome(const Scenario& scenario, const Dependency& dependency);

class FrameView;

struct OrderAdvice {
    std::vector<std::string> causes;  // Why the wanted order is not guaranteed now.
    std::string mend;
    bool has_broken_chain = false;  // Dependencies lead the right way, but one link did not hold.

    // The chain by which the one that should go first depends on the other, if it does.
    std::vector<Dependency> opposing_chain;
    bool engine_opposes = false;  // The engine adds each link of that chain.
};

// How to guarantee the order `wanted`, of two things that both ticked in the frame. The mend is
// for that order alone, whatever else it moves. Each search looks at about `effort` edges at most.
OrderAdvice advise_on_order(const Scenario& scenario, const Dependencies& dependencies,
                            FrameView& view, TickPair wanted, std::size_t effort);

// Whether only the scenario's author asked for this edge, so that the author can remove it.
bool is_removable(const Edge& edge);

// How to make `wanted.later` wait for `wanted.earlier`: with `depends_on` where that can be
// written, and else with an event.
std::string advise_wait(const Scenario& scenario, TickPair wanted);

// "give Camera 'depends_on: [Player, Car]'", where `label` is what to call the dependant.
std::string advise_dependency(const Scenario& scenario, ObjectId dependant, std::string_view label,
                              const std::vector<std::string>& references);

}  // namespace ticksim
