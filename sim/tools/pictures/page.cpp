#include "sim/tools/pictures/page.hpp"

#include <algorithm>

#include "sim/tools/pictures/page_json.hpp"

namespace ticksim {
namespace {

constexpr std::size_t kMostPageMessages = 200;

constexpr std::string_view kPageMarkup =
#include "sim/tools/pictures/page/page.html.inc"
    ;
constexpr std::string_view kPageStyle =
#include "sim/tools/pictures/page/page.css.inc"
    ;
constexpr std::array<std::string_view, 6> kPageScripts{
#include "sim/tools/pictures/page/common.js.inc"
    ,
#include "sim/tools/pictures/page/heading.js.inc"
    ,
#include "sim/tools/pictures/page/timeline.js.inc"
    ,
#include "sim/tools/pictures/page/order.js.inc"
    ,
#include "sim/tools/pictures/page/meshes.js.inc"
    ,
#include "sim/tools/pictures/page/controls.js.inc"
};

// [id, x, y, then a frame and a fate for each change].
std::string instance_json(const InstancePicture& instance) {
    std::string json =
        fmt::format("[{},{},{}", instance.id, decimal(instance.point.x), decimal(instance.point.y));
    for (const FateChange& change : instance.changes) {
        json += fmt::format(",{},{}", change.frame, static_cast<int>(change.fate));
    }
    return json + "]";
}

std::string mesh_json(const MeshPicture& mesh) {
    const auto tally_json = [](const auto& entry) {
        return page_json::object(
            {{"frame", fmt::format("{}", entry.first)}, {"counts", page_json::list(entry.second)}});
    };
    return page_json::object({{"name", page_json::text(mesh.name)},
                              {"removal", page_json::text(word_for(mesh.removal))},
                              {"count", fmt::format("{}", mesh.instance_count)},
                              {"instances", page_json::list(mesh.instances, instance_json)},
                              {"tallies", page_json::list(mesh.tallies, tally_json)},
                              {"faults", page_json::list(mesh.final_faults, page_json::text)}});
}

std::string overview_json(const Overview& overview) {
    return page_json::object({{"frames", fmt::format("{}", overview.frames)},
                              {"framesPerBar", fmt::format("{}", overview.frames_per_bar)},
                              {"bars", page_json::list(overview.bars)},
                              {"busiestFrame", fmt::format("{}", overview.busiest_frame)},
                              {"mostTicks", fmt::format("{}", overview.most_ticks)}});
}

std::string side_by_side_json(const SideBySide& sides) {
    const auto cell_json = [](const SideBySide::Cell& cell) {
        return page_json::list(std::array{cell.place, cell.subject, cell.detail}, page_json::text);
    };
    const auto row_json = [&](const SideBySide::Row& row) {
        return page_json::object({{"mark", page_json::text(word_for(row.mark))},
                                  {"golden", cell_json(row.golden)},
                                  {"run", cell_json(row.run)}});
    };
    return page_json::object({{"frame", sides.frame ? fmt::format("{}", *sides.frame) : "null"},
                              {"rows", page_json::list(sides.rows, row_json)}});
}

std::string page_message_json(const Message& message) {
    const std::string line = message.position ? fmt::format(":{}", message.position->line) : "";
    return page_json::object(
        {{"kind", page_json::text(message.severity == Severity::Error ? "error" : "warning")},
         {"place", page_json::text(fmt::format("{}{}", message.file, line))},
         {"text", page_json::text(message.text)},
         {"help", page_json::text(message.help)}});
}

std::string heading_json(const PageHeading& heading) {
    const auto shown =
        std::span(heading.messages).first(std::min(heading.messages.size(), kMostPageMessages));
    return page_json::object(
        {{"file", page_json::text(heading.file)},
         {"name", page_json::text(heading.name)},
         {"description", page_json::list(split(heading.description, '\n'), page_json::text)},
         {"messages", page_json::list(shown, page_message_json)},
         {"messagesLeftOut", fmt::format("{}", heading.messages.size() - shown.size())},
         {"verdict", page_json::text(heading.verdict)},
         {"differences", page_json::list(heading.differences, page_json::text)},
         {"acceptCommand", page_json::text(heading.accept_command)},
         {"sideBySide", heading.side_by_side ? side_by_side_json(*heading.side_by_side) : "null"}});
}

}  // namespace

void write_page(const PageHeading& heading, const RunPicture& picture, ByteSink& sink) {
    // Only the markup is searched for its slots, so users' text can never be taken for one.
    std::string_view rest = kPageMarkup;
    const auto write_up_to = [&](std::string_view slot) {
        const std::size_t place = rest.find(slot);
        sink.write(rest.substr(0, place));
        rest.remove_prefix(place + slot.size());
    };
    write_up_to("{{style}}");
    sink.write(kPageStyle);
    write_up_to("{{data}}");
    sink.write(page_json::object({{"heading", heading_json(heading)},
                                  {"overview", overview_json(picture.overview)},
                                  {"timeline", picture.frames.json()},
                                  {"fates", page_json::list(kWords<Fate>, page_json::text)},
                                  {"meshes", page_json::list(picture.meshes, mesh_json)},
                                  {"meshesLeftOut", fmt::format("{}", picture.meshes_left_out)}}));
    write_up_to("{{script}}");
    for (const std::string_view script : kPageScripts) {
        sink.write(script);
    }
    sink.write(rest);
}

}  // namespace ticksim
