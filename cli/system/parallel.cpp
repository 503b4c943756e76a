#include "cli/system/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

namespace ticksim::cli {

void for_each_in_parallel(std::size_t count, unsigned threads,
                          const std::function<void(std::size_t)>& work,
                          const std::function<void(std::size_t)>& deliver) {
    std::atomic<std::size_t> next = 0;
    std::mutex mutex;
    std::vector<bool> is_done(count);
    std::size_t delivered = 0;
    std::exception_ptr failure;

    const auto take_work = [&] {
        for (std::size_t item = next++; item < count; item = next++) {
            work(item);
            const std::scoped_lock lock(mutex);
            is_done[item] = true;
            try {
                while (!failure && delivered < count && is_done[delivered]) {
                    deliver(delivered++);
                }
            } catch (...) {
                failure = std::current_exception();
                next = count;
            }
        }
    };

    const std::size_t wanted =
        std::min<std::size_t>(count, threads > 0 ? threads : std::thread::hardware_concurrency());
    std::vector<std::thread> helpers;
    helpers.reserve(wanted);
    try {
        while (helpers.size() + 1 < wanted) {
            helpers.emplace_back(take_work);
        }
    } catch (const std::system_error&) {
        // The system has no more threads to give, and those that started share the work.
    }
    take_work();
    for (std::thread& helper : helpers) {
        helper.join();
    }
    if (failure) {
        std::rethrow_exception(failure);
    }
}

}  // namespace ticksim::cli
