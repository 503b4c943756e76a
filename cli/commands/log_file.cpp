#include "cli/commands/log_file.hpp"

#include "cli/system/console.hpp"

namespace ticksim::cli {

Message LogFile::locate(Severity severity, const enginelog::LogNote& note) const {
    Message message{
        .severity = severity, .file = input.name(), .text = note.text, .help = note.help};
    if (note.line != enginelog::kWholeLog) {
        message.position = Position{.line = static_cast<std::size_t>(note.line)};
    }
    return message;
}

void LogFile::print_warnings(const std::vector<enginelog::LogNote>& warnings) const {
    std::vector<Message> messages;
    messages.reserve(warnings.size());
    for (const enginelog::LogNote& warning : warnings) {
        messages.push_back(locate(Severity::Warning, warning));
    }
    print_messages(messages);
}

}  // namespace ticksim::cli
