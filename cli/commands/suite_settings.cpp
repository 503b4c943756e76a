#include "cli/commands/suite_settings.hpp"

#include <algorithm>

#include "cli/system/console.hpp"
#include "cli/system/problem.hpp"
#include "sim/base/spelling.hpp"
#include "sim/base/text.hpp"
#include "sim/load/keys/key_table.hpp"
#include "sim/load/settings_file.hpp"
#include "sim/model/limits.hpp"

namespace ticksim::cli {
namespace {

constexpr auto kSettingsKeys = std::to_array<KeySpec>({
    {"scenarios", ValueShape::Text,
     "The scenario folder, from this file's; scenarios unless given."},
    {"golden", ValueShape::Text,
     "The golden files' folder, from this file's; golden unless given."},
    key_table::by_name(key_table::choice(
        kWords<LintLevel>,
        {"lint", ValueShape::Word, "For each code of lint: error, warning or off."})),
});
constexpr Section kSettingsSection{"suite's settings", kSettingsKeys};

std::optional<LintCode> read_lint_code_key(const Value& entry) {
    SpellingSuggester nearest(entry.key());
    for (const LintCode code : all_of_enum<LintCode>()) {
        if (fold_word(word_for(code)) == fold_word(entry.key())) {
            return code;
        }
        nearest.consider(word_for(code));
    }
    entry.document().error(
        entry.key_place(), fmt::format("{} is not a code of lint", in_quotes(entry.key())),
        nearest.hint_or("the codes are " + listed(kWords<LintCode>, kWords<LintCode>.size())));
    return std::nullopt;
}

// `folder` holds the settings file, as a path from the current folder.
void read_settings(const Fields& fields, const fs::path& folder, SuiteSettings& settings) {
    for (const auto& [key, setting] :
         {std::pair("scenarios", &settings.scenarios), std::pair("golden", &settings.golden)}) {
        std::string written(fields[key].text().value_or(key));
        std::ranges::replace(written, '\\', '/');
        const fs::path path = (folder / path_from(written)).lexically_normal();
        *setting = path.empty() ? "." : shown(path.has_filename() ? path : path.parent_path());
    }
    for (const Value& entry : fields["lint"].entries()) {
        const std::optional<LintCode> code = read_lint_code_key(entry);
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

SuiteSettings find_suite_settings() {
    fs::path way_up;
    for (fs::path folder = fs::current_path();; folder = folder.parent_path(), way_up /= "..") {
        const fs::path path = way_up / kSettingsFileName;
        SuiteSettings settings;
        if (std::error_code unreadable; fs::is_regular_file(path, unreadable)) {
            const SettingsFile file = read_settings_at(path, settings);
            std::vector<Message> messages;
            for (const Diagnostic& diagnostic : file.diagnostics) {
                messages.push_back(locate(diagnostic, file.source, shown(path)));
            }
            if (!file.is_scenario && !file.is_valid) {
                throw InvalidScenario(std::move(messages));
            }
            if (!file.is_scenario) {
                print_messages(messages);
                return settings;
            }
        }
        if (folder == folder.parent_path()) {
            return {};
        }
    }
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

}  // namespace ticksim::cli
