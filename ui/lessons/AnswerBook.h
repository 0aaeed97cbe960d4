#pragma once

#include "core/lesson/Answers.h"
#include "ui/services/Services.h"

#include <functional>

class QWidget;

namespace icr::ui {

/// The user's predictions and attempts in every lesson. They are kept in the settings.
class AnswerBook {
public:
    explicit AnswerBook(const Services& services);

    const Answers& answers() const { return m_answers; }
    /// Only the first one counts.
    void notePrediction(const std::string& lesson, std::size_t step, const std::string& choice);
    /// Once the solution has been shown, every attempt counts as helped.
    void noteAttempt(const std::string& lesson, Attempt attempt);
    /// Asks for the student's name and a file, and returns at once. They may choose to have their
    /// answers forgotten instead.
    void handIn(QWidget& window, std::function<void()> onForgotten);

private:
    void store();

    Services m_services;
    Answers m_answers;
};

} // namespace icr::ui
