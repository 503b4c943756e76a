#include "tests/support/synthetic_package.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "sim/base/text.hpp"

namespace ticksim::test {
namespace {

template <class Number>
std::string bytes_of(Number number) {
    const auto bytes = std::bit_cast<std::array<char, sizeof(Number)>>(number);
    return {bytes.begin(), bytes.end()};
}

template <class Number>
std::string int32(Number number) {
    return bytes_of(static_cast<std::int32_t>(number));
}

std::string zeros(std::size_t count, bool are_there = true) {
    std::string bytes(are_there ? count : 0, '\0');
    return bytes;
}

std::string counted_text(std::string_view text) {
    return int32(text.size() + 1) + std::string(text) + zeros(1);
}

}  // namespace

std::string SyntheticPackage::name(std::string_view text) {
    const auto index = std::ranges::find(names_, text) - names_.begin();
    if (index == std::ssize(names_)) {
        names_.emplace_back(text);
    }
    return int32(index) + zeros(4);
}

SyntheticPackage::Index SyntheticPackage::import(std::string_view path) {
    Index outer = 0;
    for (const std::string_view part : split(path, '.')) {
        imports_ += name("None") + name("None") + int32(outer);
        imports_ += name(part) + zeros(8, version_.ue4 >= 520) + zeros(4, version_.ue5 >= 1003);
        outer = -++import_count_;
    }
    return outer;
}

SyntheticPackage::Index SyntheticPackage::add(Export object) {
    exports_.push_back(std::move(object));
    return static_cast<Index>(exports_.size());
}

SyntheticPackage::Index SyntheticPackage::add_blueprint(const std::string& name,
                                                        std::string_view parent,
                                                        const std::string& defaults) {
    const Index type = add({name + "_C", engine("BlueprintGeneratedClass"), 0, "", import(parent)});
    add({"Default__" + name + "_C", type, 0, defaults});
    return type;
}

std::string SyntheticPackage::tag(std::string_view property, std::string_view type,
                                  std::string_view inner, const std::string& value, bool is_true) {
    const std::string start = name(property) + name(std::string(type) + "Property");
    if (version_.ue5 >= 1012) {
        return start + (inner.empty() ? int32(0) : int32(1) + name(inner) + int32(0)) +
               int32(value.size()) + (is_true ? '\x10' : '\0') + value;
    }
    return start + int32(value.size()) + zeros(4) + (inner.empty() ? "" : name(inner)) +
           zeros(16, type == "Struct") + (type == "Bool" ? bytes_of(is_true) : "") + zeros(1) +
           value;
}

std::string SyntheticPackage::flag(std::string_view name, bool value) {
    return tag(name, "Bool", "", "", value);
}

std::string SyntheticPackage::number(std::string_view name, float value) {
    return tag(name, "Float", "", bytes_of(value));
}

std::string SyntheticPackage::word(std::string_view name, std::string_view value) {
    return tag(name, "Byte", "EAny", this->name(value));
}

std::string SyntheticPackage::text(std::string_view name, std::string_view value) {
    return tag(name, "Str", "", counted_text(value));
}

std::string SyntheticPackage::object(std::string_view name, Index value) {
    return tag(name, "Object", "", int32(value));
}

std::string SyntheticPackage::objects(std::string_view name, const std::vector<Index>& values) {
    std::string items = int32(values.size());
    for (const Index value : values) {
        items += int32(value);
    }
    return tag(name, "Array", "ObjectProperty", items);
}

std::string SyntheticPackage::members(std::string_view name, std::string_view type,
                                      const std::string& tags) {
    return tag(name, "Struct", type, tags + this->name("None"));
}

// The last three are the offsets of the tables.
std::string SyntheticPackage::summary(std::uint32_t flags, std::size_t names, std::size_t imports,
                                      std::size_t exports) const {
    const auto [ue4, ue5] = version_;
    return bytes_of(0x9E2A83C1U) + int32(ue5 > 0 ? -8 : -7) + zeros(4) + int32(ue4) +
           (ue5 > 0 ? int32(ue5) : "") + zeros(4) + zeros(20, ue5 >= 1016) + zeros(8) +
           counted_text("None") + bytes_of(flags) + int32(names_.size()) + int32(names) +
           zeros(8, ue5 >= 1008) + counted_text("") + zeros(8) + int32(exports_.size()) +
           int32(exports) + int32(import_count_) + int32(imports);
}

std::string SyntheticPackage::export_entry(const Export& object, std::size_t size,
                                           std::size_t offset) {
    const std::int32_t ue5 = version_.ue5;
    return int32(object.type) + int32(object.super) + zeros(4) + int32(object.outer) +
           name(object.name) + zeros(4) + bytes_of<std::uint64_t>(size) +
           bytes_of<std::uint64_t>(offset) + zeros(12) + zeros(16, ue5 < 1005) +
           zeros(4, ue5 >= 1006) + zeros(12) + zeros(4, ue5 >= 1003) + zeros(20) +
           (ue5 >= 1010 ? zeros(8) + bytes_of<std::uint64_t>(size) : "");
}

// The objects' data comes before the tables, so that every offset is known when it is written.
std::string SyntheticPackage::bytes(std::uint32_t flags) {
    const std::size_t start = summary(0, 0, 0, 0).size();
    std::string data;
    std::string exports;
    for (const Export& object : exports_) {
        const std::string saved = zeros(1, version_.ue5 >= 1011) + object.tags + name("None");
        exports += export_entry(object, saved.size(), start + data.size());
        data += saved;
    }
    std::string names;
    for (const std::string& text : names_) {
        names += counted_text(text) + zeros(4);
    }
    const std::size_t imports_at = start + data.size() + names.size();
    return summary(flags, start + data.size(), imports_at, imports_at + imports_.size()) + data +
           names + imports_ + exports;
}

}  // namespace ticksim::test
