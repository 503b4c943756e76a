#include "sim/order/dependencies.hpp"

#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/model/phrases.hpp"

namespace ticksim {

Dependencies::Dependencies(const Scenario& scenario) : scenario_(scenario) {}

void Dependencies::show(const Reasons& reasons, const World& world) {
    world_ = &world;
    visit_of_.grow_to(scenario_.ticks.size(), kNoIndex);
    reasons_ = &reasons;
    for (const ObjectId tick : visited_) {
        visit_of_[tick] = kNoIndex;
    }
    visited_.clear();
    for (const Visit& visit : reasons.visits) {
        visit_of_[visit.tick] = static_cast<std::uint32_t>(visited_.size());
        visited_.push_back(visit.tick);
    }
}

const Visit* Dependencies::visit_of(ObjectId tick) const {
    return visit_of_[tick] == kNoIndex ? nullptr : &reasons_->visits[visit_of_[tick]];
}

std::vector<Dependency> Dependencies::of(ObjectId tick) const {
    std::vector<Dependency> list;
    if (const Visit* visit = visit_of(tick)) {
        for (const EdgeReason& reason : reasons_->edges[visit->edges]) {
            list.push_back({tick, reason.edge, reason.outcome});
        }
        return list;
    }
    for (const Edge& edge : world_->prerequisites(tick)) {
        list.push_back({tick, edge, std::nullopt});
    }
    return list;
}

std::vector<Dependency> Dependencies::path(ObjectId from, ObjectId to, std::size_t effort) const {
    return search(from, to, effort, false);
}

std::vector<Dependency> Dependencies::planned_path(ObjectId from, ObjectId to) const {
    return search(from, to, std::numeric_limits<std::size_t>::max(), true);
}

std::vector<Dependency> Dependencies::search(ObjectId from, ObjectId to, std::size_t effort,
                                             bool visited_only) const {
    std::map<ObjectId, Dependency> reached_by;
    std::vector<ObjectId> queue{from};
    std::size_t spent = 0;
    for (std::size_t next = 0; next < queue.size() && spent < effort && !reached_by.contains(to);
         ++next) {
        for (const Dependency& link : of(queue[next])) {
            ++spent;
            const ObjectId reached = link.edge.prerequisite;
            if ((!visited_only || visit_of(reached) != nullptr) &&
                reached_by.emplace(reached, link).second) {
                queue.push_back(reached);
            }
        }
    }
    std::vector<Dependency> links;
    if (reached_by.contains(to)) {
        links.push_back(reached_by.at(to));
        while (links.back().dependant != from) {
            links.push_back(reached_by.at(links.back().dependant));
        }
    }
    std::ranges::reverse(links);
    return links;
}

std::vector<Dependency> Dependencies::moved_by(ObjectId tick) const {
    std::vector<Dependency> links;
    for (const Visit* visit = visit_of(tick); visit != nullptr;) {
        TickGroup latest = std::max(visit->own_group, visit->earliest_open);
        std::optional<Dependency> mover;
        for (const Dependency& link : of(visit->tick)) {
            if (link.outcome == EdgeOutcome::Waited &&
                visit_of(link.edge.prerequisite)->group > latest) {
                latest = visit_of(link.edge.prerequisite)->group;
                mover = link;
            }
        }
        if (!mover) {
            break;
        }
        links.push_back(*mover);
        visit = visit_of(mover->edge.prerequisite);
    }
    return links;
}

std::string describe(const Scenario& scenario, const Dependency& dependency) {
    return fmt::format("{} depends on {} ({})", scenario.names[dependency.dependant],
                       scenario.names[dependency.edge.prerequisite],
                       describe_origin(scenario, dependency.dependant, dependency.edge));
}

std::string describe_with_outcome(const Scenario& scenario, const Dependency& dependency) {
    constexpr Words<6> kOutcomes{"",
                                 ", but that closes a cycle and is ignored",
                                 ", which is not in play, so it does not wait",
                                 ", which is disabled, so it does not wait",
                                 ", which is cooling, so it does not wait",
                                 ", which has had its turn already"};
    return fmt::format(
        "{}{}", describe(scenario, dependency),
        kOutcomes.at(static_cast<std::size_t>(dependency.outcome.value_or(EdgeOutcome::Waited))));
}

}  // namespace ticksim
