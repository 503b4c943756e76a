#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "sim/game/cpp/cpp_file.hpp"

namespace ticksim::scan {

// Something of a CppFile, with the file that it is in.
template <class T>
struct InFile {
    const T* item = nullptr;
    const CppFile* file = nullptr;

    const T* operator->() const { return item; }
};

// A class's definition, with its code from all the files.
struct IndexedClass {
    InFile<ClassDefinition> definition;
    std::vector<InFile<ClassDefinition>>
        namesakes;  // Other classes of its name, which are not read.
    std::vector<InFile<KeptFunction>> functions;
    std::vector<InFile<UnreadCode>> unread;
    std::vector<const Getter*> getters;
};

// Joins the files of a project: each function to its class, by name alone, as Unreal allows no two
// reflected classes of one name. Where a folder holds two all the same, as one of several projects
// does, a function belongs to the class whose header is nearest to it.
class ProjectIndex {
public:
    // `files` must be sorted by path, and outlive the index.
    explicit ProjectIndex(std::span<const CppFile> files);

    const std::map<std::string_view, IndexedClass>& classes() const { return classes_; }

    // The code that belongs to none of classes(). It has no definition.
    const IndexedClass& rest() const { return rest_; }

    std::string_view name_constant(std::string_view name) const;

private:
    void add_class(InFile<ClassDefinition> definition);
    IndexedClass* owner_of(std::string_view name, const CppFile& file);

    std::map<std::string_view, IndexedClass> classes_;
    IndexedClass rest_;
    std::map<std::string_view, std::string_view> name_constants_;
};

// See ScannedProject::short_paths.
std::map<std::string, std::string> short_paths_of(std::span<const CppFile> files);

}  // namespace ticksim::scan
