// A level in seconds, with classes and spawning, must tick exactly as the same level written out
// in frames, plain actors and a pool. The writing out is done here, by plain means.
#include <algorithm>
#include <cstdint>
#include <map>
#include <random>
#include <string>
#include <vector>

#include "sim/base/text.hpp"
#include "tests/support/simulate.hpp"

namespace ticksim::test {
namespace {

using Settings = std::map<std::string, std::string>;

std::string in_braces(const Settings& settings) {
    std::vector<std::string> pairs;
    for (const auto& [key, value] : settings) {
        pairs.push_back(fmt::format("{}: {}", key, value));
    }
    return fmt::format("{{{}}}", listed(pairs, pairs.size()));
}

// What a class or an actor says: its own tick under the name "", then its components'.
struct TickLayer {
    std::vector<std::pair<std::string, Settings>> ticks;

    void add(const TickLayer& nearer) {
        for (const auto& [name, settings] : nearer.ticks) {
            auto same = std::ranges::find(ticks, name, &std::pair<std::string, Settings>::first);
            same = same == ticks.end() ? ticks.insert(same, {name, {}}) : same;
            for (const auto& [key, value] : settings) {
                same->second[key] = value;
            }
        }
    }

    std::string text() const {
        std::string own;
        std::string components;
        for (const auto& [name, settings] : ticks) {
            (name.empty() ? own : components) +=
                name.empty() ? fmt::format("tick: {}, ", in_braces(settings))
                             : fmt::format("{{name: {}, tick: {}}}, ", name, in_braces(settings));
        }
        return fmt::format("{}components: [{}]", own, components);
    }
};

class TwinLevels {
public:
    explicit TwinLevels(unsigned seed) : random_(seed) {
        write_clock();
        write_actors();
        write_events();
    }

    std::string in_seconds;
    std::string written_out;

private:
    int below(int end) { return static_cast<int>(random_() % static_cast<unsigned>(end)); }
    double some_time(int most_ms) { return below(most_ms / 10) / 100.0; }

    std::size_t frame_at(double time) const {
        return 1 + static_cast<std::size_t>(std::ranges::count_if(
                       starts_, [&](double start) { return start < time - 1e-6; }));
    }

    // SplitMix64, written out.
    static double noise(std::uint64_t& state) {
        std::uint64_t z = state += 0x9E3779B97F4A7C15U;
        z = (z ^ (z >> 30U)) * 0xBF58476D1CE4E5B9U;
        z = (z ^ (z >> 27U)) * 0x94D049BB133111EBU;
        return static_cast<double>((z ^ (z >> 31U)) >> 11U) / 0x1p52 - 1;
    }

    void write_clock() {
        const int fps = 10 + 5 * below(5);
        const double jitter = 0.2 * below(2);
        const double hitch = some_time(900);
        auto state = static_cast<std::uint64_t>(below(100));
        in_seconds = fmt::format(
            "duration: 2s\nfps: [{}, 7]\njitter: {{amount: {}, seed: {}}}\nhitches: {{time: {}, "
            "length: 0.25}}\n",
            fps, jitter, state, hitch);
        std::vector<double> deltas;
        bool has_hitched = false;
        double start = 0;
        while (start < 2 - 1e-6) {
            starts_.push_back(start);
            deltas.push_back(1.0 / fps + 1.0 / fps * jitter * noise(state));
            if (start >= hitch - 1e-6 && !std::exchange(has_hitched, true)) {
                deltas.back() = 0.25;
            }
            start += deltas.back();
        }
        const double pause = some_time(1200);
        in_seconds += fmt::format("pauses: {{from: {}s, for: 400ms}}\n", pause);
        written_out =
            fmt::format("frames: {}\ndelta: [{}]\npauses: {{from: {}, to: {}}}\n", deltas.size(),
                        listed(deltas, deltas.size()), frame_at(pause), frame_at(pause + 0.4) - 1);
    }

    TickLayer some_layer() {
        TickLayer layer;
        for (const char* name : {"", "Gun", "Mesh"}) {
            Settings settings;
            const Settings choices{
                {"group", std::string(kWords<TickGroup>.at(static_cast<std::size_t>(below(6))))},
                {"interval", fmt::format("{}", some_time(300))},
                {"when_paused", below(2) == 0 ? "true" : "false"}};
            std::ranges::copy_if(choices, std::inserter(settings, settings.end()),
                                 [&](const auto& /*choice*/) { return below(2) == 0; });
            if (*name == 0 || below(2) == 0) {
                layer.ticks.emplace_back(name, settings);
            }
        }
        return layer;
    }

    void write_actors() {
        const TickLayer base = some_layer();
        const TickLayer derived = some_layer();
        const TickLayer own = some_layer();
        const std::string timer =
            fmt::format("timers: {{name: Fire, rate: {}, loop: true}}", 0.15 + some_time(400));
        const std::string life = fmt::format("life_span: {}", 0.1 + some_time(600));
        in_seconds += fmt::format(
            "classes:\n  Base: {{{0}}}\n  Bullet: {{extends: Base, {1}}}\n"
            "  Turret: {{extends: Base, {2}, {3}, events: {{by: 'self:Fire', do: spawn, class: "
            "Bullet}}}}\n"
            "actors: [{{name: Turret, class: Turret, count: 2, {4}}}, {{name: Door, tick: "
            "true}}]\n",
            base.text(), life, derived.text(), timer, own.text());
        TickLayer turret = base;
        turret.add(derived);
        turret.add(own);
        written_out += fmt::format(
            "actors:\n  - {{name: Turret, count: 2, {}, {}}}\n  - {{name: Door, tick: true}}\n"
            "  - {{name: Bullet, count: 150, placed: false, {}, {}}}\n"
            "events:\n  - {{by: 'Turret_*:Fire', do: spawn, target: Bullet_*, count: 1}}\n",
            turret.text(), timer, base.text(), life);
    }

    void write_events() {
        const double first = some_time(1000);
        const double every = 0.03 + some_time(300);
        const double until = first + some_time(600);
        const double stop = some_time(1000);
        const double length = 0.01 + some_time(400);
        in_seconds += fmt::format(
            "events:\n  - {{time: {}, every: {}s, until: {}s, do: spawn, class: Bullet, count: "
            "2}}\n"
            "  - {{time: {}, do: disable_tick, target: Door, for: {}s}}\n"
            "  - {{time: 0, do: destroy, target: Door, variants: 7fps}}\n",
            first, every, until, stop, length);
        // The undoing of a `for` comes before the frame's own events.
        written_out += fmt::format("  - {{frame: {}, do: enable_tick, target: Door}}\n",
                                   frame_at(starts_.at(frame_at(stop) - 1) + length));
        for (int n = 0; first + n * every <= until + 1e-6; ++n) {
            written_out += fmt::format("  - {{frame: {}, do: spawn, target: Bullet_*, count: 2}}\n",
                                       frame_at(first + n * every));
        }
        written_out +=
            fmt::format("  - {{frame: {}, do: disable_tick, target: Door}}\n", frame_at(stop));
    }

    std::mt19937 random_;
    std::vector<double> starts_;
};

std::vector<std::string> every_tick_of(const std::string& yaml) {
    const Simulation run = simulate(yaml);
    std::vector<std::string> lines;
    for (const Frame& frame : run.frames) {
        const std::vector<std::string> names = run.order(frame.number);
        for (std::size_t i = 0; i < names.size(); ++i) {
            lines.push_back(fmt::format("{} {} {} {}", frame.number, names[i],
                                        word_for(frame.ticks[i].step), frame.ticks[i].dt.value));
        }
    }
    return lines;
}

TEST(Expansion, ALevelInSecondsAndClassesTicksAsItsPlainForm) {
    int with_bullets = 0;
    for (unsigned seed = 1; seed <= 30; ++seed) {
        const TwinLevels twins(seed);
        const std::vector<std::string> ticks = every_tick_of(twins.in_seconds);
        ASSERT_TRUE(ticks == every_tick_of(twins.written_out)) << twins.in_seconds << "\n"
                                                               << twins.written_out;
        with_bullets += testing::Value(ticks, Contains(HasSubstr("Bullet_5"))) ? 1 : 0;
    }
    EXPECT_GT(with_bullets, 20);
}

}  // namespace
}  // namespace ticksim::test
