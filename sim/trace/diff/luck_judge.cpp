#include "sim/trace/diff/luck_judge.hpp"

#include <cassert>
#include <map>

namespace ticksim {

void LuckJudge::show(FrameView& view, const Frame* recorded) {
    view_ = &view;
    recorded_ = recorded;
    if (recorded == nullptr) {
        note_unrecorded_luck();
    }
}

std::optional<TickId> LuckJudge::mesh_of(const EventRecord& event) {
    return spec_of(event.action).target == TargetKind::Mesh && !event.ignored ? event.target
                                                                              : std::nullopt;
}

// The golden file cannot show what order this frame had, so any that luck allows must be assumed.
void LuckJudge::note_unrecorded_luck() {
    const std::vector<EventRecord>& events = view_->frame().events;
    const std::vector<Occasion> occasions = occasions_of_events();
    std::map<TickId, Occasion> last_request;
    for (std::size_t place = 0; place < events.size(); ++place) {
        const std::optional<TickId> mesh = mesh_of(events[place]);
        if (!mesh || has_reordered(scenario_.names[*mesh])) {
            continue;
        }
        const Occasion now = occasions[place];
        const Occasion last = std::exchange(last_request[*mesh], now);
        if (last.kind == Occasion::Kind::FrameStart || last == now) {
            continue;
        }
        const bool are_ticks = last.kind == Occasion::Kind::Tick && now.kind == last.kind;
        if (are_ticks ? !view_->guarantees().is_guaranteed(last.id, now.id)
                      : last.step == now.step) {
            reordered_meshes_.insert(scenario_.names[*mesh]);
        }
    }
}

std::vector<LuckJudge::Occasion> LuckJudge::occasions_of_events() const {
    const Frame& frame = view_->frame();
    std::map<std::pair<Action, TickId>, std::size_t> spawns_and_destroys;
    std::vector<std::optional<Occasion>> known(frame.events.size());
    for (std::size_t place = 0; place < frame.events.size(); ++place) {
        const EventRecord& event = frame.events[place];
        if ((event.action == Action::Spawn || event.action == Action::Destroy) && !event.ignored) {
            spawns_and_destroys.try_emplace({event.action, *event.target}, place);
        }
        if (!event.by) {
            const bool is_life_span = !event.event && event.action == Action::Destroy;
            known[place] = is_life_span
                               ? Occasion{Occasion::Kind::LifeSpan, *event.target, Step::Timers}
                               : Occasion{};
        } else if (!is_play_event(scenario_.ticks[*event.by].kind)) {
            known[place] = {Occasion::Kind::Tick, *event.by,
                            frame.ticks.at(event.ticks_before - 1).step};
        }
    }
    // A BeginPlay or an EndPlay is part of whatever spawned or destroyed its actor, which may be
    // another of them. With no such event, it is a placed actor's BeginPlay.
    const auto cause_of = [&](std::size_t place) {
        const TickDeclaration& by = scenario_.ticks[*frame.events[place].by];
        const auto cause = spawns_and_destroys.find(
            {by.kind == TickKind::BeginPlay ? Action::Spawn : Action::Destroy,
             scenario_.actors[*by.actor].ticks.first});
        return cause == spawns_and_destroys.end() ? place : cause->second;
    };
    std::vector<Occasion> occasions;
    std::vector<std::size_t> chain;
    for (std::size_t place = 0; place < known.size(); ++place) {
        std::size_t cause = place;
        for (chain.clear(); !known[cause]; cause = cause_of(cause)) {
            known[cause] = Occasion{};
            chain.push_back(cause);
        }
        for (const std::size_t link : chain) {
            known[link] = known[cause];
        }
        occasions.push_back(*known[place]);
    }
    return occasions;
}

bool LuckJudge::allows_tick_order(const Pairing& ticks) const {
    assert(recorded_ != nullptr && ticks.old_place_of.size() == recorded_->ticks.size());
    std::vector<TickRecord> old_order;
    for (const std::uint32_t place : in_old_order(ticks)) {
        old_order.push_back(recorded_->ticks[place]);
    }
    return view_->guarantees().allows(old_order);
}

// `order` has the occasions of the golden frame's events, without repeats in a row.
bool LuckJudge::is_legal(std::span<const Occasion> order, const Pairing& ticks) const {
    std::vector<TickId> old_ticks;
    for (const std::uint32_t place : in_old_order(ticks)) {
        old_ticks.push_back(recorded_->ticks[place].tick);
    }
    const std::set<TickId> recorded(old_ticks.begin(), old_ticks.end());
    auto next_tick = old_ticks.begin();
    std::vector<TickRecord> tick_order;
    Step latest{};
    bool is_after_a_life_span = false;
    for (const Occasion& occasion : order) {
        if (occasion.kind == Occasion::Kind::FrameStart) {
            if (&occasion != order.data()) {
                return false;
            }
            continue;
        }
        // Life spans end in the Timers step, in any order with the timers.
        const bool is_life_span = occasion.kind == Occasion::Kind::LifeSpan;
        if (is_life_span ? latest > Step::Timers
                         : is_after_a_life_span && occasion.step < Step::Timers) {
            return false;
        }
        latest = std::max(latest, occasion.step);
        is_after_a_life_span = is_after_a_life_span || is_life_span;
        if (is_life_span) {
            continue;
        }
        // Events follow their ticks, wherever the golden file lists those.
        if (recorded.contains(occasion.id)) {
            next_tick = std::find(next_tick, old_ticks.end(), occasion.id);
            if (next_tick == old_ticks.end()) {
                return false;
            }
            ++next_tick;
        }
        tick_order.push_back({.tick = occasion.id});
    }
    return view_->guarantees().allows(tick_order);
}

bool LuckJudge::allows_event_order(const Pairing& ticks, const Pairing& events) {
    const std::vector<EventRecord>& live = view_->frame().events;
    assert(events.is_complete() && events.old_place_of.size() == live.size());
    const std::vector<Occasion> occasions = occasions_of_events();
    std::vector<Occasion> order;
    std::map<Occasion, std::uint32_t> last_in_occasion;
    std::map<TickId, std::uint32_t> last_on_mesh;
    std::set<TickId> reordered;
    for (const std::uint32_t place : in_old_order(events)) {
        const Occasion& occasion = occasions[place];
        const bool has_come_before = last_in_occasion.contains(occasion);
        if (std::exchange(last_in_occasion[occasion], place) > place) {
            return false;
        }
        if (order.empty() || order.back() != occasion) {
            // Nothing comes between the events of one tick, and only a timer or a delay ticks
            // twice.
            if (has_come_before && (occasion.kind != Occasion::Kind::Tick ||
                                    is_tick_function(scenario_.ticks[occasion.id].kind))) {
                return false;
            }
            order.push_back(occasion);
        }
        if (const std::optional<TickId> mesh = mesh_of(live[place]);
            mesh && std::exchange(last_on_mesh[*mesh], place) > place) {
            reordered.insert(*mesh);
        }
    }
    if (!is_legal(order, ticks)) {
        return false;
    }
    for (const TickId mesh : reordered) {
        reordered_meshes_.insert(scenario_.names[mesh]);
    }
    return true;
}

}  // namespace ticksim
