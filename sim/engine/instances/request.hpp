#pragma once

#include <optional>
#include <vector>

#include "sim/engine/instances/instance_array.hpp"
#include "sim/model/event.hpp"

namespace ticksim {

// An index that the game's code read, and whose transform it saw there.
struct Hit {
    InstanceIndex index = 0;
    std::optional<InstanceId> drawn;
};

// One request (I2), or several as one batch.
struct Request {
    std::vector<Hit> hits;
    std::vector<InstanceId> intended;

    void append(const Request& later);
};

Request read_request(const InstanceArray& array, const Selector& selector);

}  // namespace ticksim
