#include "sim/trace/reader.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <istream>
#include <limits>
#include <nlohmann/json.hpp>
#include <utility>

#include "sim/base/diagnostics.hpp"
#include "sim/base/encoding.hpp"
#include "sim/base/text.hpp"
#include "sim/model/limits.hpp"

namespace ticksim {
namespace {

using TraceJson = nlohmann::json;

// Feeds the JSON parser, and knows the line and column of its tokens, which the parser does not.
class PlacedText final : public std::streambuf {
public:
    explicit PlacedText(ByteSource& source) : source_(source) {}

    // Where the token that the parser has just read starts, and its first character.
    std::pair<Position, char> token() const {
        if (earlier_token_ || has_ended_) {
            return earlier_token_.value_or(std::pair(start_, ' '));
        }
        const std::string_view read(eback(), gptr());
        const std::size_t at = std::min(read.find_first_not_of(kBetween, mark_), read.size() - 1);
        return {position_after(read.substr(0, at)), read[at]};
    }
    void await_token() {
        earlier_token_.reset();
        mark_ = static_cast<std::size_t>(gptr() - eback());
    }
    bool has_ended() const { return has_ended_; }
    bool is_at_nul() const { return !has_ended_ && gptr()[-1] == '\0'; }

private:
    static constexpr std::string_view kBetween = " \n\r\t,:";

    // `text` is the start of the piece.
    Position position_after(std::string_view text) const {
        const std::size_t last_line = text.rfind('\n') + 1;
        Position position{start_.line, last_line == 0 ? start_.column : 1};
        position.line += static_cast<std::uint32_t>(std::ranges::count(text, '\n'));
        for (const char c : text.substr(last_line)) {
            position.column += (static_cast<unsigned char>(c) & 0xC0U) != 0x80 ? 1 : 0;
        }
        return position;
    }

    int_type underflow() override {
        if (piece_.find_first_not_of(kBetween, mark_) != npos) {
            earlier_token_ = token();
        }
        start_ = position_after(piece_);
        piece_ = source_.read();
        mark_ = 0;
        has_ended_ = piece_.empty();
        setg(piece_.data(), piece_.data(), piece_.data() + piece_.size());
        return has_ended_ ? traits_type::eof() : traits_type::to_int_type(piece_.front());
    }

    Utf8Source source_;
    std::string piece_;     // Of the file, as the source gave it.
    Position start_;        // Of the piece.
    std::size_t mark_ = 0;  // Where in the piece the last token ended.
    bool has_ended_ = false;
    std::optional<std::pair<Position, char>> earlier_token_;  // If it starts before the piece.
};

// The values that the reader does something with as soon as they end.
enum class TracePiece : std::uint8_t {
    Other,
    Format,
    FrameNumber,
    SameAs,
    Hash,
    Range,
    StandIn,
    TickName,
    TickStep,
    TickDt,
    Tick,
    Event,
    Cycle,
    Removal,
    Frame,
    Mesh,
    Prerequisites,
    Entry,
    Trace,
};

// What may stand at one place in a trace.
struct JsonShape {
    struct Member {
        std::string_view key;
        const JsonShape* shape = nullptr;
    };

    std::string_view wanted;  // For a message: "a number".
    bool boolean = false;
    bool number = false;
    std::optional<std::pair<std::int64_t, std::int64_t>> whole;  // The least and the most.
    bool text = false;
    std::span<const std::string_view> words;  // If it is text, and not any will do.
    const JsonShape* items = nullptr;         // Of a list.
    std::vector<Member> members;              // Of an object with these keys,
    std::size_t required = 0;                 // of which so many, from the first, must be there.
    const JsonShape* by_name = nullptr;       // Of an object whose keys are names.
    TracePiece piece = TracePiece::Other;
};

// The whole format. No shape holds itself, so the input cannot nest deeper than this does.
struct TraceShapes {
    using Members = std::vector<JsonShape::Member>;
    using Int64 = std::numeric_limits<std::int64_t>;

    static JsonShape whole(std::int64_t least, std::int64_t most, TracePiece piece = {}) {
        return {.wanted = "a whole number", .whole = std::pair(least, most), .piece = piece};
    }
    static JsonShape word(std::span<const std::string_view> words, TracePiece piece = {}) {
        return {.wanted = "text", .text = true, .words = words, .piece = piece};
    }
    static JsonShape list(const JsonShape& items, TracePiece piece = {}) {
        return {.wanted = "'['", .items = &items, .piece = piece};
    }
    static JsonShape object(Members members, std::size_t required, TracePiece piece = {}) {
        return {
            .wanted = "'{'", .members = std::move(members), .required = required, .piece = piece};
    }
    static JsonShape or_object(JsonShape plain, const JsonShape& other) {
        plain.members = other.members;
        plain.required = other.required;
        plain.piece = other.piece;
        return plain;
    }

    // Each action adds the key of its prerequisite, such as "parent"; most have none.
    Members event_members() const {
        Members members{{"do", &action},   {"target", &text},    {"by", &text},
                        {"value", &value}, {"restart", &flag},   {"reverse", &flag},
                        {"count", &id},    {"ignored", &ignored}};
        for (const ActionSpec& spec : kActions) {
            if (!spec.prerequisite.name.empty()) {
                members.push_back({spec.prerequisite.name, &text});
            }
        }
        return members;
    }

    static Members with_mesh_lists(Members members, const JsonShape& shape) {
        for (const std::string_view key : kWords<MeshList>) {
            members.push_back({key, &shape});
        }
        return members;
    }

    JsonShape text = word({});
    JsonShape texts = list(text);
    JsonShape flag{.wanted = "true or false", .boolean = true};
    JsonShape number{.wanted = "a number", .number = true};
    JsonShape count = whole(0, Int64::max());
    JsonShape step = word(kWords<Step>);

    JsonShape id = whole(0, std::numeric_limits<std::uint32_t>::max());
    JsonShape id_or_range =
        or_object(id, object({{"from", &id}, {"to", &id}}, 2, TracePiece::Range));
    JsonShape ids = list(id_or_range);
    JsonShape index = whole(Int64::min(), Int64::max());
    JsonShape index_or_range =
        or_object(index, object({{"from", &index}, {"to", &index}}, 2, TracePiece::Range));
    JsonShape indices = list(index_or_range);

    JsonShape hash = word({}, TracePiece::Hash);
    JsonShape same_as = whole(Int64::min(), Int64::max(), TracePiece::SameAs);
    JsonShape digest = object({{"count", &id}, {"hash", &hash}}, 2);
    JsonShape digest_or_same =
        object({{"count", &id}, {"hash", &hash}, {"same_as", &same_as}}, 0, TracePiece::StandIn);

    JsonShape action = word(kWords<Action>);
    JsonShape ignored = word(kWords<Ignored>);
    JsonShape value{.wanted = "a number, a group, true or false",
                    .boolean = true,
                    .number = true,
                    .text = true,
                    .words = kWords<TickGroup>};
    JsonShape tick_name = word({}, TracePiece::TickName);
    JsonShape tick_step = word(kWords<Step>, TracePiece::TickStep);
    JsonShape tick_dt{.wanted = "a number", .number = true, .piece = TracePiece::TickDt};
    JsonShape tick = object({{"tick", &tick_name}, {"group", &tick_step}, {"dt", &tick_dt}}, 3,
                            TracePiece::Tick);
    JsonShape event = object(event_members(), 1, TracePiece::Event);
    JsonShape cycle = object({{"tick", &text}, {"ignored", &text}}, 2, TracePiece::Cycle);
    JsonShape removal =
        object({{"mesh", &text}, {"indices", &indices}, {"intended", &ids}, {"removed", &ids}}, 4,
               TracePiece::Removal);
    JsonShape ticks = or_object(list(tick), digest_or_same);
    JsonShape events = or_object(list(event), digest);
    JsonShape cycles = or_object(list(cycle), digest);
    JsonShape removals = or_object(list(removal), digest);
    JsonShape frame_number = whole(1, kLastPossibleFrame, TracePiece::FrameNumber);
    JsonShape frame = object({{"frame", &frame_number},
                              {"time", &number},
                              {"delta", &number},
                              {"paused", &flag},
                              {"ticks", &ticks},
                              {"events", &events},
                              {"cycles", &cycles},
                              {"removals", &removals}},
                             5, TracePiece::Frame);
    JsonShape frames = list(frame);

    JsonShape ids_or_digest = or_object(ids, digest);
    JsonShape mesh = object(with_mesh_lists({}, ids_or_digest), 1, TracePiece::Mesh);
    JsonShape meshes{.wanted = "'{'", .by_name = &mesh};
    JsonShape edges = list(text, TracePiece::Prerequisites);
    JsonShape prerequisites{.wanted = "'{'", .by_name = &edges};

    // A summary's entry may have its keys in any order, so its kind is known only at its end.
    JsonShape summed_event = object(event_members(), 1);
    JsonShape steps = list(step);
    JsonShape numbers = list(number);
    JsonShape wait = or_object(text, object({{"tick", &text}, {"copies", &id}}, 2));
    JsonShape waits = list(wait);
    JsonShape pause = object({{"from", &count}, {"to", &count}}, 2);
    JsonShape pauses = list(pause);
    JsonShape entry = object(with_mesh_lists({{"tick", &text},
                                              {"event", &summed_event},
                                              {"mesh", &text},
                                              {"frames", &count},
                                              {"count", &count},
                                              {"from", &count},
                                              {"to", &count},
                                              {"most_in_a_frame", &count},
                                              {"groups", &steps},
                                              {"dt", &numbers},
                                              {"waited_for", &waits},
                                              {"in_cycle_with", &waits},
                                              {"ignored", &count},
                                              {"by", &texts},
                                              {"copies", &count},
                                              {"removed", &count},
                                              {"paused_frames", &count},
                                              {"pauses", &pauses},
                                              {"time", &number},
                                              {"hash", &text}},
                                             ids),
                             0, TracePiece::Entry);
    JsonShape summary = list(entry);

    JsonShape format = word({}, TracePiece::Format);
    JsonShape detail = word(kWords<Detail>);
    JsonShape trace = object({{"format", &format},
                              {"detail", &detail},
                              {"frames", &frames},
                              {"instances", &meshes},
                              {"summary", &summary},
                              {"prerequisites", &prerequisites}},
                             1, TracePiece::Trace);
};

// The key that each kind of entry of a summary has, and then the others that it may have.
constexpr auto kEntryKeys = std::to_array<std::pair<RowKind, std::string_view>>({
    {RowKind::RunTotals, "frames paused_frames pauses time hash"},
    {RowKind::TickTotals,
     "tick count from to most_in_a_frame groups dt waited_for in_cycle_with hash"},
    {RowKind::EventTotals, "event count from to ignored by hash"},
    {RowKind::Mesh, "mesh copies removed hash"},
});

const std::string& text_of(const TraceJson& json) { return json.get_ref<const std::string&>(); }

template <class Enum>
Enum word_of(const TraceJson& json) {
    return *from_word<Enum>(text_of(json));
}

Seconds seconds_of(const TraceJson& json) { return narrow_seconds(json.get<double>()); }

std::optional<Digest> digest_in(const TraceJson& json) {
    if (!json.contains("hash")) {
        return std::nullopt;
    }
    return Digest{json["count"].get<std::uint64_t>(),
                  std::stoull(json["hash"].get<std::string>(), nullptr, 16)};
}

// With its ranges spelt out.
template <class Number>
std::vector<Number> numbers_in(const TraceJson& list) {
    std::vector<Number> numbers;
    for (const TraceJson& item : list) {
        auto from = (item.is_object() ? item["from"] : item).get<std::int64_t>();
        const auto to = (item.is_object() ? item["to"] : item).get<std::int64_t>();
        for (numbers.push_back(static_cast<Number>(from)); from < to;) {
            numbers.push_back(static_cast<Number>(++from));
        }
    }
    return numbers;
}

// A mesh's lists, of which an empty one is the same as none.
std::vector<Fact> mesh_lists_in(const TraceJson& mesh) {
    std::vector<Fact> facts;
    for (const std::string_view key : kWords<MeshList>) {
        const auto list = mesh.find(key);
        Fact& fact = facts.emplace_back(Fact{std::string(key)});
        if (list != mesh.end() && list->is_object()) {
            fact.digest = digest_in(*list);
        } else if (list != mesh.end()) {
            fact.ids = numbers_in<InstanceId>(*list);
        }
    }
    return facts;
}

// A value of a summary's entry, other than a list of ids.
Fact summary_fact(std::string_view key, const TraceJson& json) {
    Fact fact{std::string(key)};
    if (!json.is_array()) {
        fact.text = key == "time" ? decimal(json.get<double>())
                                  : (json.is_string() ? text_of(json) : json.dump());
        return fact;
    }
    std::vector<std::string> items;
    for (const TraceJson& item : json) {
        if (key == "dt") {
            items.push_back(decimal(item.get<double>()));
        } else if (key == "pauses") {
            items.push_back(fmt::format("{}-{}", item["from"].dump(), item["to"].dump()));
        } else if (key == "groups") {
            items.push_back(text_of(item));
        } else if (item.is_object()) {
            fact.names.insert(fmt::format("{} ({})", text_of(item["tick"]), item["copies"].dump()));
        } else {
            fact.names.insert(text_of(item));
        }
    }
    if (key == "dt" && items.size() == 2) {
        fact.text = items[0] == items[1] ? items[0] : items[0] + " to " + items[1];
    } else {
        fact.text = listed(items, items.size());
    }
    return fact;
}

// Holds each value that the parser meets to its shape, so that an error has its place. It builds
// JSON of one event or entry at a time, and turns that into a record as soon as it ends. Ticks are
// most of a trace, so their values go straight into their record.
class TraceReader final : public nlohmann::json_sax<TraceJson> {
public:
    TraceReader(ByteSource& source, NameTable& names,
                const std::function<void(RecordedFrame)>& on_frame)
        : source_(source), text_(source), names_(names), on_frame_(on_frame) {}

    RecordedTrace read() {
        std::istream stream(&text_);
        TraceJson::sax_parse(stream, this);
        if (!text_.has_ended()) {  // The parser takes a zero byte for the end.
            fail("expected the end of the file here");
        }
        return std::move(trace_);
    }

    bool null() override { return scalar(nullptr, false); }
    bool binary(binary_t& /*value*/) override { return null(); }
    bool boolean(bool value) override { return scalar(value, next_shape().boolean); }

    bool number_float(double value, const std::string& /*text*/) override {
        return scalar(value, next_shape().number && std::abs(value) < 1e38);
    }

    bool number_unsigned(std::uint64_t value) override {
        if (!std::in_range<std::int64_t>(value)) {
            fail("this number is out of range");
        }
        return number_integer(static_cast<std::int64_t>(value));
    }

    bool number_integer(std::int64_t value) override {
        const JsonShape& shape = next_shape();
        if (shape.whole && (value < shape.whole->first || value > shape.whole->second)) {
            fail("this number is out of range");
        }
        return scalar(value, shape.whole || shape.number);
    }

    bool string(std::string& value) override {
        const JsonShape& shape = next_shape();
        const auto word = std::ranges::find(shape.words, value);
        if (!shape.words.empty() && word == shape.words.end()) {
            fail(fmt::format("expected one of {} here, but it is {}",
                             listed(shape.words, shape.words.size()), in_quotes(value)));
        }
        if (shape.piece == TracePiece::TickName) {
            tick_.tick = id_of_name(value);
        } else if (shape.piece == TracePiece::TickStep) {
            tick_.step = static_cast<Step>(word - shape.words.begin());
        } else {
            return scalar(value, shape.text);
        }
        text_.await_token();
        return true;
    }

    bool start_array(std::size_t /*size*/) override {
        return open(TraceJson::array(), next_shape().items != nullptr);
    }

    bool start_object(std::size_t /*size*/) override {
        const JsonShape& shape = next_shape();
        return open(shape.piece == TracePiece::Tick ? TraceJson() : TraceJson::object(),
                    !shape.members.empty() || shape.by_name != nullptr);
    }

    bool key(std::string& name) override {
        OpenValue& object = open_.back();
        const std::vector<JsonShape::Member>& members = object.shape->members;
        const auto member = std::ranges::find(members, name, &JsonShape::Member::key);
        object.next = member == members.end() ? object.shape->by_name : member->shape;
        if (object.next == nullptr) {
            fail(fmt::format("a trace has no key {} here", in_quotes(name)));
        }
        if (member == members.end()
                ? object.json.contains(name)
                : std::exchange(
                      object.has_member.at(static_cast<std::size_t>(member - members.begin())),
                      true)) {
            fail(fmt::format("the key {} is given twice", in_quotes(name)));
        }
        object.key = name;
        text_.await_token();
        return true;
    }

    bool end_array() override { return close(); }

    bool end_object() override {
        const OpenValue& object = open_.back();
        for (std::size_t index = 0; index < object.shape->required; ++index) {
            require(object.has_member.at(index), object.shape->members[index].key);
        }
        return close();
    }

    bool parse_error(std::size_t /*byte*/, const std::string& /*token*/,
                     const TraceJson::exception& /*error*/) override {
        const auto [position, first] = text_.token();
        if (first == '<' || first == '=' || first == '>') {
            fail("this looks like a merge-conflict marker");
        }
        if (text_.is_at_nul()) {
            fail(kNotTextMessage);
        }
        if (!has_started_) {
            fail(first == ' ' ? "the file is empty" : std::string(kNotJson));
        }
        if (open_.empty()) {
            fail("expected the end of the file here");
        }
        fail(text_.has_ended() ? "the trace is cut short" : "this is not valid JSON");
    }

private:
    static constexpr std::string_view kNotJson =
        "this is not a JSON trace; 'run' makes one from a scenario";

    // A list or an object that has not ended yet.
    struct OpenValue {
        const JsonShape* shape = nullptr;
        const JsonShape* next = nullptr;  // Of its next item or member.
        TraceJson json;
        std::string key;
        std::array<bool, 64> has_member{};  // By place in its shape's list.
    };

    [[noreturn]] void fail(const std::string& message) const {
        throw TraceError(source_, text_.token().first, message);
    }

    void require(bool is_there, std::string_view key) const {
        if (!is_there) {
            fail(fmt::format("the key '{}' is missing from the object that ends here", key));
        }
    }

    const JsonShape& next_shape() const {
        return open_.empty() ? shapes_.trace : *open_.back().next;
    }

    void expect(bool fits) const {
        if (!fits) {
            fail(open_.empty() ? std::string(kNotJson)
                               : fmt::format("expected {} here", next_shape().wanted));
        }
    }

    bool scalar(TraceJson json, bool fits) {
        expect(fits);
        return finish(std::move(json), next_shape());
    }

    bool open(TraceJson json, bool fits) {
        expect(fits);
        const JsonShape& shape = next_shape();
        open_.push_back({&shape, shape.items, std::move(json)});
        has_started_ = true;
        text_.await_token();
        return true;
    }

    bool close() {
        OpenValue value = std::move(open_.back());
        open_.pop_back();
        return finish(std::move(value.json), *value.shape);
    }

    // Puts a value that has ended into the one around it, unless it has become a record.
    bool finish(TraceJson json, const JsonShape& shape) {
        check(json, shape.piece);
        const bool is_taken = take(json, shape.piece);
        if (!open_.empty()) {
            OpenValue& outer = open_.back();
            if (outer.json.is_object()) {
                outer.json[outer.key] = is_taken ? TraceJson() : std::move(json);
            } else if (!is_taken) {
                spend(1, sizeof(InstanceId));
                outer.json.push_back(std::move(json));
            }
        }
        text_.await_token();
        return true;
    }

    // Counts memory against the limit for one frame, or for what follows the frames.
    void spend(std::uint64_t items, std::size_t bytes_each) {
        const Limit& limit = limits::kTraceFrameBytes;
        bytes_held_ += std::min(items, limit.most) * bytes_each;
        if (bytes_held_ > limit.most) {
            fail(over_limit_message(limit));
        }
    }

    void check(const TraceJson& json, TracePiece piece) {
        if (piece == TracePiece::Format) {
            check_format(text_of(json));
        } else if (piece == TracePiece::FrameNumber && json.get<FrameNumber>() <= last_frame_) {
            fail(fmt::format("frame {} cannot follow frame {}", json.dump(), last_frame_));
        } else if (piece == TracePiece::SameAs && !ticks_listed_in(json)) {
            fail(fmt::format("this is none of the last {} frames written in full", kFoldedFrames));
        } else if (piece == TracePiece::Hash &&
                   (text_of(json).size() != 16 ||
                    text_of(json).find_first_not_of("0123456789abcdefABCDEF") != npos)) {
            fail("a hash has 16 hexadecimal digits");
        } else if (piece == TracePiece::StandIn && json.is_object() &&
                   json.size() != (json.contains("same_as") ? 1U : 2U)) {
            fail("in place of a list stand 'count' and 'hash', or for ticks 'same_as'");
        } else if (piece == TracePiece::Range && json.is_object()) {
            check_range(json["from"].get<std::int64_t>(), json["to"].get<std::int64_t>());
        }
    }

    void check_format(const std::string& format) {
        trace_.is_older_format = format == kOlderTraceFormat;
        if (!format.starts_with(kAnyTraceFormat)) {
            fail(fmt::format("this is not a ticksim trace: its format is {}", in_quotes(format)));
        }
        if (format != kTraceFormat && !trace_.is_older_format) {
            throw TraceVersionError(TraceError(
                source_, text_.token().first,
                fmt::format("this trace has the unknown version {}, and this ticksim reads '{}'; "
                            "upgrade ticksim",
                            in_quotes(format), kTraceFormat)));
        }
    }

    void check_range(std::int64_t from, std::int64_t to) {
        if (to < from) {
            fail("this range ends before it starts");
        }
        const std::uint64_t before = bytes_held_;
        spend(static_cast<std::uint64_t>(to) - static_cast<std::uint64_t>(from),
              open_.back().shape == &shapes_.indices ? sizeof(InstanceIndex) : sizeof(InstanceId));
        // A few bytes of the file can ask for this much, so it counts for as long as it is kept.
        bytes_kept_ += on_frame_ ? 0 : bytes_held_ - before;
    }

    // Says whether the value has become a record.
    bool take(const TraceJson& json, TracePiece piece) {
        switch (piece) {
            case TracePiece::TickDt:
                tick_.dt = seconds_of(json);
                return true;
            case TracePiece::Tick:
                spend(1, sizeof(TickRecord));
                ticks_.push_back(tick_);
                return true;
            case TracePiece::Event:
                spend(1, sizeof(EventRecord));
                frame_.events.push_back(event_in(json));
                return true;
            case TracePiece::Cycle:
                spend(1, sizeof(CycleRecord));
                frame_.cycles.push_back({id_of(json["tick"]), id_of(json["ignored"])});
                return true;
            case TracePiece::Removal:
                spend(1, sizeof(RemovalRecord));
                frame_.removals.push_back({id_of(json["mesh"]),
                                           numbers_in<InstanceIndex>(json["indices"]),
                                           numbers_in<InstanceId>(json["intended"]),
                                           numbers_in<InstanceId>(json["removed"])});
                return true;
            case TracePiece::Frame:
                take_frame(json);
                return true;
            case TracePiece::Mesh:
                add_row({RowKind::Mesh, open_.back().key, "", mesh_lists_in(json)});
                return true;
            case TracePiece::Prerequisites:
                add_row(prerequisites_row(open_.back().key, json.get<std::set<std::string>>()));
                return true;
            case TracePiece::Entry:
                take_entry(json);
                return true;
            case TracePiece::Trace:
                take_trace(json);
                return true;
            default:
                return false;
        }
    }

    ObjectId id_of(const TraceJson& name) { return id_of_name(text_of(name)); }

    ObjectId id_of_name(const std::string& name) {
        const ObjectId id = names_.id_of(name);
        // The table serves two traces, which may have no name in common.
        if (names_.names().size() > 2 * limits::kTickFunctions.most) {
            fail(over_limit_message(limits::kTickFunctions));
        }
        if (names_.bytes() > 2 * limits::kAllNameBytes.most) {
            fail(over_limit_message(limits::kAllNameBytes));
        }
        return id;
    }

    static EventValue value_in(const TraceJson& json, const ActionSpec& spec) {
        if (json.is_string()) {
            return word_of<TickGroup>(json);
        }
        if (json.is_boolean()) {
            return json.get<bool>();
        }
        const Seconds number = seconds_of(json);
        return spec.value == ValueKind::Dilation ? EventValue(Dilation{number.value}) : number;
    }

    EventRecord event_in(const TraceJson& json) {
        EventRecord event{.action = word_of<Action>(json["do"])};
        const ActionSpec& spec = spec_of(event.action);
        for (const auto& member : json.items()) {
            const std::string& key = member.key();
            if (key == "target" || key == "by") {
                (key == "by" ? event.by : event.target) = id_of(member.value());
            } else if (key == spec.prerequisite.name) {
                event.depends_on = id_of(member.value());
            } else if (key == "value") {
                event.value = value_in(member.value(), spec);
            } else if (key == "restart" || key == "reverse") {
                (key == "restart" ? event.restart : event.reverse) = member.value().get<bool>();
            } else if (key == "count") {
                event.count = member.value().get<std::uint32_t>();
            } else if (key == "ignored") {
                event.ignored = word_of<Ignored>(member.value());
            } else if (key != "do") {
                fail(fmt::format("the {} that ends here has no key '{}'", spec.name, key));
            }
        }
        return event;
    }

    std::shared_ptr<const RecordedFrame::Ticks> ticks_listed_in(const TraceJson& frame) const {
        const auto found =
            std::ranges::find(listed_, frame.get<FrameNumber>(), &ListedTicks::first);
        return found == listed_.end() ? nullptr : found->second;
    }

    void take_frame(const TraceJson& json) {
        frame_.number = last_frame_ = json["frame"].get<FrameNumber>();
        frame_.time = {json["time"].get<double>()};
        frame_.delta = seconds_of(json["delta"]);
        frame_.paused = json["paused"].get<bool>();
        for (std::size_t list = 0; list < kFrameLists.size(); ++list) {
            if (const auto found = json.find(kFrameLists.at(list)); found != json.end()) {
                frame_.digests.at(list) = digest_in(*found);
            }
        }
        if (json["ticks"].contains("same_as")) {
            frame_.ticks = ticks_listed_in(json["ticks"]["same_as"]);
        } else if (!ticks_.empty()) {
            const bool repeats = !listed_.empty() && *listed_.front().second == ticks_;
            frame_.ticks =
                repeats ? listed_.front().second : std::make_shared<RecordedFrame::Ticks>(ticks_);
            listed_.emplace_front(frame_.number, frame_.ticks);
            listed_.resize(std::min(listed_.size(), kFoldedFrames));
            ticks_.clear();
        }
        bytes_held_ = bytes_kept_;
        if (on_frame_) {
            on_frame_(std::exchange(frame_, {}));
        } else {
            trace_.frames.push_back(std::exchange(frame_, {}));
        }
    }

    void add_row(TraceRow row) {
        spend(1, sizeof(TraceRow));
        trace_.rows.push_back(std::move(row));
    }

    void take_entry(const TraceJson& json) {
        const auto kind = std::ranges::find_if(kEntryKeys, [&](const auto& keys) {
            return json.contains(keys.second.substr(0, keys.second.find(' ')));
        });
        constexpr std::string_view kMisfit =
            "the entry that ends here is not one tick, event or mesh, or the one total";
        if (kind == kEntryKeys.end() ||
            (kind->first == RowKind::RunTotals && std::exchange(has_totals_, true))) {
            fail(std::string(kMisfit));
        }
        TraceRow row{kind->first};
        std::size_t keys_read = 0;
        if (row.kind == RowKind::Mesh) {
            row.facts = mesh_lists_in(json);
            keys_read = static_cast<std::size_t>(std::ranges::count_if(
                kWords<MeshList>, [&](std::string_view key) { return json.contains(key); }));
        }
        for (const std::string_view key : split(kind->second, ' ')) {
            const auto value = json.find(key);
            keys_read += value == json.end() ? 0U : 1U;
            if (key == "event") {
                row = event_row(row.kind, event_in(*value), names_.names());
            } else if (key == "tick" || key == "mesh") {
                row.name = text_of(*value);
            } else {
                row.facts.push_back(value == json.end() ? Fact{std::string(key)}
                                                        : summary_fact(key, *value));
            }
        }
        if (keys_read != json.size()) {
            fail(std::string(kMisfit));
        }
        add_row(std::move(row));
    }

    void take_trace(const TraceJson& json) {
        trace_.detail = json.contains("detail") ? word_of<Detail>(json["detail"]) : Detail::Full;
        const bool is_summary = trace_.detail == Detail::Summary;
        for (const auto& [key, belongs] :
             {std::pair("frames", !is_summary), std::pair("instances", !is_summary),
              std::pair("summary", is_summary)}) {
            if (belongs) {
                require(json.contains(key), key);
            } else if (json.contains(key)) {
                fail(fmt::format("a trace in {} detail has no key '{}'", word_for(trace_.detail),
                                 key));
            }
        }
        if (is_summary && !has_totals_) {
            fail("this summary lacks its entry with 'frames' and 'time'");
        }
        if (!trace_.is_older_format) {
            require(json.contains("prerequisites"), "prerequisites");
        } else if (json.contains("prerequisites")) {
            fail(fmt::format("a trace of '{}' has no key 'prerequisites'", kOlderTraceFormat));
        }
        std::ranges::stable_sort(trace_.rows, {}, &TraceRow::kind);
    }

    using ListedTicks = std::pair<FrameNumber, std::shared_ptr<const RecordedFrame::Ticks>>;

    ByteSource& source_;
    PlacedText text_;
    NameTable& names_;
    const std::function<void(RecordedFrame)>& on_frame_;
    const TraceShapes shapes_;
    std::vector<OpenValue> open_;
    bool has_started_ = false;

    RecordedTrace trace_;
    RecordedFrame frame_;
    RecordedFrame::Ticks ticks_;
    TickRecord tick_;
    FrameNumber last_frame_ = 0;
    std::deque<ListedTicks> listed_;  // What `same_as` may name, the newest first.
    bool has_totals_ = false;
    std::uint64_t bytes_held_ = 0;
    std::uint64_t bytes_kept_ = 0;
};

}  // namespace

RecordedTrace read_trace(ByteSource& source, NameTable& names,
                         const std::function<void(RecordedFrame)>& on_frame) {
    return TraceReader(source, names, on_frame).read();
}

}  // namespace ticksim
