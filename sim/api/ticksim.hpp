#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// ticksim as a library: load a scenario, run it, compare traces. Installed as
// <ticksim/ticksim.hpp>. It opens no file and prints nothing, and any number of threads may call it
// at once.
namespace ticksim::api {

// Lines and columns count from 1, and columns count characters.
struct Note {
    std::size_t line = 0;
    std::size_t column = 0;
    std::string message;
    std::string help;
};

struct Outcome {
    std::string trace;  // JSON. Empty if there are errors.
    std::vector<Note> errors;
    std::vector<Note> warnings;
    std::vector<Note> failed_expectations;
};

// A scenario that has been read. It never changes, and is cheap to copy.
class Loaded {
public:
    // `bytes` are a scenario file's, in any encoding that the program reads.
    explicit Loaded(std::string_view bytes);

    // Empty if it is valid.
    std::vector<Note> errors() const;

    Outcome run() const;

private:
    struct State;
    std::shared_ptr<const State> state_;
};

inline Loaded load(std::string_view bytes) { return Loaded(bytes); }

struct Comparison {
    std::vector<std::string> differences;  // In words, the first divergence first.
    std::optional<Note> error;             // One of the two is not a trace; the message says which.

    bool matches() const { return differences.empty() && !error; }
};

Comparison compare(std::string_view golden_trace, std::string_view new_trace);

}  // namespace ticksim::api
