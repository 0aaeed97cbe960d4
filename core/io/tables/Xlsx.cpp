#include "core/io/tables/Workbook.h"

#include "core/base/Numbers.h"
#include "core/base/Text.h"
#include "core/io/files/Encoding.h"

#include <algorithm>
#include <charconv>
#include <pugixml.hpp>

namespace icr {

namespace {

// The parts are those of ECMA-376, part 1, section 18.

/// Without the prefix of its namespace, which writers choose freely.
std::string_view localName(std::string_view name)
{
    return name.substr(name.find(':') + 1);
}

pugi::xml_node childCalled(pugi::xml_node parent, std::string_view name)
{
    return parent.find_child([&](pugi::xml_node child) { return localName(child.name()) == name; });
}

/// A character that XML cannot hold is written as _x000D_.
std::string withoutEscapes(std::string_view text)
{
    constexpr std::size_t escapeLength = 7;
    std::string plain;
    for (std::size_t at = text.find("_x"); at != text.npos; at = text.find("_x")) {
        const std::string_view escape = text.substr(at, escapeLength);
        std::uint32_t code = 0;
        const bool isEscape =
            escape.size() == escapeLength && escape.back() == '_' &&
            std::from_chars(&escape[2], &escape.back(), code, 16).ptr == &escape.back();
        plain += text.substr(0, isEscape ? at : at + 2);
        if (isEscape) {
            appendUtf8(plain, code);
        }
        text.remove_prefix(at + (isEscape ? escapeLength : 2));
    }
    return plain.append(text);
}

/// Of a string that may be in runs. Phonetic hints are left out.
std::string stringIn(pugi::xml_node item)
{
    std::string text = childCalled(item, "t").child_value();
    for (const pugi::xml_node run : item) {
        text += localName(run.name()) == "r" ? childCalled(run, "t").child_value() : "";
    }
    return withoutEscapes(text);
}

/// From the root of the archive. Parts are named without regard to case.
std::string partPath(std::string_view folder, std::string_view target)
{
    const std::string whole = foldName(replaceAll(
        target.starts_with('/') ? std::string(target) : fmt::format("{}/{}", folder, target), "\\",
        "/"));
    std::string path;
    for (const std::string_view step : split(whole, '/')) {
        if (step == "..") {
            path.erase(std::min(path.rfind('/'), path.size()));
        } else if (!step.empty() && step != ".") {
            path += fmt::format("/{}", step);
        }
    }
    return replaceAll(path, "%20", " ");
}

constexpr std::string_view rootRelationships = "/_rels/.rels";

struct Relationship {
    std::string id;
    /// The last word of its type, such as "worksheet".
    std::string kind;
    std::string part;
};

/// Empty if there is none.
std::string partWith(const std::vector<Relationship>& all, std::string Relationship::*key,
                     std::string_view value)
{
    const auto found = std::ranges::find(all, value, key);
    return found == all.end() ? std::string() : found->part;
}

/// From 0, of a reference such as AB12.
std::optional<std::size_t> columnIn(std::string_view reference)
{
    std::size_t number = 0;
    for (const char c : reference.substr(0, 3)) {
        number =
            c >= 'A' && c <= 'Z' ? 26 * number + static_cast<std::size_t>(c - 'A' + 1) : number;
    }
    return number > 0 ? std::optional(number - 1) : std::nullopt;
}

/// Likewise.
std::size_t rowIn(std::string_view reference)
{
    std::size_t number = 1;
    std::from_chars(std::ranges::find_if(reference, isDigit), reference.end(), number);
    return number - 1;
}

class XlsxReader {
public:
    explicit XlsxReader(ZipParts parts)
    {
        for (auto& part : parts) {
            m_parts.emplace(partPath("", part.first), std::move(part.second));
        }
    }

    Result<std::vector<Sheet>> read()
    {
        const auto root = relationshipsOf("/");
        ICR_TRY(root);
        const std::string main = partWith(*root, &Relationship::kind, "officeDocument");
        pugi::xml_document book;
        if (!load(main, book) || localName(book.document_element().name()) != "workbook") {
            return fail("this Office file is no .xlsx workbook, or it is damaged; save the table "
                        "as .xlsx or CSV");
        }
        const auto links = relationshipsOf(main);
        ICR_TRY(links);
        ICR_TRY(readStrings(partWith(*links, &Relationship::kind, "sharedStrings")));
        ICR_TRY(readStyles(partWith(*links, &Relationship::kind, "styles")));
        if (childCalled(book.document_element(), "workbookPr").attribute("date1904").as_bool()) {
            m_styles.countFrom1904();
        }

        std::vector<Sheet> sheets;
        for (const pugi::xml_node entry : childCalled(book.document_element(), "sheets")) {
            const pugi::xml_attribute id = entry.find_attribute(
                [](pugi::xml_attribute one) { return localName(one.name()) == "id"; });
            const bool shown =
                std::string_view(entry.attribute("state").as_string("visible")) == "visible";
            if (entry.type() == pugi::node_element) {
                ICR_TRY(
                    readSheet(partWith(*links, &Relationship::id, id.value()),
                              sheets.emplace_back(withoutEscapes(entry.attribute("name").value()),
                                                  shown ? Sheet::Visibility::Shown
                                                        : Sheet::Visibility::Hidden)));
            }
        }
        return sheets;
    }

private:
    Result<std::vector<Relationship>> relationshipsOf(std::string_view part)
    {
        const std::size_t slash = part.rfind('/');
        const std::string_view folder = part.substr(0, slash);
        pugi::xml_document document;
        ICR_TRY(load(fmt::format("{}/_rels/{}.rels", folder, part.substr(slash + 1)), document));
        std::vector<Relationship> all;
        for (const pugi::xml_node link : document.document_element()) {
            const std::string type = link.attribute("Type").value();
            all.push_back({link.attribute("Id").value(), type.substr(type.rfind('/') + 1),
                           partPath(folder, link.attribute("Target").value())});
        }
        return all;
    }

    /// A part that is absent is empty. Each is read once.
    Result<void> load(const std::string& name, pugi::xml_document& document)
    {
        const auto part = m_parts.extract(name);
        if (part && !document.load_buffer(part.mapped().data(), part.mapped().size(),
                                          pugi::parse_default | pugi::parse_ws_pcdata_single)) {
            return fail("the workbook is damaged in its part {}", quote(name));
        }
        return {};
    }

    Result<void> readStrings(const std::string& part)
    {
        pugi::xml_document strings;
        ICR_TRY(load(part, strings));
        std::ranges::transform(strings.document_element().children(), std::back_inserter(m_strings),
                               stringIn);
        return {};
    }

    Result<void> readStyles(const std::string& part)
    {
        pugi::xml_document styles;
        ICR_TRY(load(part, styles));
        for (const pugi::xml_node format : childCalled(styles.document_element(), "numFmts")) {
            m_styles.defineFormat(format.attribute("numFmtId").as_uint(),
                                  format.attribute("formatCode").value());
        }
        for (const pugi::xml_node style : childCalled(styles.document_element(), "cellXfs")) {
            m_styles.addStyle(style.attribute("numFmtId").as_uint());
        }
        return {};
    }

    Result<void> readSheet(const std::string& part, Sheet& sheet)
    {
        pugi::xml_document document;
        ICR_TRY(load(part, document));
        std::size_t row = 0;
        for (const pugi::xml_node cells : childCalled(document.document_element(), "sheetData")) {
            row = std::max<std::size_t>(row + 1, cells.attribute("r").as_uint());
            std::size_t column = 0;
            for (const pugi::xml_node cell : cells) {
                column = columnIn(cell.attribute("r").value()).value_or(column);
                if (childCalled(cell, "f") && childCalled(cell, "v").text().empty() &&
                    std::string_view(cell.attribute("t").as_string("n")) == "n") {
                    return fail("sheet {}, row {}: a formula has no stored result; open the "
                                "workbook in a spreadsheet program and save it",
                                quote(sheet.name()), row);
                }
                ICR_TRY(sheet.add(row - 1, column++, textOf(cell)));
            }
        }
        for (const pugi::xml_node merged : childCalled(document.document_element(), "mergeCells")) {
            const std::vector<std::string_view> ends = split(merged.attribute("ref").value(), ':');
            if (ends.size() == 2 && columnIn(ends[0]) == columnIn(ends[1])) {
                sheet.merge(rowIn(ends[0]), columnIn(ends[0]).value_or(0), rowIn(ends[1]));
            }
        }
        return sheet.fillMerged();
    }

    std::string textOf(pugi::xml_node cell) const
    {
        const std::string_view type = cell.attribute("t").as_string("n");
        const pugi::xml_node value = childCalled(cell, "v");
        if (type == "inlineStr") {
            return stringIn(childCalled(cell, "is"));
        }
        if (!value || type == "e") {
            return {};
        }
        if (type == "s") {
            return value.text().as_uint() < m_strings.size() ? m_strings[value.text().as_uint()]
                                                             : "";
        }
        if (type == "b") {
            return value.text().as_bool() ? "TRUE" : "FALSE";
        }
        const auto number = type == "n" ? parseNumber(value.child_value()) : std::nullopt;
        return number ? m_styles.textOf(*number, cell.attribute("s").as_uint())
                      : withoutEscapes(value.child_value());
    }

    ZipParts m_parts;
    std::vector<std::string> m_strings;
    NumberStyles m_styles;
};

} // namespace

bool isOfficeDocument(const ZipParts& parts)
{
    return std::ranges::any_of(
        parts, [](const auto& part) { return partPath("", part.first) == rootRelationships; });
}

Result<std::vector<Sheet>> readXlsx(ZipParts parts)
{
    return XlsxReader(std::move(parts)).read();
}

} // namespace icr
