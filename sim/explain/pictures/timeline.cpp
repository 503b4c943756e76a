#include "sim/explain/pictures/page.hpp"

#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/model/phrases.hpp"

namespace ticksim {
namespace {

// What JSON adds around the texts of a frame, and of a note.
constexpr std::size_t kBytesOfFrame = 110;
constexpr std::size_t kBytesOfNote = 50;

std::size_t bytes_as_json(const PageTimeline::Numbers& numbers) {
    std::size_t bytes = 2;
    for (std::uint32_t number : numbers) {
        for (bytes += 2; number >= 10; number /= 10) {
            ++bytes;
        }
    }
    return bytes;
}

std::string_view css_class_of(EdgeOutcome outcome) {
    if (outcome == EdgeOutcome::Waited) {
        return "waited";
    }
    return outcome == EdgeOutcome::ClosedCycle ? "cycle" : "ignored";
}

}  // namespace

PageTimeline::PageTimeline(const Scenario& scenario, IdVector<ObjectId, bool> active)
    : scenario_(&scenario),
      recorded_(scenario, scenario.record.ticks.value_or(Slice<Match>{})),
      active_(std::move(active)),
      row_of_(scenario.ticks.size()) {
    active_.grow_to(scenario.ticks.size());
    // An actor that is spawned has rows only if it ticks in these frames.
    for (const ObjectId id : scenario.ticks.ids()) {
        const ObjectDeclaration& tick = scenario.ticks[id];
        if (active_[id] ||
            (tick.could_tick() && (!tick.actor || scenario.actors[*tick.actor].placed))) {
            rows_.push_back(id);
        }
    }
    choose_rows(rows_);
    for (std::uint32_t row = 0; row < rows_.size(); ++row) {
        row_of_[rows_[row]] = row;
    }
    add_dropped_edges(scenario.dropped_edges);
}

void PageTimeline::add_dropped_edges(std::span<const DroppedEdge> edges) {
    const Scenario& scenario = *scenario_;
    for (const auto& [dependant, edge] : edges) {
        if (row_of_[dependant] && dropped_edges_shown_++ < PageBudget::kPerFrame) {
            dropped_edge_lines_[dependant].push_back(line_number(
                is_hidden_edge(edge) ? "dropped hidden" : "dropped",
                fmt::format("dropped: {} can never tick ({})", scenario.names[edge.prerequisite],
                            describe_origin(scenario, dependant, edge))));
        }
    }
}

// Leaves them in declaration order. If they do not all fit, those that `record` names go first: it
// is the user's way to say which matter.
void PageTimeline::choose_rows(std::vector<ObjectId>& rows) {
    const auto order = [this](ObjectId id) { return declaration_order(*scenario_, id); };
    if (rows.size() > PageBudget::kRows) {
        std::ranges::sort(rows, {}, [&](ObjectId id) {
            return std::tuple(!recorded_.contains(id), !active_[id], order(id));
        });
        rows_left_out_ += rows.size() - PageBudget::kRows;
        rows.resize(PageBudget::kRows);
    }
    std::ranges::sort(rows, {}, order);
}

void PageTimeline::add_spawned_rows(const Frame& frame) {
    const Scenario& scenario = *scenario_;
    active_.grow_to(scenario.ticks.size());
    row_of_.grow_to(scenario.ticks.size());
    for (const TickRecord& record : frame.ticks) {
        const ObjectId id = record.tick;
        if (active_[id] || !is_from_class(scenario, id)) {
            continue;
        }
        active_[id] = true;
        if (++(recorded_.contains(id) ? recorded_spawned_rows_ : other_spawned_rows_) >
            PageBudget::kRows) {
            ++rows_left_out_;
            continue;
        }
        row_of_[id] = static_cast<std::uint32_t>(rows_.size());
        rows_.push_back(id);
        std::vector<DroppedEdge> dropped = dropped_edges_of(scenario, *scenario.ticks[id].actor);
        std::erase_if(dropped, [id](const DroppedEdge& edge) { return edge.dependant != id; });
        add_dropped_edges(dropped);
    }
}

void PageTimeline::finish() {
    std::vector<ObjectId> shown = rows_;
    choose_rows(shown);
    final_rows_.resize(rows_.size());
    for (std::uint32_t row = 0; row < shown.size(); ++row) {
        final_rows_[*row_of_[shown[row]]] = row;
        rows_by_name_[row_names_.emplace_back(scenario_->names[shown[row]])] = row;
    }
}

std::optional<std::uint32_t> PageTimeline::row_of(const std::string& name) const {
    const auto row = rows_by_name_.find(name);
    return row == rows_by_name_.end() ? std::nullopt : std::optional(row->second);
}

std::vector<PageTimeline::Numbers> PageTimeline::orders() const {
    std::vector<Numbers> orders = orders_.in_order();
    for (Numbers& order : orders) {
        const Numbers all = std::exchange(order, {});
        for (std::size_t at = 0; at < all.size(); at += 4) {
            if (const std::optional<std::uint32_t> row = final_rows_[all[at + 1]]) {
                order.insert(order.end(), {all[at], *row, all[at + 2], all[at + 3]});
            }
        }
    }
    return orders;
}

std::vector<std::vector<PageTimeline::Numbers>> PageTimeline::plans() const {
    std::vector<std::vector<Numbers>> plans = plans_.in_order();
    for (std::vector<Numbers>& plan : plans) {
        std::erase_if(plan,
                      [this](const Numbers& numbers) { return !final_rows_[numbers.front()]; });
        for (Numbers& numbers : plan) {
            numbers.front() = *final_rows_[numbers.front()];
        }
    }
    return plans;
}

std::uint32_t PageTimeline::dt_number(Seconds dt) {
    const auto [entry, is_new] = dt_numbers_.try_emplace(dt);
    if (is_new) {
        const std::string text = six_decimals(dt.value);
        entry->second = dt_texts_.add(text).first;
        bytes_ += text.size();
    }
    return entry->second;
}

std::uint32_t PageTimeline::line_number(std::string kind, std::string text) {
    const std::size_t bytes = kind.size() + text.size();
    const auto [number, is_new] = lines_.add({std::move(kind), std::move(text)});
    bytes_ += is_new ? bytes : 0;
    return number;
}

std::uint32_t PageTimeline::edge_line(ObjectId dependant, const EdgeReason& reason) {
    const Edge& edge = reason.edge;
    const auto [entry, is_new] =
        edge_lines_.try_emplace({dependant, edge.prerequisite, edge.place, reason.outcome});
    if (is_new) {
        const std::string& name = scenario_->names[edge.prerequisite];
        const std::string origin = describe_origin(*scenario_, dependant, edge);
        entry->second = line_number(fmt::format("{}{}", css_class_of(reason.outcome),
                                                is_hidden_edge(edge) ? " hidden" : ""),
                                    reason.outcome == EdgeOutcome::Waited
                                        ? fmt::format("waited for {} ({})", name, origin)
                                        : fmt::format("did not wait for {}: {} ({})", name,
                                                      why_not_waited(reason.outcome), origin));
    }
    return entry->second;
}

std::uint32_t PageTimeline::order_number(const Frame& frame) {
    Numbers numbers;
    for (std::uint32_t place = 0;
         place < frame.ticks.size() && numbers.size() < 4 * PageBudget::kPerFrame; ++place) {
        const TickRecord& tick = frame.ticks[place];
        if (const std::optional<std::uint32_t> row = row_of_[tick.tick]) {
            numbers.insert(numbers.end(), {place, *row, static_cast<std::uint32_t>(tick.step),
                                           dt_number(tick.dt)});
        }
    }
    const std::size_t bytes = bytes_as_json(numbers);
    const auto [number, is_new] = orders_.add(std::move(numbers));
    bytes_ += is_new ? bytes : 0;
    return number;
}

std::uint32_t PageTimeline::plan_number(const Reasons& reasons) {
    std::vector<Numbers> plan;
    std::size_t edges_shown = 0;
    std::size_t bytes = 0;
    for (const Visit& visit : reasons.visits) {
        if (!visit.has_task || !row_of_[visit.tick]) {
            continue;
        }
        Numbers numbers{*row_of_[visit.tick]};
        if (visit.group != visit.own_group) {
            numbers.push_back(line_number(
                "moved", fmt::format("moved from its own group, {}", word_for(visit.own_group))));
        }
        const std::span<const EdgeReason> edges = reasons.edges[visit.edges];
        const std::size_t room = std::min(edges.size(), PageBudget::kPerFrame - edges_shown);
        for (const EdgeReason& reason : edges.first(room)) {
            numbers.push_back(edge_line(visit.tick, reason));
        }
        edges_shown += room;
        if (room < edges.size()) {
            numbers.push_back(line_number(
                "ignored",
                fmt::format("{} not shown", counted(edges.size() - room, "prerequisite"))));
        }
        if (const auto dropped = dropped_edge_lines_.find(visit.tick);
            dropped != dropped_edge_lines_.end()) {
            numbers.insert(numbers.end(), dropped->second.begin(), dropped->second.end());
        }
        if (numbers.size() > 1) {
            bytes += bytes_as_json(numbers);
            plan.push_back(std::move(numbers));
        }
    }
    const auto [number, is_new] = plans_.add(std::move(plan));
    bytes_ += is_new ? bytes : 0;
    return number;
}

std::vector<PageTimeline::Note> PageTimeline::notes_of(
    const Frame& frame, std::span<const std::string> warnings) const {
    const Names& names = scenario_->names;
    const std::size_t end = frame.ticks.size();
    std::vector<Note> notes;
    const auto add_each = [&](std::string_view kind, const auto& records, auto note_of) {
        const auto shown = first_for_page(records);
        for (const auto& record : shown) {
            notes.emplace_back(note_of(record)).kind = kind;
        }
        if (shown.size() < records.size()) {
            notes.push_back({kind, fmt::format("and {} more", records.size() - shown.size()), end});
        }
    };
    const auto at_end = [end](std::string text) {
        return Note{.text = std::move(text), .ticks_before = end};
    };
    add_each("event", frame.events, [&](const EventRecord& event) {
        return Note{.text = describe(event, names) +
                            (event.by ? ", by " + name_of_trigger(event, names) : ""),
                    .ticks_before = event.ticks_before,
                    .is_inside_tick = event.by && event.trigger == Trigger::Tick};
    });
    add_each("event", frame.removals, [&](const RemovalRecord& removal) {
        return at_end(fmt::format("{}: {}", names[removal.mesh], describe(removal)));
    });
    add_each("warning", warnings, at_end);
    add_each("warning", frame.cycles, [&](const CycleRecord& cycle) {
        return at_end(fmt::format("a cycle kept {} from waiting for {}", names[cycle.tick],
                                  names[cycle.ignored]));
    });
    return notes;
}

void PageTimeline::add(const Frame& frame, const Reasons& reasons,
                       std::span<const std::string> warnings) {
    add_spawned_rows(frame);
    const FrameClock& clock = scenario_->clock;
    frames_.push_back(
        {.number = frame.number,
         .real_time = clock.uses_seconds() ? describe(clock.start_of(frame.number)) : "",
         .time = frame.time,
         .delta = frame.delta,
         .paused = frame.paused,
         .tick_count = frame.ticks.size(),
         .order = order_number(frame),
         .plan = plan_number(reasons),
         .notes = notes_of(frame, warnings)});
    bytes_ += kBytesOfFrame;
    for (const Note& note : frames_.back().notes) {
        bytes_ += kBytesOfNote + note.text.size();
    }
}

}  // namespace ticksim
