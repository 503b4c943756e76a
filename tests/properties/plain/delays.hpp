#pragma once

#include <functional>
#include <map>
#include <set>

#include "tests/properties/plain/level.hpp"
#include "tests/properties/plain/slots.hpp"

namespace plain {

// C2.
class Delays {
public:
    using Resume = std::function<void(Id)>;

    Delays(const Level& level, std::function<bool(Id)> is_alive)
        : level_(level), is_alive_(std::move(is_alive)) {}

    void begin_frame(float delta) {
        delta_ = delta;
        updated_.clear();
    }

    void start(Id id) {
        const Part& delay = level_.parts[id];
        const bool is_waiting = waiting_[delay.owner].has(id);
        if (!is_waiting) {
            waiting_[delay.owner].join(id);
        }
        if (!is_waiting || delay.retriggerable) {
            left_[id] = delay.seconds;
        }
        if (!listed_.has(delay.owner)) {
            listed_.join(delay.owner);
        }
    }

    void update(Id owner, const Resume& resume) {
        if (!listed_.has(owner) || !updated_.insert(owner).second) {
            return;
        }
        std::vector<Id> over;
        for (const Id id : waiting_[owner].in_order()) {
            left_[id] -= delta_;
            if (left_[id] <= 0) {
                waiting_[owner].leave(id);
                over.push_back(id);
            }
        }
        for (const Id id : over) {
            if (is_alive_(owner)) {
                resume(id);
            }
        }
    }

    void run_latent_step(const Resume& resume) {
        for (std::size_t slot = 0; slot < listed_.size(); ++slot) {
            const std::optional<Id> owner = listed_.at(slot);
            if (!owner) {
                continue;
            }
            update(*owner, resume);
            if (waiting_[*owner].in_order().empty() || !is_alive_(*owner)) {
                listed_.leave(*owner);
                waiting_.erase(*owner);
                updated_.erase(*owner);
            }
        }
    }

private:
    const Level& level_;
    std::function<bool(Id)> is_alive_;
    Slots listed_;
    std::map<Id, Slots> waiting_;  // Each owner's delays.
    std::map<Id, float> left_;
    std::set<Id> updated_;
    float delta_ = 0;
};

}  // namespace plain
