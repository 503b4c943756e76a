#pragma once

#include <exception>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "sim/load/load_options.hpp"
#include "sim/load/yaml/yaml_tree.hpp"
#include "sim/model/finding.hpp"
#include "sim/model/limits.hpp"

namespace ticksim {

// The files that one load has read, so that none is read twice and all count towards one limit.
struct FilesRead {
    std::map<std::string, SourceFile> by_path;
    std::map<std::string, SourceFile> by_identity;
    std::map<SourceOffset, std::string> paths;  // By a file's start; as `read_file` was given it.
    LimitCounter bytes{limits::kFileBytes};
};

// What readers need to turn a time into a frame.
struct Timeline {
    FrameClock& clock;
    FrameNumber last_frame = 1;  // The file's own, or an option's if that is later.
    bool is_known = false;       // If not, an error has been reported, and no time is judged.
};

struct VariantNames {
    std::vector<std::string> names;
    std::vector<std::string> selected;  // Those that LoadOptions::variant matches, or else all.
    std::string loaded;

    // What the `variants` of an event or an expectation can match: whole names, and their parts.
    std::set<std::string> words_of_all;
    std::set<std::string> words_of_loaded;
    LimitCounter comparisons{limits::kPatternComparisons};
};

// The actors that events spawn from one class under one name: Bullet_0, Bullet_1 and so on.
struct ClassToSpawn {
    std::string stem;
    YamlNode actor;  // A mapping as under `actors`, with the stem as its name and the class merged.
};

// Ends a load whose errors are all in its Diagnostics, where going on would only add false ones.
struct ErrorAlreadyReported : std::exception {};

// Everything that the readers share during one load: the parsed text, the caller's options, and
// what has been found wrong so far. Each Value points to it.
struct Document {
    YamlTree& tree;
    SourceText& source;
    Diagnostics& diagnostics;
    PlainFindings& findings;
    const LoadOptions& options;
    FilesRead& files;
    Timeline& timeline;
    VariantNames& variants;
    std::vector<ClassToSpawn>& spawned_classes;
    std::set<std::pair<SourceOffset, std::string>>& errors_in_classes;

    // Throws once there are more errors than anyone would read.
    void error(SourceOffset place, std::string message, std::string help = {}) const;
};

}  // namespace ticksim
