#pragma once

#include <bitset>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "sim/base/bytes.hpp"
#include "sim/run/run.hpp"
#include "sim/trace/recorder.hpp"

// `detail: summary`: a run boiled down to one entry for each declaration, with no order by luck in
// it. The copies of an actor share a name, Enemy_*. Each entry has a hash of what it leaves unsaid,
// such as which copy did what in which frame.
namespace ticksim {

struct Occurrences {
    std::uint64_t count = 0;
    FrameNumber first = 0;  // Both are 0 while the count is.
    FrameNumber last = 0;

    void add(FrameNumber frame, std::uint64_t times) {
        first = count == 0 ? frame : first;
        last = frame;
        count += times;
    }
};

// Each prerequisite's name, with the most of its copies that any one tick waited for.
using WaitCounts = std::map<std::string, std::uint32_t>;

struct TickSummary {
    Occurrences ticks;
    std::uint32_t most_in_a_frame = 0;
    std::bitset<kWords<Step>.size()> groups;
    Seconds least_dt;
    Seconds most_dt;
    std::uint64_t hash = 0;

    // Only under Waits::Counted. Which edge of a cycle gives way is luck, so all of a cycle's are
    // in the second and none is in the first.
    WaitCounts waited_for;
    WaitCounts in_cycle_with;
};

struct EventSummary {
    std::string phrase;  // "destroy Turret_*".
    Occurrences times;
    std::uint64_t ignored = 0;
    std::set<std::string> by;
    std::uint64_t hash = 0;
};

struct MeshSummary {
    MeshState state;           // Each list ascending.
    std::uint64_t copies = 0;  // That end this way.
    std::uint64_t removed = 0;
    std::uint64_t hash = 0;
};

struct Summary {
    std::map<std::string, TickSummary> ticks;
    // By the event's JSON without `by` and `ignored`: of two ticks that make one call, which finds
    // it done is luck.
    std::map<std::string, EventSummary> events;
    std::map<std::string, MeshSummary> meshes;
    FrameNumber frames = 0;
    FrameNumber paused_frames = 0;
    std::vector<FrameRange> pauses;  // The first few.
    Instant time;                    // Game time at the end.
    std::uint64_t hash = 0;
    PrerequisiteLists prerequisites;
};

// Whether to count what each tick really waited for, which takes the Reasons of every frame. The
// tables show that, and a summary in the older format holds it in place of the hashes.
enum class Waits : std::uint8_t { LeftOut, Counted };

// Sums up what a scenario's `record` selects of a run. Memory does not grow with the run.
class Summarizer : public Observer {
public:
    // Once the run has ended.
    virtual Summary take() = 0;
};

std::unique_ptr<Summarizer> make_summarizer(const Scenario& scenario, Waits waits);

// The same, but it writes the summary as JSON when the run ends.
std::unique_ptr<Observer> make_summary_writer(const Scenario& scenario, ByteSink& sink,
                                              Waits waits);

std::vector<std::string_view> groups_of(const TickSummary& tick);

}  // namespace ticksim
