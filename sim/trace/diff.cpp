#include "sim/trace/diff.hpp"

#include "sim/base/text.hpp"
#include "sim/model/phrases.hpp"
#include "sim/trace/diff_meshes.hpp"
#include "sim/trace/pairing.hpp"
#include "sim/trace/reader.hpp"

namespace ticksim {
namespace {

// Compares two frames of the same number.
class FrameDiffer {
public:
    FrameDiffer(const Names& names, const LuckTest& is_luck, Findings& findings)
        : names_(names), is_luck_(is_luck), findings_(findings), digester_(names) {}

    void compare(const RecordedFrame& before, const RecordedFrame& after) {
        frame_ = after.frame.number;
        const Frame& was = before.frame;
        const Frame& now = after.frame;
        compare_clocks(was, now);
        // A pause changes nearly every tick, and that needs no telling one by one.
        const bool is_reordered =
            was.paused == now.paused &&
            needs_items("ticks", was.ticks, before.ticks, now.ticks, after.ticks) &&
            diff_ticks(was, now, names_, is_luck_, findings_);
        if (needs_items("events", was.events, before.events, now.events, after.events)) {
            compare_events(was.events, now.events, is_reordered);
        }
        if (needs_items("cycles", was.cycles, before.cycles, now.cycles, after.cycles)) {
            compare_cycles(was.cycles, now.cycles, is_reordered);
        }
        if (needs_items("removals", was.removals, before.removals, now.removals, after.removals)) {
            compare_removals(was.removals, now.removals);
        }
    }

private:
    template <class... Parts>
    void report(const Topic& topic, std::string_view pattern, const Parts&... parts) {
        findings_.add(topic, frame_, [&] { return fmt::format(fmt::runtime(pattern), parts...); });
    }

    // Settles the matter if the lists are equal, or if either is only a digest.
    template <class Record>
    bool needs_items(std::string_view list, const std::vector<Record>& was,
                     const std::optional<Digest>& old_digest, const std::vector<Record>& now,
                     const std::optional<Digest>& new_digest) {
        if (!old_digest && !new_digest) {
            return was != now;
        }
        const std::string difference = describe_digests(list, old_digest.value_or(digester_(was)),
                                                        new_digest.value_or(digester_(now)));
        if (!difference.empty()) {
            report({.change = Change::Digest, .variant = static_cast<std::size_t>(list.front())},
                   "{}", difference);
        }
        return false;
    }

    void compare_clocks(const Frame& was, const Frame& now) {
        if (was.paused != now.paused) {
            report({.change = Change::Pause, .variant = now.paused ? 1U : 0U},
                   now.paused ? "the game is now paused" : "the game is no longer paused");
        }
        if (was.delta != now.delta) {
            report({.change = Change::Delta}, "delta is now {} (it was {})", now.delta, was.delta);
        }
        time_has_a_cause_ = time_has_a_cause_ || was.paused != now.paused || was.delta != now.delta;
        if (was.time != now.time && !time_has_a_cause_) {
            report({.change = Change::Time}, "the time is now {} (it was {})", now.time, was.time);
        }
    }

    // Returns whether the two hold the same items.
    template <class Record, class KeyOf, class Report>
    static bool report_unpaired(const std::vector<Record>& was, const std::vector<Record>& now,
                                KeyOf key_of, Report report_one) {
        const Pairing pairing = pair_up(was, now, key_of);
        for (const std::uint32_t place : pairing.only_old) {
            report_one(was[place], false);
        }
        for (std::size_t place = 0; place < now.size(); ++place) {
            if (pairing.old_place_of[place] == kUnpaired) {
                report_one(now[place], true);
            }
        }
        return pairing.only_old.empty() && was.size() == now.size();
    }

    void compare_events(const std::vector<EventRecord>& was, const std::vector<EventRecord>& now,
                        bool ticks_are_reordered) {
        const auto key_of = [](const EventRecord& event) {
            return std::tuple(event.action, event.target, event.by, event.depends_on, event.value,
                              event.restart, event.count, event.ignored);
        };
        const bool same_events =
            report_unpaired(was, now, key_of, [this](const EventRecord& event, bool is_new) {
                findings_.add({is_new ? Change::EventAdded : Change::EventRemoved, event.target,
                               static_cast<std::size_t>(event.action)},
                              frame_, [&] {
                                  return fmt::format(
                                      "the event '{}{}{}", describe(event, names_),
                                      event.by ? fmt::format("' by {}", names_[*event.by]) : "'",
                                      is_new ? " now happens" : " no longer happens");
                              });
            });
        if (same_events && !ticks_are_reordered) {
            report({.change = Change::EventOrder}, "the same events now happen in another order");
        }
    }

    void compare_cycles(const std::vector<CycleRecord>& was, const std::vector<CycleRecord>& now,
                        bool ticks_are_reordered) {
        const auto key_of = [](const CycleRecord& cycle) {
            return std::pair(cycle.tick, cycle.ignored);
        };
        const bool same_cycles =
            report_unpaired(was, now, key_of, [this](const CycleRecord& cycle, bool is_new) {
                report({is_new ? Change::CycleAdded : Change::CycleRemoved, cycle.tick},
                       "the dependency of {} on {} {} closes a cycle", names_[cycle.tick],
                       names_[cycle.ignored], is_new ? "now" : "no longer");
            });
        if (same_cycles && !ticks_are_reordered) {
            report({.change = Change::CycleOrder},
                   "the same cycles are now found in another order");
        }
    }

    void compare_removals(const std::vector<RemovalRecord>& was,
                          const std::vector<RemovalRecord>& now) {
        const Pairing pairing =
            pair_up(was, now, [](const RemovalRecord& removal) { return removal.mesh; });
        bool is_told = false;
        const auto tell = [&](const RemovalRecord* before, const RemovalRecord* after) {
            const TickId mesh = (after != nullptr ? after : before)->mesh;
            is_told = true;
            findings_.add({Change::Removal, mesh}, frame_, [&] {
                return fmt::format("{}: now {} (before, {})", names_[mesh],
                                   after != nullptr ? describe(*after) : "nothing is removed",
                                   before != nullptr ? describe(*before) : "nothing was removed");
            });
        };
        for (std::size_t place = 0; place < now.size(); ++place) {
            const std::uint32_t old_place = pairing.old_place_of[place];
            if (old_place == kUnpaired || was[old_place] != now[place]) {
                tell(old_place == kUnpaired ? nullptr : &was[old_place], &now[place]);
            }
        }
        for (const std::uint32_t place : pairing.only_old) {
            tell(&was[place], nullptr);
        }
        if (!is_told) {
            report({.change = Change::Removal}, "the same removals now come in another order");
        }
    }

    const Names& names_;
    const LuckTest& is_luck_;
    Findings& findings_;
    Digester digester_;
    FrameNumber frame_ = 0;
    bool time_has_a_cause_ = false;
};

}  // namespace

TraceDiff diff_traces(ByteSource& before, ByteSource& after, NameTable names,
                      const LuckTest& is_luck) {
    TraceReader old_trace(before, names);
    TraceReader new_trace(after, names);
    Findings findings(names.names());
    FrameDiffer differ(names.names(), is_luck, findings);

    const RecordedFrame* was = old_trace.next_frame();
    const RecordedFrame* now = new_trace.next_frame();
    const auto number_of = [](const RecordedFrame* recorded) {
        return recorded != nullptr ? recorded->frame.number : kLastPossibleFrame + 1;
    };
    while (was != nullptr || now != nullptr) {
        const FrameNumber frame = std::min(number_of(was), number_of(now));
        const bool in_old = was != nullptr && was->frame.number == frame;
        const bool in_new = now != nullptr && now->frame.number == frame;
        if (in_old && in_new) {
            differ.compare(*was, *now);
        } else {
            findings.add(
                {.change = in_new ? Change::FrameAdded : Change::FrameRemoved}, frame,
                [&] { return std::string(in_new ? "this frame is new" : "this frame is gone"); });
        }
        was = in_old ? old_trace.next_frame() : was;
        now = in_new ? new_trace.next_frame() : now;
    }
    diff_meshes(old_trace.meshes(), new_trace.meshes(), names.names(), findings);
    return {findings.lines(), old_trace.detail() != new_trace.detail()};
}

}  // namespace ticksim
