#include "sim/game/cpp/project_index.hpp"

#include <algorithm>
#include <utility>

#include "sim/base/text.hpp"

namespace ticksim::scan {
namespace {

// Public/Hero.h and Private/Hero.cpp have all but their last folder in common.
std::ptrdiff_t common_path_length(const CppFile& one, const CppFile& other) {
    return std::ranges::mismatch(one.path, other.path).in1 - one.path.begin();
}

const std::string& path_of(InFile<ClassDefinition> definition) { return definition.file->path; }

std::string_view last_parts(std::string_view path, std::size_t count) {
    std::size_t start = path.size();
    for (; count > 0; --count) {
        start = start == 0 ? npos : path.rfind('/', start - 1);
        if (start == npos) {
            return path;
        }
    }
    return path.substr(start + 1);
}

}  // namespace

ProjectIndex::ProjectIndex(std::span<const CppFile> files) {
    for (const CppFile& file : files) {
        for (const ClassDefinition& definition : file.classes) {
            add_class({&definition, &file});
        }
        for (const auto& [name, text] : file.name_constants) {
            // Where two classes give one name two texts, only the name itself is sure.
            std::string_view& known = name_constants_.try_emplace(name, text).first->second;
            known = known == text ? text : name;
        }
    }
    for (const CppFile& file : files) {
        for (const KeptFunction& function : file.functions) {
            if (IndexedClass* owner = owner_of(function.owner, file)) {
                owner->functions.push_back({&function, &file});
            }
        }
        for (const UnreadCode& unread : file.unread) {
            if (IndexedClass* owner = owner_of(unread.owner, file)) {
                owner->unread.push_back({&unread, &file});
            }
        }
        for (const Getter& getter : file.getters) {
            if (IndexedClass* owner = owner_of(getter.owner, file)) {
                owner->getters.push_back(&getter);
            }
        }
    }
}

// The first with UCLASS is read, or else the first with a base, or else the first.
void ProjectIndex::add_class(InFile<ClassDefinition> definition) {
    if (!definition->name.starts_with('A') && !definition->name.starts_with('U') &&
        definition->base.empty()) {
        return;
    }
    const auto [found, is_new] = classes_.try_emplace(definition->name, IndexedClass{definition});
    if (is_new) {
        return;
    }
    const auto rank = [](InFile<ClassDefinition> one) {
        return std::pair(one->is_reflected, !one->base.empty());
    };
    if (rank(definition) > rank(found->second.definition)) {
        std::swap(definition, found->second.definition);
    }
    std::vector<InFile<ClassDefinition>>& namesakes = found->second.namesakes;
    namesakes.insert(std::ranges::upper_bound(namesakes, path_of(definition), {}, path_of),
                     definition);
}

// Null for the code of a namesake.
IndexedClass* ProjectIndex::owner_of(std::string_view name, const CppFile& file) {
    const auto found = classes_.find(name);
    if (found == classes_.end()) {
        return &rest_;
    }
    const std::ptrdiff_t nearness = common_path_length(file, *found->second.definition.file);
    // In the order of paths, the nearest is the one just before the file or just after it.
    const std::vector<InFile<ClassDefinition>>& namesakes = found->second.namesakes;
    const auto next = std::ranges::lower_bound(namesakes, file.path, {}, path_of);
    const auto is_nearer = [&](InFile<ClassDefinition> namesake) {
        return common_path_length(file, *namesake.file) > nearness;
    };
    const bool is_of_namesake = (next != namesakes.end() && is_nearer(*next)) ||
                                (next != namesakes.begin() && is_nearer(next[-1]));
    return is_of_namesake ? nullptr : &found->second;
}

std::string_view ProjectIndex::name_constant(std::string_view name) const {
    const auto found = name_constants_.find(name);
    return found == name_constants_.end() ? name : found->second;
}

std::map<std::string, std::string> short_paths_of(std::span<const CppFile> files) {
    std::map<std::string, std::string> short_paths;
    std::vector<std::string_view> left;
    left.reserve(files.size());
    for (const CppFile& file : files) {
        left.push_back(file.path);
    }
    for (std::size_t parts = 1; !left.empty(); ++parts) {
        std::map<std::string_view, std::size_t> uses;
        for (const std::string_view path : left) {
            ++uses[last_parts(path, parts)];
        }
        for (const std::string_view path : std::exchange(left, {})) {
            if (const std::string_view ending = last_parts(path, parts);
                uses[ending] == 1 || ending == path) {
                short_paths.emplace(path, ending);
            } else {
                left.push_back(path);
            }
        }
    }
    return short_paths;
}

}  // namespace ticksim::scan
