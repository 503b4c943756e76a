#include "cli/reports/results.hpp"

#include <algorithm>
#include <map>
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
    message.text = fmt::format("{} [{}]", found.text(), word_for(found.finding.code));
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

namespace {

// One finding or message, wherever the variants of a file have it.
template <class Item>
struct Shared {
    std::vector<Item*> items;
    std::vector<std::string> variants;
};

// Groups the items of each result's `list` by `key_of`, in the order that they first come.
template <class Item, class Result, class List, class KeyOf>
std::vector<Shared<Item>> group_variants(std::span<Result> results, List list, KeyOf key_of) {
    std::vector<Shared<Item>> groups;
    std::map<std::string, std::size_t> numbers;
    for (Result& result : results) {
        for (Item& item : result.*list) {
            const auto [entry, is_new] = numbers.try_emplace(key_of(item), groups.size());
            Shared<Item>& group = is_new ? groups.emplace_back() : groups[entry->second];
            group.items.push_back(&item);
            if (!result.variant.empty() && (is_new || group.variants.back() != result.variant)) {
                group.variants.push_back(result.variant);
            }
        }
    }
    return groups;
}

// A mend for an order is tried on one variant, and may not suit another.
void note_other_help(const std::string& help, const std::string& variant, Finding& shown) {
    const bool is_of_order =
        shown.code == FindingCode::StaleRead || shown.code == FindingCode::OrderByLuck;
    if (is_of_order && help != shown.help &&
        std::ranges::none_of(shown.notes,
                             [&](const std::string& note) { return note.ends_with(help); })) {
        shown.notes.push_back(fmt::format("in variant {} the help differs: {}", variant, help));
    }
}

}  // namespace

void merge_variants(std::span<CheckResult> results, std::size_t all_variants) {
    if (all_variants == 0) {
        return;
    }
    const auto key_of = [](const LocatedFinding& found) {
        return fmt::format("{} {} {} {}", headline(found.where, {}), word_for(found.finding.code),
                           found.finding.cause, found.finding.is_expected);
    };
    for (const auto& [items, variants] :
         group_variants<LocatedFinding>(results, &CheckResult::findings, key_of)) {
        items.front()->variants = variants;
        items.front()->is_in_every_variant = variants.size() == all_variants;
        for (std::size_t i = 1; i < items.size(); ++i) {
            items[i]->is_repeat = true;
            note_other_help(items[i]->finding.help, variants[std::min(i, variants.size() - 1)],
                            items.front()->finding);
            // Its point is how the rate differs from one variant to the next.
            if (items[i]->finding.code == FindingCode::LosesTime) {
                items.front()->finding.notes.push_back(
                    fmt::format("in variant {}, {}", variants[std::min(i, variants.size() - 1)],
                                items[i]->finding.message));
            }
        }
    }
}

std::vector<Message> merged_messages(std::span<const CheckResult> results,
                                     std::vector<Message> CheckResult::*list) {
    const auto variants_run = std::ranges::count_if(
        results, [](const CheckResult& result) { return !result.variant.empty(); });
    std::vector<Message> messages;
    for (const auto& [items, variants] : group_variants<const Message>(
             results, list, [](const Message& message) { return headline(message, {}); })) {
        messages.push_back(*items.front());
        if (!variants.empty() && std::ssize(variants) < variants_run) {
            messages.back().text += fmt::format(" (in {})", noun_and_list("variant", variants));
        }
    }
    return messages;
}

Exit worst_exit(std::span<const CheckResult> results) {
    Exit worst = Exit::Success;
    for (const CheckResult& result : results) {
        worst = std::max(worst, exit_for(result.status));
    }
    return worst;
}

}  // namespace ticksim::cli
