#include "sim/game/packages/package.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "sim/base/text.hpp"
#include "sim/load/yaml/yaml_tree.hpp"
#include "sim/model/groups.hpp"

namespace ticksim::scan {
namespace {

static_assert(std::endian::native == std::endian::little, "packages are little-endian");

constexpr std::int32_t kNewestUe4Version = 522;
constexpr std::int32_t kNewestUe5Version = 1018;  // Of engine 5.7.
constexpr std::int64_t kGuidBytes = 16;

[[noreturn]] void refuse_as_cut_short() { throw PackageError("it is cut short"); }

[[noreturn]] void refuse_as_damaged(std::string_view what) {
    throw PackageError(fmt::format("it is damaged, or was saved by a changed engine: {}", what));
}

[[noreturn]] void refuse_as_cooked() {
    throw PackageError("it is cooked, and only the editor's own files can be read");
}

bool is_tagged_struct(std::string_view name) {
    return name.ends_with("TickFunction") || name == "MemberReference" || name == "BodyInstance";
}

}  // namespace

// ---- Bytes ----

void Package::spend(std::int64_t bytes) {
    budget_ -= bytes;
    if (budget_ < 0) {
        refuse_as_damaged("its objects overlap");
    }
}

// Call it before these bytes are read.
void Package::claim(std::int64_t bytes) {
    if (bytes > size_ - position_) {
        refuse_as_cut_short();
    }
    spend(bytes);
    position_ += bytes;
}

void Package::seek(std::int64_t position) {
    constexpr std::int64_t kNear = 4096;  // Seeking would drop the stream's buffer.
    if (position > size_) {
        refuse_as_cut_short();
    }
    const std::int64_t distance = position - std::exchange(position_, position);
    if (distance > 0 && distance < kNear) {
        file_.ignore(distance);
    } else if (distance != 0) {
        file_.seekg(position);
    }
}

template <class Number>
Number Package::read() {
    std::array<char, sizeof(Number)> bytes{};
    claim(std::ssize(bytes));
    if (!file_.read(bytes.data(), std::ssize(bytes))) {
        refuse_as_cut_short();
    }
    return std::bit_cast<Number>(bytes);
}

std::int32_t Package::read_count() {
    const auto count = read<std::int32_t>();
    if (count < 0) {
        refuse_as_damaged("a count or an offset is negative");
    }
    return count;
}

// A negative length is of UTF-16. The length counts a NUL at the end.
std::string Package::read_string() {
    const std::int64_t length = read<std::int32_t>();
    const std::int64_t unit = length < 0 ? 2 : 1;
    claim(std::abs(length) * unit);
    std::string bytes(static_cast<std::size_t>(std::abs(length) * unit), '\0');
    file_.read(bytes.data(), std::ssize(bytes));
    bytes.resize(bytes.size() - static_cast<std::size_t>(length == 0 ? 0 : unit));
    return length < 0 ? "\xFF\xFE" + bytes : bytes;
}

Package::Name Package::read_name() {
    const Name name{read<std::uint32_t>(), read<std::uint32_t>()};
    if (name.index >= names_.size()) {
        refuse_as_damaged("a name is not in its table");
    }
    return name;
}

std::string Package::text_of(Name name) {
    spend(std::ssize(names_[name.index]));
    const std::string text = decode_text(names_[name.index]);
    return name.number == 0 ? text : fmt::format("{}_{}", text, name.number - 1);
}

PackageIndex Package::read_index() {
    const auto index = read<std::int32_t>();
    if (index > export_table_.count || index < -import_table_.count) {
        refuse_as_damaged("an object is not in its table");
    }
    return PackageIndex{index};
}

// ---- The summary and the tables ----

Package::Package(std::istream& file) : file_(file), size_(file.seekg(0, std::ios::end).tellg()) {
    budget_ = 16 * size_ + (1 << 20);
    if (!file_.seekg(0)) {
        throw PackageError("it cannot be opened");
    }
    read_versions();
    read_summary();
    seek(name_table_.offset);
    for (std::int32_t index = 0; index < name_table_.count; ++index) {
        names_.push_back(read_string());
        skip_if(ue4_version_ >= 504, 4);
    }
    seek(import_table_.offset);
    for (std::int32_t index = 0; index < import_table_.count; ++index) {
        read_import();
    }
    seek(export_table_.offset);
    for (std::int32_t index = 0; index < export_table_.count; ++index) {
        read_export();
    }
}

void Package::read_versions() {
    constexpr std::uint32_t kPackageTag = 0x9E2A83C1;
    constexpr std::uint32_t kStartOfLfsPointer = 0x73726576;  // "vers"
    const auto tag = read<std::uint32_t>();
    if (tag == kStartOfLfsPointer) {
        throw PackageError("it is only a Git LFS pointer; 'git lfs pull' fetches the file");
    }
    legacy_version_ = read<std::int32_t>();
    if (tag != kPackageTag || legacy_version_ > -2) {
        throw PackageError("it is no package of Unreal Engine 4 or 5");
    }
    skip_if(legacy_version_ != -4, 4);
    ue4_version_ = read<std::int32_t>();
    ue5_version_ = legacy_version_ <= -8 ? read<std::int32_t>() : 0;
    skip(4);  // The licensee's version.
    if (legacy_version_ < -9 || ue4_version_ > kNewestUe4Version ||
        ue5_version_ > kNewestUe5Version) {
        throw PackageError("it is too new: ticksim reads what engines up to 5.7 save");
    }
    if (ue4_version_ == 0) {
        refuse_as_cooked();
    }
    if (ue5_version_ == 1011) {
        throw PackageError("it has file version 1011, of an engine between 5.3 and 5.4; resave it");
    }
}

void Package::read_summary() {
    constexpr std::uint32_t kWithoutEditorData = 0x80000000;
    skip_if(ue5_version_ >= 1016, 20 + 4);  // A hash, and the size of the header.
    const std::int64_t custom_versions = read_count();
    if (legacy_version_ <= -6 || legacy_version_ == -2) {
        skip(custom_versions * (legacy_version_ == -2 ? 8 : kGuidBytes + 4));
    } else {
        for (std::int64_t index = 0; index < custom_versions; ++index) {
            skip(kGuidBytes + 4);
            read_string();
        }
    }
    skip_if(ue5_version_ < 1016, 4);  // The size of the header.
    read_string();
    if ((read<std::uint32_t>() & kWithoutEditorData) != 0) {
        refuse_as_cooked();
    }
    name_table_ = read_table();
    skip_if(ue5_version_ >= 1008, 8);
    if (ue4_version_ >= 516) {
        read_string();
    }
    skip_if(ue4_version_ >= 459, 8);
    export_table_ = read_table();
    import_table_ = read_table();
}

void Package::read_import() {
    skip(16);  // The names of its class's package, and of its class.
    const PackageIndex outer = read_index();
    imports_.push_back({read_name(), outer});
    skip((ue4_version_ >= 520 ? 8 : 0) + (ue5_version_ >= 1003 ? 4 : 0));
}

void Package::read_export() {
    Entry object;
    object.type = read_index();
    object.super = read_index();
    skip_if(ue4_version_ >= 508, 4);  // Its template.
    object.outer = read_index();
    object.name = read_name();
    skip(4);  // Its flags.
    const auto read_size = [&](bool is_wide) {
        const std::int64_t size = is_wide ? read<std::int64_t>() : read<std::int32_t>();
        if (size < 0) {
            refuse_as_damaged("a size or an offset is negative");
        }
        return std::min(size, size_ + 1);
    };
    const std::int64_t size = read_size(ue4_version_ >= 511);
    const std::int64_t offset = read_size(ue4_version_ >= 511);
    if (offset + size > size_) {
        refuse_as_cut_short();
    }
    skip(12);
    skip(ue4_version_ < 322 ? std::int64_t{4} * read_count() : 0);
    skip((ue5_version_ < 1005 ? kGuidBytes : 0) + (ue5_version_ >= 1006 ? 4 : 0) + 4 +
         (ue4_version_ >= 365 ? 4 : 0) + (ue4_version_ >= 485 ? 4 : 0) +
         (ue5_version_ >= 1003 ? 4 : 0) + (ue4_version_ >= 507 ? 20 : 0));
    object.start = offset + (ue5_version_ >= 1010 ? read_size(true) : 0);
    object.end = offset + (ue5_version_ >= 1010 ? std::min(read_size(true), size) : size);
    exports_.push_back(object);
}

const Package::Entry& Package::entry(PackageIndex object) const {
    static constexpr Entry kNone{};
    const auto index = static_cast<std::int32_t>(object);
    if (index == 0) {
        return kNone;
    }
    return (index > 0 ? exports_ : imports_)[static_cast<std::size_t>(std::abs(index) - 1)];
}

std::vector<PackageIndex> Package::exports() const {
    std::vector<PackageIndex> all(exports_.size());
    std::ranges::generate(all, [next = 0]() mutable { return PackageIndex{++next}; });
    return all;
}

std::string Package::name_of(PackageIndex object) {
    return object == PackageIndex::None ? "" : text_of(entry(object).name);
}

ClassPath Package::path_of(PackageIndex type) { return {name_of(outer_of(type)), name_of(type)}; }

// ---- Tagged properties ----

Package::Tag Package::read_tag_before_5_4() {
    Tag tag{.type = text_of(read_name())};
    tag.size = read_count();
    tag.is_wanted = read<std::int32_t>() == 0;
    const std::string_view type = tag.type;
    if (type == "BoolProperty") {
        tag.is_true = read<std::uint8_t>() != 0;
    } else if (type == "StructProperty" || type == "ByteProperty" || type == "EnumProperty" ||
               type == "ArrayProperty" || type == "OptionalProperty" ||
               (ue4_version_ >= 509 && (type == "SetProperty" || type == "MapProperty"))) {
        tag.inner_type = text_of(read_name());
        skip_if(type == "StructProperty" && ue4_version_ >= 441, kGuidBytes);
        skip_if(type == "MapProperty", 8);
    }
    skip_if(ue4_version_ >= 503 && read<std::uint8_t>() != 0, kGuidBytes);
    return tag;
}

Package::Tag Package::read_tag_from_5_4() {
    constexpr unsigned kHasArrayIndex = 1;
    constexpr unsigned kHasGuid = 2;
    constexpr unsigned kHasExtension = 4;
    constexpr unsigned kIsBinary = 8;
    constexpr unsigned kIsTrue = 16;
    // The type is a tree, of which each name is followed by the number of its children.
    Tag tag{.type = text_of(read_name())};
    for (std::int64_t left = read_count(); left > 0; left += read_count() - 1) {
        const Name child = read_name();
        tag.inner_type = tag.inner_type.empty() ? text_of(child) : tag.inner_type;
    }
    tag.size = read_count();
    const unsigned flags = read<std::uint8_t>();
    skip_if((flags & kHasArrayIndex) != 0, 4);
    skip_if((flags & kHasGuid) != 0, kGuidBytes);
    skip_if((flags & kHasExtension) != 0 && (read<std::uint8_t>() & 2U) != 0, 5);
    tag.is_wanted = (flags & (kHasArrayIndex | kIsBinary)) == 0;
    tag.is_true = (flags & kIsTrue) != 0;
    return tag;
}

std::optional<Properties::Value> Package::read_value(const Tag& tag) {
    const std::string_view type = tag.type;
    if (type == "BoolProperty") {
        return tag.is_true;
    }
    if (type == "FloatProperty" && tag.size == 4) {
        return read<float>();
    }
    if (type == "StrProperty") {
        return decode_text(read_string());
    }
    if (tag.size == 8 &&
        (type == "NameProperty" || type == "EnumProperty" || type == "ByteProperty")) {
        return text_of(read_name());
    }
    if (tag.size == 4 && (type == "ObjectProperty" || type == "ClassProperty")) {
        return read_index();
    }
    if (type == "ArrayProperty" && tag.inner_type == "ObjectProperty" && tag.size >= 4) {
        std::vector<PackageIndex> items;
        for (std::int32_t left = read_count(); left > 0; --left) {
            items.push_back(read_index());
        }
        return items;
    }
    return std::nullopt;
}

Properties Package::properties_of(PackageIndex object) {
    const Entry& saved = entry(object);
    Properties properties;
    if (saved.end <= saved.start) {
        return properties;
    }
    seek(saved.start);
    skip_if(ue5_version_ >= 1011 && (read<std::uint8_t>() & 2U) != 0, 1);
    std::string open_struct;  // With its dot. Only one level of structs is entered.
    std::int64_t end = saved.end;
    for (std::string name; (name = text_of(read_name())) != "None" || !open_struct.empty();) {
        if (name == "None") {
            seek(std::exchange(end, saved.end));
            open_struct.clear();
            continue;
        }
        const Tag tag = ue5_version_ >= 1012 ? read_tag_from_5_4() : read_tag_before_5_4();
        const std::int64_t next = position_ + tag.size;
        if (next > end) {
            refuse_as_damaged("a property runs past the end of its object");
        }
        if (tag.is_wanted && tag.type == "StructProperty" && is_tagged_struct(tag.inner_type) &&
            open_struct.empty()) {
            open_struct = name + ".";
            end = next;
            continue;
        }
        if (std::optional<Properties::Value> value =
                tag.is_wanted ? read_value(tag) : std::nullopt) {
            spend(std::ssize(open_struct));
            properties.values[open_struct + name] = std::move(*value);
        }
        seek(next);
    }
    return properties;
}

namespace {

// Empty if a scenario cannot have it. To the engine, a negative time is the same as none.
std::string as_text(const Properties::Value& value, ValueType type) {
    constexpr float kLargest = 1e15F;
    if (const bool* truth = std::get_if<bool>(&value); truth != nullptr) {
        return type == ValueType::Boolean ? std::string(true_or_false(*truth)) : "";
    }
    if (const float* number = std::get_if<float>(&value); number != nullptr) {
        return type == ValueType::Number && *number <= kLargest
                   ? float_text(*number > 0 ? *number : 0)
                   : "";
    }
    const std::string* name = std::get_if<std::string>(&value);
    const std::size_t start = name != nullptr ? name->rfind("TG_") : npos;
    const std::optional<TickGroup> group = type == ValueType::Group && start != npos
                                               ? from_word<TickGroup>(name->substr(start + 3))
                                               : std::nullopt;
    return group && group != TickGroup::NewlySpawned ? std::string(word_for(*group)) : "";
}

}  // namespace

SettingValues settings_in(const Properties& properties, std::string_view class_name) {
    const bool is_timeline = class_name == "TimelineTemplate";
    SettingValues settings;
    for (const auto& [name, value] : properties.values) {
        const bool is_of_tick =
            name.starts_with("PrimaryActorTick.") || name.starts_with("PrimaryComponentTick.");
        std::string_view property =
            std::string_view(name).substr(is_of_tick ? name.find('.') + 1 : 0);
        std::string_view parent = is_timeline ? "timeline" : "";
        if (is_of_tick || (is_timeline && name == "TimelineTickGroup")) {
            property = is_of_tick ? property : "TickGroup";
            parent = "tick";
        }
        for (const Setting setting : all_of_enum<Setting>()) {
            if (key_of(setting).property == property && parent_key_of(setting) == parent &&
                !property.empty() && !as_text(value, type_of(setting)).empty()) {
                settings[setting] = as_text(value, type_of(setting));
            }
        }
    }
    // The editor saves this on each particle system, which enables its own tick when it activates.
    if (class_name == "ParticleSystemComponent" && !settings.contains(Setting::AutoActivate)) {
        settings.erase(Setting::StartEnabled);
    }
    return settings;
}

}  // namespace ticksim::scan
