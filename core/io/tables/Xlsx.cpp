#include "core/io/tables/Workbook.h"

#include "core/base/Numbers.h"
#include "core/base/Text.h"
#include "core/data/Dates.h"
#include "core/data/Table.h"
#include "core/io/files/Files.h"
#include "core/io/tables/Unpacking.h"

#include <algorithm>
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

/// Of a string that may be in runs. Phonetic hints are left out.
std::string stringIn(pugi::xml_node item)
{
    std::string text = childCalled(item, "t").child_value();
    for (const pugi::xml_node run : item) {
        text += localName(run.name()) == "r" ? childCalled(run, "t").child_value() : "";
    }
    return text;
}

/// Whether a number format shows a day or a year, outside quoted text and brackets.
bool showsDate(std::string_view format)
{
    for (std::size_t at = 0; at < format.size(); ++at) {
        const char c = format[at];
        if (std::string_view("dDyY").find(c) != std::string_view::npos) {
            return true;
        }
        if (c == '"' || c == '[') {
            at = std::min(format.find(c == '[' ? ']' : c, at + 1), format.size());
        } else if (c == '\\' || c == '_') {
            ++at;
        }
    }
    return false;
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

class XlsxReader {
public:
    explicit XlsxReader(std::map<std::string, std::string> parts) : m_parts(std::move(parts)) {}

    Result<std::vector<Sheet>> read()
    {
        if (!m_parts.contains("xl/workbook.xml")) {
            return fail("this is a zip archive, but no .xlsx workbook; unpack it, or save the "
                        "table as .xlsx or CSV");
        }
        pugi::xml_document book;
        pugi::xml_document links;
        ICR_TRY(load("xl/workbook.xml", book));
        ICR_TRY(load("xl/_rels/workbook.xml.rels", links));
        ICR_TRY(readStrings());
        ICR_TRY(readStyles());
        m_dayOf1970 =
            childCalled(book.document_element(), "workbookPr").attribute("date1904").as_bool()
                ? 24'107
                : 25'569;

        std::vector<Sheet> sheets;
        for (const pugi::xml_node entry : childCalled(book.document_element(), "sheets")) {
            const char* id = entry
                                 .find_attribute([](pugi::xml_attribute one) {
                                     return localName(one.name()) == "id";
                                 })
                                 .value();
            const std::string target = links.document_element()
                                           .find_child_by_attribute("Id", id)
                                           .attribute("Target")
                                           .value();
            if (entry.type() == pugi::node_element) {
                ICR_TRY(readSheet(target.starts_with('/') ? target.substr(1) : "xl/" + target,
                                  sheets.emplace_back(entry.attribute("name").value())));
            }
        }
        return sheets;
    }

private:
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

    Result<void> readStrings()
    {
        pugi::xml_document strings;
        ICR_TRY(load("xl/sharedStrings.xml", strings));
        std::ranges::transform(strings.document_element().children(), std::back_inserter(m_strings),
                               stringIn);
        return {};
    }

    Result<void> readStyles()
    {
        pugi::xml_document styles;
        ICR_TRY(load("xl/styles.xml", styles));
        std::map<unsigned, bool> isDate{{14, true}, {15, true}, {16, true}, {17, true}, {22, true}};
        for (const pugi::xml_node format : childCalled(styles.document_element(), "numFmts")) {
            isDate[format.attribute("numFmtId").as_uint()] =
                showsDate(format.attribute("formatCode").value());
        }
        for (const pugi::xml_node style : childCalled(styles.document_element(), "cellXfs")) {
            m_isDateStyle.push_back(isDate[style.attribute("numFmtId").as_uint()]);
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
                const std::string text = textOf(cell);
                // A short shared string can be repeated without end.
                m_length += text.size();
                if (m_length > largestFile / 4) {
                    return fail("its cells hold more than {} MB of text", largestFile >> 22U);
                }
                ICR_TRY(sheet.add(row - 1, column++, text));
            }
        }
        return {};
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
        const double number = type == "n" ? parseNumber(value.child_value()).value_or(gap) : gap;
        if (isGap(number)) {
            return value.child_value();
        }
        const std::size_t style = cell.attribute("s").as_uint();
        return style < m_isDateStyle.size() && m_isDateStyle[style] ? isoDate(number - m_dayOf1970)
                                                                    : formatExact(number);
    }

    std::map<std::string, std::string> m_parts;
    std::vector<std::string> m_strings;
    std::vector<bool> m_isDateStyle;
    double m_dayOf1970 = 0;
    std::size_t m_length = 0;
};

} // namespace

Result<std::vector<Sheet>> readXlsx(std::string_view bytes)
{
    auto parts = unpackZip(bytes, {".xml", ".rels"});
    return parts ? readXlsxParts(*std::move(parts)) : failAt("as an .xlsx workbook", parts.error());
}

Result<std::vector<Sheet>> readXlsxParts(std::map<std::string, std::string> parts)
{
    return XlsxReader(std::move(parts)).read();
}

} // namespace icr
