#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "sim/model/engine_version.hpp"
#include "sim/model/frame_clock.hpp"
#include "sim/model/scenario.hpp"

namespace ticksim {

class IncludeCache;

// What came of reading a file that a scenario names.
struct FileContent {
    std::string bytes;    // One more than limits::kFileBytes is enough to have the file refused.
    std::string failure;  // Why it could not be read, such as "no such file". Empty if it could.

    // The same for every path that leads to this file, such as its canonical path. If it is left
    // empty, paths are compared as text.
    std::string identity;
};

struct LoadOptions {
    // The scenario's own path in UTF-8. The paths that it names are relative to this one's folder.
    std::string path;

    // Reads an included file or a table of instances. The path it gets is already joined to the
    // naming file's folder. Without it, a scenario that names a file is refused.
    std::function<FileContent(const std::string& path)> read_file;

    // If given, an included file is parsed once for all the loads that share this.
    IncludeCache* include_cache = nullptr;

    // Which of the scenario's variants to load: the one of this name, or else the first that it
    // matches as `variants` would. The first of all unless given.
    std::optional<std::string> variant;

    // The suite's `record`, for what the scenario's own leaves unsaid.
    Detail default_detail = Detail::Full;
    bool has_golden_file_by_default = true;

    // These replace what the file says, and are named as the command line's options are.
    std::optional<double> fps;  // Above 0.
    std::optional<EngineVersion> engine;
    std::optional<FrameNumber> frames;  // 1 or more.
    std::optional<RealTime> duration;   // Above 0. Not together with `frames`.
};

}  // namespace ticksim
