#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <vector>

// A second simulator, which does what docs/rules.md says in the most direct way and with no thought
// for speed. It shares no code with sim/, not even the loader, so that a mistake would have to be
// made twice to go unseen.
//
// It reads scenarios in their plainest spelling only (frames, no classes, snake_case keys), takes
// them to be valid, and knows nothing of instances or expectations.
namespace plain {

struct Tick {
    std::string name;
    std::string group;
    float dt = 0;
    std::size_t turn = 0;  // In Frame::turns. A delay that resumes inside a tick shares its turn.
};

// What the engine promises about when something runs, whether or not it then ticked.
struct Turn {
    int starts = 0;  // The steps of a frame, numbered in their order.
    int ends = 0;
    std::set<std::size_t> after;  // Earlier turns that it waited for, or that made it join.
};

struct Cycle {
    std::string tick;
    std::string ignored;
};

struct Frame {
    double time = 0;
    float delta = 0;
    bool paused = false;
    std::vector<Tick> ticks;
    std::vector<Cycle> cycles;
    std::vector<Turn> turns;
};

// How often each rare branch of the rules was taken. It shows what random scenarios reach.
using Branches = std::map<std::string, int>;

std::vector<Frame> run(const std::string& yaml, Branches& branches);

}  // namespace plain
