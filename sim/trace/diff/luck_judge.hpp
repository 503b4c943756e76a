#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

#include "sim/order/frame_view.hpp"
#include "sim/trace/pairing.hpp"

namespace ticksim {

// For `check --ignore-luck`: says whether a golden file's order is one that the present run could
// have had by luck (T11). If Axe and Saw tick in one group with no dependency, either may be first.
// So may the events inside their ticks, and so may their hits on a mesh. But the events inside one
// tick, and those before the frame, have the order that they were written in.
//
// Each Pairing has the golden frame as its old list, and the run's recorded frame as its new one.
class LuckJudge {
public:
    explicit LuckJudge(const Scenario& scenario) : scenario_(scenario) {}

    // Show it each frame of the run. `recorded` is what the trace holds of it, if anything.
    void show(FrameView& view, const Frame* recorded);

    bool allows_tick_order(const Pairing& ticks) const;

    // The two frames must have the same events.
    bool allows_event_order(const Pairing& ticks, const Pairing& events);

    // Whether luck has so far changed the order of this mesh's requests, or may have done so in a
    // frame that was not recorded. From then on the order of its array and its lists is luck too.
    bool has_reordered(const std::string& mesh) const { return reordered_meshes_.contains(mesh); }

private:
    // What an event happened inside: a tick, the end of a life span, or the start of the frame.
    struct Occasion {
        enum class Kind : std::uint8_t { FrameStart, Tick, LifeSpan };

        Kind kind = Kind::FrameStart;
        TickId id{};  // The tick, or the actor whose life span ended.
        Step step{};

        auto operator<=>(const Occasion&) const = default;
    };

    std::vector<Occasion> occasions_of_events() const;
    bool is_legal(std::span<const Occasion> order, const Pairing& ticks) const;
    static std::optional<TickId> mesh_of(const EventRecord& event);
    void note_unrecorded_luck();

    const Scenario& scenario_;
    FrameView* view_ = nullptr;
    const Frame* recorded_ = nullptr;
    std::set<std::string> reordered_meshes_;
};

}  // namespace ticksim
