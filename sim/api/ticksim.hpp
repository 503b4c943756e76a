#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// ticksim as a library: load a scenario, run it, compare traces. Installed as
// <ticksim/ticksim.hpp>. It opens no file and prints nothing, and any number of threads may call it
// at once.
namespace ticksim::api {

// Lines and columns count from 1, and columns count characters. A note about a line of an included
// file has that file's line, and its message starts with "in PATH: ".
struct Note {
    std::size_t line = 0;
    std::size_t column = 0;
    std::string message;
    std::string help;
};

struct Outcome {
    std::string trace;  // JSON. Empty if there are errors.
    std::vector<Note> errors;
    std::vector<Note> warnings;  // The findings that `ticksim run` prints.
    std::vector<Note> failed_expectations;
};

// What load_with() needs beyond a scenario's bytes. Each may be left as it is.
struct LoadSettings {
    // The scenario's own path. The paths that it names are relative to this one's folder.
    std::string path;
    // Gives the bytes of an included file or a table of instances, or nothing if there is no such
    // file. It is called only while loading. Without it, a scenario that names a file has an error.
    std::function<std::optional<std::string>(const std::string& path)> read_file;
    std::string variant;  // One of Loaded::variants(); the first if it is empty.

    // These replace what the scenario says, as --fps and --engine do.
    std::optional<double> fps;
    std::string engine;
};

// One variant of a scenario that has been read. It never changes, and is cheap to copy.
class Loaded {
public:
    // `bytes` are a scenario file's, in any encoding that the program reads.
    explicit Loaded(std::string_view bytes);
    Loaded(std::string_view bytes, const LoadSettings& settings);

    // The names of all the scenario's variants; none if it has none.
    std::vector<std::string> variants() const;

    // Empty if it is valid.
    std::vector<Note> errors() const;

    Outcome run() const;

private:
    struct State;
    std::shared_ptr<const State> state_;
};

inline Loaded load(std::string_view bytes) { return Loaded(bytes); }

inline Loaded load_with(std::string_view bytes, const LoadSettings& settings) {
    return {bytes, settings};
}

struct Comparison {
    std::vector<std::string> differences;  // In words, the first divergence first.
    std::optional<Note> error;             // One is not a trace, or only one is a summary.

    bool matches() const { return differences.empty() && !error; }
};

Comparison compare(std::string_view golden_trace, std::string_view new_trace);

}  // namespace ticksim::api
