#include "cli/reports/findings.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "sim/base/text.hpp"
#include "sim/base/unicode.hpp"

namespace ticksim::cli {

LocatedFinding locate(Finding finding, const Scenario& scenario, const std::string& file) {
    Message where = locate({finding.severity, finding.place}, scenario.source, file);
    if (!where.position) {  // Its place is an option, which the text names first.
        finding.message.insert(0, std::exchange(where.text, {}));
    }
    std::string frames = finding.frames.describe();
    if (scenario.clock.uses_seconds() && finding.frames.count() > 0) {
        frames +=
            fmt::format(" ({} {})", finding.frames.count() == 1 ? "at" : "from",
                        describe(scenario.clock.start_of(finding.frames.ranges().front().from)));
    }
    return {std::move(finding), std::move(where), std::move(frames)};
}

Message finding_as_message(const LocatedFinding& found) {
    Message message = found.where;
    message.text = fmt::format("{}{} [{}]", found.finding.message, found.where.text,
                               word_for(found.finding.code));
    message.help = found.finding.help;
    return message;
}

std::vector<std::string> notes_of(const LocatedFinding& found) {
    const Finding& finding = found.finding;
    std::vector<std::string> notes;
    if (!found.variants.empty()) {
        notes.push_back(found.is_in_every_variant
                            ? "in every variant"
                            : fmt::format("in {}", noun_and_list("variant", found.variants)));
    }
    if (finding.frames.count() > 0) {
        notes.push_back(fmt::format(
            "on {}{}{}", found.frames,
            found.variants.size() > 1 ? fmt::format(" of {}", found.variants.front()) : "",
            finding.subject_count > 1
                ? fmt::format("; {} alike", with_commas(finding.subject_count))
                : ""));
    }
    notes.insert(notes.end(), finding.notes.begin(), finding.notes.end());
    if (finding.is_expected) {
        notes.emplace_back("the scenario expects this, so it does not fail 'check'");
    }
    return notes;
}

std::string finding_as_text(const LocatedFinding& found, Style style) {
    Message message = finding_as_message(found);
    message.help.clear();  // It follows the notes.
    const std::string margin(
        std::max<std::size_t>(fmt::format("{}", message.position.value_or(Position{}).line).size(),
                              4) +
            1,
        ' ');
    const auto remark = [&](std::string_view label, const std::string& words) {
        return fmt::format("{} = {} {}\n", margin, style.paint(Colour::Cyan, label),
                           printable(words));
    };
    std::string text = in_full(message, style);
    for (const std::string& note : notes_of(found)) {
        text += remark("note:", note);
    }
    return found.finding.help.empty() ? text : text + remark("help:", found.finding.help);
}

std::string finding_as_json(const LocatedFinding& found) {
    using FindingJson = nlohmann::ordered_json;
    const Finding& finding = found.finding;
    const Position position = found.where.position.value_or(Position{});
    FindingJson ranges = FindingJson::array();
    for (const FrameRange range : finding.frames.ranges()) {
        ranges.push_back({{"from", range.from}, {"to", range.to}});
    }
    FindingJson object{{"code", word_for(finding.code)},
                       {"severity", found.is_error() ? "error" : "warning"},
                       {"file", found.where.file},
                       {"line", position.line},
                       {"column", position.column},
                       {"message", finding.message + found.where.text},
                       {"help", finding.help},
                       {"notes", finding.notes},
                       {"names", finding.names},
                       {"count", std::max<std::size_t>(finding.subject_count, 1)},
                       {"frames", ranges},
                       {"frame_count", finding.frames.count()},
                       {"intermittent", finding.is_intermittent},
                       {"expected", finding.is_expected}};
    if (!found.variants.empty()) {
        object["variants"] = found.variants;
    }
    // A file's name need not be UTF-8.
    return object.dump(-1, ' ', false, FindingJson::error_handler_t::replace);
}

}  // namespace ticksim::cli
