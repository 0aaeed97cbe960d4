# QStringView takes the place of the references into a string.
s/QStringRef\(([a-zA-Z.]+)\.string\(\), \1\.position\(\) \+ /\1.mid(/
s/QStringRef\(([a-zA-Z.]+)\.string\(\), \1\.position\(\), /\1.left(/
s/QStringRef (\w+)\(([a-zA-Z.]+)\.string\(\), \2\.position\(\) \+ /QStringRef \1 = \2.mid(/
s/QStringRef\(&([a-zA-Z.]+), /QStringView(\1).mid(/
s/QStringRef (\w+)\(&(\w+), /QStringRef \1 = QStringView(\2).mid(/
s/(QStringRef( \w+)?\()&/\1/
s/QXmlStreamStringRef\((.*)\);/\1.toString();/
s/QXmlStreamStringRef/QString/
s/QStringRef/QStringView/g
s/\.midRef\(/.mid(/
s/str\.string\(\)->constData\(\) \+ str\.position\(\)/str.data()/
s/colorStrTr\.unicode\(\)/colorStrTr.data()/
# An empty view has no data at all.
/^static qreal toDouble\(const QChar \*&str\)/{n;s/\{/{ if (!str) return 0;/}

# Text streams are UTF-8.
/qtextcodec\.h|setCodec/d

# QMatrix is gone, and so is the deprecated function that gave one.
/qmatrix\.h/d
s/^#if QT_DEPRECATED_SINCE\(5, .*/#if 0/

# A number is no longer a character.
s/(unicode|\(end\)) = 0;/\1 = QChar();/
s/\? 0 : uncStr/? QChar() : uncStr/

# Weights are those of CSS now.
s/setWeight\(SVGToQtWeight\(/setWeight(QFont::Weight(/
/^ +switch \(svgWeight\)/,/^        \}/d

s/QString attribute\(NodePtr node, const QString &name\)/QString attributeValue(NodePtr node, const QCss::AttributeSelector \&selector)/
/QString attributeValue\(/,/return QString/s/\bname ==/selector.name ==/

# A static plugin must be named by code that is linked.
s/^#include "moc_qsvgrenderer.cpp"/&\n#include <QtPlugin>\nQ_IMPORT_PLUGIN(QSvgPlugin)/
