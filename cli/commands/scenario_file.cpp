#include "cli/commands/scenario_file.hpp"

#include <algorithm>
#include <cassert>
#include <chrono>

#include "cli/commands/suite_files.hpp"
#include "cli/system/console.hpp"
#include "cli/system/platform.hpp"
#include "sim/base/text.hpp"
#include "sim/base/unicode.hpp"
#include "sim/judge/lint/lint.hpp"
#include "sim/load/yaml/yaml_tree.hpp"
#include "sim/model/limits.hpp"

namespace ticksim::cli {
FileContent read_named_file(const std::string& name) {
    const fs::path path = path_from(name);
    try {
        // Reading a pipe or a device might never end.
        if (!fs::is_regular_file(path)) {
            return {.failure =
                        fs::exists(path) ? "it is not a regular file" : "there is no such file"};
        }
        return {
            .bytes = InputFile(path == "-" ? "./-" : path).read_up_to(limits::kFileBytes.most + 1),
            .identity = shown(real_path(path))};
    } catch (const std::exception&) {
        return {.failure = current_problem(shown(path)).text};
    }
}

ScenarioFile::ScenarioFile(const fs::path& path, const ScenarioOptions& options)
    : options_(parse_scenario_options(options)) {
    InputFile file(path);
    name = file.name();
    options_.path = name;
    const SuiteSettings suite = suite_settings_of(path).value_or(SuiteSettings{});
    lint_settings_ = suite.lint;
    options_.default_detail = suite.detail;
    options_.has_golden_file_by_default = suite.has_golden_files;
    variants_ = std::make_shared<Variants>(Variants{file.read_up_to(limits::kFileBytes.most + 1)});
    load();
}

void ScenarioFile::load() {
    static IncludeCache include_cache;  // For all the scenarios and variants of this command.
    LoadOptions options = options_;
    options.include_cache = &include_cache;
    options.read_file = read_named_file;
    loaded = load_scenario(variants_->bytes, options);
    if (loaded.variants.empty()) {
        variants_.reset();
    }
}

ScenarioFile ScenarioFile::with_variant(const std::string& variant) const {
    assert(variants_ != nullptr);
    ScenarioFile other;
    other.name = name;
    other.options_ = options_;
    other.options_.variant = variant;
    other.lint_settings_ = lint_settings_;
    other.variants_ = variants_;
    other.load();
    return other;
}

void ScenarioFile::require_valid() const {
    if (loaded.is_valid) {
        return;
    }
    if (loaded.diagnostics.empty()) {
        throw Problem(name, "this file holds only classes", "name a scenario that includes it");
    }
    throw InvalidScenario(locate_all(loaded.diagnostics));
}

std::vector<Message> ScenarioFile::locate_all(const std::vector<Diagnostic>& diagnostics) const {
    // Nobody reads more. And finding a column scans its line, which in a JSON scenario may be the
    // whole file.
    constexpr std::size_t kMostShown = 200;
    std::vector<Message> messages;
    for (const Diagnostic& diagnostic : diagnostics) {
        if (messages.size() == kMostShown) {
            messages.push_back(
                {.severity = diagnostic.severity,
                 .file = name,
                 .text = fmt::format("and {} more", diagnostics.size() - kMostShown)});
            break;
        }
        messages.push_back(locate(diagnostic, loaded.scenario.source, name));
    }
    return messages;
}

// The other variants are played only if this one leaves a line unused, and then only once.
bool ScenarioFile::is_used_by_another_variant(SourceOffset line) const {
    return std::ranges::any_of(loaded.variants, [&](const std::string& variant) {
        if (variant == loaded.variant) {
            return false;
        }
        if (!variants_->lines_in_use.contains(variant)) {
            const ScenarioFile other = with_variant(variant);
            other.require_valid();
            variants_->lines_in_use[variant] = other.run([&] {
                Run run(other.loaded.scenario);
                Lint checks(run, {.settings = lint_settings_, .tries_mends = false});
                run.watch(checks).finish();
                return checks.lines_in_use();
            });
        }
        return variants_->lines_in_use[variant].contains(line);
    });
}

LintOptions ScenarioFile::lint_options(bool is_strict) const {
    return {.settings = {lint_settings_.levels, is_strict},
            .is_used_by_another_variant = [this](SourceOffset line) {
                return is_used_by_another_variant(line);
            }};
}

void ScenarioFile::add_to(CheckResult& result, RunReport report) const {
    if (variants_ && report.lines_in_use) {
        variants_->lines_in_use[loaded.variant] = std::move(*report.lines_in_use);
    }
    for (Finding& finding : report.findings) {
        result.findings.push_back(locate(std::move(finding), loaded.scenario, name));
    }
    result.failed_expectations = locate_all(report.failed_expectations);
    if (!result.failed_expectations.empty()) {
        result.status = Status::Failed;
    } else if (result.first_error() != nullptr) {
        result.status = Status::Findings;
    }
}

CheckResult result_of_current_problem(CheckResult result) {
    result.status = Status::Error;
    try {
        throw;
    } catch (const InvalidScenario& invalid) {
        result.errors = invalid.errors();
    } catch (const std::exception&) {
        result.errors.push_back(current_problem(result.file()));
    }
    return result;
}

std::vector<CheckResult> judge_variants(
    ScenarioFile& first,
    const std::function<void(ScenarioFile& variant, CheckResult& result)>& judge_variant) {
    using Clock = std::chrono::steady_clock;
    const LoadResult& loaded = first.loaded;
    if (loaded.is_class_library || loaded.lacks_variant) {
        return {};
    }
    std::vector<CheckResult> results;
    for (const std::string& variant : variants_to_run(loaded.selected_variants)) {
        const Clock::time_point start = Clock::now();
        CheckResult& result =
            results.emplace_back(CheckResult{.scenario = first.name, .variant = variant});
        try {
            std::optional<ScenarioFile> other;
            judge_variant(
                variant == loaded.variant ? first : other.emplace(first.with_variant(variant)),
                result);
        } catch (const std::exception&) {
            result = result_of_current_problem(std::move(result));
        }
        result.seconds = std::chrono::duration<double>(Clock::now() - start).count();
    }
    merge_variants(results, loaded.variants.size());
    return results;
}

ScenarioFile open_scenario(const std::string& path, const ScenarioOptions& options) {
    ScenarioFile file(path_from(path), options);
    file.require_valid();
    if (file.loaded.selected_variants.size() > 1 &&
        fold_case(options.variant.value_or("")) != fold_case(file.loaded.variant)) {
        print_aside(printable(fmt::format(
                        "{}: note: using the variant {}; --variant chooses among {}", file.name,
                        file.loaded.variant, listed(file.loaded.selected_variants))) +
                    "\n");
    }
    return file;
}

}  // namespace ticksim::cli
