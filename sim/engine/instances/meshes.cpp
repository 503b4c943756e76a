#include "sim/engine/instances/meshes.hpp"

#include "sim/base/text.hpp"
#include "sim/model/phrases.hpp"
#include "sim/model/warnings.hpp"

namespace ticksim {

Meshes::Meshes(const Scenario& scenario) : scenario_(scenario) {
    for (const MeshDeclaration& mesh : scenario.meshes) {
        meshes_.add(nullptr);
        instances_.spend(instance_count(mesh.placement), mesh.place);
    }
}

void Meshes::begin_play(MeshId mesh) {
    meshes_[mesh] = std::make_unique<InPlay>(InPlay{.mesh = Mesh(scenario_.meshes[mesh])});
}

void Meshes::destroy(MeshId mesh) {
    meshes_[mesh]->mesh.clear();
    meshes_[mesh]->destroyed = true;
}

std::optional<Ignored> Meshes::apply(MeshId mesh, const Event& event, Frame& frame) {
    if (event.action == Action::DestroyInstances) {
        destroy_instances(mesh, event, frame);
        return std::nullopt;
    }
    add_instances(mesh, event);
    return instance_count(event.instances.placement) > 0 ? std::nullopt
                                                         : std::optional(Ignored::NoChange);
}

void Meshes::add_instances(MeshId mesh, const Event& event) {
    instances_.spend(instance_count(event.instances.placement), event.place);
    meshes_[mesh]->mesh.add(event.instances.placement);
}

void Meshes::destroy_instances(MeshId mesh, const Event& event, Frame& frame) {
    Request request = meshes_[mesh]->mesh.read(event.instances.selector);
    open_requests_.spend(1, event.place);
    open_indices_.spend(request.hits.size(), event.place);
    if (event.instances.immediate) {
        ++requests_closing_;
        indices_closing_ += request.hits.size();
        carry_out(mesh, std::move(request), event.place, frame);
        return;
    }
    Batch& batch = waiting_[{frame.number + event.instances.delay_frames, mesh}];
    batch.request.append(request);
    batch.places.push_back(event.place);
}

void Meshes::carry_out_due(Frame& frame) {
    while (!waiting_.empty() && waiting_.begin()->first.first == frame.number) {
        auto due = waiting_.extract(waiting_.begin());
        Batch& batch = due.mapped();
        requests_closing_ += batch.places.size();
        indices_closing_ += batch.request.hits.size();
        if (const MeshId mesh = due.key().second; !meshes_[mesh]->destroyed) {
            carry_out(mesh, std::move(batch.request), batch.places.back(), frame);
        }
    }
    open_requests_.refund(std::exchange(requests_closing_, 0));
    open_indices_.refund(std::exchange(indices_closing_, 0));
}

void Meshes::carry_out(MeshId id, Request request, SourceOffset place, Frame& frame) {
    InPlay& in_play = *meshes_[id];
    frame.removals.push_back(in_play.mesh.remove(std::move(request)));
    if (!in_play.first_mishap && in_play.mesh.went_wrong(frame.removals.back())) {
        in_play.first_mishap = {place, frame.number};
    }
}

std::vector<MeshState> Meshes::finish(Diagnostics& diagnostics) const {
    for (const auto& [due, batch] : waiting_) {
        const auto& [frame, mesh] = due;
        if (meshes_[mesh]->destroyed) {
            continue;
        }
        for (const SourceOffset place : batch.places) {
            diagnostics.warn(Warning::RemovalStillWaiting, place,
                             fmt::format("this removal from {} is still waiting when the run ends",
                                         scenario_.names[scenario_.meshes[mesh].component]),
                             fmt::format("it falls due in frame {}", frame));
        }
    }
    std::vector<MeshState> states;
    for (const MeshId id : meshes_.ids()) {
        if (meshes_[id]) {
            states.push_back(meshes_[id]->mesh.state());
            warn_of_faults(id, states.back(), diagnostics);
        }
    }
    return states;
}

void Meshes::warn_of_faults(MeshId id, const MeshState& state, Diagnostics& diagnostics) const {
    const std::string faults = describe_faults(state);
    if (faults.empty()) {
        return;
    }
    const MeshDeclaration& mesh = scenario_.meshes[id];
    const std::optional<Mishap>& mishap = meshes_[id]->first_mishap;
    diagnostics.warn(
        Warning::WrongRemoval, mishap ? mishap->place : mesh.place,
        fmt::format("wrong removal from {}{}: {}", scenario_.names[mesh.component],
                    mishap ? fmt::format(", first in frame {}", mishap->frame) : "", faults),
        fmt::format("the mesh uses 'removal: {}'; 'by_id' is always right",
                    word_for(mesh.removal)));
}

}  // namespace ticksim
