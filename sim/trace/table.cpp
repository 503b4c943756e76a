#include "sim/trace/table.hpp"

#include <algorithm>

#include "sim/model/phrases.hpp"
#include "sim/base/text.hpp"
#include "sim/base/unicode.hpp"

namespace ticksim {
namespace {

constexpr std::size_t kGap = 2;
constexpr std::size_t kMostIdsShown = 40;

std::string padded(std::string_view text, std::size_t width) {
    return concat(
        text, std::string(std::max(width, display_width(text)) - display_width(text) + kGap, ' '));
}

}  // namespace

TableWriter::TableWriter(const Scenario& scenario, ByteSink& sink)
    : scenario_(scenario), sink_(sink) {
    // Frames stream, so the widths come from what could tick and not from what does.
    std::size_t name_width = std::string_view("tick").size();
    for (const TickId id : scenario.ticks.ids()) {
        const TickDeclaration& tick = scenario.ticks[id];
        if (tick.settings.can_ever_tick || !is_tick_function(tick.kind)) {
            name_width = std::max(name_width, display_width(printable(scenario.names[id])));
        }
    }
    widths_ = {std::max<std::size_t>(5, 2 * concat(scenario.frames).size() + 1),
               std::max<std::size_t>(2, concat(scenario.frames).size()) + 7,
               std::max<std::size_t>(2, concat(scenario.ticks.size()).size()), name_width,
               word_for(Step::PostUpdateWork).size()};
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
    sink_.write(concat(heading, heading.empty() ? "" : "\n", cell(FrameColumn, "frame"),
                       cell(TimeColumn, "time"), cell(NumberColumn, "#"), cell(NameColumn, "tick"),
                       cell(GroupColumn, "group"), "dt\n"));
}

void TableWriter::write_row(std::string_view rest) {
    sink_.write(concat(lead_, rest, "\n"));
    lead_.assign(lead_.size(), ' ');
}

void TableWriter::write_note(std::string_view note) {
    write_row(concat(cell(NumberColumn, ""), printable(note)));
}

bool TableWriter::repeats_shown(const Frame& frame) const {
    return shown_.number > 0 && frame.number == last_repeat_ + 1 && frame.paused == shown_.paused &&
           frame.removals.empty() && shown_.removals.empty() && frame.ticks == shown_.ticks &&
           frame.events == shown_.events && frame.cycles == shown_.cycles;
}

void TableWriter::write_repeats() {
    const FrameNumber first = shown_.number + 1;
    if (last_repeat_ >= first) {
        lead_ = cell(FrameColumn,
                     first == last_repeat_ ? concat(first) : concat(first, "-", last_repeat_)) +
                cell(TimeColumn, six_decimals(first_repeat_time_.value));
        write_note(concat("(same as frame ", shown_.number, ")"));
    }
}

void TableWriter::on_frame(const Frame& frame) {
    if (repeats_shown(frame)) {
        first_repeat_time_ = last_repeat_ == shown_.number ? frame.time : first_repeat_time_;
        last_repeat_ = frame.number;
        return;
    }
    write_repeats();
    shown_ = frame;
    last_repeat_ = frame.number;

    const Names& names = scenario_.names;
    lead_ =
        cell(FrameColumn, concat(frame.number)) + cell(TimeColumn, six_decimals(frame.time.value));
    auto event = frame.events.begin();
    for (std::size_t place = 0; place <= frame.ticks.size(); ++place) {
        for (; event != frame.events.end() && event->ticks_before == place; ++event) {
            write_note(concat(event->by ? "  -> " : "-> ", describe(*event, names)));
        }
        if (place < frame.ticks.size()) {
            const TickRecord& tick = frame.ticks[place];
            write_row(concat(cell(NumberColumn, concat(place + 1)),
                             cell(NameColumn, printable(names[tick.tick])),
                             cell(GroupColumn, word_for(tick.step)), six_decimals(tick.dt.value)));
        }
    }
    if (frame.ticks.empty()) {
        write_note(frame.paused ? "(paused; nothing ticks)" : "(nothing ticks)");
    }
    for (const CycleRecord& cycle : frame.cycles) {
        write_note(
            concat("!  cycle: ", names[cycle.tick], " did not wait for ", names[cycle.ignored]));
    }
    for (const RemovalRecord& removal : frame.removals) {
        write_note(concat("-> ", names[removal.mesh], ": ", describe(removal)));
    }
}

void TableWriter::write_mesh(const MeshState& mesh) {
    const Removal removal = scenario_.meshes[*scenario_.ticks[mesh.mesh].mesh].removal;
    std::string text = concat("\n", printable(scenario_.names[mesh.mesh]),
                              " (removal: ", word_for(removal), ")\n");
    bool has_fault = false;
    const std::size_t width = word_for(MeshList::WrongCustomData).size();
    for (const MeshList list : all_of_enum<MeshList>()) {
        if (list == MeshList::Survivors || !mesh[list].empty()) {
            std::string label(word_for(list));
            std::ranges::replace(label, '_', ' ');
            text += concat("  ", padded(label, width),
                           mesh[list].empty() ? "none" : listed(mesh[list], kMostIdsShown), "\n");
            has_fault = has_fault || is_fault(list);
        }
    }
    sink_.write(concat(text, has_fault ? "" : concat("  ", padded("faults", width), "none\n"), "  ",
                       padded("cost", width), mesh.cost.moved, " moved, ", mesh.cost.compared,
                       " compared\n"));
}

void TableWriter::on_end(const std::vector<MeshState>& meshes) {
    write_repeats();
    for (const MeshState& mesh : meshes) {
        write_mesh(mesh);
    }
}

}  // namespace ticksim
