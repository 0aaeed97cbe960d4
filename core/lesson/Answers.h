#pragma once

#include "core/lesson/Lesson.h"

#include <filesystem>
#include <map>

namespace icr {

inline constexpr std::size_t answersFormatVersion = 1;

/// All that a student had on show when they asked for a check. It holds no verdict.
struct Attempt {
    /// The text of the project without its table. Empty if it is the exercise's own.
    std::string project;
    /// From 0. With none, `person` has their values.
    std::optional<std::size_t> row;
    std::vector<NamedValue> person;
    /// None for the program's advice.
    std::optional<std::vector<NamedValue>> plan;
    /// The number that they typed.
    std::string answer;
    /// Whether they had been shown the solution.
    bool helped = false;

    bool operator==(const Attempt&) const = default;
};

struct LessonWork {
    /// The lesson's title.
    std::string lesson;
    /// The first choice that they made in each step, which counts from 0.
    std::map<std::size_t, std::string> predictions;
    std::vector<Attempt> attempts;
};

/// What one student hands in.
struct Answers {
    std::string student;
    std::vector<LessonWork> work;

    /// It is added if there is none.
    LessonWork& workOn(const std::string& lesson);
};

std::string serializeAnswers(const Answers& answers);
[[nodiscard]] Result<Answers> parseAnswers(std::string_view bytes);

} // namespace icr
