#pragma once

#include <array>
#include <optional>
#include <string>
#include <unordered_map>

#include "sim/trace/digest.hpp"

// What is read back from a trace. Where a list has a digest, the list itself is empty.
namespace ticksim {

struct RecordedFrame {
    Frame frame;
    std::optional<Digest> ticks;
    std::optional<Digest> events;
    std::optional<Digest> cycles;
    std::optional<Digest> removals;
};

struct RecordedMesh {
    MeshState state;
    std::array<std::optional<Digest>, kWords<MeshList>.size()> digests;
};

// Gives an id to each name as it is read. Two traces that are compared share one table, so that
// equal names have equal ids. These are not the ids of any scenario.
class NameTable {
public:
    TickId id_of(const std::string& name) {
        const auto [entry, is_new] = ids_.try_emplace(name, names_.next_id());
        if (is_new) {
            names_.add(name);
            bytes_ += name.size();
        }
        return entry->second;
    }

    const Names& names() const { return names_; }
    Names take_names() && { return std::move(names_); }
    std::size_t bytes() const { return bytes_; }

private:
    Names names_;
    std::unordered_map<std::string, TickId> ids_;
    std::size_t bytes_ = 0;
};

}  // namespace ticksim
