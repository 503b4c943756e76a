#include "tests/support/synthetic_log.hpp"

#include "sim/base/text.hpp"
#include "sim/engine/world/world.hpp"

namespace ticksim::test {

std::string engine_name(std::string_view name, std::string_view map) {
    if (name == "World:StartPhysics" || name == "World:EndPhysics") {
        return fmt::format("F{}TickFunction", name.substr(name.find(':') + 1));
    }
    const std::size_t colon = name.find(':');
    const std::string_view main = name.find('.') == npos ? "TickActor" : "TickComponent";
    return fmt::format("Thing /Game/Maps/{}.{}:PersistentLevel.{}[{}]", map, map,
                       name.substr(0, colon), colon == npos ? main : name.substr(colon + 1));
}

SyntheticFrame frame_of(std::string_view ticks) {
    SyntheticFrame frame;
    for (const std::string_view tick : split(ticks, ' ')) {
        const std::size_t slash = tick.find('/');
        const auto group = static_cast<TickGroup>(slash == npos ? 0 : tick.back() - '0');
        if (!tick.empty()) {
            frame.push_back({engine_name(tick.substr(0, slash)), group, group});
        }
    }
    return frame;
}

std::string capture_text(const std::vector<SyntheticFrame>& frames, std::uint64_t first) {
    std::string text;
    for (const SyntheticFrame& frame : frames) {
        const std::uint64_t number = first++;
        const std::string rule =
            fmt::format("LogTick: tick    {} {}", number, std::string(40, '-'));
        text += rule + " Start Frame\r\n";
        for (const SyntheticTick& tick : frame) {
            text += fmt::format("LogTick: tick   [{}, {}]    {}  2 {}\r\n",
                                static_cast<int>(tick.group), static_cast<int>(tick.end_group),
                                number, tick.name);
        }
        text += rule + " End Frame\r\n";
    }
    return text;
}

std::vector<SyntheticFrame> frames_of_run(const Scenario& scenario, Luck luck) {
    World world(scenario, luck);
    std::vector<SyntheticFrame> frames;
    IdVector<ObjectId, Visit> visits(scenario.ticks.size());
    for (FrameNumber number = 1; number <= scenario.frames; ++number) {
        if (world.step(true).paused) {
            continue;
        }
        for (const Visit& visit : world.reasons().visits) {
            visits[visit.tick] = visit;
        }
        SyntheticFrame& frame = frames.emplace_back();
        for (const Turn& turn : world.reasons().turns) {
            if (is_tick_function(scenario.ticks[turn.tick].kind)) {
                const Visit& visit = visits[turn.tick];
                frame.push_back(
                    {engine_name(scenario.names[turn.tick]), visit.group, visit.end_group});
            }
        }
    }
    return frames;
}

std::string dump_entry(std::string_view name, std::string_view state, std::string_view group,
                       const std::vector<std::string>& prerequisites) {
    std::string text = fmt::format("{}, {}, ActualStartTickGroup: TG_{}, Prerequesities: {}\n",
                                   name, state, group, prerequisites.size());
    for (const std::string& prerequisite : prerequisites) {
        const std::size_t bracket = prerequisite.rfind('[');
        text +=
            fmt::format("    {}, {}\n",
                        bracket == npos ? "World /Game/Maps/M.M" : prerequisite.substr(0, bracket),
                        prerequisite);
    }
    return text;
}

std::string dump_text(const std::vector<std::string>& entries) {
    std::string text = "========== Tick Functions (All) ==========\n";
    for (const std::string& entry : entries) {
        text += entry;
    }
    return fmt::format("{}\nTotal registered tick functions: {}, enabled: {}, disabled: 0.\n", text,
                       entries.size(), entries.size());
}

}  // namespace ticksim::test
