#include "sim/engine/instances/meshes.hpp"

#include <algorithm>
#include <cassert>
#include <span>

#include "sim/base/text.hpp"
#include "sim/model/phrases.hpp"
#include "sim/model/spawning.hpp"

namespace ticksim {

void RegrowthQueue::add(const Regrowth& regrowth, GameDuration wait) {
    if (waiting_.try_emplace({regrowth.mesh, regrowth.id}, next_number_).second) {
        unstarted_.push_back({regrowth, wait, next_number_++});
    }
}

bool RegrowthQueue::cancel(MeshId mesh, InstanceId id) { return waiting_.erase({mesh, id}) > 0; }

bool RegrowthQueue::cancel_all(MeshId mesh) {
    const std::size_t before = waiting_.size();
    waiting_.erase(waiting_.lower_bound({mesh, InstanceId{0}}),
                   waiting_.lower_bound({id_at<MeshId>(index_of(mesh) + 1), InstanceId{0}}));
    return waiting_.size() < before;
}

void RegrowthQueue::start_waits(Instant now) {
    for (const auto& [regrowth, wait, number] : unstarted_) {
        // Game time is a sum of floats: 500 frames of 0.02f fall just short of 10 s, and count.
        const double slack = 1e-6 + 1e-7 * wait.seconds;
        started_.emplace(Turn{{now.value + wait.seconds - slack}, number}, regrowth);
    }
    unstarted_.clear();
}

std::optional<RegrowthQueue::Regrowth> RegrowthQueue::take_due(Instant now) {
    while (!started_.empty() && started_.begin()->first.first <= now) {
        const auto due = started_.extract(started_.begin());
        const auto waiting = waiting_.find({due.mapped().mesh, due.mapped().id});
        if (waiting != waiting_.end() && waiting->second == due.key().second) {
            waiting_.erase(waiting);
            return due.mapped();
        }
    }
    return std::nullopt;
}

namespace {

// What a request holds against the limit on indices. A handle can mean an id and find no index.
std::size_t indices_held(const Request& request) {
    return std::max(request.hits.size(), request.intended.size());
}

bool repeats_an_index(const Request& batch) {
    std::vector<InstanceIndex> indices(batch.hits.size());
    std::ranges::transform(batch.hits, indices.begin(), &Hit::index);
    if (!std::ranges::is_sorted(indices)) {
        std::ranges::sort(indices);
    }
    return std::ranges::adjacent_find(indices) != indices.end();
}

}  // namespace

FrameNumber removal_due_frame(const Scenario& scenario, const Event& event, FrameNumber frame) {
    return scenario.clock.frame_after(frame, event.instances.delay);
}

Meshes::Meshes(const Scenario& scenario) : scenario_(scenario) {
    for (const MeshDeclaration& mesh : scenario.meshes) {
        meshes_.add(nullptr);
        if (!is_from_class(scenario, mesh.component)) {
            instances_.spend(instance_count(mesh.placement), mesh.place);
        }
    }
}

void Meshes::observe(MeshId mesh, MeshObserver& observer) {
    assert(!observers_.contains(mesh));
    observers_[mesh] = &observer;
    if (index_of(mesh) < meshes_.size() && meshes_[mesh]) {
        meshes_[mesh]->mesh.observe(observer);
    }
}

MeshObserver* Meshes::observer_of(MeshId mesh) const {
    const auto entry = observers_.find(mesh);
    return entry == observers_.end() ? nullptr : entry->second;
}

void Meshes::begin_play(MeshId mesh) {
    while (meshes_.size() <= index_of(mesh)) {
        meshes_.add(nullptr);
    }
    assert(!meshes_[mesh]);
    if (const MeshDeclaration& declared = scenario_.meshes[mesh];
        is_from_class(scenario_, declared.component)) {
        instances_.spend(instance_count(declared.placement), declared.place);
    }
    meshes_[mesh] = std::make_unique<MeshInPlay>(scenario_.meshes[mesh]);
    if (MeshObserver* observer = observer_of(mesh)) {
        meshes_[mesh]->mesh.observe(*observer);
    }
}

void Meshes::destroy(MeshId mesh) {
    meshes_[mesh]->mesh.clear();
    meshes_[mesh]->destroyed = true;
    regrowth_.cancel_all(mesh);
    if (MeshObserver* observer = observer_of(mesh)) {
        observer->on_destroyed();
    }
}

std::optional<Ignored> Meshes::apply(MeshId mesh, const Event& event, Frame& frame) {
    assert(meshes_[mesh] && !meshes_[mesh]->destroyed);
    if (MeshObserver* observer = observer_of(mesh)) {
        observer->on_event(event);
    }
    bool changed = true;
    if (event.action == Action::DestroyInstances) {
        request_removal(mesh, event, frame);
    } else if (event.action == Action::AddInstances) {
        const std::uint64_t count = instance_count(event.instances.placement);
        instances_.spend(count, event.place);
        meshes_[mesh]->mesh.add(event.instances.placement);
        changed = count > 0;
    } else if (event.action == Action::RestoreInstances) {
        changed = restore(mesh, event);
    } else {
        assert(event.action == Action::ClearInstances);
        changed = clear(mesh);
    }
    return changed ? std::nullopt : std::optional(Ignored::NoChange);
}

void Meshes::request_removal(MeshId mesh, const Event& event, Frame& frame) {
    const InstanceArguments& arguments = event.instances;
    const MeshDeclaration& declaration = scenario_.meshes[mesh];
    if (std::holds_alternative<Handles>(arguments.selector) && !declaration.game_table) {
        throw ScenarioError(
            event.place,
            fmt::format("'handles' looks in the game's table, but {} has none", name_of(mesh)),
            "give the mesh 'game_table: fixed', 'shift' or 'swap', or select by 'ids'");
    }
    Request request = meshes_[mesh]->mesh.read(arguments.selector, event.place);
    open_requests_.spend(1, event.place);
    open_indices_.spend(indices_held(request), event.place);
    if (!request.intended.empty()) {
        events_that_hit_.insert(event.place);
    }

    const std::optional<FrameNumber> due =
        arguments.immediate ? std::nullopt
                            : std::optional(removal_due_frame(scenario_, event, frame.number));
    if (MeshObserver* observer = observer_of(mesh)) {
        observer->on_request(request, due);
    }
    ++meshes_[mesh]->requests_waiting;
    meshes_[mesh]->kinds_of_play.add_if(due > frame.number, PlayKind::KeptForLater);
    Batch at_once;
    Batch& batch =
        due ? waiting_[{*due, declaration_order(scenario_, declaration.component), mesh}] : at_once;
    batch.indices_held += indices_held(request);
    batch.parts.push_back(
        {event.place, request.intended.size(),
         arguments.regrow_after ? arguments.regrow_after : declaration.regrow_after});
    batch.request.append(request);
    if (!due) {
        carry_out(mesh, std::move(at_once), frame);
    }
}

void Meshes::carry_out_due(Frame& frame) {
    for (const auto& [mesh, observer] : observers_) {
        observer->on_frame_ending();
    }
    while (!waiting_.empty() && std::get<FrameNumber>(waiting_.begin()->first) == frame.number) {
        auto due = waiting_.extract(waiting_.begin());
        carry_out(std::get<MeshId>(due.key()), std::move(due.mapped()), frame);
    }
    assert(waiting_.empty() || std::get<FrameNumber>(waiting_.begin()->first) > frame.number);
    open_requests_.refund(std::exchange(requests_closing_, 0));
    open_indices_.refund(std::exchange(indices_closing_, 0));

    regrowth_.start_waits(frame.time);
    while (const auto due = regrowth_.take_due(frame.time)) {
        bring_back(due->mesh, due->id, due->event);
    }
}

void Meshes::carry_out(MeshId id, Batch batch, Frame& frame) {
    requests_closing_ += batch.parts.size();
    indices_closing_ += batch.indices_held;
    MeshInPlay& in_play = *meshes_[id];
    if (in_play.destroyed) {
        return;
    }
    in_play.requests_waiting -= batch.parts.size();
    PlayKinds& kinds = in_play.kinds_of_play;
    const auto requests_that_hit = std::ranges::count_if(
        batch.parts, [](const Batch::Part& part) { return part.intended > 0; });
    kinds.add_if(requests_that_hit > 0, PlayKind::OneHit);
    kinds.add_if(batch.request.hits.size() > 1, PlayKind::SeveralAtOnce);
    kinds.add_if(requests_that_hit > 1 || repeats_an_index(batch.request), PlayKind::SameOneTwice);
    kinds.add_if(in_play.requests_waiting > 0, PlayKind::KeptForLater);
    plan_regrowth(id, batch);
    const SourceOffset event = batch.parts.back().event;
    frame.removals.push_back(in_play.mesh.remove(std::move(batch.request), frame.number, event));
}

// A late request can mean an id that has since regrown or been cleared. That one is owed nothing.
void Meshes::plan_regrowth(MeshId id, const Batch& batch) {
    const Mesh& mesh = meshes_[id]->mesh;
    std::span<const InstanceId> rest = batch.request.intended;
    for (const Batch::Part& part : batch.parts) {
        for (const InstanceId meant : rest.first(part.regrow_after ? part.intended : 0)) {
            if (mesh.array().is_drawn(meant) ||
                (mesh.can_bring_back(meant) && mesh.fate_of(meant) != Fate::Absent)) {
                regrowth_.add({id, meant, part.event}, *part.regrow_after);
            }
        }
        rest = rest.subspan(part.intended);
    }
}

bool Meshes::bring_back(MeshId mesh, InstanceId id, SourceOffset event) {
    Mesh& target = meshes_[mesh]->mesh;
    const std::size_t ids_before = target.array().ids_given();
    const bool changed = target.bring_back(id);
    instances_.spend(target.array().ids_given() - ids_before, event);
    return changed;
}

bool Meshes::restore(MeshId mesh, const Event& event) {
    bool changed = false;
    for (const InstanceId id : std::get<std::vector<InstanceId>>(event.instances.selector)) {
        if (regrowth_.cancel(mesh, id) || meshes_[mesh]->mesh.can_bring_back(id)) {
            changed = bring_back(mesh, id, event.place) || changed;
        }
    }
    return changed;
}

bool Meshes::clear(MeshId mesh) {
    const bool had_entries = meshes_[mesh]->mesh.array().size() > 0;
    const bool had_regrowth = regrowth_.cancel_all(mesh);
    meshes_[mesh]->mesh.clear();
    if (MeshObserver* observer = observer_of(mesh); observer != nullptr && had_entries) {
        observer->on_cleared();
    }
    return had_entries || had_regrowth;
}

const std::string& Meshes::name_of(MeshId mesh) const {
    return scenario_.names[scenario_.meshes[mesh].component];
}

std::vector<MeshState> Meshes::finish() const {
    std::vector<MeshState> states;
    for (const MeshId id : meshes_.ids()) {
        if (meshes_[id]) {
            MeshState& state = states.emplace_back(meshes_[id]->mesh.state());
            state.kinds_of_play = meshes_[id]->kinds_of_play;
            state.out_of_range.is_fatal =
                is_fatal(state.out_of_range, scenario_.meshes[id], rules_of(scenario_.engine));
        }
    }
    std::ranges::sort(states, {}, [&](const MeshState& state) {
        return declaration_order(scenario_, state.mesh);
    });
    return states;
}

}  // namespace ticksim
