// Reads an uncooked .uasset or .umap, as far as ticks need: its tables of objects, and their tagged
// properties. The layout goes by the two file versions, which are UE4's and UE5's.
#pragma once

#include <cstdint>
#include <istream>
#include <map>
#include <stdexcept>
#include <string>
#include <variant>
#include <vector>

#include "sim/game/settings.hpp"

namespace ticksim::scan {

// Why a package cannot be read, such as "it is cut short".
class PackageError : public std::runtime_error {
    using std::runtime_error::runtime_error;
};

// An FPackageIndex: 0 is none, an export is above it, and an import below.
enum class PackageIndex : std::int32_t { None = 0 };

// /Script/Engine and Actor, or /Game/Props/BP_Door and BP_Door_C.
struct ClassPath {
    std::string package;  // Empty for a class of the package that is being read.
    std::string name;

    bool is_cpp() const { return package.starts_with("/Script/"); }
    auto operator<=>(const ClassPath&) const = default;
};

// What an object has saved, which is only what differs from its class or template. A member of a
// struct goes by a name such as "PrimaryActorTick.TickGroup". A name or an enum is text.
struct Properties {
    using Value = std::variant<bool, float, std::string, PackageIndex, std::vector<PackageIndex>>;

    std::map<std::string, Value, std::less<>> values;

    // Empty or zero if it is not saved, or is of another type.
    template <class T>
    T get(std::string_view name) const {
        const auto found = values.find(name);
        const T* value = found == values.end() ? nullptr : std::get_if<T>(&found->second);
        return value != nullptr ? *value : T{};
    }
};

// No count or offset in the file is trusted: everything throws a PackageError rather than read
// past the end, and the work and memory are bounded by a multiple of the file's size.
class Package {
public:
    // Reads the tables alone. `file` is binary, and must outlive this.
    explicit Package(std::istream& file);

    // Those of the objects that are saved in this file.
    std::vector<PackageIndex> exports() const;

    // These take any index that the package gave, None included.
    std::string name_of(PackageIndex object);
    PackageIndex outer_of(PackageIndex object) const { return entry(object).outer; }
    PackageIndex class_of(PackageIndex object) const { return entry(object).type; }
    PackageIndex super_of(PackageIndex object) const { return entry(object).super; }
    std::string class_name_of(PackageIndex object) { return name_of(class_of(object)); }
    ClassPath path_of(PackageIndex type);
    Properties properties_of(PackageIndex object);

private:
    struct Name {
        std::uint32_t index = 0;
        std::uint32_t number = 0;
    };

    struct Entry {
        Name name;
        PackageIndex outer{};
        PackageIndex type{};
        PackageIndex super{};
        std::int64_t start = 0;  // Of its properties.
        std::int64_t end = 0;
    };

    struct Table {
        std::int32_t count = 0;
        std::int32_t offset = 0;
    };

    struct Tag {
        std::string type;
        std::string inner_type;  // Of a struct, its name; of an array, that of its items.
        std::int64_t size = 0;
        bool is_true = false;
        bool is_wanted = true;  // Not if it is binary, or a later item of a fixed array.
    };

    const Entry& entry(PackageIndex object) const;
    void read_versions();
    void read_summary();
    void read_import();
    void read_export();
    Tag read_tag_before_5_4();
    Tag read_tag_from_5_4();
    std::optional<Properties::Value> read_value(const Tag& tag);

    void spend(std::int64_t bytes);
    void claim(std::int64_t bytes);
    void seek(std::int64_t position);
    void skip(std::int64_t bytes) { seek(position_ + bytes); }
    void skip_if(bool is_there, std::int64_t bytes) { skip(is_there ? bytes : 0); }
    template <class Number>
    Number read();
    std::int32_t read_count();
    Table read_table() { return {read_count(), read_count()}; }
    std::string read_string();
    Name read_name();
    std::string text_of(Name name);
    PackageIndex read_index();

    std::istream& file_;
    std::int64_t size_ = 0;
    std::int64_t position_ = 0;
    std::int64_t budget_ = 0;
    std::int32_t legacy_version_ = 0;
    std::int32_t ue4_version_ = 0;
    std::int32_t ue5_version_ = 0;
    Table name_table_;
    Table import_table_;
    Table export_table_;
    std::vector<std::string> names_;  // As decode_text() takes them.
    std::vector<Entry> imports_;
    std::vector<Entry> exports_;
};

// What an actor, a component or a Timeline's template has saved that bears on its tick.
SettingValues settings_in(const Properties& properties, std::string_view class_name);

}  // namespace ticksim::scan
