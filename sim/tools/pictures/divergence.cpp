#include "sim/tools/pictures/divergence.hpp"

#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/model/phrases.hpp"
#include "sim/run/run.hpp"
#include "sim/tools/pictures/alignment.hpp"
#include "sim/trace/reader.hpp"
#include "sim/trace/record_filter.hpp"

namespace ticksim {
namespace {

using ComparedLines = std::vector<ComparedLine>;

ComparedLine digest_line(std::string subject, const Digest& digest) {
    return {{.subject = std::move(subject),
             .detail = fmt::format("{} in all, digest {}", digest.count, hex(digest.hash, 16))}};
}

// Takes the frames that a trace would hold, and reads the golden one in step with them. Digests
// settle what is equal, since they round a run's seconds just as its trace would.
class DivergenceFinder final : public FrameSink {
public:
    DivergenceFinder(const Scenario& scenario, ByteSource& golden, Run& run, bool ignore_luck)
        : run_(run),
          ignore_luck_(ignore_luck),
          names_(table_of(scenario)),
          golden_(golden, names_) {}

    std::optional<SideBySide>& found() { return found_; }

    void on_frame(const Frame& now) override {
        const RecordedFrame* was = golden_.next_frame();
        if (was != nullptr && was->frame.number < now.number) {
            report_gone(*was);
        } else if (was == nullptr || was->frame.number > now.number) {
            found_ = {now.number, align({}, lines_of(now, {}))};
        } else if (!is_equal(*was, now) && !(ignore_luck_ && differs_by_luck(*was, now))) {
            found_ = {now.number, align(lines_of(was->frame, *was), lines_like(now, *was))};
        }
    }

    void on_end(const std::vector<MeshState>& meshes) override {
        if (const RecordedFrame* was = golden_.next_frame()) {
            report_gone(*was);
            return;
        }
        std::map<TickId, const RecordedMesh*> golden_meshes;
        for (const RecordedMesh& mesh : golden_.meshes()) {
            golden_meshes[mesh.state.mesh] = &mesh;
        }
        ComparedLines before;
        ComparedLines after;
        for (const auto& [id, mesh] : golden_meshes) {
            add_mesh(before, mesh->state, mesh->digests, golden_.detail());
        }
        for (const MeshState& mesh : meshes) {
            add_mesh(after, mesh, {}, golden_.detail());
        }
        SideBySide sides{.rows = align(before, after)};
        if (std::ranges::any_of(sides.rows, [](const SideBySide::Row& row) {
                return row.mark != SideBySide::Mark::Skipped;
            })) {
            found_ = std::move(sides);
        }
    }

private:
    // So that a name read from the golden trace has the id that the scenario gave it.
    static NameTable table_of(const Scenario& scenario) {
        NameTable table;
        for (const std::string& name : scenario.names) {
            table.id_of(name);
        }
        return table;
    }

    void report_gone(const RecordedFrame& was) {
        found_ = {was.frame.number, align(lines_of(was.frame, was), {})};
    }

    static std::string clock_of(const Frame& frame) {
        return fmt::format("time {}, delta {}{}", frame.time, frame.delta,
                           frame.paused ? ", paused" : "");
    }

    bool is_equal(const RecordedFrame& was, const Frame& now) {
        const auto same = [this](const auto& digest, const auto& before, const auto& after) {
            return (digest ? *digest : digester_(before)) == digester_(after);
        };
        return clock_of(was.frame) == clock_of(now) &&
               same(was.ticks, was.frame.ticks, now.ticks) &&
               same(was.events, was.frame.events, now.events) &&
               same(was.cycles, was.frame.cycles, now.cycles) &&
               same(was.removals, was.frame.removals, now.removals);
    }

    bool differs_by_luck(const RecordedFrame& was, const Frame& now) {
        const auto contents = [](const ComparedLines& lines) {
            std::vector<std::tuple<std::string, std::string, std::uint64_t>> sorted;
            sorted.reserve(lines.size());
            for (const auto& [cell, unseen] : lines) {
                sorted.emplace_back(cell.subject, cell.detail, unseen.hash);
            }
            std::ranges::sort(sorted);
            return sorted;
        };
        return !was.ticks && digester_(was.frame.ticks) != digester_(now.ticks) &&
               contents(lines_of(was.frame, was)) == contents(lines_of(now, {})) &&
               run_.view().guarantees().allows(was.frame.ticks);
    }

    // A list can only be set beside a digest as a digest.
    ComparedLines lines_like(const Frame& now, const RecordedFrame& was) {
        const auto digest_if = [this](const std::optional<Digest>& other, const auto& list) {
            return other ? std::optional(digester_(list)) : std::nullopt;
        };
        return lines_of(now, {.ticks = digest_if(was.ticks, now.ticks),
                              .events = digest_if(was.events, now.events),
                              .cycles = digest_if(was.cycles, now.cycles),
                              .removals = digest_if(was.removals, now.removals)});
    }

    ComparedLines lines_of(const Frame& frame, const RecordedFrame& digests) const {
        const Names& names = names_.names();
        ComparedLines lines{{{"", fmt::format("frame {}", frame.number), clock_of(frame)}}};
        const auto add = [&](const char* list, const std::optional<Digest>& digest,
                             const auto& records, auto line_for) {
            if (digest) {
                lines.push_back(digest_line(list, *digest));
            } else {
                std::ranges::transform(records, std::back_inserter(lines), line_for);
            }
        };
        std::size_t place = 0;
        add("ticks", digests.ticks, frame.ticks, [&](const TickRecord& tick) {
            return ComparedLine{{fmt::format("{}", ++place), names[tick.tick],
                                 fmt::format("{}, dt {}", word_for(tick.step), tick.dt)}};
        });
        add("events", digests.events, frame.events, [&](const EventRecord& event) {
            return ComparedLine{{"", fmt::format("event: {}", describe(event, names)),
                                 event.by ? fmt::format("by {}", names[*event.by]) : ""}};
        });
        add("cycles", digests.cycles, frame.cycles, [&](const CycleRecord& cycle) {
            return ComparedLine{{"", fmt::format("cycle: {}", names[cycle.tick]),
                                 fmt::format("did not wait for {}", names[cycle.ignored])}};
        });
        add("removals", digests.removals, frame.removals, [&](const RemovalRecord& removal) {
            return ComparedLine{
                {"", fmt::format("removal: {}", names[removal.mesh]), describe(removal)},
                digester_(std::span(&removal, 1))};
        });
        return lines;
    }

    void add_mesh(ComparedLines& lines, const MeshState& mesh,
                  const decltype(RecordedMesh::digests)& digests, Detail detail) const {
        for (const MeshList list : all_of_enum<MeshList>()) {
            const Digest digest =
                digests.at(static_cast<std::size_t>(list)).value_or(digester_(mesh[list]));
            if (digest.count == 0 && list != MeshList::Survivors) {
                continue;
            }
            const std::string subject =
                fmt::format("{}: {}", names_.names()[mesh.mesh], describe(list));
            lines.push_back(
                detail == Detail::Digest
                    ? digest_line(subject, digest)
                    : ComparedLine{{"", subject, fmt::format("[{}]", listed(mesh[list]))}, digest});
        }
    }

    Run& run_;
    bool ignore_luck_;
    NameTable names_;
    TraceReader golden_;
    Digester digester_{names_.names()};
    std::optional<SideBySide> found_;
};

}  // namespace

std::optional<SideBySide> first_divergence(const Scenario& scenario, ByteSource& golden,
                                           bool ignore_luck) {
    Run run(scenario, {.note_all_reasons = ignore_luck});
    DivergenceFinder finder(scenario, golden, run, ignore_luck);
    RecordFilter filter(scenario, finder);
    while (!finder.found() && run.advance(filter)) {
    }
    return std::move(finder.found());
}

}  // namespace ticksim
