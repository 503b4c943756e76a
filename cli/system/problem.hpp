#pragma once

#include <exception>
#include <memory>
#include <string>
#include <vector>

#include "sim/base/diagnostics.hpp"

namespace ticksim::cli {

enum class Exit : std::uint8_t { Success = 0, Difference = 1, Trouble = 2 };

// Something that keeps a job from being done.
class Problem : public std::exception {
public:
    explicit Problem(Message message) : message_(std::make_shared<Message>(std::move(message))) {}
    Problem(std::string file, std::string text, std::string help = {})
        : Problem(
              Message{.file = std::move(file), .text = std::move(text), .help = std::move(help)}) {}

    const Message& message() const { return *message_; }
    const char* what() const noexcept override { return message_->text.c_str(); }

private:
    std::shared_ptr<const Message> message_;
};

// A scenario, or a suite's settings, that does not load. It carries every error in the file.
class InvalidScenario : public Problem {
public:
    explicit InvalidScenario(std::vector<Message> errors)
        : Problem(errors.at(0)),
          errors_(std::make_shared<std::vector<Message>>(std::move(errors))) {}

    const std::vector<Message>& errors() const { return *errors_; }

private:
    std::shared_ptr<const std::vector<Message>> errors_;
};

// The reader of a pipe has gone, as `head` does. The job is not done, but there is nobody to tell.
class PipeClosed : public Problem {
public:
    using Problem::Problem;
};

}  // namespace ticksim::cli
