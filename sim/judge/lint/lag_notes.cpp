#include "sim/judge/lint/lag_notes.hpp"

#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/order/data_flow.hpp"

namespace ticksim {
namespace {

class LagNoteWriter {
public:
    LagNoteWriter(const Scenario& scenario, FrameView& view, const FrameUses& uses,
                  AccessConflicts& conflicts)
        : scenario_(scenario),
          frame_(view.frame()),
          accesses_(view.accesses()),
          uses_(uses),
          conflicts_(conflicts),
          flow_(uses, view.frame().ticks.size()) {}

    void accept(const Access* read) { flow_.cut(read); }

    void note_loop(const ReadOrWrite& read) {
        AccessConflict& conflict = *conflict_of(read);
        const std::vector<FlowLink> loop =
            conflict.loop_told_at ? std::vector<FlowLink>{} : flow_.loop_closed_by(read);
        if (loop.empty()) {
            return;
        }
        for (const FlowLink& link : loop) {
            if (const AccessConflict* other = conflict_of(*link.read);
                other != nullptr && !other->loop.empty()) {
                conflict.loop_told_at = link.read->read->place;  // In an earlier frame.
                return;
            }
        }
        flow_.cut(read.read);
        conflict.writer = loop.back().write->tick;
        conflict.loop = describe_loop(loop);
        for (const FlowLink& link : loop) {
            AccessConflict* other = link.lags() ? conflict_of(*link.read) : nullptr;
            if (other != nullptr && other != &conflict && !other->loop_told_at) {
                other->loop_told_at = read.read->place;
            }
        }
    }

    void note_chain(const ReadOrWrite& read) {
        const AccessConflict& conflict = *conflict_of(read);
        if (!conflict.loop.empty() || conflict.loop_told_at) {
            return;
        }
        const std::vector<FlowLink> chain = flow_.longest_lag_into(read);
        const auto lag = std::ranges::count_if(chain, &FlowLink::lags);
        if (lag < 2 || chain.back().read->read != read.read) {
            return;
        }
        const std::string words = describe_chain(chain, lag);
        for (const FlowLink& link : chain) {
            if (AccessConflict* other = link.lags() ? conflict_of(*link.read) : nullptr;
                other != nullptr &&
                std::exchange(longest_[other], std::max(longest_[other], lag)) < lag) {
                other->total_lag = words;
            }
        }
    }

private:
    AccessConflict* conflict_of(const ReadOrWrite& use) {
        const auto found = conflicts_.find({use.read->place, FindingCode::StaleRead});
        return found == conflicts_.end() ? nullptr : &found->second;
    }

    std::vector<std::string> describe_loop(const std::vector<FlowLink>& loop) const {
        constexpr std::size_t kMostLinks = 12;
        std::vector<std::string> lines;
        for (const FlowLink& link : loop) {
            if (lines.size() < kMostLinks || &link == &loop.back()) {
                lines.push_back(fmt::format(
                    "{} writes {}, which {} reads{} ({})", scenario_.names[link.write->tick],
                    in_quotes(accesses_.name_of(link.read->value())),
                    scenario_.names[link.read->tick], link.lags() ? " a frame late" : "",
                    scenario_.source.describe_line(link.read->read->place)));
            } else if (lines.size() == kMostLinks) {
                lines.push_back(
                    fmt::format("and so on for {}", counted(loop.size() - kMostLinks - 1, "link")));
            }
        }
        if (const auto lagging = std::ranges::count_if(loop, &FlowLink::lags); lagging > 1) {
            lines.push_back(
                fmt::format("{} links lag where one would do; once one is allowed, lint looks for "
                            "mends for the rest",
                            lagging));
        }
        return lines;
    }

    std::string describe_chain(const std::vector<FlowLink>& chain, std::ptrdiff_t lag) const {
        const ReadOrWrite& last = *chain.back().read;
        const auto written = std::ranges::find_if(uses_.all(), [&](const ReadOrWrite& use) {
            return use.tick == last.tick && use.write != nullptr;
        });
        std::vector<std::string> lines;
        bool is_steady = true;
        for (const FlowLink& link : chain) {
            if (link.lags()) {
                lines.push_back(scenario_.source.describe_line(link.read->read->place));
            }
            const ObjectDeclaration& writer = scenario_.ticks[link.write->tick];
            is_steady = is_steady && writer.kind != ObjectKind::Timer &&
                        writer.kind != ObjectKind::Delay && writer.kind != ObjectKind::Finished &&
                        writer.settings.interval <= Seconds{0};
        }
        return fmt::format(
            "{}the lags on {} add up: {} is {}{} frames behind {}",
            frame_.number == 1 ? ""
                               : fmt::format("in {}, ", scenario_.clock.describe(frame_.number)),
            listed(lines),
            written == uses_.all().end() ? scenario_.names[last.tick]
                                         : in_quotes(accesses_.name_of(written->value())),
            is_steady ? "" : "at least ", lag,
            in_quotes(accesses_.name_of(chain.front().read->value())));
    }

    const Scenario& scenario_;
    const Frame& frame_;
    const AccessIndex& accesses_;
    const FrameUses& uses_;
    AccessConflicts& conflicts_;
    DataFlow flow_;
    std::map<const AccessConflict*, std::ptrdiff_t> longest_;  // The lag that its note tells of.
};

}  // namespace

void note_loops_and_chains(const Scenario& scenario, FrameView& view, const FrameUses& uses,
                           std::vector<const ReadOrWrite*> new_reads,
                           std::span<const Access* const> accepted, AccessConflicts& conflicts) {
    LagNoteWriter noter(scenario, view, uses, conflicts);
    for (const Access* read : accepted) {
        noter.accept(read);
    }
    // Of a loop's lagging links, the one that reaches furthest across the frame is the one to keep.
    std::ranges::stable_sort(new_reads, std::greater{}, [&](const ReadOrWrite* read) {
        const std::span<const ReadOrWrite> all = uses.uses_of(read->value());
        return std::find_if(all.rbegin(), all.rend(),
                            [](const ReadOrWrite& use) { return use.write != nullptr; })
                   ->position -
               read->position;
    });
    for (const ReadOrWrite* read : new_reads) {
        noter.note_loop(*read);
    }
    constexpr std::size_t kMostChains = 200;
    for (const ReadOrWrite* read :
         std::span(new_reads).first(std::min(kMostChains, new_reads.size()))) {
        noter.note_chain(*read);
    }
}

}  // namespace ticksim
