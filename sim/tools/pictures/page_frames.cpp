#include "sim/tools/pictures/page_frames.hpp"

#include <algorithm>

#include "sim/model/phrases.hpp"
#include "sim/tools/pictures/edge_words.hpp"
#include "sim/tools/pictures/page_json.hpp"

namespace ticksim {
namespace {

// `after` is how many of the frame's ticks came before it.
std::string note_json(std::string_view kind, std::string_view text, std::size_t after) {
    return page_json::object({{"kind", page_json::text(kind)},
                              {"text", page_json::text(text)},
                              {"after", fmt::format("{}", after)}});
}

std::string_view kind_of_edge(EdgeOutcome outcome) {
    if (outcome == EdgeOutcome::Waited) {
        return "waited";
    }
    return outcome == EdgeOutcome::ClosedCycle ? "cycle" : "ignored";
}

}  // namespace

std::string PageFrames::Pieces::json() const {
    std::vector<std::string_view> in_order(numbers.size());
    for (const auto& [piece, number] : numbers) {
        in_order[number] = piece;
    }
    return page_json::list(in_order);
}

PageFrames::PageFrames(const Scenario& scenario)
    : scenario_(scenario), row_of_(scenario.ticks.size()) {
    choose_rows();
}

// If not all fit, those that `record` names go first: it is the user's way to say which matter.
void PageFrames::choose_rows() {
    IdVector<TickId, bool> is_recorded(scenario_.ticks.size());
    for (const Match match : scenario_.matches[scenario_.record.ticks.value_or(Slice<Match>{})]) {
        is_recorded[match.id] = true;
    }
    for (const TickId id : scenario_.ticks.ids()) {
        if (could_tick(scenario_.ticks[id])) {
            rows_.push_back(id);
        }
    }
    if (rows_.size() > kMostRows) {
        std::stable_partition(rows_.begin(), rows_.end(),
                              [&](TickId id) -> bool { return is_recorded[id]; });
        rows_left_out_ = rows_.size() - kMostRows;
        rows_.resize(kMostRows);
        std::ranges::sort(rows_);
    }
    for (std::uint32_t row = 0; row < rows_.size(); ++row) {
        row_of_[rows_[row]] = row;
    }
}

std::size_t PageFrames::number_in(Pieces& pieces, std::string json) {
    const auto [entry, is_new] = pieces.numbers.try_emplace(std::move(json), pieces.numbers.size());
    bytes_ += is_new ? entry->first.size() : 0;
    return entry->second;
}

std::size_t PageFrames::dt_text(Seconds dt) {
    const auto [entry, is_new] = dt_texts_.try_emplace(dt);
    if (is_new) {
        entry->second = number_in(texts_, page_json::text(six_decimals(dt.value)));
    }
    return entry->second;
}

std::size_t PageFrames::reason_line(std::string_view kind, std::string_view text) {
    return number_in(lines_, page_json::list(std::array{kind, text}, page_json::text));
}

std::size_t PageFrames::edge_line(TickId dependant, const EdgeReason& reason) {
    const auto& [edge, outcome] = reason;
    const auto [entry, is_new] =
        edge_lines_.try_emplace({dependant, edge.prerequisite, edge.place, outcome});
    if (is_new) {
        const std::string_view why = why_not_waited(outcome);
        entry->second = reason_line(
            kind_of_edge(outcome),
            fmt::format("{}{}{}{} ({})", why.empty() ? "waited for " : "did not wait for ",
                        scenario_.names[edge.prerequisite], why.empty() ? "" : ": ", why,
                        describe_origin(scenario_, dependant, edge)));
    }
    return entry->second;
}

// Four numbers a tick: its place in the frame, its row, its step and the text of its dt.
std::string PageFrames::ticks_json(const Frame& frame) {
    std::vector<std::size_t> numbers;
    for (std::size_t place = 0;
         place < frame.ticks.size() && numbers.size() < 4 * kMostTicksInFrame; ++place) {
        const TickRecord& tick = frame.ticks[place];
        if (const std::optional<std::uint32_t> row = row_of_[tick.tick]) {
            numbers.insert(numbers.end(),
                           {place, *row, static_cast<std::size_t>(tick.step), dt_text(tick.dt)});
        }
    }
    return page_json::list(numbers);
}

// For each function with something to say: its row, then the number of each line.
std::string PageFrames::visits_json(const Reasons& reasons) {
    std::vector<std::string> visits;
    std::size_t edges_shown = 0;
    for (const Visit& visit : reasons.visits) {
        if (!visit.has_task || !row_of_[visit.tick]) {
            continue;
        }
        std::vector<std::size_t> numbers{*row_of_[visit.tick]};
        if (visit.group != visit.own_group) {
            numbers.push_back(reason_line(
                "moved", fmt::format("moved from its own group, {}", word_for(visit.own_group))));
        }
        const std::span<const EdgeReason> edges = reasons.edges[visit.edges];
        const std::size_t room = std::min(edges.size(), kMostEdgesInFrame - edges_shown);
        for (const EdgeReason& reason : edges.first(room)) {
            numbers.push_back(edge_line(visit.tick, reason));
        }
        edges_shown += room;
        if (room < edges.size()) {
            numbers.push_back(reason_line(
                "ignored",
                fmt::format("{} not shown", counted(edges.size() - room, "prerequisite"))));
        }
        if (numbers.size() > 1) {
            visits.push_back(page_json::list(numbers));
        }
    }
    return page_json::list(visits);
}

std::string PageFrames::notes_json(const Frame& frame,
                                   const std::vector<std::string>& warnings) const {
    const Names& names = scenario_.names;
    const std::size_t end = frame.ticks.size();
    std::vector<std::string> notes;
    const auto add_each = [&](std::string_view kind, const auto& records, auto text_and_place) {
        const std::size_t shown = std::min(records.size(), kMostNotesOfKind);
        for (const auto& record : std::span(records).first(shown)) {
            const auto [text, after] = text_and_place(record);
            notes.push_back(note_json(kind, text, after));
        }
        if (shown < records.size()) {
            notes.push_back(
                note_json(kind, fmt::format("and {} more", records.size() - shown), end));
        }
    };
    add_each("event", frame.events, [&](const EventRecord& event) {
        return std::pair(fmt::format("{}{}", describe(event, names),
                                     event.by ? fmt::format(", by {}", names[*event.by]) : ""),
                         event.ticks_before);
    });
    add_each("event", frame.removals, [&](const RemovalRecord& removal) {
        return std::pair(fmt::format("{}: {}", names[removal.mesh], describe(removal)), end);
    });
    add_each("warning", warnings, [&](const std::string& text) { return std::pair(text, end); });
    add_each("warning", frame.cycles, [&](const CycleRecord& cycle) {
        return std::pair(fmt::format("a cycle kept {} from waiting for {}", names[cycle.tick],
                                     names[cycle.ignored]),
                         end);
    });
    return page_json::list(notes);
}

void PageFrames::add(const Frame& frame, const Reasons& reasons,
                     const std::vector<std::string>& warnings) {
    frames_.push_back(
        page_json::object({{"number", fmt::format("{}", frame.number)},
                           {"time", page_json::text(six_decimals(frame.time.value))},
                           {"delta", page_json::text(six_decimals(frame.delta.value))},
                           {"paused", fmt::format("{}", true_or_false(frame.paused))},
                           {"count", fmt::format("{}", frame.ticks.size())},
                           {"order", fmt::format("{}", number_in(orders_, ticks_json(frame)))},
                           {"plan", fmt::format("{}", number_in(plans_, visits_json(reasons)))},
                           {"notes", notes_json(frame, warnings)}}));
    bytes_ += frames_.back().size();
}

std::string PageFrames::json() const {
    const auto name_json = [this](TickId id) { return page_json::text(scenario_.names[id]); };
    const auto step_json = [](Step step) {
        return page_json::object({{"name", page_json::text(word_for(step))},
                                  {"colour", page_json::text(colour_of(step))}});
    };
    return page_json::object({{"steps", page_json::list(all_of_enum<Step>(), step_json)},
                              {"rows", page_json::list(rows_, name_json)},
                              {"rowsLeftOut", fmt::format("{}", rows_left_out_)},
                              {"texts", texts_.json()},
                              {"reasonLines", lines_.json()},
                              {"orders", orders_.json()},
                              {"plans", plans_.json()},
                              {"frames", page_json::list(frames_)}});
}

}  // namespace ticksim
