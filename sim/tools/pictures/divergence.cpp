#include "sim/tools/pictures/divergence.hpp"

#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/model/instance_phrases.hpp"
#include "sim/model/phrases.hpp"
#include "sim/tools/pictures/alignment.hpp"
#include "sim/trace/golden.hpp"

namespace ticksim {
namespace {

using ComparedLines = std::vector<ComparedLine>;

ComparedLine digest_line(std::string subject, const Digest& digest) {
    return {{.subject = std::move(subject),
             .detail = fmt::format("{} in all, digest {}", digest.count, hex(digest.hash, 16))}};
}

// Turns one side of a diff's excerpts into lines. It is also given the other side, since a list
// can only be set beside a digest as a digest, and two long lists are shown by where they differ.
class ExcerptLines {
public:
    explicit ExcerptLines(const Names& names) : names_(names), digester_(names) {}

    ComparedLines of(const TraceExcerpt& shown, const TraceExcerpt& other) {
        if (shown.frame) {
            add_frame(*shown.frame, other.frame ? *other.frame : *shown.frame);
        }
        if (shown.summary && other.summary) {
            add_summary(*shown.summary);
            add_meshes(meshes_in(*shown.summary), meshes_in(*other.summary));
        }
        add_meshes(shown.meshes, other.meshes);
        return std::exchange(lines_, {});
    }

private:
    static std::vector<RecordedMesh> meshes_in(const Summary& summary) {
        std::vector<RecordedMesh> meshes;
        meshes.reserve(summary.meshes.size());
        for (const MeshSummary& mesh : summary.meshes) {
            meshes.push_back({mesh.state});
        }
        return meshes;
    }

    template <class Record, class LineFor>
    void add_list(const char* list, const std::vector<Record>& records,
                  const std::optional<Digest>& digest, bool other_is_digest, LineFor line_for) {
        if (digest || other_is_digest) {
            lines_.push_back(digest_line(list, digest.value_or(digester_(records))));
        } else {
            std::ranges::transform(records, std::back_inserter(lines_), line_for);
        }
    }

    void add_frame(const RecordedFrame& shown, const RecordedFrame& other) {
        const Frame& frame = shown.frame;
        lines_.push_back({{"", fmt::format("frame {}", frame.number),
                           fmt::format("time {}, delta {}{}", frame.time, frame.delta,
                                       frame.paused ? ", paused" : "")}});
        std::size_t place = 0;
        add_list("ticks", frame.ticks, shown.ticks, other.ticks.has_value(),
                 [&](const TickRecord& tick) {
                     return ComparedLine{{fmt::format("{}", ++place), names_[tick.tick],
                                          fmt::format("{}, dt {}", word_for(tick.step), tick.dt)}};
                 });
        add_list("events", frame.events, shown.events, other.events.has_value(),
                 [&](const EventRecord& event) {
                     return ComparedLine{{"", "event: " + describe(event, names_),
                                          event.by ? "by " + names_[*event.by] : ""}};
                 });
        add_list("cycles", frame.cycles, shown.cycles, other.cycles.has_value(),
                 [&](const CycleRecord& cycle) {
                     return ComparedLine{{"", "cycle: " + names_[cycle.tick],
                                          "did not wait for " + names_[cycle.ignored]}};
                 });
        std::map<TickId, std::vector<const RemovalRecord*>> others;  // Each mesh's, last first.
        std::for_each(
            other.frame.removals.rbegin(), other.frame.removals.rend(),
            [&](const RemovalRecord& removal) { others[removal.mesh].push_back(&removal); });
        add_list("removals", frame.removals, shown.removals, other.removals.has_value(),
                 [&](const RemovalRecord& removal) {
                     std::string detail = describe(removal);
                     if (std::vector<const RemovalRecord*>& rest = others[removal.mesh];
                         !rest.empty()) {
                         detail += only_here(removal.removed, rest.back()->removed);
                         rest.pop_back();
                     }
                     return ComparedLine{{"", "removal: " + names_[removal.mesh], detail},
                                         digester_(std::span(&removal, 1))};
                 });
    }

    // Where a list is too long to show whole, names the ids that the other side lacks.
    static std::string only_here(std::vector<InstanceId> ids, std::vector<InstanceId> others) {
        if (ids.size() <= kMostIdsShown) {
            return {};
        }
        std::ranges::sort(ids);
        std::ranges::sort(others);
        std::vector<InstanceId> rest;
        std::ranges::set_difference(ids, others, std::back_inserter(rest));
        return rest.empty() ? "" : "; only here: " + listed(rest);
    }

    void add_meshes(const std::vector<RecordedMesh>& shown,
                    const std::vector<RecordedMesh>& others) {
        std::map<TickId, const RecordedMesh*> other_of;
        for (const RecordedMesh& mesh : others) {
            other_of[mesh.state.mesh] = &mesh;
        }
        for (const RecordedMesh& mesh : shown) {
            add_mesh(mesh, *other_of.try_emplace(mesh.state.mesh, &mesh).first->second);
        }
    }

    void add_mesh(const RecordedMesh& mesh, const RecordedMesh& other) {
        for (const MeshList list : all_of_enum<MeshList>()) {
            const auto index = static_cast<std::size_t>(list);
            const std::vector<InstanceId>& ids = mesh.state[list];
            const Digest digest = mesh.digests.at(index).value_or(digester_(ids));
            if (digest.count == 0 && list != MeshList::Survivors) {
                continue;
            }
            std::string subject = fmt::format("{}: {}", names_[mesh.state.mesh], describe(list));
            if (mesh.digests.at(index) || other.digests.at(index)) {
                lines_.push_back(digest_line(std::move(subject), digest));
            } else {
                lines_.push_back({{"", std::move(subject),
                                   fmt::format("[{}]{}", listed(ids, kMostIdsShown),
                                               only_here(ids, other.state[list]))},
                                  digest});
            }
        }
    }

    void add_summary(const Summary& summary) {
        const auto times = [](const Occurrences& all, std::string_view noun) {
            return counted(all.count, noun) +
                   (all.count > 0 ? fmt::format(" in frames {}-{}", all.first, all.last) : "");
        };
        const auto clause = [](std::string_view label, const auto& items) {
            return items.empty() ? "" : fmt::format("; {} {}", label, listed(items, items.size()));
        };
        lines_.push_back({{"", "the run",
                           fmt::format("{}, {} paused; time {}", counted(summary.frames, "frame"),
                                       summary.paused_frames, summary.time)}});
        for (const TickSummary& tick : summary.ticks) {
            lines_.push_back(
                {{"", names_[tick.name],
                  times(tick.ticks, "tick") + clause("in", groups_of(tick)) +
                      (tick.ticks.count > 0 ? "; dt " + describe_dt(tick) : "") +
                      clause("waited for", describe(tick.waited_for, names_)) +
                      clause("in a cycle with", describe(tick.in_cycle_with, names_))}});
        }
        for (const EventSummary& event : summary.events) {
            lines_.push_back(
                {{"", "event: " + describe(event.event, names_),
                  fmt::format("{}, {} ignored{}", times(event.times, "time"), event.ignored,
                              clause("by", sorted_names(event.by, names_)))}});
        }
    }

    static constexpr std::size_t kMostIdsShown = 12;

    const Names& names_;
    Digester digester_;
    ComparedLines lines_;
};

}  // namespace

std::optional<SideBySide> first_divergence(const TraceDiff& diff) {
    ExcerptLines lines(diff.names);
    const ComparedLines before = lines.of(diff.before, diff.after);
    const ComparedLines after = lines.of(diff.after, diff.before);
    if (diff.lines.empty() || (before.empty() && after.empty())) {
        return std::nullopt;
    }
    const auto& frame = diff.before.frame ? diff.before.frame : diff.after.frame;
    return SideBySide{frame ? std::optional(frame->frame.number) : std::nullopt,
                      align(before, after)};
}

std::optional<SideBySide> first_divergence(const Scenario& scenario, ByteSource& golden,
                                           bool ignore_luck) {
    return first_divergence(diff_against(scenario, golden, ignore_luck));
}

}  // namespace ticksim
