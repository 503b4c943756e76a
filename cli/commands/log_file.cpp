#include "cli/commands/log_file.hpp"

#include "cli/system/console.hpp"

namespace ticksim::cli {

Message LogFile::locate(Severity severity, const enginelog::Remark& remark) const {
    Message message{
        .severity = severity, .file = input.name(), .text = remark.text, .help = remark.help};
    if (remark.line != enginelog::kWholeLog) {
        message.position = Position{.line = static_cast<std::size_t>(remark.line)};
    }
    return message;
}

void LogFile::print_warnings(const std::vector<enginelog::Remark>& warnings) const {
    std::vector<Message> messages;
    messages.reserve(warnings.size());
    for (const enginelog::Remark& warning : warnings) {
        messages.push_back(locate(Severity::Warning, warning));
    }
    print_messages(messages);
}

}  // namespace ticksim::cli
