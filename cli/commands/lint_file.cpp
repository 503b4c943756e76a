#include <algorithm>
#include <iterator>
#include <map>
#include <tuple>

#include "cli/commands/lint_command.hpp"
#include "cli/commands/scenario_file.hpp"
#include "sim/base/text.hpp"
#include "sim/tools/lint/lint.hpp"

namespace ticksim::cli {
namespace {

// Gathers what lint says of each variant of one file, keeping one copy of what they share.
class VariantMerger {
public:
    explicit VariantMerger(LintedFile& linted) : linted_(linted) {}

    void add(const ScenarioFile& file, const LintSettings& settings) {
        const Scenario& scenario = file.loaded.scenario;
        const std::string& variant = file.loaded.variant;
        if (!file.loaded.is_valid) {
            linted_.has_run = false;
            add_asides(file.locate_all(file.loaded.diagnostics), variant, asides_);
            return;
        }
        LintReport report = file.run([&] { return lint(scenario, settings); });
        std::ranges::remove_copy_if(file.loaded.diagnostics, std::back_inserter(report.warnings),
                                    has_lint_code);
        std::ranges::stable_sort(report.warnings, {}, &Diagnostic::place);
        add_asides(file.locate_all(report.warnings), variant, asides_);
        add_asides(file.locate_all(report.idle_allowances), variant, idle_allowances_);
        for (LintFinding& finding : report.findings) {
            add_finding(std::move(finding), file);
        }
    }

    // `all_variants` counts those of the file, linted or not.
    void finish(std::size_t all_variants) {
        for (auto& [message, variants] : asides_) {
            if (variants.size() < linted_.variants.size()) {
                message.text += fmt::format(" (in {})", noun_and_list("variant", variants));
            }
            linted_.asides.push_back(std::move(message));
        }
        // An `allow` entry is of use if any variant needs it.
        for (auto& [message, variants] : idle_allowances_) {
            if (variants.size() >= all_variants) {
                linted_.asides.push_back(std::move(message));
            }
        }
        for (LocatedFinding& found : linted_.findings) {
            found.is_in_every_variant = found.variants.size() == linted_.variants.size();
            found.is_in_every_variant &= linted_.variants.size() == all_variants;
        }
        std::ranges::stable_sort(
            linted_.findings, {},
            [](const LocatedFinding& found) -> const FindingKey& { return found.finding; });
    }

private:
    using Asides =
        std::vector<std::pair<Message, std::vector<std::string>>>;  // Each with its variants.

    static void add_asides(std::vector<Message> messages, const std::string& variant,
                           Asides& asides) {
        for (Message& message : messages) {
            const std::string line = headline(message, {});
            const auto same = std::ranges::find(
                asides, line, [](const auto& aside) { return headline(aside.first, {}); });
            if (same == asides.end()) {
                asides.emplace_back(std::move(message), std::vector{variant});
            } else {
                same->second.push_back(variant);
            }
        }
    }

    // A mend for an order is tried on one variant, and may not suit another.
    static void note_other_mend(const std::string& mend, const std::string& variant,
                                LintFinding& shared) {
        if (mend != shared.mend && std::ranges::none_of(shared.notes, [&](const std::string& note) {
                return note.ends_with(mend);
            })) {
            shared.notes.push_back(
                fmt::format("in variant {} the help differs: {}", variant, mend));
        }
    }

    void add_finding(LintFinding finding, const ScenarioFile& file) {
        const Scenario& scenario = file.loaded.scenario;
        Message where = locate({Severity::Warning, finding.place}, scenario.source, file.name);
        const auto [entry, is_new] = numbers_.try_emplace(
            {headline(where, {}), finding.code, finding.cause}, linted_.findings.size());
        const Severity severity = finding.severity;
        if (!is_new && finding.code <= LintCode::OrderByLuck) {
            note_other_mend(finding.mend, file.loaded.variant,
                            linted_.findings[entry->second].finding);
        }
        if (is_new) {
            std::string frames = finding.frames.describe();
            if (scenario.clock.uses_seconds() && finding.frames.count() > 0) {
                frames += fmt::format(
                    " ({} {})", finding.frames.count() == 1 ? "at" : "from",
                    describe(scenario.clock.start_of(finding.frames.ranges().front().from)));
            }
            linted_.findings.push_back({std::move(finding), std::move(where), std::move(frames)});
        }
        LocatedFinding& found = linted_.findings[entry->second];
        found.finding.severity = severity == Severity::Error ? severity : found.finding.severity;
        if (!file.loaded.variant.empty()) {
            found.variants.push_back(file.loaded.variant);
        }
    }

    LintedFile& linted_;
    Asides asides_;
    Asides idle_allowances_;
    std::map<std::tuple<std::string, LintCode, std::size_t>, std::size_t>
        numbers_;  // In linted_.findings.
};

}  // namespace

LintedFile lint_file(const fs::path& path, const LintSettings& settings,
                     const ScenarioOptions& options) {
    LintedFile linted{.name = shown(path), .has_run = true};
    VariantMerger merger(linted);
    std::size_t all_variants = 0;
    std::string variant;
    try {
        const ScenarioFile first(path, options);
        linted.name = first.name;
        if (first.loaded.is_class_library) {
            return {.name = first.name, .is_scenario = false};
        }
        all_variants = first.loaded.variants.size();
        variant = first.loaded.variant;
        if (!variant.empty()) {
            linted.variants = options.variant ? std::vector{variant} : first.loaded.variants;
        }
        merger.add(first, settings);
        for (std::size_t next = 1; next < linted.variants.size(); ++next) {
            variant = linted.variants[next];
            merger.add(first.with_variant(variant), settings);
        }
    } catch (const std::exception&) {
        linted.has_run = false;
        linted.asides = {current_problem(linted.name)};
        linted.asides.back().text +=
            variant.empty() ? "" : fmt::format(" (in variant {})", variant);
    }
    merger.finish(all_variants);
    return linted;
}

}  // namespace ticksim::cli
