#include "cli/system/problem.hpp"

#include <new>

#include "cli/system/files.hpp"

namespace ticksim::cli {

Message current_problem(const std::string& file) {
    try {
        throw;
    } catch (const Problem& problem) {
        return problem.message();
    } catch (const fs::filesystem_error& error) {
        return {.file = error.path1().empty() ? file : shown(error.path1()),
                .text = error.code().message()};
    } catch (const std::bad_alloc&) {
        return {.file = file, .text = "out of memory"};
    } catch (const std::exception& error) {
        return {.file = file, .text = error.what()};
    }
}

}  // namespace ticksim::cli
