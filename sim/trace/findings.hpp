#pragma once

#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "sim/model/declarations.hpp"

namespace ticksim {

enum class Change : std::uint8_t {
    FrameAdded,
    FrameRemoved,
    Pause,
    Delta,
    Time,
    TickAdded,
    TickRemoved,
    Group,
    Dt,
    Order,
    EventAdded,
    EventRemoved,
    EventOrder,
    CycleAdded,
    CycleRemoved,
    CycleOrder,
    Removal,
    Digest,
    Mesh,
};

// What makes two differences, in any frames, the same finding.
struct Topic {
    Change change{};
    std::optional<TickId> subject;
    std::size_t variant = 0;

    auto operator<=>(const Topic&) const = default;
};

// Gathers differences, and keeps the telling short: one line for a thing however many frames it
// differs in, and one for all the copies of an actor.
class Findings {
public:
    explicit Findings(const Names& names) : names_(names) {}

    // `sentence` is called for a topic's first difference only. Frame 0 stands for the run's end.
    template <class Sentence>
    void add(const Topic& topic, FrameNumber frame, Sentence sentence) {
        const auto [entry, is_new] = places_.try_emplace(topic, findings_.size());
        if (is_new) {
            findings_.push_back({topic, sentence(), frame, frame, 1});
        }
        Finding& finding = findings_[entry->second];
        finding.frames += std::exchange(finding.last_frame, frame) != frame ? 1 : 0;
    }

    // The first divergence comes first.
    std::vector<std::string> lines() const;

private:
    struct Finding {
        Topic topic;
        std::string sentence;
        FrameNumber first_frame = 0;
        FrameNumber last_frame = 0;
        FrameNumber frames = 0;
    };

    std::string line_for(const Finding& finding) const;

    const Names& names_;
    std::map<Topic, std::size_t> places_;
    std::vector<Finding> findings_;
};

}  // namespace ticksim
