#include "sim/trace/table.hpp"

#include <algorithm>
#include <set>

#include "sim/base/columns.hpp"
#include "sim/base/text.hpp"
#include "sim/base/unicode.hpp"
#include "sim/model/phrases.hpp"

namespace ticksim {
namespace {

constexpr std::size_t kMostIdsShown = 40;

template <class Enum>
constexpr std::size_t longest_word() {
    return std::ranges::max(kWords<Enum>, {}, &std::string_view::size).size();
}

// Such an actor may have the ids of one in the frame before, and so only seem to repeat it.
bool names_a_new_actor(const Frame& frame) {
    const std::set<std::optional<ObjectId>> fresh(frame.spawned_ids.begin(),
                                                  frame.spawned_ids.end());
    return !fresh.empty() &&
           (std::ranges::any_of(
                frame.ticks, [&](const TickRecord& tick) { return fresh.contains(tick.tick); }) ||
            std::ranges::any_of(frame.events, [&](const EventRecord& event) {
                return fresh.contains(event.target) || fresh.contains(event.by);
            }));
}

}  // namespace

TableWriter::TableWriter(const Scenario& scenario, ByteSink& sink)
    : scenario_(scenario), sink_(sink), filter_(scenario) {
    // Frames stream, so the widths come from what could tick and not from what does.
    std::size_t name_width = std::string_view("tick").size();
    for (const ObjectId id : scenario.ticks.ids()) {
        if (scenario.ticks[id].could_tick()) {
            const std::size_t room_for_number = is_from_class(scenario, id) ? 2 : 0;
            name_width = std::max(name_width,
                                  display_width(printable(scenario.names[id])) + room_for_number);
        }
    }
    widths_ = {
        std::max<std::size_t>(5, 2 * std::to_string(scenario.frames).size() + 1),
        std::max<std::size_t>(2, std::to_string(scenario.frames).size()) + 7,
        std::max<std::size_t>(
            2, scenario.spawned_classes.empty() ? std::to_string(scenario.ticks.size()).size() : 3),
        name_width, longest_word<Step>()};
    write_heading();
}

std::string TableWriter::cell(Column column, std::string_view text) const {
    return padded(text, widths_.at(column));
}

void TableWriter::write_heading() {
    std::string heading;
    for (const std::string* text : {&scenario_.name, &scenario_.description}) {
        for (const std::string_view line :
             text->empty() ? std::vector<std::string_view>{} : split(*text, '\n')) {
            heading += printable(line) + "\n";
        }
    }
    sink_.write(heading + (heading.empty() ? "" : "\n") + cell(FrameColumn, "frame") +
                cell(TimeColumn, "time") + cell(NumberColumn, "#") + cell(NameColumn, "tick") +
                cell(GroupColumn, "group") + "dt\n");
}

void TableWriter::write_row(std::string_view rest) {
    sink_.write(fmt::format("{}{}\n", lead_, rest));
    lead_.assign(lead_.size(), ' ');
}

void TableWriter::write_note(std::string_view note) {
    write_row(cell(NumberColumn, "") + printable(note));
}

bool TableWriter::repeats_shown(const Frame& frame) const {
    return shown_.number > 0 && frame.number == last_repeat_ + 1 && frame.paused == shown_.paused &&
           !names_a_new_actor(frame) && frame.removals.empty() && shown_.removals.empty() &&
           frame.ticks == shown_.ticks && frame.events == shown_.events &&
           frame.cycles == shown_.cycles;
}

void TableWriter::write_repeats() {
    const FrameNumber first = shown_.number + 1;
    if (last_repeat_ >= first) {
        lead_ =
            cell(FrameColumn, first == last_repeat_ ? std::to_string(first)
                                                    : fmt::format("{}-{}", first, last_repeat_)) +
            cell(TimeColumn, six_decimals(first_repeat_time_.value));
        write_note(fmt::format("(same as frame {})", shown_.number));
    }
}

void TableWriter::on_frame(Run& run) {
    if (const Frame* frame = filter_.narrow(run.frame())) {
        write_frame(*frame);
    }
}

void TableWriter::write_frame(const Frame& frame) {
    if (repeats_shown(frame)) {
        first_repeat_time_ = last_repeat_ == shown_.number ? frame.time : first_repeat_time_;
        last_repeat_ = frame.number;
        return;
    }
    write_repeats();
    shown_ = frame;
    last_repeat_ = frame.number;

    const Names& names = scenario_.names;
    lead_ = cell(FrameColumn, std::to_string(frame.number)) +
            cell(TimeColumn, six_decimals(frame.time.value));
    auto event = frame.events.begin();
    for (std::size_t place = 0; place <= frame.ticks.size(); ++place) {
        for (; event != frame.events.end() && event->ticks_before == place; ++event) {
            write_note(fmt::format("{}{}", event->by ? "  -> " : "-> ", describe(*event, names)));
        }
        if (place < frame.ticks.size()) {
            const TickRecord& tick = frame.ticks[place];
            write_row(cell(NumberColumn, std::to_string(place + 1)) +
                      cell(NameColumn, printable(names[tick.tick])) +
                      cell(GroupColumn, word_for(tick.step)) + six_decimals(tick.dt.value));
        }
    }
    if (frame.ticks.empty()) {
        write_note(frame.paused ? "(paused; nothing ticks)" : "(nothing ticks)");
    }
    for (const CycleRecord& cycle : frame.cycles) {
        write_note(fmt::format("!  cycle: {} did not wait for {}", names[cycle.tick],
                               names[cycle.ignored]));
    }
    for (const RemovalRecord& removal : frame.removals) {
        write_note(fmt::format("-> {}: {}", names[removal.mesh], describe(removal)));
    }
}

void TableWriter::write_mesh(const MeshState& mesh) {
    const Removal removal = scenario_.meshes[*scenario_.ticks[mesh.mesh].mesh].removal;
    std::string text = fmt::format("\n{} (removal: {})\n", printable(scenario_.names[mesh.mesh]),
                                   word_for(removal));
    bool has_fault = false;
    const std::size_t width = longest_word<MeshList>();
    for (const MeshList list : all_of_enum<MeshList>()) {
        if (list == MeshList::Survivors || !mesh[list].empty()) {
            std::string label(word_for(list));
            std::ranges::replace(label, '_', ' ');
            text += fmt::format("  {}{}\n", padded(label, width),
                                mesh[list].empty() ? "none" : listed(mesh[list], kMostIdsShown));
            has_fault = has_fault || is_fault(list);
        }
    }
    sink_.write(fmt::format("{}{}  {}{} moved, {} compared\n", text,
                            has_fault ? "" : fmt::format("  {}none\n", padded("faults", width)),
                            padded("cost", width), mesh.cost.moved, mesh.cost.compared));
}

void TableWriter::on_end(Run& run) {
    write_repeats();
    for (const MeshState& mesh : run.meshes()) {
        write_mesh(mesh);
    }
}

}  // namespace ticksim
