#include "sim/explain/pictures/page.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <nlohmann/json.hpp>

#include "sim/base/text.hpp"
#include "sim/base/unicode.hpp"

namespace ticksim {
namespace {

constexpr std::string_view kPageMarkup =
#include "sim/explain/pictures/page/page.html.inc"
    ;
constexpr std::string_view kPageStyle =
#include "sim/explain/pictures/page/page.css.inc"
    ;
constexpr std::array<std::string_view, 7> kPageScripts{
#include "sim/explain/pictures/page/common.js.inc"
    ,
#include "sim/explain/pictures/page/findings.js.inc"
    ,
#include "sim/explain/pictures/page/heading.js.inc"
    ,
#include "sim/explain/pictures/page/timeline.js.inc"
    ,
#include "sim/explain/pictures/page/order.js.inc"
    ,
#include "sim/explain/pictures/page/meshes.js.inc"
    ,
#include "sim/explain/pictures/page/controls.js.inc"
};

// What the page's scripts read. It is no contract, and changes with them.
using PageJson = nlohmann::json;

template <class Items, class Convert>
PageJson json_list(const Items& items, Convert convert) {
    PageJson list = PageJson::array();
    for (const auto& item : items) {
        list.push_back(convert(item));
    }
    return list;
}

// [id, x, y, z, then a frame and a fate for each change].
PageJson instance_json(const InstancePicture& instance) {
    const auto rounded = [](double number) { return std::round(number * 1e3) / 1e3; };
    PageJson json{index_of(instance.id), rounded(instance.point.x), rounded(instance.point.y),
                  rounded(instance.point.z)};
    for (const FateChange& change : instance.changes) {
        json.push_back(change.frame);
        json.push_back(static_cast<int>(change.fate));
    }
    return json;
}

PageJson mesh_json(const MeshPicture& mesh) {
    const auto tally_json = [](const auto& entry) {
        return PageJson{{"frame", entry.first}, {"counts", entry.second}};
    };
    return {{"name", printable(mesh.name)},
            {"removal", word_for(mesh.removal)},
            {"count", mesh.instance_count},
            {"instances", json_list(mesh.instances, instance_json)},
            {"tallies", json_list(mesh.tallies, tally_json)},
            {"faults", mesh.final_faults}};
}

PageJson ranges_json(const FrameSet& frames) {
    return json_list(frames.ranges(), [](FrameRange range) {
        return PageJson::array({range.from, range.to});
    });
}

PageJson overview_json(const Overview& overview) {
    const auto life_json = [](const auto& entry) {
        return PageJson::array({printable(entry.first), entry.second.from, entry.second.to});
    };
    return {{"frames", overview.frames},
            {"framesPerBar", overview.frames_per_bar},
            {"bars", overview.bars},
            {"barStarts", overview.bar_starts},
            {"paused", ranges_json(overview.paused)},
            {"lives", json_list(overview.lives, life_json)},
            {"busiestFrame", overview.busiest_frame},
            {"mostTicks", overview.most_ticks},
            {"faultFrames", overview.fault_frames}};
}

PageJson shown_frame_json(const PageTimeline::ShownFrame& frame) {
    const auto note_json = [](const PageTimeline::Note& note) {
        return PageJson{{"kind", note.kind},
                        {"text", printable(note.text)},
                        {"after", note.ticks_before},
                        {"inside", note.is_inside_tick}};
    };
    return {{"number", frame.number},
            {"realTime", frame.real_time},
            {"time", six_decimals(frame.time.value)},
            {"delta", six_decimals(frame.delta.value)},
            {"paused", frame.paused},
            {"count", frame.tick_count},
            {"order", frame.order},
            {"plan", frame.plan},
            {"notes", json_list(frame.notes, note_json)}};
}

PageJson timeline_json(const PageTimeline& timeline) {
    const auto step_json = [](Step step) {
        return PageJson{{"name", word_for(step)}, {"colour", colour_of(step)}};
    };
    const auto line_json = [](const PageTimeline::ReasonLine& line) {
        return PageJson::array({line.first, printable(line.second)});
    };
    return {{"steps", json_list(all_of_enum<Step>(), step_json)},
            {"rows", json_list(timeline.row_names(), printable)},
            {"rowsLeftOut", timeline.rows_left_out()},
            {"texts", timeline.dt_texts()},
            {"reasonLines", json_list(timeline.reason_lines(), line_json)},
            {"orders", timeline.orders()},
            {"plans", timeline.plans()},
            {"frames", json_list(timeline.frames(), shown_frame_json)}};
}

PageJson page_finding_json(const PageFinding& shown) {
    const Finding& finding = shown.finding;
    const auto link_json = [](const PageFinding::Link& link) {
        return PageJson{{"writer", link.writer_row},
                        {"reader", link.reader_row},
                        {"value", printable(link.value)},
                        {"ranges", ranges_json(link.frames)}};
    };
    return {{"code", word_for(finding.code)},
            {"kind", finding.severity == Severity::Error ? "error" : "warning"},
            {"place", printable(shown.place)},
            {"text", printable(finding.message)},
            {"notes", json_list(finding.notes, printable)},
            {"help", printable(finding.help)},
            {"names", json_list(first_for_page(finding.names), printable)},
            {"alike", finding.subject_count},
            {"isExpected", finding.is_expected},
            {"when", finding.frames.count() > 0 ? finding.frames.describe() : ""},
            {"frameCount", finding.frames.count()},
            {"ranges", ranges_json(finding.frames)},
            {"pairCount", finding.pairs.size()},
            {"links", json_list(shown.links, link_json)}};
}

PageJson side_by_side_json(const SideBySide& sides) {
    const auto cell_json = [](const SideBySide::Cell& cell) {
        return json_list(std::array{cell.place, cell.subject, cell.detail}, printable);
    };
    const auto row_json = [&](const SideBySide::Row& row) {
        return PageJson{{"mark", word_for(row.mark)},
                        {"golden", cell_json(row.golden)},
                        {"run", cell_json(row.run)}};
    };
    PageJson instances = PageJson::object();
    for (const auto& [mesh, ids] : sides.instances) {
        instances[printable(mesh)] = json_list(ids, [](InstanceId id) { return index_of(id); });
    }
    return {{"frame", sides.frame ? PageJson(*sides.frame) : PageJson()},
            {"isSummary", sides.is_summary},
            {"instances", instances},
            {"rows", json_list(sides.rows, row_json)}};
}

PageJson page_message_json(const Message& message) {
    const std::string line = message.position ? fmt::format(":{}", message.position->line) : "";
    return {{"kind", message.severity == Severity::Error ? "error" : "warning"},
            {"place", printable(message.file + line)},
            {"text", printable(message.text)},
            {"help", printable(message.help)}};
}

PageJson heading_json(const PageHeading& heading) {
    const auto shown = first_for_page(heading.messages);
    return {{"file", printable(heading.file)},
            {"name", printable(heading.name)},
            {"description", json_list(split(heading.description, '\n'), printable)},
            {"options", printable(heading.options)},
            {"messages", json_list(shown, page_message_json)},
            {"messagesLeftOut", heading.messages.size() - shown.size()},
            {"verdict", printable(heading.verdict)},
            {"failsForFindings", heading.fails_for_findings},
            {"differences", json_list(heading.differences, printable)},
            {"acceptCommand", printable(heading.accept_command)},
            {"sideBySide",
             heading.side_by_side ? side_by_side_json(*heading.side_by_side) : PageJson()}};
}

// No '<' is left in it, so no text can end the script element that holds it.
std::string page_data(const PageHeading& heading, const RunPicture& picture) {
    const auto dropped_json = [](const PageDroppedEdge& edge) {
        return PageJson{{"hidden", edge.is_hidden}, {"text", printable(edge.text)}};
    };
    const PageJson data{{"heading", heading_json(heading)},
                        {"overview", overview_json(picture.overview)},
                        {"timeline", timeline_json(picture.timeline)},
                        {"opensAt", picture.opens_at},
                        {"isShuffled", picture.is_shuffled},
                        {"findings", json_list(picture.findings, page_finding_json)},
                        {"findingCount", picture.finding_count},
                        {"droppedEdges", json_list(picture.dropped_edges, dropped_json)},
                        {"droppedEdgeCount", picture.dropped_edge_count},
                        {"fates", kWords<Fate>},
                        {"meshes", json_list(picture.meshes, mesh_json)},
                        {"meshesLeftOut", picture.meshes_left_out}};
    return escaped(data.dump(), std::array{Escape{'<', "\\u003c"}});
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
    sink.write(page_data(heading, picture));
    write_up_to("{{script}}");
    for (const std::string_view script : kPageScripts) {
        sink.write(script);
    }
    sink.write(rest);
}

}  // namespace ticksim
