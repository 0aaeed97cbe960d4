#pragma once

#include "core/expression/Expression.h"
#include "core/paper/Drawing.h"

#include <algorithm>
#include <optional>
#include <set>
#include <variant>

/// One document for the screen, PDF, HTML, Markdown and LaTeX. All of its text is plain, and each
/// format escapes it.
namespace icr::paper {

struct Heading {
    std::string text;
    /// From 1, for the title, to 3.
    int level = 2;
    Hue hue = Hue::Text;
};

enum class Voice : std::uint8_t { Body, Lead, Muted, Small, Warning, Code };

/// It keeps its line breaks. An empty one is left out.
struct Paragraph {
    std::string text;
    Voice voice = Voice::Body;
};

struct List {
    std::vector<std::string> items;
    bool numbered = false;
    Voice voice = Voice::Body;
};

struct Table {
    struct Column {
        /// If none has a heading, there is no header.
        std::string heading;
        bool isNumber = false;
    };
    struct Bar {
        double share = 0;
        Hue hue = Hue::Accent;
    };

    std::string caption;
    std::vector<Column> columns;
    /// Each has a cell for every column.
    std::vector<std::vector<std::string>> rows;
    /// One for each row, to stand after its first cell, or none.
    std::vector<Bar> bars;
    /// The rows that have a rule above them.
    std::set<std::size_t> groupStarts;

    bool hasHeader() const
    {
        return std::ranges::any_of(columns, [](const Column& own) { return !own.heading.empty(); });
    }
};

struct Formula {
    std::string variable;
    Expression equation;
};

struct Figure {
    std::string caption;
    Drawing drawing;
    /// Takes the drawing's place in Markdown.
    Table data;
};

/// A question, the one figure that answers it, and what lies behind that.
struct Card {
    std::string question;
    std::string figure;
    /// It goes on from the figure.
    std::string sentence;
    Table details;
    Hue hue = Hue::Text;
};

/// Two abreast, where the format has room.
struct Cards {
    std::vector<Card> cards;
};

using Block = std::variant<Heading, Paragraph, List, Table, Formula, Figure, Cards>;

struct Document {
    /// Of the file or window. It is not printed.
    std::string title;
    std::vector<Block> blocks;

    void add(Block block)
    {
        const auto* paragraph = std::get_if<Paragraph>(&block);
        const auto* list = std::get_if<List>(&block);
        if ((paragraph == nullptr || !paragraph->text.empty()) &&
            (list == nullptr || !list->items.empty())) {
            blocks.push_back(std::move(block));
        }
    }
    void say(std::string text, Voice voice = Voice::Body)
    {
        add(Paragraph{std::move(text), voice});
    }
};

} // namespace icr::paper
