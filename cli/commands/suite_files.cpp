#include "cli/commands/suite_files.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "cli/system/platform.hpp"
#include "cli/system/problem.hpp"
#include "sim/base/spelling.hpp"
#include "sim/base/text.hpp"
#include "sim/load/keys/key_table.hpp"
#include "sim/load/settings_file.hpp"
#include "sim/model/limits.hpp"

namespace ticksim::cli {
namespace {

constexpr Words<5> kSuiteRecords{"full", "folded", "digest", "summary", "none"};
constexpr auto kSuiteRecordKeys = std::to_array<KeySpec>({
    key_table::choice(kWords<Detail>, {"detail", ValueShape::Word, "As in a scenario."}),
});
constexpr Section kSuiteRecordSection{"suite's record", kSuiteRecordKeys};

constexpr auto kSettingsKeys = std::to_array<KeySpec>({
    {"scenarios", ValueShape::Text,
     "The scenario folder, from this file's; scenarios unless given."},
    {"golden", ValueShape::Text,
     "The golden files' folder, from this file's; golden unless given."},
    key_table::of(
        kSuiteRecordSection,
        key_table::choice(
            kSuiteRecords,
            {"record", ValueShape::Word,
             "For a scenario that does not say: the detail of its golden file, or none."})),
    key_table::by_name(key_table::choice(
        kWords<LintLevel>,
        {"lint", ValueShape::Word, "For each code of lint: error, warning or off."})),
});
constexpr Section kSettingsSection{"suite's settings", kSettingsKeys};

std::optional<FindingCode> read_lint_code_key(const Value& entry) {
    SpellingSuggester nearest(entry.key());
    for (const FindingCode code : all_of_enum<FindingCode>()) {
        if (fold_word(word_for(code)) == fold_word(entry.key())) {
            return code;
        }
        nearest.consider(word_for(code));
    }
    entry.document().error(entry.key_place(),
                           fmt::format("{} is not a code of lint", in_quotes(entry.key())),
                           nearest.hint_or("the codes are " + listed(kWords<FindingCode>,
                                                                     kWords<FindingCode>.size())));
    return std::nullopt;
}

// `folder` holds the settings file, as a path from the current folder.
void read_settings(const Fields& fields, const fs::path& folder, SuiteSettings& settings) {
    for (const auto& [key, setting] :
         {std::pair("scenarios", &settings.scenarios), std::pair("golden", &settings.golden)}) {
        std::string written(fields[key].text().value_or(key));
        std::ranges::replace(written, '\\', '/');
        const fs::path path = normalised(
            is_network_path(path_from(written)) ? path_from(written) : folder / path_from(written));
        *setting = path.empty() ? "." : shown(path.has_filename() ? path : path.parent_path());
    }
    if (const Value record = fields["record"]; record.is(YamlNode::Kind::Mapping)) {
        settings.detail =
            Fields(record, kSuiteRecordSection)["detail"].choice<Detail>().value_or(Detail::Full);
    } else if (const std::optional<std::size_t> word = record.choice_among(kSuiteRecords)) {
        const std::optional<Detail> detail = from_word<Detail>(kSuiteRecords.at(*word));
        settings.detail = detail.value_or(Detail::Full);
        settings.has_golden_files = detail.has_value();
    }
    for (const Value& entry : fields["lint"].entries()) {
        const std::optional<FindingCode> code = read_lint_code_key(entry);
        const std::optional<LintLevel> level = entry.choice<LintLevel>();
        if (code && level && !settings.lint.levels.emplace(*code, *level).second) {
            entry.error(fmt::format("{} is given twice", in_quotes(entry.key())));
        }
    }
}

SettingsFile read_settings_at(const fs::path& path, SuiteSettings& settings) {
    return read_settings_file(
        InputFile(path).read_up_to(limits::kFileBytes.most + 1), kSettingsSection,
        [&](const Fields& fields) { read_settings(fields, path.parent_path(), settings); });
}

}  // namespace

std::optional<SuiteSettings> find_suite_settings(const fs::path& folder) {
    const fs::path current = fs::current_path();
    for (fs::path above = absolute_path(folder.empty() ? "./" : folder / "").parent_path();;
         above = above.parent_path()) {
        const fs::path path = (above / kSettingsFileName).lexically_proximate(current);
        SuiteSettings settings;
        if (std::error_code unreadable; fs::is_regular_file(path, unreadable)) {
            const SettingsFile file = read_settings_at(path, settings);
            if (file.is_valid && !file.is_scenario) {
                settings.folder = above;
                return settings;
            }
            if (!file.is_scenario) {
                std::vector<Message> errors(file.diagnostics.size());
                std::ranges::transform(file.diagnostics, errors.begin(),
                                       [&](const Diagnostic& error) {
                                           return locate(error, file.source, shown(path));
                                       });
                throw InvalidScenario(std::move(errors));
            }
        }
        if (above == above.parent_path()) {
            return std::nullopt;
        }
    }
}

SuiteSettings current_suite_settings() {
    return find_suite_settings(".").value_or(SuiteSettings{});
}

std::optional<SuiteSettings> suite_settings_of(const fs::path& path) {
    // As typed first, since a link inside a suite may lead out of it.
    for (const fs::path& way : {path, real_path(path)}) {
        std::error_code ignored;
        if (auto own =
                find_suite_settings(fs::is_directory(way, ignored) ? way : way.parent_path())) {
            return own;
        }
    }
    std::optional<SuiteSettings> current = find_suite_settings(".");
    return current && is_within(real_path(path), real_path(path_from(current->scenarios)))
               ? current
               : std::nullopt;
}

bool is_settings_file(const fs::path& path) {
    if (ascii_lower(shown(path.filename())) != kSettingsFileName || !fs::is_regular_file(path)) {
        return false;
    }
    // One with errors may be a broken scenario, which must not drop out of the suite in silence.
    SuiteSettings unused;
    const SettingsFile file = read_settings_at(path, unused);
    return file.is_valid && !file.is_scenario;
}

namespace {

std::string extension_of(const fs::path& path) { return ascii_lower(shown(path.extension())); }

}  // namespace

std::vector<fs::path> files_under(const fs::path& root) {
    std::map<std::string, fs::path> files;
    std::set<fs::path> linked{real_path(root)};
    fs::recursive_directory_iterator walk(root, fs::directory_options::follow_directory_symlink);
    for (const fs::directory_entry& entry : walk) {
        const bool is_hidden = shown(entry.path().filename()).starts_with('.');
        if (std::error_code broken; !entry.is_directory(broken)) {
            if (!is_hidden) {
                const fs::path relative = entry.path().lexically_relative(root);
                files.emplace(shown(relative), relative);
            }
        } else if (is_hidden || (entry.is_symlink() && !linked.insert(real_path(entry)).second)) {
            walk.disable_recursion_pending();
        }
    }
    std::vector<fs::path> sorted;
    sorted.reserve(files.size());
    for (const auto& [name, path] : files) {
        sorted.push_back(path);
    }
    return sorted;
}

bool is_trace(const fs::path& path) {
    return extension_of(path) == ".json" && holds_output(path, OutputKind::Trace);
}

bool is_scenario(const fs::path& path) {
    const std::string extension = extension_of(path);
    return std::ranges::find(kScenarioExtensions, extension) != kScenarioExtensions.end() &&
           !shown(path).ends_with("schema.json") && !is_trace(path) && !is_settings_file(path);
}

std::vector<fs::path> scenarios_in(const std::string& typed) {
    const fs::path path = path_from(typed);
    if (typed != "-" && !is_present(path)) {
        throw Problem(typed, "there is no such file or folder");
    }
    if (typed == "-" || !fs::is_directory(path)) {
        return {path};
    }
    std::vector<fs::path> files;
    for (const fs::path& file : files_under(path)) {
        // Reading a pipe that happens to lie in the folder would never end.
        if (std::error_code broken;
            !fs::is_other(path / file, broken) && is_scenario(path / file)) {
            files.push_back(path / file);
        }
    }
    if (files.empty()) {
        throw Problem(typed, "there is no scenario in this folder");
    }
    return files;
}

}  // namespace ticksim::cli
