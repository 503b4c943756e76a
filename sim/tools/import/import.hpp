#pragma once

#include <string>
#include <vector>

#include "sim/tools/import/dump.hpp"

namespace ticksim::enginelog {

struct Imported {
    std::string scenario;  // YAML, whose comments hold all that the warnings say.
    std::vector<Remark> warnings;
};

Imported import_dump(const Dump& dump);

}  // namespace ticksim::enginelog
