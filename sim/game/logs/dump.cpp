#include "sim/game/logs/import.hpp"

#include <cassert>

#include "sim/base/text.hpp"
#include "sim/game/logs/log_lines.hpp"
#include "sim/model/limits.hpp"

namespace ticksim::enginelog {
namespace {

constexpr std::string_view kDumpAgain =
    "type 'dumpticks' in the game's console, then 'flushlog', and copy the whole log";

// Where a tick function's line gives its group, or npos if this is no such line.
std::size_t find_group_label(std::string_view line) {
    const std::size_t at = line.rfind(", Actual");
    LineCursor label{line.substr(at == npos ? line.size() : at)};
    // Early UE4 has the shorter label.
    return label.skip(", ActualStartTickGroup: ") || label.skip(", ActualTickGroup: ") ? at : npos;
}

bool read_state(std::string_view text, DumpEntry& entry) {
    if (text == "Enabled" || text == "Disabled") {
        entry.state = text == "Enabled" ? DumpState::Enabled : DumpState::Disabled;
        return true;
    }
    entry.state = DumpState::Cooling;
    LineCursor state{text};
    return state.skip("Cooling Down for ") && state.read(entry.cooldown_left) &&
           state.rest == " seconds" && entry.cooldown_left > -1e15 && entry.cooldown_left < 1e15;
}

// Reads "    Class /Path, NAME": the prerequisite's object, then its tick function.
std::optional<DumpPrerequisite> read_prerequisite(std::string_view text) {
    if (trimmed(text).ends_with("Invalid Prerequisite")) {
        return DumpPrerequisite{};
    }
    const std::size_t path = text.find(" /");
    const std::size_t indent = text.substr(0, path).rfind("  ");
    if (path == npos || indent == npos) {
        return std::nullopt;
    }
    text = trimmed(text.substr(indent));
    const std::size_t space = text.find(' ');
    if (space == npos || space != text.find(" /")) {
        return std::nullopt;
    }
    // NAME mostly repeats the class, which tells this comma from one in the path.
    std::size_t comma = text.find(fmt::format(", {} /", text.substr(0, space)));
    comma = comma != npos ? comma : text.find(", ");
    if (comma == npos) {
        return std::nullopt;
    }
    return DumpPrerequisite{std::string(text.substr(0, comma)),
                            std::string(trimmed(text.substr(comma + 2)))};
}

// Reads one dump, from its heading to its totals. A fault is not thrown until finish(), because a
// later dump in the log makes this one irrelevant.
class DumpReader {
public:
    DumpReader(LineNumber line, std::string_view kind, std::string_view prefix)
        : dump_{.line = line}, kind_(kind), prefix_(prefix) {}

    LineNumber line() const { return dump_.line; }
    bool is_whole() const { return has_totals_ && !fault_; }

    void read(const LogLine& line) {
        if (has_totals_ || fault_) {
            return;
        }
        if (LineCursor totals{line.text}; totals.skip_past("Total registered tick functions: ")) {
            read_totals(line, totals);
        } else if (line.is_ended && find_group_label(line.text) != npos) {
            read_entry(line);
        } else if (prerequisites_to_come_ > 0) {
            if (auto prerequisite = read_prerequisite(without_prefix(line.text, prefix_))) {
                assert(!dump_.entries.empty());
                count_against_limits(line);
                dump_.entries.back().prerequisites.push_back(std::move(*prerequisite));
                --prerequisites_to_come_;
            }
        }
    }

    Dump finish(const std::string& help) {
        if (fault_) {
            throw LogError(fault_->line, fault_->text, help);
        }
        if (!has_totals_) {
            throw LogError(dump_.line,
                           fmt::format("this dump is cut short: after {} it lacks its last line, "
                                       "'Total registered tick functions'",
                                       counted(dump_.entries.size(), "tick function")),
                           help);
        }
        return std::move(dump_);
    }

private:
    void fail(LineNumber line, std::string text) {
        fault_ = fault_.value_or(LogNote{.line = line, .text = std::move(text)});
    }

    void count_against_limits(const LogLine& line) {
        if (line.is_too_long) {
            fail(line.number, over_limit_message(limits::kLogLineBytes));
        } else if (++lines_ > limits::kLogHeldLines.most) {
            fail(line.number, over_limit_message(limits::kLogHeldLines));
        } else if ((bytes_ += line.text.size()) > limits::kLogHeldBytes.most) {
            fail(line.number, over_limit_message(limits::kLogHeldBytes));
        }
    }

    void end_entry() {
        if (prerequisites_to_come_ > 0) {
            fail(dump_.entries.back().line,
                 fmt::format("the dump is cut short here: this tick function's list lacks {}",
                             counted(prerequisites_to_come_, "prerequisite")));
        }
    }

    void read_entry(const LogLine& line) {
        end_entry();
        count_against_limits(line);
        const std::size_t label = find_group_label(line.text);
        const std::string_view head = without_prefix(line.text.substr(0, label), prefix_);
        const std::size_t comma = head.rfind(", ");
        DumpEntry entry{.line = line.number, .name = std::string(trimmed(head.substr(0, comma)))};
        LineCursor tail{trimmed(line.text.substr(label))};
        tail.skip_past(":");
        tail.skip_all(' ');
        tail.skip("ETickingGroup::");
        tail.skip("TG_");
        const std::string_view word = tail.take_while(is_word_character);
        const std::optional<TickGroup> group = from_word<TickGroup>(word);
        if (comma == npos || !read_state(head.substr(comma + 2), entry)) {
            fail(line.number,
                 "this tick function's state is not Enabled, Disabled or Cooling Down");
        } else if (!group) {
            fail(line.number,
                 fmt::format("{} is not one of the eight tick groups", in_quotes(word)));
        } else if (!(tail.skip(", Prerequesities:") || tail.skip(", Prerequisites:")) ||
                   !tail.read(prerequisites_to_come_)) {
            fail(line.number, "this line does not say how many prerequisites follow");
        } else {
            entry.group = *group;
            dump_.entries.push_back(std::move(entry));
        }
    }

    void read_totals(const LogLine& line, LineCursor totals) {
        end_entry();
        has_totals_ = true;
        std::uint64_t all = 0;
        std::uint64_t enabled = 0;
        std::uint64_t disabled = 0;
        if (!(totals.read(all) && totals.skip(", enabled:") && totals.read(enabled) &&
              totals.skip(", disabled:") && totals.read(disabled))) {
            fail(line.number, "the dump is cut short in this line of totals");
            return;
        }
        std::uint64_t wanted = all;
        if (kind_ == "enabled" || kind_ == "disabled") {
            dump_.is_partial = true;
            wanted = kind_ == "enabled" ? enabled : disabled;
            dump_.warnings.push_back(
                {dump_.line, fmt::format("this dump lists only the {} tick functions", kind_),
                 "a plain 'dumpticks' lists all of them"});
        }
        const std::size_t found = dump_.entries.size();
        const std::string sums = fmt::format("the totals count {}, but the dump lists {}",
                                             counted(wanted, "tick function"), found);
        if (found < wanted) {
            fail(line.number, "the dump is cut short: " + sums);
        } else if (found > wanted) {
            dump_.warnings.push_back(
                {line.number, sums,
                 "the rest may be nested ticks; they are imported like any other"});
        }
    }

    Dump dump_;
    std::string kind_;
    std::string prefix_;
    std::uint64_t prerequisites_to_come_ = 0;
    std::uint64_t lines_ = 0;
    std::uint64_t bytes_ = 0;
    bool has_totals_ = false;
    std::optional<LogNote> fault_;
};

}  // namespace

Dump read_last_dump(ByteSource& log) {
    constexpr std::string_view kHeading = "= Tick Functions (";
    std::optional<DumpReader> reader;
    LineNumber earlier_whole = 0;
    LineNumber later_grouped = 0;
    LogLines lines(log);
    while (const LogLine* line = lines.next()) {
        LineCursor heading{line->text};
        if (!heading.skip_past(kHeading)) {
            if (reader && later_grouped == 0) {
                reader->read(*line);
            }
            continue;
        }
        const std::string kind = ascii_lower(heading.take_while(is_word_character));
        later_grouped = kind == "grouped" ? line->number : 0;
        if (later_grouped == 0) {
            earlier_whole = reader && reader->is_whole() ? reader->line() : earlier_whole;
            const std::string_view before = line->text.substr(0, line->text.find(kHeading));
            reader.emplace(line->number, kind, before.substr(0, before.find_last_not_of('=') + 1));
        }
    }
    if (!reader && later_grouped != 0) {
        throw LogError(later_grouped,
                       "the log holds only a grouped dump, which has counts and no tick functions",
                       "type 'dumpticks' without 'grouped' in the game's console");
    }
    if (!reader) {
        throw LogError(kWholeLog, "the log holds no dump: it has no 'Tick Functions' heading",
                       std::string(kDumpAgain));
    }
    Dump dump = reader->finish(
        earlier_whole == 0
            ? std::string(kDumpAgain)
            : fmt::format(
                  "the dump on line {} is whole; to import that one, delete the lines from {} on",
                  earlier_whole, reader->line()));
    if (later_grouped != 0) {
        dump.warnings.push_back(
            {.line = later_grouped,
             .text = fmt::format("the last dump is a grouped one, so that on line {} is imported",
                                 dump.line)});
    }
    return dump;
}

}  // namespace ticksim::enginelog
