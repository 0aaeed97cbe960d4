#pragma once

#include "core/lesson/Lesson.h"

#include <filesystem>

namespace icr {

inline constexpr std::size_t lessonFormatVersion = 2;

/// A project that is not built in is looked for relative to `folder`. Whether the variables exist
/// shows only when the lesson is played.
[[nodiscard]] Result<Lesson> parseLesson(std::string_view bytes,
                                         const std::filesystem::path& folder = {});

/// Errors start with the path.
[[nodiscard]] Result<Lesson> readLesson(const std::filesystem::path& path);

/// Each project that is not built in is written once, inside the text. None may be a path.
std::string serializeLesson(const Lesson& lesson);

/// With the text of each project in place of its path.
[[nodiscard]] Result<Lesson> withProjectsInside(Lesson lesson);

} // namespace icr
