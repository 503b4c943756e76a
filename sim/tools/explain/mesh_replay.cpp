#include "sim/tools/explain/mesh_replay.hpp"

#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/model/phrases.hpp"
#include "sim/tools/explain/removal_step_log.hpp"

namespace ticksim {
namespace {

constexpr std::size_t kMostRequestsTold = 8;
constexpr std::size_t kMostHappeningsTold = 100;

bool holds_id(const std::vector<InstanceId>& ids, InstanceId id) {
    return std::ranges::find(ids, id) != ids.end();
}

}  // namespace

MeshReplay::MeshReplay(const Scenario& scenario, const MeshQuestion& question)
    : scenario_(scenario),
      question_(question),
      declaration_(scenario.meshes[*scenario.ticks[question.mesh].mesh]),
      mesh_(declaration_),
      ids_given_(mesh_.array().ids_given()) {
    lines_.push_back(fmt::format("{} (line {}) starts with {} and uses 'removal: {}'.",
                                 scenario.names[question.mesh],
                                 scenario.source.line_number(declaration_.place),
                                 counted(ids_given_, "instance"), word_for(declaration_.removal)));
    if (const std::optional<std::size_t> index = followed_index()) {
        lines_.push_back(fmt::format("Id {} starts at index {}.", *question.instance, *index));
    }
}

std::optional<std::size_t> MeshReplay::followed_index() const {
    return question_.instance && index_of(*question_.instance) < mesh_.array().ids_given()
               ? mesh_.array().index_of_drawn(*question_.instance)
               : std::nullopt;
}

void MeshReplay::tell(const std::string& headline, const Explanation& details) {
    if (question_.frame.value_or(frame_) == frame_ && ++told_ <= kMostHappeningsTold) {
        lines_.emplace_back();
        lines_.push_back(fmt::format("Frame {}: {}", frame_, headline));
        append_lines(lines_, details, "  ");
    }
}

void MeshReplay::on_frame(const Frame& frame) {
    frame_ = frame.number;
    for (const EventRecord& record : frame.events) {
        if (!record.ignored && record.target) {
            apply(record);
        }
    }
    if (auto due = waiting_.extract(frame_)) {
        carry_out(std::move(due.mapped()));
    }
}

void MeshReplay::apply(const EventRecord& record) {
    if (record.action == Action::Destroy &&
        scenario_.ticks[*record.target].actor == scenario_.ticks[question_.mesh].actor) {
        tell(fmt::format("its actor is destroyed by {}{}",
                         describe_cause(scenario_, record, frame_),
                         waiting_.empty() ? "" : "; the requests that wait are dropped"));
        mesh_.clear();
        waiting_.clear();
    }
    if (record.target != question_.mesh) {
        return;
    }
    if (record.action == Action::DestroyInstances) {
        request(record, scenario_.events[*record.event]);
    } else if (record.action == Action::AddInstances) {
        const bool was_there = followed_index().has_value();
        mesh_.add(scenario_.events[*record.event].instances.placement);
        const std::size_t first = std::exchange(ids_given_, mesh_.array().ids_given());
        const std::string cause = describe_cause(scenario_, record, frame_);
        if (!question_.instance) {
            tell(fmt::format("{}, adds {} from id {}", cause,
                             counted(ids_given_ - first, "instance"), first));
        } else if (!was_there && followed_index()) {
            tell(fmt::format("{}, adds id {} at index {}", cause, *question_.instance,
                             *followed_index()));
        }
    }
}

void MeshReplay::request(const EventRecord& record, const Event& event) {
    const Request read = mesh_.read(event.instances.selector);
    Batch at_once;
    Batch& batch =
        event.instances.immediate ? at_once : waiting_[frame_ + event.instances.delay_frames];
    batch.request.append(read);
    ++batch.requests;
    if (batch.origins.size() < kMostRequestsTold) {
        std::vector<InstanceIndex> indices(read.hits.size());
        std::ranges::transform(read.hits, indices.begin(), &Hit::index);
        batch.origins.push_back(fmt::format("{}, read indices [{}] for ids [{}]",
                                            describe_cause(scenario_, record, frame_),
                                            listed(indices), listed(read.intended)));
    }
    if (event.instances.immediate) {
        carry_out(std::move(at_once));
    }
}

void MeshReplay::carry_out(Batch batch) {
    if (question_.frame.value_or(frame_) != frame_ ||
        (told_ >= kMostHappeningsTold && !question_.instance)) {
        mesh_.remove(std::move(batch.request));
        tell({});
        return;
    }
    const InstanceArray& array = mesh_.array();
    Explanation details = std::move(batch.origins);
    if (batch.requests > details.size()) {
        details.push_back(
            fmt::format("and {}", counted(batch.requests - details.size(), "more request")));
    }
    const auto stray = std::ranges::find_if(
        batch.request.hits, [&](const Hit& hit) { return !array.in_range(hit.index); });
    if (declaration_.removal == Removal::RemoveInstances && stray != batch.request.hits.end()) {
        details.push_back(fmt::format(
            "index {} is out of range, so RemoveInstances does nothing at all", stray->index));
    } else if (declaration_.removal == Removal::RemoveInstances ||
               declaration_.removal == Removal::SwapDescending) {
        details.emplace_back("the indices are sorted descending");
    }
    if (declaration_.dedupe && declaration_.removal != Removal::ById) {
        details.emplace_back("each repeat of an index is dropped");
    }

    const std::optional<std::size_t> from = followed_index();
    RemovalStepLog teller(array, declaration_, batch.request, question_.instance);
    const RemovalRecord record = mesh_.remove(std::move(batch.request), &teller);
    const Explanation steps = teller.finish();
    append_lines(details, steps);
    const std::optional<std::size_t> to = followed_index();
    if (from && to && from != to) {
        details.push_back(
            fmt::format("id {} moves from index {} to index {}", *question_.instance, *from, *to));
    }
    if (!question_.instance || from != to || !steps.empty() ||
        holds_id(record.intended, *question_.instance)) {
        tell(describe(record), details);
    }
}

std::string MeshReplay::describe_fate(const MeshState& state) const {
    const InstanceId id = *question_.instance;
    std::string fate = fmt::format("id {} is ", id);
    if (const std::optional<std::size_t> index = followed_index()) {
        fate +=
            fmt::format("{} at index {}", mesh_.array().survives(id) ? "drawn" : "hidden", *index);
    } else {
        fate += "gone";
    }
    for (const MeshList list : all_of_enum<MeshList>()) {
        if (is_fault(list) && holds_id(state[list], id)) {
            fate += fmt::format(", and {}", describe(list));
        }
    }
    return fate;
}

void MeshReplay::on_end(const std::vector<MeshState>& meshes) {
    if (question_.instance && index_of(*question_.instance) >= ids_given_) {
        throw ScenarioError(declaration_.place,
                            fmt::format("{} never has an instance with id {}",
                                        scenario_.names[question_.mesh], *question_.instance),
                            fmt::format("ids count from 0, and it is given {} in all",
                                        counted(ids_given_, "instance")));
    }
    lines_.emplace_back();
    const auto state = std::ranges::find(meshes, question_.mesh, &MeshState::mesh);
    if (state == meshes.end()) {
        lines_.emplace_back("Its actor is never spawned.");
        return;
    }
    if (told_ == 0) {
        lines_.push_back(fmt::format(
            "{}{}.",
            question_.instance ? fmt::format("No batch touches id {}", *question_.instance)
                               : "No batch is carried out",
            question_.frame ? fmt::format(" in frame {}", *question_.frame) : ""));
    } else if (told_ > kMostHappeningsTold) {
        lines_.push_back(fmt::format("And {} more; --frame and --id narrow it down.",
                                     told_ - kMostHappeningsTold));
    }
    if (!waiting_.empty()) {
        lines_.push_back(
            fmt::format("A batch that falls due in frame {} is still waiting when the run ends.",
                        waiting_.begin()->first));
    }
    const std::string faults = has_faults(*state) ? describe_faults(*state) : "nothing is wrong";
    lines_.push_back(fmt::format(
        "At the end {}.",
        question_.instance ? describe_fate(*state)
                           : fmt::format("the array is {}; {}",
                                         describe_array(mesh_.array(), declaration_, 0), faults)));
}

}  // namespace ticksim
